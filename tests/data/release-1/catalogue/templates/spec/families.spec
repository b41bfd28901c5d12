# The families come from the OBS flavor, or else from the macros. An empty flavor and one that
# nothing has filled in both sort below "A".
%global flavor @BUILD_FLAVOR@%{nil}
%if "%{flavor}" < "A"
%{!?compiler_family:%global compiler_family {{default_compiler}}}
{{*has_mpi}}%{!?mpi_family:%global mpi_family {{default_mpi}}}
%global flavor %{compiler_family}{{#has_mpi}}-%{mpi_family}{{/has_mpi}}
%endif
{{*has_mpi}}# A flavor starts with "NAME-" when it sorts between that and "NAME.".
{{#compilers}}
{{*has_mpi}}%if "%{flavor}" > "{{family}}-" && "%{flavor}" < "{{family}}."
{{^has_mpi}}
%if "%{flavor}" == "{{family}}"
{{/has_mpi}}
%global compiler_family {{family}}
%global compiler_class {{class}}
{{*generation}}%global compiler_generation {{generation}}
{{*needs}}%global family_requires {{needs}}
{{*filter}}%global __requires_exclude {{filter}}
%endif
{{/compilers}}
{{#has_mpi}}
{{#mpis}}
%if "%{flavor}" == "%{?compiler_family}-{{family}}"
%global mpi_family {{family}}
%global mpi_class {{class}}
{{*generation}}%global mpi_generation {{generation}}
{{*needs}}%global family_requires %{?family_requires} {{needs}}
{{*filter}}%global __requires_exclude %{?__requires_exclude:%{__requires_exclude}|}{{filter}}
%endif
{{/mpis}}
{{/has_mpi}}
%if 0%{!?compiler_class:1}{{#has_mpi}} || 0%{!?mpi_class:1}{{/has_mpi}}
# OBS's scheduler ignores an error, but not a dependency.
BuildRequires:  unknown-family-%{flavor}
%{error:unknown family in %{flavor}}
%endif

# OpenHPC's scripts choose the compiler's flags; the distro's are for the distro's compiler.
%undefine _annotated_build
%undefine _auto_set_build_flags
%define ohpc_flags %{?OHPC_CFLAGS:export OHPC_CFLAGS=%{OHPC_CFLAGS};} %{?OHPC_CXXFLAGS:export OHPC_CXXFLAGS=%{OHPC_CXXFLAGS};} %{?OHPC_FCFLAGS:export OHPC_FCFLAGS=%{OHPC_FCFLAGS};}
%define ohpc_setup_compiler %{ohpc_flags} . %{OHPC_ADMIN}/ohpc/OHPC_setup_compiler %{compiler_family}{{#has_mpi}}; . %{OHPC_ADMIN}/ohpc/OHPC_setup_mpi %{mpi_family}{{/has_mpi}}
