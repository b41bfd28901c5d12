{{*in_preamble}}BuildRequires:  cmake make
{{#in_configure}}
{{#has_compiler}}FFLAGS=${FFLAGS-$FCFLAGS} {{/has_compiler}}cmake -S . -B _build -DCMAKE_BUILD_TYPE={{#system}}None{{/system}}{{^system}}Release{{/system}} \
    -DCMAKE_INSTALL_PREFIX=%{install_path} -DCMAKE_INSTALL_LIBDIR={{#system}}%{_lib} -DCMAKE_INSTALL_LIBEXECDIR=%{_libexecdir}{{/system}}{{^system}}lib{{/system}}{{> spec/args.spec}}
{{/in_configure}}
{{*in_compile}}make -C _build{{jobs}}{{> spec/args.spec}}
{{*in_install}}make -C _build install DESTDIR=%{buildroot}{{> spec/args.spec}}
{{*in_check}}(cd _build && ctest --output-on-failure)
