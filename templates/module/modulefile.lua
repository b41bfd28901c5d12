{{! format 2: the build adds the folders that it has made, and then settings.lua }}
help("{{help}}")
whatis("Name: {{module_name}}{{#has_compiler}}, built with %{compiler_family}{{/has_compiler}}{{#has_mpi}} and %{mpi_family}{{/has_mpi}}")
whatis("Version: {{> module/version.spec}}")
whatis("Category: {{group}}")
whatis("Description: {{summary}}")
whatis("URL: {{url}}")
{{#external}}
{{#must_exist}}
if mode() == "load" and not isFile("%{external_root}/{{.}}") and not isDir("%{external_root}/{{.}}") then
    LmodError("{{module_name}}/{{> module/version.spec}} needs %{external_root}/{{.}}, which this node does not have")
end
{{/must_exist}}
{{/external}}
{{*family}}family("{{family}}")
{{*depends_on}}depends_on("{{.}}")
{{#has_prefix}}
{{*supplies_compiler}}prepend_path("MODULEPATH", "%{OHPC_MODULEDEPS}/{{supplies_compiler}}")
{{*supplies_mpi}}prepend_path("MODULEPATH", "%{OHPC_MODULEDEPS}/%{compiler_family}-{{supplies_mpi}}")
setenv("{{variables}}_DIR", "%{install_path}")
{{/has_prefix}}
