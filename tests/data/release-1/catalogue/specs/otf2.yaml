name: otf2
version: 3.0.3
summary: Reads and writes event traces in the Open Trace Format 2
license: BSD-3-Clause
url: https://www.score-p.org
group: io-libs
level: mpi
sources:
  - url: https://perftools.pages.jsc.fz-juelich.de/cicd/otf2/tags/otf2-{{version}}/otf2-{{version}}.tar.gz
    sha256: 18a3905f7917340387e3edc8e5766f31ab1af41f4ecc5665da6c769ca21c4ee8
switches: {sionlib: true}
conditions:
  sion: with(sionlib) and compiler in [gnu, intel]
uses:
  - {if: sion, then: sionlib}
build_requires: [file, gcc-c++, which]
build:
  system: autotools
  args:
    - --enable-shared
    - --disable-static
    - --with-platform=linux
    - {if: compiler == intel, then: --with-nocross-compiler-suite=oneapi}
    - {if: compiler == llvm, then: --with-nocross-compiler-suite=clang}
    - {if: compiler == arm, then: [CC=$CC, CXX=$CXX]}
    - {if: sion, then: --with-sionlib=$SIONLIB_DIR/bin, else: --without-sionlib}
    - why: The Python bindings need a module that Python 3.12 has dropped.
      then: ["PYTHON=:", "PYTHON_FOR_GENERATOR=:"]
docs: [COPYING, README]
tests:
  - otf2-config --version
