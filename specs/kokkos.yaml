name: kokkos
version: 4.4.01
summary: Parallel loops and arrays in C++, for processors and GPUs alike
description: |
  With Kokkos, one C++ source runs on threads or on a GPU. The back ends are
  chosen when Kokkos itself is built.
license: Apache-2.0 WITH LLVM-exception
url: https://kokkos.org
group: parallel-libs
level: compiler
sources:
  - url: https://github.com/kokkos/kokkos/releases/download/{{version}}/kokkos-{{version}}.tar.gz
    sha256: 3413f0cb39912128d91424ebd92e8832009e7eeaf6fa8da58e99b0d37860d972
switches:
  cuda: {default: false, why: Needs NVIDIA's repository in the build's path. The macro gpu_arch names the GPU.}
build_requires: {if: with(cuda), then: cuda-toolkit}
requires: {if: with(cuda), then: cuda-toolkit}
requires_exclude: {if: with(cuda), then: "^libcuda[.]so"}
build:
  system: cmake
  env: {if: with(cuda), then: ["PATH=/usr/local/cuda/bin:$PATH", NVCC_WRAPPER_DEFAULT_COMPILER=$CXX]}
  args:
    - -DBUILD_SHARED_LIBS=ON
    - -DKokkos_ENABLE_SERIAL=ON
    - -DKokkos_ENABLE_OPENMP=ON
    - if: with(cuda)
      then: [-DKokkos_ENABLE_CUDA=ON, "-DKokkos_ARCH_%{?gpu_arch}%{!?gpu_arch:AMPERE80}=ON"]
module: {prepend: {if: with(cuda), then: PATH=/usr/local/cuda/bin}}
docs: LICENSE
tests: |
  cat >sum.cpp <<END
  #include <Kokkos_Core.hpp>
  int main() {
      Kokkos::ScopeGuard kokkos; int sum;
      Kokkos::parallel_reduce(10, KOKKOS_LAMBDA(int i, int &part) { part += i; }, sum);
      return sum != 45;
  }
  END
  printf '%s\n' 'cmake_minimum_required(VERSION 3.16)' 'project(sum CXX)' 'find_package(Kokkos REQUIRED)' \
    'add_executable(sum sum.cpp)' 'target_link_libraries(sum Kokkos::kokkos)' >CMakeLists.txt
  cmake . && make
  ./sum
