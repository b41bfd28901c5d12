#include "workspace/cell.h"
#include "util/text.h"

const char *cell_status_name(CellStatus status)
{
    static const char *const names[] = {
        [CELL_OK] = "ok",
        [CELL_EXCLUDED] = "excluded",
        [CELL_UNKNOWN] = "unknown",
        [CELL_WILL_FAIL] = "will-fail",
        [CELL_UNINSTALLABLE] = "uninstallable",
        [CELL_DEPENDENCY_FAILED] = "dependency-failed",
        [CELL_UNRESOLVABLE] = "unresolvable",
        [CELL_BROKEN] = "broken",
    };
    return names[status];
}

char *cell_id(const Cell *cell)
{
    const Target *target = &cell->target;
    return g_strjoin("/", cell->variant->name, target->distro->name, target->arch,
                     target->compiler ? target->compiler->name : NULL,
                     target->mpi ? target->mpi->name : NULL, NULL);
}

const char *cell_value_on(const Cell *cell, Axis axis)
{
    const Target *target = &cell->target;
    const char *const values[AXIS_COUNT] = {cell->variant->name, target->distro->name, target->arch,
                                            target->compiler ? target->compiler->name : NULL,
                                            target->mpi ? target->mpi->name : NULL};
    return values[axis];
}

char *cell_obs_name(const Cell *cell)
{
    const Variant *variant = cell->variant;
    g_autofree char *families = target_flavor(&cell->target);
    g_autofree char *package =
        g_strjoin("-", variant->flavor ? variant->package->name : variant->name, families, NULL);
    return g_strjoin(":", package, variant->flavor, NULL);
}

/* These are the macros of a line in the table of templates/spec/families.spec. */
static void define_family(GPtrArray *defines, const char *prefix, const Family *family)
{
    if (!family || family->in_specs)
        return;
    g_autofree char *generation = g_strdup_printf("%u", family->generation);
    const char *const columns[][2] = {{"class", family->class},
                                      {"generation", generation},
                                      {"needs", family->needs},
                                      {"filter", family->filter}};
    for (gsize i = 0; i < G_N_ELEMENTS(columns); i++)
        if (*columns[i][1])
            g_ptr_array_add(defines, g_strdup_printf("%s%s_%s %s", prefix, columns[i][0],
                                                     family->name, columns[i][1]));
}

GPtrArray *cell_defines(const Cell *cell)
{
    GPtrArray *defines = strings_new();
    for (guint i = 0; i < cell->variant->defines->len; i++)
        strings_add_once(defines, cell->variant->defines->pdata[i]);
    if (cell->target.compiler)
        g_ptr_array_add(defines,
                        g_strconcat("compiler_family ", cell->target.compiler->name, NULL));
    if (cell->target.mpi)
        g_ptr_array_add(defines, g_strconcat("mpi_family ", cell->target.mpi->name, NULL));
    if (cell->variant->tree) {
        define_family(defines, "", cell->target.compiler);
        define_family(defines, "mpi_", cell->target.mpi);
    }
    return defines;
}

char *cell_arguments(const Cell *cell)
{
    const Target *target = &cell->target;
    GString *text = g_string_new(cell->variant->name);
    if (cell->variant->package->variants->len > 1 && !variant_get_label(cell->variant))
        g_string_append_printf(text, " --variant %s", cell->variant->name);
    g_string_append_printf(text, " --distro %s --arch %s", target->distro->name, target->arch);
    if (target->compiler)
        g_string_append_printf(text, " --compiler %s", target->compiler->name);
    if (target->mpi)
        g_string_append_printf(text, " --mpi %s", target->mpi->name);
    return g_string_free(text, FALSE);
}
