{{#probes}}

# The build root decides which {{package}} there is. It has none yet when the source package is
# made, and OBS's scheduler reads the command as the word MACRO.
{{*guard}}{{guard}}
%{!?{{macro}}:%global {{macro}} %(rpm --dbpath '%{_dbpath}' -q --qf '%%{VERSION}\\n' --whatprovides {{package}} 2>/dev/null | grep -m1 '^[0-9]' || echo none)}
%if "%{{{macro}}}" != "none" && "%{{{macro}}}" != "MACRO"
{{#tests}}
{{*wanted}}%global {{flag}} %{lua:print(rpm.vercmp(rpm.expand('%{{{macro}}}'), '{{wanted}}') {{lua_operator}} 0 and 1 or 0)}
{{^wanted}}
%global {{flag}} 1
{{/wanted}}
{{/tests}}
{{#needs_version}}
%else
%global {{macro}}_is_unknown 1
{{/needs_version}}
%endif
{{*guard}}%endif
{{/probes}}
