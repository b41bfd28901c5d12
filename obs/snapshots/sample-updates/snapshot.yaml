# The sample beside this one, with the SLE updates ahead of Leap 15.5's main repository.
format: 1
sample: true
platforms:
  - distros: leap15.5
    arches: &arches [x86_64, aarch64]
    obs_path: openSUSE:Leap:15.5:Update/standard
    names: ../sample/leap.names
    repos:
      - {name: sle-update, packages: sle-update.packages}
      - &ohpc-leap {name: ohpc, packages: [../sample/ohpc.packages, ../sample/ohpc-leap.packages]}
      - {name: oss, packages: [../sample/leap.packages, ../sample/leap15.5.packages]}
  - distros: leap15.6
    arches: *arches
    obs_path: openSUSE:Leap:15.6/standard
    names: ../sample/leap.names
    repos:
      - *ohpc-leap
      - {name: oss, packages: [../sample/leap.packages, ../sample/leap15.6.packages]}
  - distros: alma9
    arches: *arches
    obs_path: AlmaLinux:9/standard
    names: ../sample/el9.names
    repos: &el9
      - {name: ohpc, packages: [../sample/ohpc.packages, ../sample/ohpc-el9.packages]}
      - {name: el9, packages: ../sample/el9.packages}
  - distros: rocky9
    arches: *arches
    obs_path: RockyLinux:9/standard
    names: ../sample/el9.names
    repos: *el9
  - distros: alma10
    arches: *arches
    obs_path: AlmaLinux:10/standard
    names: ../sample/el10.names
    repos: &el10
      - &ohpc4 {name: ohpc, packages: ../sample/ohpc4.packages}
      - {name: el10, packages: ../sample/el10.packages}
  - distros: rocky10
    arches: *arches
    obs_path: RockyLinux:10/standard
    names: ../sample/el10.names
    repos: *el10
  - distros: openeuler24.03
    arches: *arches
    obs_path: openEuler:24.03/standard
    names: ../sample/openeuler.names
    repos:
      - *ohpc4
      - {name: everything, packages: ../sample/openeuler.packages}
