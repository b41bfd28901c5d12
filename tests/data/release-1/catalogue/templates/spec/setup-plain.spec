# OpenHPC's names and paths. OHPC_CUSTOM_DELIM sets a site's own rebuild apart.
%global PROJ_NAME       ohpc
%{!?PROJ_DELIM:%global PROJ_DELIM -ohpc}
%global OHPC_CUSTOM_PKG_DELIM %{?OHPC_CUSTOM_DELIM:-%{OHPC_CUSTOM_DELIM}}%{nil}
%global OHPC_ADMIN      /opt/ohpc/admin
%global OHPC_PUB        /opt/ohpc/pub
%global OHPC_APPS       %{OHPC_PUB}/apps
%global OHPC_LIBS       %{OHPC_PUB}/libs
%global OHPC_MPI_STACKS %{OHPC_PUB}/mpi
%global OHPC_UTILS      %{OHPC_PUB}/utils
%global OHPC_MODULES    %{OHPC_PUB}/modulefiles
%global OHPC_MODULEDEPS %{OHPC_PUB}/moduledeps

{{#has_compiler}}
{{> spec/families.spec}}

{{/has_compiler}}
{{#names_python}}
{{> spec/python.spec}}

{{/names_python}}
# Packages under /opt stand side by side, so they put nothing in the system's folders.
%global debug_package %{nil}
%global _build_id_links none
%global __brp_check_rpaths %{nil}
%global __libsymlink_exclude_path ^/opt/ohpc/
%define _docdir_fmt %%{NAME}-%%{VERSION}
