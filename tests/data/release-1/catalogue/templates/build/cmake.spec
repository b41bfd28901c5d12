{{*in_preamble}}BuildRequires:  cmake make
{{#in_configure}}
cmake -S . -B _build -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_INSTALL_PREFIX=%{install_path} -DCMAKE_INSTALL_LIBDIR=lib{{> spec/args.spec}}
{{/in_configure}}
{{*in_compile}}make -C _build{{jobs}}{{> spec/args.spec}}
{{*in_install}}make -C _build install DESTDIR=%{buildroot}{{> spec/args.spec}}
{{*in_check}}(cd _build && ctest --output-on-failure)
