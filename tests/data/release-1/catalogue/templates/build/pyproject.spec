{{*in_preamble}}BuildRequires:  %{python_prefix}-pip %{python_prefix}-wheel
{{*in_configure}}{{*has_args}}build_args=("${args[@]}")
{{*in_compile}}%{__python} -m pip wheel --no-build-isolation --no-deps --wheel-dir _build{{#configure.has_args}} "${build_args[@]}"{{/configure.has_args}}{{> spec/args.spec}} .
{{*in_install}}%{__python} -m pip install --no-deps --no-index --ignore-installed --root=%{buildroot} --prefix=%{install_path}{{> spec/args.spec}} _build/*.whl
{{*in_check}}%{__python} -m unittest
