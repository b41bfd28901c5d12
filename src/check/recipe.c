/* What keeps a spec that parses from giving packages. */
#include <string.h>

#include "check/steps.h"
#include "checkout/hand_written.h"
#include "description/sources.h"
#include "util/paths.h"
#include "util/pattern.h"

static void report_missing_file(Cell *cell, const char *name, const Position *position)
{
    const Package *package = cell->variant->package;
    g_autofree char *path = package_find_file(package, name);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return;
    Finding *finding =
        cell_report(cell, CELL_BROKEN, FALSE, "missing-source", NULL,
                    "names %s, which has no address and is not among its files", name);
    finding->position = *position;
    finding->fix = g_strdup_printf("add the file %s, or give its address", path_below(path, "."));
}

/* A hand-written spec's sources may come of a service or a script, which lint knows about. */
static void report_missing_files(Cell *cell)
{
    const Variant *variant = cell->variant;
    g_autoptr(GPtrArray) names = description_local_files(variant);
    for (guint i = 0; i < names->len; i++) {
        const Node *name = names->pdata[i];
        report_missing_file(cell, name->text, &name->position);
    }
    const GPtrArray *patches = cell->evaluation->patches;
    for (guint i = 0; variant->package->hand_written && i < patches->len; i++) {
        const char *location = ((const SpecFile *)patches->pdata[i])->location;
        if (!strchr(location, '/') && pattern_matches("\\.(patch|diff?)$", location))
            report_missing_file(cell, location,
                                &(Position){g_intern_string(variant->package->path)});
    }
}

static gboolean builds_with(const Cell *cell, const Family *family)
{
    const GPtrArray *dependencies = cell->evaluation->build_requires;
    for (guint i = 0; i < dependencies->len; i++) {
        const char *name = dependencies->pdata[i];
        if (g_str_has_prefix(name, family->name) && name[strlen(family->name)] == '-')
            return TRUE;
    }
    return FALSE;
}

/* OHPC_macros gives a family that it does not know no compiler at all, and says nothing. */
static void report_unknown_family(Cell *cell, const char *axis, const Family *family)
{
    const Package *package = cell->variant->package;
    g_autofree char *flag = g_strdup_printf("ohpc_%s_dependent", axis);
    if (!family || !package->hand_written || !strstr(cell->spec->text, flag) ||
        builds_with(cell, family))
        return;
    for (guint i = 0; i < package->shared_files->len; i++) {
        const char *path = package->shared_files->pdata[i];
        if (!g_str_has_suffix(path, "/" OHPC_MACROS))
            continue;
        g_autofree char *text = ohpc_spec_read(path);
        g_autofree char *quoted = g_strdup_printf("\"%s\"", family->name);
        if (!strstr(text, flag) || strstr(text, quoted))
            continue;
        Finding *finding = cell_report(
            cell, CELL_UNRESOLVABLE, FALSE, "unknown-family", NULL,
            OHPC_MACROS
            " has no branch for the %s family %s,\nso its build root would lack that family",
            g_str_equal(axis, "mpi") ? "MPI" : axis, family->name);
        finding->position.file = g_intern_string(path);
        finding->fix = g_strdup("add one, with the family's BuildRequires and Requires");
    }
}

void recipe_report(Cell *cell)
{
    if (!cell->evaluation->packages->len)
        cell_report(cell, CELL_BROKEN, FALSE, "no-packages", NULL,
                    "has no %%files section, so rpmbuild makes no package of it");
    report_missing_files(cell);
    report_unknown_family(cell, "compiler", cell->target.compiler);
    report_unknown_family(cell, "mpi", cell->target.mpi);
}
