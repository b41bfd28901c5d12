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
# The modulefile names only what was installed. The description's own lines stay.
drop() {
    sed -i "/^[#-]* Folders that were not/,\$b; \|$1\")\?\$|d" %{buildroot}%{module_file}
}
cd %{buildroot}%{install_path}
for folder in bin include lib lib64 man share/man {lib,lib64,share}/pkgconfig{{#needs_python}} {lib,lib64}/%{python_lib_dir}/site-packages{{/needs_python}}; do
    [ -e $folder ] || [ -L $folder ] || drop "\"%{install_path}/$folder"
done
[ -e lib/cmake ] || [ -n "$(find . -iname '*config.cmake' -print -quit)" ] ||
    drop '^prepend.path.*CMAKE_PREFIX_PATH.*"%{install_path}'
{{^external}}
{{*own_folders}}ls -d {{.}}
{{/external}}
{{/has_prefix}}
