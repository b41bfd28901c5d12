{{! format 2: the build adds the folders that it has made, and then settings.tcl }}
#%%Module1.0
proc ModulesHelp {} { puts stderr "{{help}}" }
module-whatis "Name: {{module_name}}{{#has_compiler}}, built with %{compiler_family}{{/has_compiler}}{{#has_mpi}} and %{mpi_family}{{/has_mpi}}"
module-whatis "Version: {{> module/version.spec}}"
module-whatis "Category: {{group}}"
module-whatis "Description: {{summary}}"
module-whatis "URL: {{url}}"
{{#external}}
{{#must_exist}}
if {[module-info mode load] && ![file exists "%{external_root}/{{.}}"]} {
    error "{{module_name}}/{{> module/version.spec}} needs %{external_root}/{{.}}, which this node does not have"
}
{{/must_exist}}
{{/external}}
{{*family}}family "{{family}}"
{{*depends_on}}depends-on {{.}}
{{#has_prefix}}
{{*supplies_compiler}}prepend-path MODULEPATH "%{OHPC_MODULEDEPS}/{{supplies_compiler}}"
{{*supplies_mpi}}prepend-path MODULEPATH "%{OHPC_MODULEDEPS}/%{compiler_family}-{{supplies_mpi}}"
setenv {{variables}}_DIR "%{install_path}"
{{/has_prefix}}
