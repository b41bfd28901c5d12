#include <hwloc.h>
#include <stdio.h>

int main(void)
{
    hwloc_topology_t topology;
    if (hwloc_topology_init(&topology) ||
        hwloc_topology_set_synthetic(topology, "pack:2 core:3 pu:2") ||
        hwloc_topology_load(topology))
        return 1;
    printf("hwloc counts %d cores\n", hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_CORE));
    return 0;
}
