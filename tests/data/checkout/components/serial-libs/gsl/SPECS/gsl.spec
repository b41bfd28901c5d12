# A sample, written for the manual's examples. It has only its name from the real package.
%define ohpc_compiler_dependent 1
%include %{_sourcedir}/OHPC_macros

Name:    gsl-%{compiler_family}%{PROJ_DELIM}
Version: 2.7.1
Release: 1%{?dist}
Summary: A sample that is built for each compiler
License: MIT
Source0: https://example.org/gsl-%{version}.tar.gz

%description
A sample.

%prep
%setup -q -n gsl-%{version}

%files
%doc README
