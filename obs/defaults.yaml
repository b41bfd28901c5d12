# The settings under every workspace's ohpcgen.yaml. Names and families follow OpenHPC.
# The matrix is OpenHPC 3's; with 'openhpc: 4', openhpc/4.yaml goes over it.
format: 1

matrix:
  distros: [leap15.5, leap15.6, alma9, rocky9]
  arches: [x86_64, aarch64]
  compilers: [gnu14, intel]
  mpis: [openmpi5, mpich, mvapich2, impi]
  skip:
    - arch != x86_64 and (compiler == intel or mpi in [impi, mvapich2])
    - arch != aarch64 and compiler == arm
    - openeuler and (compiler in [intel, arm] or mpi == impi)

arches:
  x86_64: {aliases: [amd64, x64]}
  aarch64: {aliases: [arm64]}
  ppc64le: {aliases: [ppc64el]}

# A family with no 'requires' needs NAME-compilers-ohpc or NAME-COMPILER-ohpc. One that gets
# 'in_specs' changes every generated spec, and so rebuilds every stack.
compilers:
  gnu9: {in_specs: true, requires: "gnu9-compilers%{PROJ_DELIM} >= 9.2.0"}
  gnu12: {in_specs: true, requires: "gnu12-compilers%{PROJ_DELIM} >= 12.1.0"}
  gnu13: {in_specs: true, requires: "gnu13-compilers%{PROJ_DELIM} >= 13.1.0"}
  gnu14: {in_specs: true, requires: "gnu14-compilers%{PROJ_DELIM} >= 14.1.0"}
  gnu15: {in_specs: true, requires: "gnu15-compilers%{PROJ_DELIM} >= 15.1.0"}
  intel:
    in_specs: true
    requires: [gcc-c++, "intel-compilers-devel%{PROJ_DELIM}"]
    requires_exclude:
      - ^lib(imf|svml|irc|irng|intlc|iomp5|ifport|ifcoremt|cilkrts)[.]so
      - ^libmkl_
  arm1: {in_specs: true, requires: "arm1-compilers-devel%{PROJ_DELIM}"}
  llvm: {in_specs: true, requires: "llvm-compilers%{PROJ_DELIM} >= 9.0.0"}

mpis:
  openmpi4: {in_specs: true}
  openmpi5: {in_specs: true}
  mpich: {in_specs: true}
  mvapich2: {in_specs: true}
  impi:
    in_specs: true
    requires: intel-mpi-devel%{PROJ_DELIM}
    requires_exclude: ^libmpi(fort|cxx)?[.]so

conditions:
  # These compilers bring their own BLAS and LAPACK.
  vendor_blas: compiler in [intel, arm]
  # These refuse the loose C that older releases are full of.
  strict_c: compiler >= gnu14 or compiler in [intel, arm, llvm]

# depends-on came with Lmod 7.6.1.
module_requires: lmod%{PROJ_DELIM} >= 7.6.1

stack:
  prun: standalone
  lmod: {level: standalone, module: {format: none}}
  munge: {level: standalone, module: {format: none}}
  slurm: {level: standalone, module: {format: none}}
  openpbs: {level: standalone, module: {format: none}}
  cython:
    level: standalone
    names: {rpm: "{{python}}-Cython"}
    module: {format: none}

# Descriptions use EL's names.
system_packages:
  bzip2-devel: {if: suse, then: libbz2-devel}
  expat-devel: {if: suse, then: libexpat-devel}
  gcc-gfortran: {if: suse, then: gcc-fortran}
  glibc-langpack-en: {if: not el, then: []}
  libibmad-devel: {if: suse, then: infiniband-diags-devel}
  libquadmath-devel: {if: suse, then: libquadmath0}
  libsysfs-devel: {if: suse, then: sysfsutils}
  numactl-devel: {if: suse, then: libnuma-devel}
  openssh-clients: {if: suse, then: openssh}
