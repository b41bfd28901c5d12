help("{{help}}")
whatis("Name: {{module_name}}{{#has_compiler}}, built with %{compiler_family}{{/has_compiler}}{{#has_mpi}} and %{mpi_family}{{/has_mpi}}")
whatis("Version: %{module_version}")
whatis("Category: {{group}}")
whatis("Description: {{summary}}")
whatis("URL: {{url}}")
{{#external}}
{{#must_exist}}
if mode() == "load" and not isFile("%{external_root}/{{.}}") and not isDir("%{external_root}/{{.}}") then
    LmodError("{{module_name}}/%{module_version} needs %{external_root}/{{.}}, which this node does not have")
end
{{/must_exist}}
{{/external}}
{{*family}}family("{{family}}")
{{*depends_on}}depends_on("{{.}}")
{{#has_prefix}}
prepend_path("PATH", "%{install_path}/bin")
prepend_path("MANPATH", "%{install_path}/man")
prepend_path("MANPATH", "%{install_path}/share/man")
{{^supplies_mpi}}
prepend_path("INCLUDE", "%{install_path}/include")
{{/supplies_mpi}}
prepend_path("LD_LIBRARY_PATH", "%{install_path}/lib64")
prepend_path("LD_LIBRARY_PATH", "%{install_path}/lib")
prepend_path("PKG_CONFIG_PATH", "%{install_path}/share/pkgconfig")
prepend_path("PKG_CONFIG_PATH", "%{install_path}/lib64/pkgconfig")
prepend_path("PKG_CONFIG_PATH", "%{install_path}/lib/pkgconfig")
prepend_path("CMAKE_PREFIX_PATH", "%{install_path}")
{{#needs_python}}
prepend_path("PYTHONPATH", "%{install_path}/lib64/%{python_lib_dir}/site-packages")
prepend_path("PYTHONPATH", "%{install_path}/lib/%{python_lib_dir}/site-packages")
{{/needs_python}}
{{*supplies_mpi}}prepend_path("MODULEPATH", "%{OHPC_MODULEDEPS}/%{compiler_family}-{{supplies_mpi}}")
setenv("{{variables}}_DIR", "%{install_path}")
{{^supplies_mpi}}
setenv("{{variables}}_BIN", "%{install_path}/bin")
setenv("{{variables}}_INC", "%{install_path}/include")
setenv("{{variables}}_LIB", "%{install_path}/lib64")
setenv("{{variables}}_LIB", "%{install_path}/lib")
{{/supplies_mpi}}
-- Folders that were not installed are left out above.
{{/has_prefix}}
{{*prepend}}prepend_path("{{variable}}", "{{value}}")
{{*env}}setenv("{{variable}}", "{{value}}")
