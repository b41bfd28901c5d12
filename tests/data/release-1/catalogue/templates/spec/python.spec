# The stack's Python: 3.11 where the distro's own is older.
%if 0%{?sle_version} >= 150500
%global python_prefix python311
%else
%if 0%{?rhel} == 9
%global python_prefix python3.11
%else
%global python_prefix python3
%endif
%endif
%if "%{python_prefix}" == "python3"
%global __python /usr/bin/python3
%define python_lib_dir python%{python3_version}
%else
%global __python /usr/bin/python3.11
%global python3_pkgversion 3.11
%global python_lib_dir python3.11
%endif
