# What each distro's rpm defines, as far as a spec's dependencies can hang on it.
format: 1

distro_classes:
  suse:
    macro: suse_version
    version_macro: sle_version
    version_weights: [10000, 100]
    aliases: [opensuse]
    macros:
      - _vendor suse
      - _libexecdir /usr/lib
  leap:
    macro: sle_version
    version_weights: [10000, 100]
    aliases: [opensuse-leap]
    macros:
      - suse_version 1500
      - is_opensuse 1
      - python3_version 3.6
      - python311_version 3.11
      - python311_sitearch /usr/lib64/python3.11/site-packages
  el:
    macro: rhel
    aliases: [rhel]
    macros:
      - _vendor redhat
      - centos %{rhel}
      - dist .el%{rhel}
  alma: {macro: almalinux, aliases: [almalinux]}
  rocky: {macro: rocky, aliases: [rockylinux]}
  # openEuler has no macro for its version. A spec that tests it stops unless this one is defined.
  openeuler:
    macro: openEuler
    version_macro: openeuler_version
    version_weights: [100, 1]
    macros:
      - openEuler 2
      - _vendor openEuler

distros:
  leap15.5: {version: 15.5, classes: [leap, suse], rpm: 4.14.3, obs_repository: Leap_15.5}
  leap15.6: {version: 15.6, classes: [leap, suse], rpm: 4.14.3, obs_repository: Leap_15.6}
  alma8:
    {version: 8, classes: [alma, el], rpm: 4.14.3, obs_repository: AlmaLinux_8,
     macros: &el8 [el8 1, python3_version 3.6]}
  alma9:
    {version: 9, classes: [alma, el], rpm: 4.16.1.3, obs_repository: AlmaLinux_9,
     macros: &el9 [el9 1, python3_version 3.9]}
  alma10:
    {version: 10, classes: [alma, el], rpm: 4.19.1.1, obs_repository: AlmaLinux_10,
     macros: &el10 [el10 1, python3_version 3.12]}
  rocky8: {version: 8, classes: [rocky, el], rpm: 4.14.3, obs_repository: Rocky_8, macros: *el8}
  rocky9: {version: 9, classes: [rocky, el], rpm: 4.16.1.3, obs_repository: Rocky_9, macros: *el9}
  rocky10:
    {version: 10, classes: [rocky, el], rpm: 4.19.1.1, obs_repository: Rocky_10, macros: *el10}
  openeuler22.03:
    {version: 22.03, classes: openeuler, rpm: 4.17.0, obs_repository: openEuler_22.03,
     macros: python3_version 3.9}
  openeuler24.03:
    {version: 24.03, classes: openeuler, rpm: 4.18.2, obs_repository: openEuler_24.03,
     macros: python3_version 3.11}
