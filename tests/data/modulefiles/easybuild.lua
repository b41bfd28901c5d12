help([==[

Description
===========
A sample in the manner of EasyBuild, with ]] inside.
]==])

whatis([==[Description: A sample]==])

local root = "/apps/software/Sample/1.2-GCC-13.2.0"

conflict("Sample")

if not ( isloaded("GCC/13.2.0") ) then
    load("GCC/13.2.0")
end

depends_on("zlib/1.2.13-GCCcore-13.2.0")

prepend_path("CMAKE_PREFIX_PATH", root)
prepend_path("LD_LIBRARY_PATH", pathJoin(root, "lib"))
prepend_path("PATH", pathJoin(root, "bin"))
setenv("EBROOTSAMPLE", root)
setenv("EBDEVELSAMPLE", pathJoin(root, "easybuild/Sample-1.2-easybuild-devel"))
-- A comment at the end.
