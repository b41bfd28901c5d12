{{! For a workspace's modulefile of format 1, which lists every folder. }}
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
