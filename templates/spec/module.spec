mkdir -p %{buildroot}%{module_dir}
{{*supplies_mpi}}mkdir -p %{buildroot}%{OHPC_MODULEDEPS}/%{compiler_family}-{{supplies_mpi}}
cat > %{buildroot}%{module_file} <<'EOF'
{{>*template}}
EOF
{{^is_lua}}
cat > %{buildroot}%{module_dir}/.version.%{module_version} <<'EOF'
#%%Module1.0
set ModulesVersion "%{module_version}"
EOF
{{/is_lua}}
{{#has_prefix}}
# The modulefile names only what was installed.
cd %{buildroot}%{install_path}
for folder in bin include lib lib64 man share/man {lib,lib64,share}/pkgconfig{{#needs_python}} {lib,lib64}/%{python_lib_dir}/site-packages{{/needs_python}}; do
    [ -e $folder ] || [ -L $folder ] ||
        sed -i "\|\"%{install_path}/$folder\")\?\$|d" %{buildroot}%{module_file}
done
[ -e lib/cmake ] || [ -n "$(find . -iname '*config.cmake' -print -quit)" ] ||
    sed -i '\|^prepend.path.*CMAKE_PREFIX_PATH.*"%{install_path}")\?$|d' %{buildroot}%{module_file}
{{^external}}
{{*own_folders}}ls -d {{.}}
{{/external}}
{{/has_prefix}}
