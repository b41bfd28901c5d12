name: lmod
version: 8.7.55
summary: Environment modules with a hierarchy of compilers and MPI stacks
description: |
  Lmod gives each shell the module command, which loads the packages of the
  stack. It reads modulefiles in Lua and in Tcl.
license: MIT
url: https://lmod.readthedocs.io
group: admin
level: standalone
layout: system
sources:
  - url: https://github.com/TACC/Lmod/archive/{{version}}.tar.gz
    file: lmod-{{version}}.tar.gz
    sha256: f85ed9b55c23afb563fa99c7201037628be016e8d88a1aa8dba4632c0ab450bd
source_dir: Lmod-{{version}}
build_requires:
  - bc
  - gcc
  - tcl-devel
  - if: suse
    then: [lua53-devel, lua53-luafilesystem, lua53-luaposix, procps]
    else: [lua-devel, lua-filesystem, lua-posix, procps-ng]
requires:
  - tcl
  - {if: suse, then: [lua53-luafilesystem, lua53-luaposix], else: [lua-filesystem, lua-posix]}
provides: environment(modules)
conflicts: [Lmod, {if: suse, then: [Modules, lua-lmod], else: environment-modules}]
build:
  system: autotools
  before_configure: unset MODULEPATH
  args: [--prefix=/opt/ohpc/admin, --with-redirect=yes, --with-autoSwap=no]
  parallel: false
  after_install: |
    mkdir -p {{destdir}}/etc/{lmod,profile.d}
    echo /opt/ohpc/pub/modulefiles >{{destdir}}/etc/lmod/.modulespath
    ln -s /opt/ohpc/admin/lmod/lmod/init/profile {{destdir}}/etc/profile.d/lmod.sh
    ln -s /opt/ohpc/admin/lmod/lmod/init/cshrc {{destdir}}/etc/profile.d/lmod.csh
docs: [License, README.md]
tests: |
  mkdir greeting
  printf '#%s\nsetenv GREETING hello\n' %Module >greeting/1
  env -i PATH="$PATH" bash -c '. /etc/profile.d/lmod.sh; module use .; module load greeting; echo $GREETING' | grep hello
