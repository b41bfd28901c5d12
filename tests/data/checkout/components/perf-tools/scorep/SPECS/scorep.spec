# A sample, written for the manual's examples. It has only its name from the real package.
%define ohpc_compiler_dependent 1
%define ohpc_mpi_dependent 1
%include %{_sourcedir}/OHPC_macros

Name:    scorep-%{compiler_family}-%{mpi_family}%{PROJ_DELIM}
Version: 8.4
Release: 1%{?dist}
Summary: A sample that is built for each compiler and MPI
License: MIT
Source0: https://example.org/scorep-%{version}.tar.gz
BuildRequires: papi%{PROJ_DELIM}
Requires: papi%{PROJ_DELIM}

%description
A sample.

%prep
%setup -q -n scorep-%{version}

%build
%if "%{mpi_family}" == "openmpi"
./configure --with-mpi=openmpi
%endif

%files
%doc README
