format: 1
matrix: {distros: alma9, arches: x86_64, compilers: gnu14, mpis: mpich, skip: []}
compilers: {gnu16: {}}
conditions: {site: el}
system_packages: {zlib-devel: {if: suse, then: libz-devel}}
environment: lab
environments: {lab: {repos: [], obs_path: base/standard}}
