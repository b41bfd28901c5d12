name: munge
version: 0.5.16
summary: Credentials that prove a user's identity across a cluster
description: |
  MUNGE lets a process prove its user and group to another host that shares its
  key. Make that key with mungekey, as the user munge, before the first start.
license: GPL-3.0-or-later AND LGPL-3.0-or-later
url: https://dun.github.io/munge/
group: rms
level: standalone
layout: system
sources:
  - url: https://github.com/dun/munge/archive/munge-{{version}}.tar.gz
    sha256: fa27205d6d29ce015b0d967df8f3421067d7058878e75d0d5ec3d91f4d32bb57
source_dir: munge-munge-{{version}}
build_requires: [bzip2-devel, gcc, openssl-devel, zlib-devel]
conflicts: [munge, {if: suse, then: libmunge2, else: munge-libs}]
services: munge.service
users: {name: munge, home: /run/munge, description: MUNGE authentication}
folders:
  - {path: /etc/munge, mode: 0700, owner: munge}
  - {path: /var/lib/munge, mode: 0711, owner: munge}
  - {path: /var/log/munge, mode: 0700, owner: munge}
devel: true
build:
  system: autotools
  autoreconf: true
  args:
    - --disable-static
    - --with-crypto-lib=openssl
    - --with-runstatedir=/run
    - --with-systemdunitdir={{unitdir}}
    - --with-sysconfigdir=/etc/sysconfig
    - --with-logrotateddir=/etc/logrotate.d
    - --with-pkgconfigdir={{libdir}}/pkgconfig
docs: [COPYING, COPYING.LESSER, QUICKSTART]
tests: |
  /usr/sbin/mungekey --keyfile=$PWD/key
  /usr/sbin/munged --force --socket=$PWD/socket --{key-file=$PWD/key,pid-file=$PWD/pid,seed-file=$PWD/seed,log-file=$PWD/log}
  trap '/usr/sbin/munged --stop --socket=$PWD/socket' EXIT
  munge --socket=$PWD/socket --string=hello | unmunge --socket=$PWD/socket | grep hello
