name: scorep
version: 8.4
summary: Instrumentation and measurement for parallel programs
description: |
  Score-P instruments MPI, OpenMP and threaded programs, and records their
  profiles and event traces for tools such as Scalasca, Cube and Vampir.
license: BSD-3-Clause
url: https://www.score-p.org
group: perf-tools
level: mpi
sources:
  - url: https://perftools.pages.jsc.fz-juelich.de/cicd/scorep/tags/scorep-{{version}}/scorep-{{version}}.tar.gz
    sha256: 7bbde9a0721d27cc6205baf13c1626833bcfbabb1f33b325a2d67976290f7f8a
conditions:
  sframe: suse and (leap >= 15.6 or installed(binutils-devel) >= 2.40)
uses:
  - cubelib >= 4.8.2
  - cubew >= 4.8.2
  - opari2 >= 2.0
  - otf2 >= 3.0
  - {if: arch == x86_64, then: papi}
build_requires: [binutils-devel, bison, gcc-c++, gmp-devel, libunwind-devel, which, zlib-devel]
requires:
  - libunwind-devel
  - if: sframe
    then: binutils-devel >= 2.40
    else: binutils-devel
    why: Static libbfd needs libsframe from 2.40 on, also when users link.
build:
  system: autotools
  after_prep:
    - if: suse
      why: SUSE's libbfd is static, so what it needs has to be linked too.
      then:
        - if: sframe
          then: bfd_libs='-liberty -lz -ldl -lsframe'
          else: bfd_libs='-liberty -lz -ldl'
        - sed -i "s/^\(SCOREP_LIBBFD_LIBS=.-lbfd\)/\1 $bfd_libs/" build-{backend,mpi,shmem}/configure
        - grep -q -- "-lbfd $bfd_libs" build-backend/configure
    - if: compiler >= gnu14
      why: The bundled stand-in for gmp.h is too small for GCC 14's plug-in headers.
      then: echo '#include_next <gmp.h>' > src/adapters/compiler/gcc-plugin/fake-gmp/gmp.h
  args:
    - --enable-shared
    - --disable-static
    - --with-platform=linux
    - {if: compiler == intel, then: --with-nocross-compiler-suite=oneapi}
    - {if: compiler == llvm, then: --with-nocross-compiler-suite=clang}
    - {if: compiler == arm, then: [CC=$CC, CXX=$CXX, F77=$F77, FC=$FC]}
    - {if: mpi == openmpi, then: --with-mpi=openmpi}
    - {if: "mpi in [mpich, mvapich]", then: --with-mpi=mpich3}
    - {if: mpi == impi, then: --with-mpi=intel3}
    - if: arch == x86_64
      then: [--with-papi-header=$PAPI_INC, --with-papi-lib=$PAPI_LIB]
      else: --without-papi
  after_compile:
    - if: compiler == gnu
      why: scorep-config must send users' links to this compiler's libstdc++, not to the system's.
      then: |
        gcc_libs=$(dirname "$(realpath "$($CXX -print-file-name=libstdc++.so)")")
        sed -i -E "s|\"(/usr)?/lib64\"|\"$gcc_libs\"|g" src/scorep_config_library_dependencies_backend_inc.hpp
        make {{jobs}}
docs: [AUTHORS, COPYING, README.md]
tests:
  - scorep --version
