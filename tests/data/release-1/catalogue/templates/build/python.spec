{{*in_configure}}{{*has_args}}build_args=("${args[@]}")
{{*in_compile}}%{__python} setup.py build{{#configure.has_args}} "${build_args[@]}"{{/configure.has_args}}{{> spec/args.spec}}
{{*in_install}}%{__python} setup.py install --skip-build --root=%{buildroot} --prefix=%{install_path}{{> spec/args.spec}}
{{*in_check}}%{__python} -m unittest
