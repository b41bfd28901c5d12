{{! `columns` are the name, the class and the generation. cell_defines() gives the same macros to a family that has no line here. }}
# Each family's name, class, generation and packages. OBS's scheduler sees a flavor only through a tag.
%define known_family() %{expand:%%global class_%1 %2}%{expand:%%global generation_%1 %3}%{expand:%%global needs_%1{{#package_columns}} %{?{{.}}}{{/package_columns}}%%{nil}}{{#has_mpi}}%{expand:%%global split_%1 -c %1 -}{{/has_mpi}}
{{*spec_compilers}}%known_family {{columns}} {{padding}}{{needs}}
{{*spec_compilers}}{{*filter}}%global filter_{{family}} {{filter}}
%global obs_flavor @BUILD_FLAVOR@%{nil}
%if "%{obs_flavor}" != "" && "%{obs_flavor}" != "@BUILD" + "_FLAVOR@"
DistTag:        %{obs_flavor}
{{^has_mpi}}
%global compiler_family %{disttag}
{{/has_mpi}}
{{#has_mpi}}
# The flavor intel-impi becomes the options "-c intel --impi".
%define choose_families(c:-:) %{expand:%%global compiler_family %{-c*}%%{nil}}%{expand:%%global mpi_family %{--*}%%{nil}}
%{expand:%%choose_families %{expand:%%split_%{disttag}}}
{{/has_mpi}}
%endif
%{!?compiler_family:%global compiler_family {{default_compiler}}}
{{#has_mpi}}
%{!?mpi_family:%global mpi_family {{default_mpi}}}
%define known_mpi() %{expand:%%global mpi_class_%1 %2}%{expand:%%global mpi_generation_%1 %3}%{expand:%%global mpi_needs_%1{{#package_columns}} %{?{{.}}}{{/package_columns}}%%{nil}}
{{*spec_mpis}}%known_mpi {{columns}} {{padding}}{{needs}}
{{*spec_mpis}}{{*filter}}%global mpi_filter_{{family}} {{filter}}
{{/has_mpi}}
{{> spec/family-facts.spec}}
%global family_requires %{expand:%%{?needs_%{compiler_family}}{{#has_mpi}} %%{?mpi_needs_%{mpi_family}}{{/has_mpi}}}
%{expand:%%{?filter_%{compiler_family}:%%global __requires_exclude %%{filter_%{compiler_family}}}}
{{*has_mpi}}%{expand:%%{?mpi_filter_%{mpi_family}:%%global __requires_exclude %%{?__requires_exclude:%%{__requires_exclude}|}%%{mpi_filter_%{mpi_family}}}}
%global flavor %{compiler_family}{{#has_mpi}}-%{mpi_family}{{/has_mpi}}
%undefine _annotated_build
%undefine _auto_set_build_flags
{{?ohpc_flags}}%define ohpc_flags {{> spec/flags.spec}}
%define ohpc_setup_compiler {{> spec/flags.spec}} . %{OHPC_ADMIN}/ohpc/OHPC_setup_compiler %{compiler_family}{{#has_mpi}}; . %{OHPC_ADMIN}/ohpc/OHPC_setup_mpi %{mpi_family}{{/has_mpi}}
