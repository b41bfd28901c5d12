{{*in_preamble}}BuildRequires:  meson
{{*in_configure}}meson setup _build --buildtype=release --prefix=%{install_path} --libdir=lib{{> spec/args.spec}}
{{*in_compile}}ninja -C _build{{jobs}}{{^jobs}} -j1{{/jobs}}{{> spec/args.spec}}
{{*in_install}}DESTDIR=%{buildroot} meson install -C _build --no-rebuild{{> spec/args.spec}}
{{*in_check}}meson test -C _build
