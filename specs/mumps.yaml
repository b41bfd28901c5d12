name: mumps
version: 5.5.1
summary: Parallel multifrontal solver for sparse linear systems
description: |
  MUMPS factors large sparse matrices, symmetric or not, over MPI. It has real
  and complex versions in both precisions, for Fortran and C.
license: CECILL-C
url: https://mumps-solver.org
group: parallel-libs
level: mpi
sources:
  - url: https://mumps-solver.org/MUMPS_{{version}}.tar.gz
    sha256: 1abff294fa47ee4cfd50dfd5c595942b72ebfcedce08142a75a99ab35014fa15
source_dir: MUMPS_{{version}}
uses: scalapack
build_requires: make
build:
  system: script
  before_configure:
    - {if: not vendor_blas, then: blas="-L$OPENBLAS_LIB -lopenblas"}
    - {if: compiler == intel, then: blas=-qmkl=sequential}
    - {if: compiler == arm, then: blas=-armpl}
    - {if: compiler >= gnu12, then: FCFLAGS+=" -fallow-argument-mismatch"}
  args:
    - CC=mpicc
    - FC=mpif90
    - OPTC=$CFLAGS -fPIC
    - OPTF=$FCFLAGS -fPIC
    - OPTL=
    - INCPAR=
    - LIBEXT_SHARED=.so
    - FPIC_OPT=-fPIC
    - LIBPAR=-L$SCALAPACK_LIB -lscalapack $blas
  configure: printf '%%s\n' 'include $(topdir)/Make.inc/Makefile.inc.generic' "${args[@]}" > Makefile.inc
  compile: make prerequisitesshared && make -C src {{jobs}} allshared
  install:
    - install -D -t {{staged}}/lib lib/*.so
    - install -D -m 644 -t {{staged}}/include include/*.h
docs: LICENSE
tests: |
  cat >solve.c <<END
  #include <dmumps_c.h>
  #include <mpi.h>
  int main(void) {
      int rank, at[] = {1, 2}; double a[] = {2, 4}, b[] = {2, 8};
      MPI_Init(0, 0), MPI_Comm_rank(MPI_COMM_WORLD, &rank);
      DMUMPS_STRUC_C s = {.job = -1, .par = 1, .comm_fortran = MPI_Comm_c2f(MPI_COMM_WORLD)};
      dmumps_c(&s);
      s.job = 6, s.n = s.nnz = 2, s.irn = s.jcn = at, s.a = a, s.rhs = b, dmumps_c(&s);
      return MPI_Finalize() || s.infog[0] || (!rank && (int)(10 * b[0] + b[1] + .5) != 12);
  }
  END
  mpicc solve.c -I$MUMPS_INC -L$MUMPS_LIB -ldmumps
  mpiexec -n 2 ./a.out
