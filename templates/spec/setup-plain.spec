%global debug_package %{nil}
%global _build_id_links none
%global __brp_check_rpaths %{nil}
%global __libsymlink_exclude_path ^%{OHPC_HOME}/
%global PROJ_NAME ohpc
%{!?PROJ_DELIM:%global PROJ_DELIM -ohpc}
%global OHPC_CUSTOM_PKG_DELIM %{?OHPC_CUSTOM_DELIM:-%{OHPC_CUSTOM_DELIM}}%{nil}
%global OHPC_ADMIN %{OHPC_HOME}/admin
%global OHPC_PUB %{OHPC_HOME}/pub
%global OHPC_APPS %{OHPC_PUB}/apps
%global OHPC_COMPILERS %{OHPC_PUB}/compiler
%global OHPC_LIBS %{OHPC_PUB}/libs
%global OHPC_MPI_STACKS %{OHPC_PUB}/mpi
%global OHPC_UTILS %{OHPC_PUB}/utils
%global OHPC_MODULES %{OHPC_PUB}/modulefiles
%global OHPC_MODULEDEPS %{OHPC_PUB}/moduledeps
{{^system}}
{{?license}}%global _licensedir %{OHPC_PUB}/doc/licenses
{{?doc license _docdir_fmt}}%define _docdir_fmt %%{NAME}-%%{VERSION}
{{/system}}
{{#has_compiler}}

{{> spec/families.spec}}
{{/has_compiler}}
{{#names_python}}

{{> spec/python.spec}}
{{/names_python}}
