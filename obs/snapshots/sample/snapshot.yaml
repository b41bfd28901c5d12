# A sample, made up to try ohpcgen with no network. Package names are each distro's own.
# The lists are short, and but for binutils the versions are only about right.
format: 1
sample: true
platforms:
  - distros: leap15.5
    arches: &arches [x86_64, aarch64]
    obs_path: openSUSE:Leap:15.5/standard
    names: leap.names
    repos:
      - &ohpc-leap {name: ohpc, packages: [ohpc.packages, ohpc-leap.packages]}
      - {name: oss, packages: [leap.packages, leap15.5.packages]}
  - distros: leap15.6
    arches: *arches
    obs_path: openSUSE:Leap:15.6/standard
    names: leap.names
    repos:
      - *ohpc-leap
      - {name: oss, packages: [leap.packages, leap15.6.packages]}
  - distros: alma9
    arches: *arches
    obs_path: AlmaLinux:9/standard
    names: el9.names
    repos: &el9
      - {name: ohpc, packages: [ohpc.packages, ohpc-el9.packages]}
      - {name: el9, packages: el9.packages}
  - distros: rocky9
    arches: *arches
    obs_path: RockyLinux:9/standard
    names: el9.names
    repos: *el9
  - distros: alma10
    arches: *arches
    obs_path: AlmaLinux:10/standard
    names: el10.names
    repos: &el10
      - &ohpc4 {name: ohpc, packages: ohpc4.packages}
      - {name: el10, packages: el10.packages}
  - distros: rocky10
    arches: *arches
    obs_path: RockyLinux:10/standard
    names: el10.names
    repos: *el10
  - distros: openeuler24.03
    arches: *arches
    obs_path: openEuler:24.03/standard
    names: openeuler.names
    repos:
      - *ohpc4
      - {name: everything, packages: openeuler.packages}
