{{! With nothing to configure, 'args' go to every run of make. }}
{{*in_preamble}}BuildRequires:  make
{{^in_preamble}}
{{^in_configure}}
variables=(
    PREFIX=%{install_path}
{{*configure.args}}    {{.}}
)
{{/in_configure}}
{{/in_preamble}}
{{*in_compile}}make{{jobs}} "${variables[@]}"{{> spec/args.spec}}
{{*in_install}}make install DESTDIR=%{buildroot} "${variables[@]}"{{> spec/args.spec}}
{{*in_check}}make check "${variables[@]}"
