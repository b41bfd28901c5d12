name: mpi4py
version: 3.1.5
summary: MPI for Python
description: |
  mpi4py lets Python programs call MPI. It sends arrays without copying them,
  and other objects by pickling them.
license: BSD-2-Clause
url: https://mpi4py.github.io
group: dev-tools
level: mpi
sources:
  - url: https://github.com/mpi4py/mpi4py/releases/download/{{version}}/mpi4py-{{version}}.tar.gz
    sha256: a706e76db9255135c2fb5d1ef54cb4f7b0e4ad9e33cbada7de27626205f2a153
names: {rpm: "{{python}}-mpi4py", module: py3-mpi4py}
build:
  system: python
  after_install: mkdir -p {{staged}}/bin && ln -s {{python_program}} {{staged}}/bin/python3
module: {family: mpi4py}
docs: LICENSE.rst
tests: mpiexec -n 2 python3 -c 'from mpi4py import MPI; assert MPI.COMM_WORLD.allreduce(1) == 2'
