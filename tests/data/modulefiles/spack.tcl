#%Module1.0
## A sample in the manner of Spack

module-whatis {A sample}

proc ModulesHelp { } {
    puts stderr {Name   : sample}
}

if {![info exists ::env(LMOD_VERSION_MAJOR)]} {
    module load gcc-runtime/13.2.0-abcdefg
} else {
    depends-on gcc-runtime/13.2.0-abcdefg
}

prepend-path PATH {/spack/opt/sample-1.2-hijklmn/bin}
prepend-path --delim {:} PKG_CONFIG_PATH {/spack/opt/sample-1.2-hijklmn/lib/pkgconfig}
append-path --delim {;} LUA_PATH {/spack/opt/sample-1.2-hijklmn/share/?.lua}
setenv SAMPLE_ROOT {/spack/opt/sample-1.2-hijklmn}
