name: sionlib
version: 1.7.7
summary: Maps the task-local files of a parallel program onto a few large ones
license: BSD-3-Clause
url: https://apps.fz-juelich.de/jsc/sionlib/docu/
group: io-libs
level: mpi
# Its configure knows no other compilers.
only: compiler in [gnu, intel]
sources:
  - url: http://apps.fz-juelich.de/jsc/sionlib/download.php?version={{version}}
    file: sionlib-{{version}}.tar.gz
    sha256: df98389f973501925d70d2c224bc50e39637bd76d522c25a8abd3d96d1c8adbc
source_dir: sionlib
build_requires: [gcc-c++, gcc-gfortran]
build:
  system: autotools
  args:
    - --disable-mic
    - {if: compiler == gnu, then: --compiler=gnu, else: [--compiler=intel, --disable-parutils]}
    - {if: mpi == openmpi, then: --mpi=openmpi}
    - {if: "mpi in [mpich, mvapich]", then: --mpi=mpich3}
    - {if: mpi == impi, then: --mpi=intel2}
  configure:
    why: It ignores DESTDIR, so it installs to the build root and is corrected afterwards.
    then: ./configure --prefix={{staged}} "${args[@]}"
  after_configure:
    - defs=$(echo build-*/Makefile.defs)
    - sed -i -E 's/^(C|CXX|F|F90)FLAGS *=.*/& -fPIC/' $defs
    - {if: arch != x86_64, then: "sed -i 's/-m$(PREC)//g' $defs"}
    - if: compiler >= gnu12
      then: sed -i -E 's/^(FFLAGS|F90FLAGS|F90) *=.*/& -fallow-argument-mismatch/' $defs
    - if: compiler == intel
      why: It names Intel's retired compilers and their options.
      then: |
        sed -i -E "s/= *icpc/= $CXX/; s/= *icc/= $CC/; s/= *ifort/= $FC/; s/-mieee-fp|-wd161//g" $defs
        sed -i 's/$(CPP)/$(F77)/' src/fortraninterface/Makefile
  after_install: grep -rlIZ {{destdir}} {{staged}} | xargs -0r sed -i 's|{{destdir}}||g'
docs: [COPYRIGHT, LICENSE, README]
tests:
  - sionconfig --ser --libs
