{{#units}}
%if 0%{?openEuler}
BuildRequires:  systemd
%else
BuildRequires:  systemd-rpm-macros
%endif
{{/units}}
{{#has_users}}
%if 0%{?rhel}
Requires(pre):  shadow-utils
%else
Requires(pre):  shadow
%endif
{{! From 4.19 on, rpm makes a package require the owners of its files. }}
{{*users}}Provides:       user({{user}}) group({{user}})
{{/has_users}}
{{#devel}}
Requires(post): /sbin/ldconfig
Requires(postun): /sbin/ldconfig
{{/devel}}
