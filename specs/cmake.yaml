name: cmake
version: 3.24.4
summary: Configures, tests and packs software builds
description: |
  CMake writes the makefiles of a project from its CMakeLists.txt. This one is
  for projects that need a newer release than the distro's.
license: BSD-3-Clause
url: https://cmake.org
group: dev-tools
level: standalone
sources:
  - url: https://github.com/Kitware/CMake/releases/download/v{{version}}/cmake-{{version}}.tar.gz
    sha256: 32c9e499510eff7070d3f0adfbabe0afea2058608c5fa93e231beb49fbfa2296
area: utils
build_requires: [gcc-c++, make, ncurses-devel, openssl-devel]
requires: make
build:
  system: script
  configure: ./bootstrap --prefix={{prefix}} --mandir=share/man --parallel=$(nproc) -- -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF
  compile: make {{jobs}}
  install: make install DESTDIR={{destdir}}
docs: Copyright.txt
tests: |
  printf '%s\n' 'cmake_minimum_required(VERSION {{version}})' 'project(a NONE)' 'add_custom_target(a ALL touch made)' >CMakeLists.txt
  cmake . && cmake --build .
  test -e made
