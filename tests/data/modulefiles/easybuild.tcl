#%Module
proc ModulesHelp { } {
    puts stderr {

Description
===========
A sample in the manner of EasyBuild, with {nested} braces and a $dollar.
    }
}

module-whatis {Description: A sample}

set root /apps/software/Sample/1.2-GCC-13.2.0

conflict Sample

if { ![ is-loaded GCC/13.2.0 ] } {
    module load GCC/13.2.0
}

depends-on zlib/1.2.13-GCCcore-13.2.0

prepend-path	CMAKE_PREFIX_PATH		$root
prepend-path	LD_LIBRARY_PATH		$root/lib
prepend-path	PATH		$root/bin
setenv	EBROOTSAMPLE		"$root"
setenv	EBVERSIONSAMPLE		"1.2"
setenv	EBDEVELSAMPLE		"$root/easybuild/Sample-1.2-easybuild-devel"
