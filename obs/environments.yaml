# The environments that come with ohpcgen. One of the same name in ohpcgen.yaml replaces it.
format: 1
environment: default

environments:
  # The public repositories, in the order that OBS is thought to see them: OpenHPC's own packages,
  # the distro, then add-ons. A distro gets the entries of every key that matches it, top down.
  default:
    variables:
      ohpc: http://repos.openhpc.community/OpenHPC/$ohpc_series
      opensuse: https://download.opensuse.org
      openeuler: https://repo.openeuler.org/openEuler-$releasever-$openeuler_pack
      epel: https://dl.fedoraproject.org/pub/epel
      epel_tree: $releasever_major
      ohpc_series: 3
      el_devel: CRB
    repos:
      - {name: ohpc-updates, url: $ohpc/updates/$ohpc_distro}
      - {name: ohpc, url: $ohpc/$ohpc_distro}
    distros:
      # OBS builds against the release as it came out, so 'oss' hides the updates.
      leap:
        variables: {ohpc_distro: Leap_$releasever_major}
        obs_path: openSUSE:Leap:$releasever/standard
        repos:
          - {name: oss, url: $opensuse/distribution/leap/$releasever/repo/oss}
          - {name: update, url: $opensuse/update/leap/$releasever/oss}
          - {name: backports-update, url: $opensuse/update/leap/$releasever/backports}
          - {name: sle-update, url: $opensuse/update/leap/$releasever/sle}
          - &oneapi {name: oneapi, url: "https://yum.repos.intel.com/oneapi", arches: x86_64}

      alma:
        variables: {el: "https://repo.almalinux.org/almalinux/$releasever"}
        obs_path: AlmaLinux:$releasever/standard
      rocky:
        variables: {el: "https://dl.rockylinux.org/pub/rocky/$releasever"}
        obs_path: RockyLinux:$releasever/standard
      el:
        variables: {ohpc_distro: EL_$releasever}
        repos:
          - {name: baseos, url: $el/BaseOS/$basearch/os}
          - {name: appstream, url: $el/AppStream/$basearch/os}
          - {name: crb, url: $el/$el_devel/$basearch/os}
          - {name: extras, url: $el/extras/$basearch/os}
          - {name: epel, url: $epel/$epel_tree/Everything/$basearch}
          - *oneapi
      el8:
        variables: {ohpc_series: 2, el_devel: PowerTools}
      # EPEL's 10 is built for CentOS Stream, and 10z for the current minor release.
      el10:
        variables: {ohpc_series: 4, epel_tree: 10z}

      openeuler:
        variables: {ohpc_distro: openEuler_$releasever}
        obs_path: openEuler:$releasever/standard
        repos:
          - {name: os, url: $openeuler/OS/$basearch}
          - {name: everything, url: $openeuler/everything/$basearch}
          - {name: epol, url: $openeuler/EPOL/main/$basearch}
          - {name: update, url: $openeuler/update/$basearch}
          - {name: epol-update, url: $openeuler/EPOL/update/main/$basearch}
      openeuler22.03:
        variables: {openeuler_pack: LTS-SP3}
      openeuler24.03:
        variables: {openeuler_pack: LTS-SP2, ohpc_series: 4}

  # The workspace's project on OBS, or that of --api and --project.
  obs:
    obs: {}

  sample:
    snapshot: snapshots/sample
  sample-updates:
    snapshot: snapshots/sample-updates
