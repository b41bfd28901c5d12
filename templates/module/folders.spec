{{! Each VARIABLE=FOLDER gives a line of the modulefile, if the build has made that folder of the prefix. }}
add_if_present() for entry in "${@:2}"; do dir=%{install_path}${entry#*=}
{{*is_lua}}    [[ ! -e %{buildroot}$dir && ! -L %{buildroot}$dir ]] || echo "${1/-/_}(\"${entry%%=*}\", \"$dir\")"
{{^is_lua}}
    [[ ! -e %{buildroot}$dir && ! -L %{buildroot}$dir ]] || echo "$1 ${entry%%=*} \"$dir\""
{{/is_lua}}
done >> %{buildroot}%{module_file}
add_if_present prepend-path PATH=/bin MANPATH={,/share}/man {{^supplies_mpi}}INCLUDE=/include {{/supplies_mpi}}LD_LIBRARY_PATH=/lib{64,} PKG_CONFIG_PATH=/{share,lib64,lib}/pkgconfig
[[ {{#external}}! -e %{buildroot}%{install_path}/lib/cmake && {{/external}}-z $(find %{buildroot}%{install_path} -path '*/lib/cmake' -o -iname '*config.cmake') ]] || add_if_present prepend-path CMAKE_PREFIX_PATH=
{{#needs_python}}
{{! Debian's Python installs below local/, and a description may tell an installer any folder. }}
cd %{buildroot}%{install_path}
{{*is_python}}add_if_present prepend-path $(find * -path '*lib*/python*/*-packages' -prune -o \( -name '*.dist-info' -o -name '*.egg-info' \) -printf 'PYTHONPATH=/%%h\n' | sort -u)
add_if_present prepend-path PATH=/local/bin $(printf 'PYTHONPATH=/%%s ' {local/,}lib{64,}/{{#is_python}}python*{{/is_python}}{{^is_python}}%{python_lib_dir}{{/is_python}}/*-packages)
{{/needs_python}}
{{^supplies_mpi}}
add_if_present setenv {{variables}}_BIN=/bin {{variables}}_INC=/include {{variables}}_LIB=/lib{64,}
{{/supplies_mpi}}
