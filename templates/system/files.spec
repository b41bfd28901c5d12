{{*folders}}mkdir -p %{buildroot}{{path}}
{{*units}}(cd %{buildroot}%{_prefix}/lib/systemd/system && ls {{units}})
# The package gets all that was installed, but not the folders that the distro owns.
shared='/(etc|opt|run|srv|usr|var)|/var/(cache|lib|log|run|spool)|/usr/(s?bin|include|lib(64|exec)?|share)'
shared+='|/etc/(bash_completion[.]d|cron[.][a-z]+|default|(init|ld[.]so[.]conf|logrotate|pam|profile)[.]d|security|sysconfig)'
shared+='|/etc/((modprobe|modules-load|sudoers|sysctl|tmpfiles)[.]d|security/limits[.]d|systemd(/system)?|udev(/rules[.]d)?)'
shared+='|/usr/lib(64)?/(cmake|pkgconfig|security|systemd(/system)?|(sysctl|sysusers|tmpfiles)[.]d|udev(/rules[.]d)?|rpm(/fileattrs|/macros[.]d)?)'
shared+='|/usr/share/(aclocal|bash-completion(/completions)?|doc(/packages)?|info|licenses|locale(/.*)?|man(/.*)?|pkgconfig)'
{{*folders}}shared+='|{{path}}'
rm -f %{buildroot}%{_infodir}/dir
: >%{_builddir}/%{name}.files{{#devel}} 3>%{_builddir}/%{name}.devel-files{{/devel}}
find %{buildroot} -mindepth 1 -printf '%%y /%%P\n' | while read -r kind path; do
    list=files mark= ending=
    case $kind$path in
        d*) [[ $path =~ ^($shared)$ ]] && continue; mark='%%dir ' ;;
        f/etc/*) mark='%%config(noreplace) ' ;;
        ?%{_mandir}/* | ?%{_infodir}/*) path=${path%%.gz} ending='*' ;;
    esac
{{#devel}}
    case $kind$path in
        ?%{_includedir}/* | */pkgconfig/* | */cmake/* | */aclocal/* | */man/man3/* | f%{_libdir}/*.a) list=devel-files ;;
        l%{_libdir}/*/*) ;;
        l%{_libdir}/lib*.so) list=devel-files ;;
    esac
{{/devel}}
    [[ $path != *[[:blank:]]* ]] || path=\"$path\" ending=
    echo "$mark$path$ending" >>%{_builddir}/%{name}.$list
done
