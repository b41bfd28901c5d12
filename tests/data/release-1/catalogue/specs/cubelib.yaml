name: cubelib
version: 4.8.2
summary: Library and tools to read and transform Cube performance profiles
license: BSD-3-Clause
url: https://www.scalasca.org/software/cube-4.x/
group: serial-libs
level: compiler
sources:
  - url: https://apps.fz-juelich.de/scalasca/releases/cube/{{major_minor}}/dist/cubelib-{{version}}.tar.gz
    sha256: d6fdef57b1bc9594f1450ba46cf08f431dd0d4ae595c47e2f3454e17e4ae74f4
build_requires: [file, gcc-c++, which, zlib-devel]
build:
  system: autotools
  args:
    - --enable-shared
    - --disable-static
    - --with-platform=linux
    - {if: compiler == intel, then: --with-nocross-compiler-suite=oneapi}
    - {if: compiler == llvm, then: --with-nocross-compiler-suite=clang}
    - {if: compiler == arm, then: [CC=$CC, CXX=$CXX]}
docs: [COPYING, README]
tests:
  - cubelib-config --version
