# A workspace for a stack that needs no repository of OpenHPC's. Copy this folder to start one.
format: 1

matrix:
  distros: [alma9]
  arches: [x86_64]
  compilers: [gnu14, sysgcc]
  mpis: [openmpi5]

# The family of specs/system-gcc.yaml.
compilers:
  sysgcc: {class: gnu}

environment: distro
environments:
  distro:
    variables: {alma: "https://repo.almalinux.org/almalinux/$releasever"}
    repos:
      - {name: baseos, url: $alma/BaseOS/$basearch/os}
      - {name: appstream, url: $alma/AppStream/$basearch/os}
      - {name: crb, url: $alma/CRB/$basearch/os}
