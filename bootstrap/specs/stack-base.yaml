name: stack-base
version: 1.0
summary: The folders of a software stack in /opt/ohpc
description: |
  This package takes the place of OpenHPC's ohpc-filesystem at a site that
  builds its whole stack itself.
license: Apache-2.0
url: https://openhpc.community
group: admin
level: standalone
layout: system
noarch: true
sources:
  - {file: setup-compiler.bash, unpack: false}
  - setup-mpi.bash
  - stack-elfdeps
  - stack.attr
provides: ohpc-filesystem
build:
  system: script
  install: |
    mkdir -p {{destdir}}/opt/ohpc/pub/{apps,compiler,doc,libs,moduledeps,modulefiles,mpi,utils}
    install -D -m 644 %{SOURCE0} {{destdir}}/opt/ohpc/admin/ohpc/OHPC_setup_compiler
    install -D -m 644 %{SOURCE1} {{destdir}}/opt/ohpc/admin/ohpc/OHPC_setup_mpi
    install -D -m 755 -t {{destdir}}%{_rpmconfigdir} %{SOURCE2}
    install -D -m 644 -t {{destdir}}%{_rpmconfigdir}/fileattrs %{SOURCE3}
subpackages:
  - name: buildroot
    summary: Scripts for building the packages of a software stack
    description: |
      This package takes the place of OpenHPC's ohpc-buildroot. It sets up the
      compiler and MPI of a build, and tells the stack's libraries from the system's.
    provides: ohpc-buildroot
    requires: [findutils, "lmod%{PROJ_DELIM}"]
    files: [/opt/ohpc/admin/ohpc, "%{_rpmconfigdir}/stack-elfdeps", "%{_rpmconfigdir}/fileattrs/stack.attr"]
tests: rpm --eval '%{__stack_provides}' | grep stack-elfdeps
