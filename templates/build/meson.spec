{{*in_preamble}}BuildRequires:  meson
{{*in_configure}}{{#has_compiler}}FFLAGS=${FFLAGS-$FCFLAGS} {{/has_compiler}}meson setup _build {{#system}}--buildtype=plain --prefix=%{install_path} --libdir=%{_lib} --libexecdir=%{_libexecdir}{{/system}}{{^system}}--buildtype=release --prefix=%{install_path} --libdir=lib{{/system}}{{> spec/args.spec}}
{{*in_compile}}ninja -C _build{{jobs}}{{^jobs}} -j1{{/jobs}}{{> spec/args.spec}}
{{*in_install}}DESTDIR=%{buildroot} meson install -C _build --no-rebuild{{> spec/args.spec}}
{{*in_check}}meson test -C _build
