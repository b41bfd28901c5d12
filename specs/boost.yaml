name: boost
version: 1.81.0
summary: The Boost C++ libraries, with Boost.MPI
description: |
  Boost is a large collection of portable C++ libraries. This build has the
  compiled ones, Boost.MPI among them, and leaves out Boost.Python.
license: BSL-1.0
url: https://www.boost.org
group: parallel-libs
level: mpi
sources:
  - url: https://archives.boost.io/release/{{version}}/source/boost_{{version_underscores}}.tar.gz
    sha256: 205666dea9f6a7cfed87c7a6dfbeb52a2c1b9de55712c9c1a87735d7181452b6
source_dir: boost_{{version_underscores}}
build_requires: [bzip2-devel, gcc-c++, libicu-devel, which, xz-devel, zlib-devel]
build:
  system: script
  env:
    - {if: compiler == gnu, then: toolset=gcc}
    - {if: compiler == intel, then: toolset=intel-linux}
    - {if: "compiler in [arm, llvm]", then: toolset=clang}
    - options=--user-config=stack.jam --without-python toolset=$toolset link=shared pch=off
  configure: |
    ./bootstrap.sh --with-toolset=gcc
    echo "using $toolset : : $CXX ; using mpi : mpicxx ;" > stack.jam
  compile: ./b2 -q {{jobs}} $options
  install:
    - ./b2 $options --prefix={{staged}} install
    - grep -rlZ {{destdir}} {{staged}}/lib/cmake | xargs -0r sed -i 's|{{destdir}}||g'
module: {format: lua, family: boost, env: "BOOST_ROOT={{prefix}}"}
docs: LICENSE_1_0.txt
tests: |
  cat >sum.cpp <<END
  #include <boost/mpi.hpp>
  using namespace boost::mpi;
  int main() { environment mpi; return all_reduce(communicator(), 1, std::plus<int>()) != 2; }
  END
  mpicxx sum.cpp -I$BOOST_INC -L$BOOST_LIB -lboost_mpi -lboost_serialization
  mpiexec -n 2 ./a.out
