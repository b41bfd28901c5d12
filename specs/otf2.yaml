name: otf2
version: 3.0.3
summary: Reads and writes event traces in the Open Trace Format 2
description: |
  OTF2 is the format in which Score-P records events, and from which Scalasca
  and Vampir read them. This package has the library and otf2-print.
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
    - why: Its configure takes compilers and flags as arguments only.
      then: [CC=$CC, CXX=$CXX, CFLAGS=$CFLAGS, CXXFLAGS=$CXXFLAGS]
    - {if: compiler == intel, then: --with-nocross-compiler-suite=oneapi}
    - {if: sion, then: --with-sionlib=$SIONLIB_DIR/bin, else: --without-sionlib}
    - why: The Python bindings need a module that Python 3.12 has dropped.
      then: ["PYTHON=:", "PYTHON_FOR_GENERATOR=:"]
docs: [COPYING, README]
tests: |
  cat >open.c <<END
  #include <otf2/otf2.h>
  int main(void) {
      OTF2_Archive *a = OTF2_Archive_Open(".", "a", OTF2_FILEMODE_WRITE, 1 << 20, 1 << 22, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
      return OTF2_Archive_SetSerialCollectiveCallbacks(a) || OTF2_Archive_SetCreator(a, "a test") || OTF2_Archive_Close(a);
  }
  END
  $CC open.c $(otf2-config --cflags) $(otf2-config --ldflags) $(otf2-config --libs)
  ./a.out
  otf2-print -I a.otf2 | grep 'a test'
