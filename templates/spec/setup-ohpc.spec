{{*names_python}}%define ohpc_python_dependent 1
%include %{_sourcedir}/OHPC_macros
{{#has_compiler}}
{{! OHPC_macros knows the families, but not their classes. }}
{{?compiler_class mpi_class}}

# Each family's name, class and generation.
%define known_family() %{expand:%%global class_%1 %2}%{expand:%%global generation_%1 %3}
{{*spec_compilers}}%known_family {{columns}}
{{*has_mpi}}%define known_mpi() %{expand:%%global mpi_class_%1 %2}%{expand:%%global mpi_generation_%1 %3}
{{*has_mpi}}{{*spec_mpis}}%known_mpi {{columns}}
{{> spec/family-facts.spec}}
{{/compiler_class mpi_class}}
{{/has_compiler}}
