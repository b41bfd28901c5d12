name: cubew
version: 4.8.2
summary: Library to write Cube performance profiles
license: BSD-3-Clause
url: https://www.scalasca.org/software/cube-4.x/
group: io-libs
level: compiler
sources:
  - url: https://apps.fz-juelich.de/scalasca/releases/cube/{{major_minor}}/dist/cubew-{{version}}.tar.gz
    sha256: 4f3bcf0622c2429b8972b5eb3f14d79ec89b8161e3c1cc5862ceda417d7975d2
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
  - cubew-config --version
