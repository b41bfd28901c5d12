%global compiler_class %{expand:%%{?class_%{compiler_family}}}
{{?compiler_generation}}%global compiler_generation %{expand:%%{?generation_%{compiler_family}}}
{{#has_mpi}}
%global mpi_class %{expand:%%{?mpi_class_%{mpi_family}}}
{{?mpi_generation}}%global mpi_generation %{expand:%%{?mpi_generation_%{mpi_family}}}
{{/has_mpi}}
%if "%{compiler_class}" == ""{{#has_mpi}} || "%{mpi_class}" == ""{{/has_mpi}}
{{! OBS's scheduler ignores an error, but not a dependency. }}
BuildRequires:  unknown-family-{{> spec/family-name.spec}}
%{error:unknown family in {{> spec/family-name.spec}}}
%endif
