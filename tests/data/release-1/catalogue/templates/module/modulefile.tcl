#%%Module1.0
proc ModulesHelp {} {
    puts stderr "{{help}}"
}
module-whatis "Name: {{module_name}}{{#has_compiler}}, built with %{compiler_family}{{/has_compiler}}{{#has_mpi}} and %{mpi_family}{{/has_mpi}}"
module-whatis "Version: %{module_version}"
module-whatis "Category: {{group}}"
module-whatis "Description: {{summary}}"
module-whatis "URL: {{url}}"
{{#external}}
{{#must_exist}}
if {[module-info mode load] && ![file exists "%{external_root}/{{.}}"]} {
    error "{{module_name}}/%{module_version} needs %{external_root}/{{.}}, which this node does not have"
}
{{/must_exist}}
{{/external}}
{{*family}}family "{{family}}"
{{*depends_on}}depends-on {{.}}
{{#has_prefix}}
prepend-path PATH              "%{install_path}/bin"
prepend-path MANPATH           "%{install_path}/man"
prepend-path MANPATH           "%{install_path}/share/man"
{{^supplies_mpi}}
prepend-path INCLUDE           "%{install_path}/include"
{{/supplies_mpi}}
prepend-path LD_LIBRARY_PATH   "%{install_path}/lib64"
prepend-path LD_LIBRARY_PATH   "%{install_path}/lib"
prepend-path PKG_CONFIG_PATH   "%{install_path}/share/pkgconfig"
prepend-path PKG_CONFIG_PATH   "%{install_path}/lib64/pkgconfig"
prepend-path PKG_CONFIG_PATH   "%{install_path}/lib/pkgconfig"
prepend-path CMAKE_PREFIX_PATH "%{install_path}"
{{#needs_python}}
prepend-path PYTHONPATH        "%{install_path}/lib64/%{python_lib_dir}/site-packages"
prepend-path PYTHONPATH        "%{install_path}/lib/%{python_lib_dir}/site-packages"
{{/needs_python}}
{{*supplies_mpi}}prepend-path MODULEPATH        "%{OHPC_MODULEDEPS}/%{compiler_family}-{{supplies_mpi}}"
setenv {{variables}}_DIR "%{install_path}"
{{^supplies_mpi}}
setenv {{variables}}_BIN "%{install_path}/bin"
setenv {{variables}}_INC "%{install_path}/include"
setenv {{variables}}_LIB "%{install_path}/lib64"
setenv {{variables}}_LIB "%{install_path}/lib"
{{/supplies_mpi}}
# Folders that were not installed are left out above.
{{/has_prefix}}
{{*prepend}}prepend-path {{variable}} "{{value}}"
{{*env}}setenv {{variable}} "{{value}}"
