extends: hwloc
