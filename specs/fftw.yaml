name: fftw
version: 3.3.10
summary: Fast Fourier transforms, in single, double and long double precision
description: |
  FFTW computes discrete Fourier transforms of real or complex data, in any
  number of dimensions. This build has threads, OpenMP and MPI.
license: GPL-2.0-or-later
url: https://www.fftw.org
group: parallel-libs
level: mpi
sources:
  - url: https://www.fftw.org/fftw-{{version}}.tar.gz
    sha256: 56c932549852cddcfafdab3820b0200c7742675be92179e59e6215b340e26467
build_requires: perl
build:
  system: autotools
  args: [--enable-shared, --disable-static, --enable-threads, --enable-openmp, --enable-mpi]
  before_configure:
    - {if: arch == x86_64, then: simd='--enable-sse2 --enable-avx --enable-avx2'}
    - {if: arch == aarch64, then: simd=--enable-neon}
  configure: |
    build() {
        mkdir "precision-$1"
        (cd "precision-$1" && ../configure --prefix={{prefix}} --libdir={{prefix}}/lib "${args[@]}" "${@:2}")
    }
    build single --enable-single $simd
    build double $simd
    build long --enable-long-double
  compile: for folder in precision-*; do make -C $folder {{jobs}}; done
  install: for folder in precision-*; do make -C $folder install DESTDIR={{destdir}}; done
  after_install: rm -f {{staged}}/share/info/dir
docs: [COPYING, NEWS]
tests: |
  cat >sum.c <<END
  #include <fftw3-mpi.h>
  int main(void) {
      fftw_complex part[16] = { {1} };
      MPI_Init(0, 0), fftw_mpi_init();
      fftw_execute(fftw_mpi_plan_dft_2d(4, 4, part, part, MPI_COMM_WORLD, FFTW_FORWARD, FFTW_ESTIMATE));
      return MPI_Finalize() || part[0][0] + part[4][0] != 2;
  }
  END
  mpicc sum.c -I$FFTW_INC -L$FFTW_LIB -lfftw3_mpi -lfftw3 -lfftw3f -lfftw3l
  mpiexec -n 2 ./a.out
