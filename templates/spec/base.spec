{{! What every spec needs, in either style. docs/reference/specs.md gives the reason for each line. }}
{{^system}}
# The distros' checks, fixes and debug packages are meant for software under /usr.
{{/system}}
{{*system}}# openSUSE's checks enforce its own policy, such as one package for each library.
#!BuildIgnore: post-build-checks rpmlint-Factory
%undefine _build_create_debug
%undefine __brp_mangle_shebangs
{{*untouched}}%global __os_install_post %{nil}
{{^ohpc_style}}
%global OHPC_HOME /opt/ohpc
{{/ohpc_style}}
