{{*in_preamble}}BuildRequires:  make
{{*in_configure}}./configure --prefix=%{install_path} --libdir=%{install_path}/lib{{> spec/args.spec}}
{{*in_compile}}make{{jobs}}{{> spec/args.spec}}
{{*in_install}}make install DESTDIR=%{buildroot}{{> spec/args.spec}}
{{*in_check}}make check
