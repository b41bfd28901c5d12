{{#in_pre}}
{{#users}}
getent group {{user}} >/dev/null || groupadd -r {{user}} || exit
getent passwd {{user}} >/dev/null || useradd -r -g {{user}} -d {{home}} -s /sbin/nologin -c {{purpose}} {{user}} || exit
{{/users}}
{{#units}}
%if 0%{?suse_version}
%service_add_pre {{units}}
%endif
{{/units}}
{{/in_pre}}
{{#devel}}
{{*in_post}}/sbin/ldconfig
{{*in_postun}}/sbin/ldconfig
{{/devel}}
{{#units}}
{{#in_post}}
%if 0%{?suse_version}
%service_add_post {{units}}
%else
%systemd_post {{units}}
%endif
{{/in_post}}
{{#in_preun}}
%if 0%{?suse_version}
%service_del_preun {{units}}
%else
%systemd_preun {{units}}
%endif
{{/in_preun}}
{{#in_postun}}
%if 0%{?suse_version}
%service_del_postun {{units}}
%else
%systemd_postun_with_restart {{units}}
%endif
{{/in_postun}}
{{/units}}
