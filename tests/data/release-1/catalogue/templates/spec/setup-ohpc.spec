{{*names_python}}%define ohpc_python_dependent 1
%include %{_sourcedir}/OHPC_macros

{{#has_compiler}}
{{#compilers}}
%if "%{compiler_family}" == "{{family}}"
%global compiler_class {{class}}
{{*generation}}%global compiler_generation {{generation}}
%endif
{{/compilers}}
{{#has_mpi}}
{{#mpis}}
%if "%{mpi_family}" == "{{family}}"
%global mpi_class {{class}}
{{*generation}}%global mpi_generation {{generation}}
%endif
{{/mpis}}
{{/has_mpi}}
%if 0%{!?compiler_class:1}{{#has_mpi}} || 0%{!?mpi_class:1}{{/has_mpi}}
BuildRequires:  unknown-family-%{compiler_family}{{#has_mpi}}-%{mpi_family}{{/has_mpi}}
%{error:unknown family in %{compiler_family}{{#has_mpi}}-%{mpi_family}{{/has_mpi}}}
%endif

{{/has_compiler}}
