%global debug_package %{nil}
%global _build_id_links none
%global __brp_check_rpaths %{nil}
%global __libsymlink_exclude_path ^%{OHPC_HOME}/

%global PROJ_NAME ohpc
%{!?PROJ_DELIM:%global PROJ_DELIM -ohpc}
%global OHPC_CUSTOM_PKG_DELIM %{?OHPC_CUSTOM_DELIM:-%{OHPC_CUSTOM_DELIM}}%{nil}
{{?OHPC_ADMIN}}%global OHPC_ADMIN %{OHPC_HOME}/admin
%global OHPC_PUB %{OHPC_HOME}/pub
{{?OHPC_APPS}}%global OHPC_APPS %{OHPC_PUB}/apps
{{?OHPC_COMPILERS}}%global OHPC_COMPILERS %{OHPC_PUB}/compiler
{{?OHPC_LIBS}}%global OHPC_LIBS %{OHPC_PUB}/libs
{{?OHPC_MPI_STACKS}}%global OHPC_MPI_STACKS %{OHPC_PUB}/mpi
{{?OHPC_UTILS}}%global OHPC_UTILS %{OHPC_PUB}/utils
{{?OHPC_MODULES}}%global OHPC_MODULES %{OHPC_PUB}/modulefiles
{{?OHPC_MODULEDEPS}}%global OHPC_MODULEDEPS %{OHPC_PUB}/moduledeps
{{?license}}%global _licensedir %{OHPC_PUB}/doc/licenses
{{?doc license _docdir_fmt}}%define _docdir_fmt %%{NAME}-%%{VERSION}
{{#has_compiler}}

{{> spec/families.spec}}
{{/has_compiler}}
{{#names_python}}

{{> spec/python.spec}}
{{/names_python}}
