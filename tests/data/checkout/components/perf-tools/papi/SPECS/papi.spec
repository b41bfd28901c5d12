# A sample, written for the manual's examples. It has only its name from the real package.
%include %{_sourcedir}/OHPC_macros

Name:    papi%{PROJ_DELIM}
Version: 6.0.0
Release: 4%{?dist}
Summary: A sample that is built once
License: MIT
Source0: https://example.org/papi-%{version}.tar.gz

%description
A sample.

%prep
%setup -q -n papi-%{version}

%files
%doc README
