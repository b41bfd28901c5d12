-- -*- lua -*-
-- A sample in the manner of Spack

whatis([[Name : sample]])
help([[A sample]])

family("mpi")
prepend_path("MODULEPATH", "/spack/lmod/sample/1.2-hijklmn/Core")
depends_on("gcc-runtime/13.2.0-abcdefg")

prepend_path("PATH", "/spack/opt/sample-1.2-hijklmn/bin", ":")
append_path("LUA_PATH", "/spack/opt/sample-1.2-hijklmn/share/?.lua", ";")
setenv("SAMPLE_ROOT", "/spack/opt/sample-1.2-hijklmn")
