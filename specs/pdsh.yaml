name: pdsh
version: 2.35
summary: Runs a command on many hosts at once
description: |
  pdsh runs a command on a list of hosts in parallel, through ssh. pdcp copies
  files to them, and dshbak folds the answers that are the same.
license: GPL-2.0-or-later
url: https://github.com/chaos/pdsh
group: admin
level: standalone
layout: system
sources:
  - url: https://github.com/chaos/pdsh/releases/download/pdsh-{{version}}/pdsh-{{version}}.tar.gz
    sha256: 75ef15347848fff43f8d6ff9c4424fe05c7dd2cdba029139901f861a05093cfe
build_requires: [gcc, perl, readline-devel]
requires: [openssh-clients, perl]
conflicts: pdsh
build:
  system: autotools
  args: [--disable-static, --with-ssh, --with-exec, --without-rsh, --with-dshgroups, --with-readline]
docs: [COPYING, NEWS]
tests: pdsh -R exec -w 'n[1-3]' echo same | dshbak -c | grep -F 'n[1-3]'
