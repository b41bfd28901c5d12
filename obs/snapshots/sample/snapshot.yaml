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
