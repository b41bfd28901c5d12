name: mpi4py
version: 3.1.5
summary: MPI for Python
license: BSD-2-Clause
url: https://mpi4py.github.io
group: dev-tools
level: mpi
sources:
  - url: https://github.com/mpi4py/mpi4py/releases/download/{{version}}/mpi4py-{{version}}.tar.gz
names: {rpm: "{{python}}-mpi4py", module: py3-mpi4py}
build:
  system: python
  after_install: mkdir -p {{staged}}/bin && ln -s {{python_program}} {{staged}}/bin/python3
module: {family: mpi4py}
docs: LICENSE.rst
tests: python3 -c 'from mpi4py import MPI'
