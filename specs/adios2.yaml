name: adios2
version: 2.10.1
summary: Parallel input and output of arrays, to files or between programs
description: |
  ADIOS2 writes the arrays of an MPI program step by step, to files or to another
  running program. It has interfaces for C++, C, Fortran and Python.
license: Apache-2.0
url: https://adios2.readthedocs.io
group: io-libs
level: mpi
sources:
  - url: https://github.com/ornladios/ADIOS2/archive/v{{version}}.tar.gz
    file: adios2-{{version}}.tar.gz
    sha256: ce776f3a451994f4979c6bd6d946917a749290a37b7433c0254759b02695ad85
source_dir: ADIOS2-{{version}}
python: true
uses: [phdf5, numpy, mpi4py]
build_requires: bzip2-devel
build:
  system: cmake
  env: {why: It counts on headers that GCC 15 no longer includes., then: CXXFLAGS=$CXXFLAGS -include cstdint}
  args:
    - -DADIOS2_USE_MPI=ON
    - -DADIOS2_USE_Fortran=ON
    - -DADIOS2_USE_BZip2=ON
    - -DADIOS2_USE_HDF5=ON
    - -DHDF5_ROOT=$HDF5_DIR
    - -DADIOS2_USE_Python=ON
    - -DPython_EXECUTABLE={{python_program}}
    - -DCMAKE_INSTALL_PYTHONDIR=lib/%{python_lib_dir}/site-packages
    - {why: It would configure a project against the prefix while that is still empty., then: -DADIOS2_INSTALL_GENERATE_CONFIG=OFF}
docs: [Copyright.txt, LICENSE]
tests: |
  python3 -c 'import adios2, numpy
  with adios2.Stream("a.bp", "w") as file: file.write("n", numpy.array([10, 11]), [2], [0], [2])'
  bpls -d a.bp | grep '10 11'
