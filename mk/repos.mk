# zlib checks the cache of repository metadata.
MODULES += zlib
