{{*in_preamble}}BuildRequires:  make
{{#in_configure}}
{{#system}}%configure{{/system}}{{^system}}./configure --prefix=%{install_path} --libdir=%{install_path}/lib{{/system}}{{> spec/args.spec}}
{{#has_compiler}}
{{*ohpc_style}}%if 0%{!?gnu_family:1}
{{^ohpc_style}}
%if "%{compiler_class}" != "gnu"
{{/ohpc_style}}
# Libtool has no options for a compiler that it does not know, such as flang or ifx.
find . -type f -name libtool -exec sed -i 's/^wl=""/wl="-Wl,"/; s/^pic_flag=""/pic_flag=-fPIC/' {} +
%endif
{{/has_compiler}}
{{/in_configure}}
{{*in_compile}}make{{jobs}}{{> spec/args.spec}}
{{*in_install}}make install DESTDIR=%{buildroot}{{> spec/args.spec}}
{{*in_check}}make check
