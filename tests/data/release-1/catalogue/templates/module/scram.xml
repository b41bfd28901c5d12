<tool name="{{tool}}" version="@TOOL_VERSION@">
  <info url="{{url}}"/>
{{*libs}}  <lib name="{{.}}"/>
  <client>
    <environment name="{{variable}}_BASE" default="@TOOL_ROOT@"/>
{{*has_bin}}    <environment name="BINDIR" default="${{variable}}_BASE/bin"/>
{{*has_lib}}    <environment name="LIBDIR" default="${{variable}}_BASE/lib"/>
{{*has_lib64}}    <environment name="LIBDIR" default="${{variable}}_BASE/lib64"/>
{{*has_include}}    <environment name="INCLUDE" default="${{variable}}_BASE/include"/>
  </client>
{{*has_bin}}  <runtime name="PATH" value="${{variable}}_BASE/bin" type="path"/>
{{*flags}}  <flags {{flag}}="{{value}}"/>
{{*uses}}  <use name="{{.}}"/>
</tool>
