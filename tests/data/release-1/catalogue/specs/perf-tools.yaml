name: perf-tools
version: 1.0
summary: The stack's tools for measuring and analysing performance
license: Apache-2.0
url: https://openhpc.community
group: meta-package
level: mpi
uses: [scorep, scalasca, papi, likwid, imb, omb]
build: {system: bundle}
