/* Two triangles, joined by one edge. */
#include <metis.h>
#include <stdio.h>

int main(void)
{
    idx_t starts[] = {0, 2, 4, 7, 10, 12, 14};
    idx_t neighbours[] = {1, 2, 0, 2, 0, 1, 3, 2, 4, 5, 3, 5, 3, 4};
    idx_t vertices = 6, constraints = 1, parts = 2, cut = 0, part[6];
    if (METIS_PartGraphRecursive(&vertices, &constraints, starts, neighbours, NULL, NULL, NULL,
                                 &parts, NULL, NULL, NULL, &cut, part) != METIS_OK)
        return 1;
    printf("METIS cuts %d edge\n", (int)cut);
    return 0;
}
