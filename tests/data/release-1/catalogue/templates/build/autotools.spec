{{*in_preamble}}BuildRequires:  make
{{#in_configure}}
./configure --prefix=%{install_path} --libdir=%{install_path}/lib{{> spec/args.spec}}
{{#has_compiler}}
%if "%{compiler_class}" != "gnu"
# Libtool has no options for a compiler that it does not know, such as flang or ifx.
find . -type f -name libtool -exec sed -i 's/^wl=""/wl="-Wl,"/; s/^pic_flag=""/pic_flag=-fPIC/' {} +
%endif
{{/has_compiler}}
{{/in_configure}}
{{*in_compile}}make{{jobs}}{{> spec/args.spec}}
{{*in_install}}make install DESTDIR=%{buildroot}{{> spec/args.spec}}
{{*in_check}}make check
