Name:           %{pname}{{suffix}}{{> spec/name-ending.spec}}
{{*epoch}}Epoch:          {{epoch}}
Version:        {{version}}
Release:        {{release}}%{?dist}
Summary:        {{summary}}
License:        {{license}}
Group:          %{PROJ_NAME}/{{group}}
URL:            {{url}}
{{#sources}}
{{*commit}}# Made by 'ohpcgen fetch' from commit {{commit}}
{{*sha256}}# sha256 {{sha256}}
Source{{number}}:        {{location}}
{{/sources}}
{{*patches}}Patch{{number}}:         {{file}}
{{*exclusive_arch}}ExclusiveArch:  {{.}}
{{*noarch}}BuildArch:      noarch
{{*system}}%global install_path %{_prefix}
{{^system}}
{{^ohpc_style}}
DocDir:         %{OHPC_PUB}/doc/contrib
{{/ohpc_style}}
{{*install_dir}}%global install_path %{{{area_macro}}}/{{install_dir}}%{OHPC_CUSTOM_PKG_DELIM}
{{^install_dir}}
{{#supplies_mpi}}
%global install_path %{{{area_macro}}}/{{prefix_name}}{{suffix}}-%{compiler_family}%{OHPC_CUSTOM_PKG_DELIM}/{{path_version}}
{{/supplies_mpi}}
{{^supplies_mpi}}
%global install_path %{{{area_macro}}}{{#has_compiler}}/%{compiler_family}{{/has_compiler}}{{#has_mpi}}/%{mpi_family}{{/has_mpi}}/{{prefix_name}}{{suffix}}%{OHPC_CUSTOM_PKG_DELIM}/{{path_version}}
{{/supplies_mpi}}
{{/install_dir}}
{{/system}}
{{#module}}
%global module_dir {{^has_compiler}}%{OHPC_MODULES}{{/has_compiler}}{{#has_compiler}}%{OHPC_MODULEDEPS}/%{compiler_family}{{/has_compiler}}{{#has_mpi}}-%{mpi_family}{{/has_mpi}}/{{module_name}}
{{?module_version}}%global module_version {{> module/version.spec}}
%global module_file %{module_dir}/{{> module/version.spec}}{{#is_lua}}.lua{{/is_lua}}
{{/module}}
{{*macros}}%global {{.}}
{{*requires_exclude}}%global __requires_exclude %{?__requires_exclude:%{__requires_exclude}|}{{.}}
{{*provides_exclude}}%global __provides_exclude %{?__provides_exclude:%{__provides_exclude}|}{{.}}

{{#system}}
{{> system/tags.spec}}
{{/system}}
{{^ohpc_style}}
{{^system}}
BuildRequires:  ohpc-buildroot{{#has_compiler}} %{?family_requires}{{/has_compiler}}
Requires:       ohpc-filesystem{{#has_compiler}} %{?family_requires}{{/has_compiler}}
{{/system}}
{{#needs_python}}
BuildRequires:  %{python_prefix}-devel %{python_prefix}-setuptools
%if 0%{?suse_version}
BuildRequires:  python3-rpm-macros
%else
BuildRequires:  %{python_prefix}-rpm-macros
%endif
Requires:       %{python_prefix}
{{/needs_python}}
{{/ohpc_style}}
{{*module_requires}}Requires:       {{.}}
{{#uses}}
{{*for_build}}BuildRequires:  {{dependency}}
{{*for_run}}Requires:       {{dependency}}
{{/uses}}
{{#preamble}}
{{>*build_template}}
{{/preamble}}
{{*autoreconf}}BuildRequires:  autoconf automake libtool
{{*build_requires_rows}}BuildRequires: {{#words}} {{.}}{{/words}}
{{*build_conflicts}}BuildConflicts: {{.}}
{{*build_ignore}}#!BuildIgnore:  {{.}}
{{*provides_family}}Provides:       {{supplies_mpi}}{{> spec/name-ending.spec}} = {{#epoch}}%{epoch}:{{/epoch}}%{version}-%{release}
{{> spec/relations.spec}}
