# What 'ohpcgen import' makes of EasyBuild's names. The same key in ohpcgen.yaml adds to it.
format: 1

easybuild:
  toolchains:
    system: standalone
    dummy: standalone
    # EasyBuild builds these once, for all of its compilers.
    GCCcore: standalone
    GCC: compiler
    NVHPC: compiler
    iccifort: compiler
    intel-compilers: compiler
    llvm-compilers: compiler
    nvidia-compilers: compiler
    rocm-compilers: compiler
    gfbf: {level: compiler, brings: [OpenBLAS, FFTW]}
    lfbf: {level: compiler, brings: [OpenBLAS, FFTW]}
    iimkl: {level: compiler, brings: imkl}
    gmpich: mpi
    gompi: mpi
    iimpi: mpi
    iompi: mpi
    lmpich: mpi
    lompi: mpi
    nvompi: mpi
    rompi: mpi
    foss: &free {level: mpi, brings: [OpenBLAS, FFTW, ScaLAPACK]}
    gmpflf: *free
    lfoss: *free
    lmpflf: *free
    nvofbf: *free
    intel: &mkl {level: mpi, brings: imkl}
    gomkl: *mkl
    iomkl: *mkl

  groups:
    ai: apps
    astro: apps
    base: dev-tools
    bio: apps
    cae: apps
    chem: apps
    compiler: compiler-families
    data: io-libs
    debugger: dev-tools
    devel: dev-tools
    geo: apps
    lang: dev-tools
    lib: libs
    math: libs
    mpi: mpi-families
    numlib: libs
    perf: perf-tools
    phys: apps
    quantum: apps
    system: dev-tools
    toolchain: meta-package
    tools: dev-tools
    vis: apps

  software:
    # The stack's packages, where they are not just EasyBuild's name in lower case.
    Boost.MPI: {uses: boost}
    CubeWriter: {name: cubew}
    FFTW.MPI: {uses: fftw}
    FlexiBLAS: {uses: openblas}
    HDF5: {uses: [phdf5, hdf5]}
    MPICH: {supplies_mpi: mpich}
    MVAPICH2: {supplies_mpi: mvapich2}
    netCDF: {uses: [netcdf, netcdf-serial]}
    netCDF-C++4: {name: netcdf-cxx, uses: [netcdf-cxx, netcdf-cxx-serial]}
    netCDF-Fortran: {uses: [netcdf-fortran, netcdf-fortran-serial]}
    OpenMPI: {supplies_mpi: openmpi}
    OSU-Micro-Benchmarks: {name: omb}
    Score-P: {name: scorep}

    # Every compiler comes with it.
    binutils: {}
    Python: {python: true}
    Python-bare: {python: true}

    # The distro's tools.
    Autoconf: {build_requires: autoconf, requires: autoconf}
    Automake: {build_requires: automake, requires: automake}
    Autotools: {build_requires: &autotools [autoconf, automake, libtool], requires: *autotools}
    Bison: {build_requires: bison, requires: bison}
    CMake: {build_requires: cmake, requires: cmake}
    Doxygen: {build_requires: doxygen, requires: doxygen}
    flex: {build_requires: flex, requires: flex}
    gawk: {build_requires: gawk, requires: gawk}
    gettext: {build_requires: [{if: suse, then: gettext-tools, else: gettext-devel}], requires: gettext}
    git: {build_requires: git, requires: git}
    gperf: {build_requires: gperf, requires: gperf}
    groff: {build_requires: groff, requires: groff}
    gzip: {build_requires: gzip, requires: gzip}
    help2man: {build_requires: help2man, requires: help2man}
    libtool: {build_requires: libtool, requires: libtool}
    M4: {build_requires: m4, requires: m4}
    make: {build_requires: make, requires: make}
    makeinfo: {build_requires: texinfo, requires: texinfo}
    Meson: {build_requires: meson, requires: meson}
    NASM: {build_requires: nasm, requires: nasm}
    Ninja: {build_requires: &ninja {if: suse, then: ninja, else: ninja-build}, requires: *ninja}
    Perl: {build_requires: perl, requires: perl}
    Perl-minimal: {build_requires: perl, requires: perl}
    pkg-config: {build_requires: pkgconfig, requires: pkgconfig}
    pkgconf: {build_requires: pkgconfig, requires: pkgconfig}
    SWIG: {build_requires: swig, requires: swig}
    UnZip: {build_requires: unzip, requires: unzip}
    wget: {build_requires: wget, requires: wget}
    Zip: {build_requires: zip, requires: zip}

    # The distro's libraries, which rpm finds by itself at run time. Where distros call one
    # differently, its pkg-config file stands for it.
    Brotli: pkgconfig(libbrotlienc)
    bzip2: bzip2-devel
    cairo: cairo-devel
    cURL: libcurl-devel
    DBus: pkgconfig(dbus-1)
    Eigen: eigen3-devel
    elfutils: {build_requires: [pkgconfig(libdw), pkgconfig(libelf)]}
    expat: expat-devel
    fontconfig: fontconfig-devel
    freetype: pkgconfig(freetype2)
    FriBidi: fribidi-devel
    Gdk-Pixbuf: pkgconfig(gdk-pixbuf-2.0)
    giflib: giflib-devel
    GLib: glib2-devel
    GMP: gmp-devel
    GnuTLS: pkgconfig(gnutls)
    GObject-Introspection: gobject-introspection-devel
    GTK3: gtk3-devel
    HarfBuzz: harfbuzz-devel
    ICU: libicu-devel
    libarchive: libarchive-devel
    libdrm: libdrm-devel
    libevent: libevent-devel
    libffi: libffi-devel
    libgd: gd-devel
    libGLU: pkgconfig(glu)
    libiconv: glibc-devel
    libidn2: libidn2-devel
    libjpeg-turbo: {build_requires: [{if: suse, then: libjpeg8-devel, else: libjpeg-turbo-devel}]}
    libpciaccess: libpciaccess-devel
    libpng: {build_requires: [{if: suse, then: libpng16-compat-devel, else: libpng-devel}]}
    libreadline: readline-devel
    LibTIFF: libtiff-devel
    libtirpc: libtirpc-devel
    libunwind: libunwind-devel
    libwebp: libwebp-devel
    libxml2: libxml2-devel
    libxslt: libxslt-devel
    libyaml: libyaml-devel
    LittleCMS: pkgconfig(lcms2)
    lz4: pkgconfig(liblz4)
    LZO: lzo-devel
    MPFR: mpfr-devel
    ncurses: ncurses-devel
    numactl: numactl-devel
    OpenSSL: {build_requires: [{if: suse, then: libopenssl-devel, else: openssl-devel}]}
    Pango: pango-devel
    PCRE: pcre-devel
    PCRE2: pcre2-devel
    pixman: pkgconfig(pixman-1)
    snappy: snappy-devel
    SQLite: pkgconfig(sqlite3)
    Tcl: {build_requires: tcl-devel, requires: tcl}
    Tk: {build_requires: tk-devel, requires: tk}
    util-linux: {build_requires: [libblkid-devel, libmount-devel, libuuid-devel]}
    XZ: xz-devel
    zlib: zlib-devel
    zstd: libzstd-devel

    # These choose among the names of an item of osdependencies.
    openssl-devel: openssl-devel
    rdma-core-devel: rdma-core-devel
