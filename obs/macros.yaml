# Stand-ins for macros that every build root of a distro has, and that a spec's dependencies or
# architectures can hang on. They serve only for evaluating, and a project config's come first.
# A macro that a BuildRequires must bring does not belong here: the spec might lack that line.
format: 1

build_root_macros:
  el:
    - go_arches x86_64 aarch64 ppc64le s390x i686
    - golang_arches x86_64 aarch64 ppc64le s390x i686
    - rust_arches x86_64 aarch64 ppc64le s390x i686
    - nodejs_arches x86_64 aarch64 ppc64le s390x i686
    - valgrind_arches x86_64 aarch64 ppc64le s390x i686
    - mono_arches x86_64 aarch64 ppc64le s390x i686
    - openblas_arches x86_64 aarch64 ppc64le s390x i686
    - kernel_arches x86_64 aarch64 ppc64le s390x
    - efi x86_64 aarch64 i686
    - ldconfig_scriptlets(n:) %{nil}
  alma9: &from_el9
    - java_arches x86_64 aarch64 ppc64le s390x
    - "py_provides() Provides: %1 = %{?epoch:%{epoch}:}%{version}-%{release}"
  alma10: *from_el9
  rocky9: *from_el9
  rocky10: *from_el9
  leap:
    - pythons python3
    - python_module() %{pythons}-%{**}
    - sle15_python_module_pythons %global pythons python311
    - install_info_prereq info
    - fillup_prereq fillup coreutils grep diffutils
    - insserv_prereq insserv sed
    - "requires_eq() Requires: %{*}"
    - "requires_ge() Requires: %{*}"
    - ext_man .gz
    - ext_info .gz
    - _fillupdir /usr/share/fillup-templates
