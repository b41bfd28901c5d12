/* Recording a cell's findings. */
#include <string.h>

#include "check/steps.h"
#include "rpmtext/dependency.h"
#include "util/text.h"

static Finding *add_finding(Cell *cell, CellStatus status, gboolean at_install, Finding *finding)
{
    finding->at_install = at_install;
    finding->is_doubt = status == CELL_UNKNOWN;
    g_ptr_array_add(cell->findings, finding);
    cell->status = MAX(cell->status, status);
    return finding;
}

Finding *cell_report(Cell *cell, CellStatus status, gboolean at_install, const char *rule,
                     const char *dependency, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    Finding *finding = finding_new_valist(status == CELL_OK ? SEVERITY_WARNING : SEVERITY_ERROR,
                                          rule, NULL, format, args);
    va_end(args);
    finding->dependency = g_strdup(dependency);
    return add_finding(cell, status, at_install, finding);
}

gboolean cell_cannot_be_built(const Cell *cell)
{
    return cell->status >= CELL_WILL_FAIL;
}

/* The cell itself, unless all its errors follow from others'. */
static const Cell *root_cause(const Cell *cell)
{
    const Cell *cause = NULL;
    for (guint i = 0; i < cell->findings->len; i++) {
        const Finding *finding = cell->findings->pdata[i];
        if (finding_is_error(finding) && !finding->cause)
            return cell;
        cause = cause ? cause : finding->cause;
    }
    return cause ? cause : cell;
}

static void report_stopped(Cell *cell, gboolean at_install, const Cell *sibling)
{
    const Cell *cause = root_cause(sibling);
    for (guint i = 0; i < cell->findings->len; i++)
        if (((Finding *)cell->findings->pdata[i])->cause == cause)
            return;
    const char *name = sibling->evaluation->name;
    gboolean is_sure = cell_cannot_be_built(sibling);
    CellStatus failure = at_install ? CELL_UNINSTALLABLE : CELL_DEPENDENCY_FAILED;
    Finding *finding =
        cell_report(cell, is_sure ? failure : CELL_UNKNOWN, at_install,
                    is_sure ? "dependency-failed" : RULE_DEPENDENCY_UNKNOWN, name,
                    "needs %s\nbut that cannot be %s", name, is_sure ? "built" : "judged");
    finding->cause = cause;
}

gboolean cell_follow_siblings(Cell *cell, gboolean at_install)
{
    const GPtrArray *siblings = at_install ? cell->runs_with : cell->needs;
    CellStatus before = cell->status;
    for (guint i = 0; before < CELL_WILL_FAIL && siblings && i < siblings->len; i++) {
        const Cell *sibling = siblings->pdata[i];
        if (sibling != cell && (cell_cannot_be_built(sibling) ||
                                (sibling->status == CELL_UNKNOWN && cell->status == CELL_OK)))
            report_stopped(cell, at_install, sibling);
    }
    return cell->status != before;
}

static const UnbuiltPackage *find_unbuilt(const GroupCheck *check, const Finding *finding)
{
    if (!finding->dependency || !finding_is_error(finding) ||
        (finding->rule != problem_kind_name(PROBLEM_NOTHING_PROVIDES) &&
         finding->rule != problem_kind_name(PROBLEM_OUTSIDE_SNAPSHOT)))
        return NULL;
    g_autofree char *name = dependency_name(finding->dependency);
    return g_hash_table_lookup(check->unbuilt_packages, name);
}

/* Tells the same of a package that the workspace has but does not build. */
static Finding *report_unbuilt(const UnbuiltPackage *unbuilt, Cell *cell, const Finding *missing,
                               gboolean at_install)
{
    Finding *finding = unbuilt_report(unbuilt, cell, at_install, missing->dependency, NULL);
    g_ptr_array_unref(finding->chain);
    finding->chain = g_ptr_array_ref(missing->chain);
    /* An installation's chain starts with the cell's own package. */
    for (guint i = finding->chain->len; i-- > (at_install ? 1 : 0);) {
        g_autofree char *rest = finding->message;
        finding->message =
            g_strdup_printf("needs %s\nwhich %s", (char *)finding->chain->pdata[i], rest);
    }
    return finding;
}

static Cell *last_sibling_in(const GPtrArray *chain, const PackagePool *pool, const Cell *cell)
{
    for (guint i = chain->len; i-- > 0;) {
        const Binary *binary = g_hash_table_lookup(pool->binaries, chain->pdata[i]);
        if (binary && binary->owner != cell)
            return binary->owner;
    }
    return NULL;
}

/* An installation repeats what the build root or another subpackage has shown. */
static gboolean is_repeat(const Cell *cell, const Finding *finding)
{
    for (guint i = 0; finding->dependency && i < cell->findings->len; i++) {
        const Finding *known = cell->findings->pdata[i];
        if (known->severity == finding->severity &&
            g_strcmp0(known->dependency, finding->dependency) == 0 &&
            (finding_is_error(known) || g_str_equal(known->rule, finding->rule)))
            return TRUE;
    }
    return FALSE;
}

void check_take_resolution(const GroupCheck *check, const PackagePool *pool, Cell *cell,
                           Resolution *resolution, gboolean at_install)
{
    CellStatus failure = at_install ? CELL_UNINSTALLABLE : CELL_UNRESOLVABLE;
    for (guint i = 0; i < resolution->findings->len; i++) {
        Finding *finding = resolution->findings->pdata[i];
        if (is_repeat(cell, finding) || doubts_cover(cell, finding->dependency))
            continue;
        const UnbuiltPackage *unbuilt = find_unbuilt(check, finding);
        finding = unbuilt
                      ? report_unbuilt(unbuilt, cell, finding, at_install)
                      : add_finding(cell, finding_is_error(finding) ? failure : CELL_OK, at_install,
                                    g_steal_pointer(&resolution->findings->pdata[i]));
        if (finding_is_error(finding) && !finding->cause)
            finding->through = last_sibling_in(finding->chain, pool, cell);
    }
    for (guint i = 0; g_hash_table_size(check->unbuilt_packages) && i < resolution->root->len;
         i++) {
        const Binary *binary = g_array_index(resolution->root, RootEntry, i).binary;
        const UnbuiltPackage *unbuilt =
            binary->owner ? NULL : g_hash_table_lookup(check->unbuilt_packages, binary->name);
        gboolean is_new = unbuilt != NULL;
        for (guint j = 0; is_new && j < cell->findings->len; j++)
            is_new =
                g_strcmp0(((Finding *)cell->findings->pdata[j])->dependency, binary->name) != 0;
        if (is_new)
            unbuilt_report(unbuilt, cell, at_install, binary->name, binary);
    }
}

static gboolean fails_for(const Cell *cell, const char *dependency)
{
    for (guint i = 0; cell->findings && i < cell->findings->len; i++) {
        const Finding *finding = cell->findings->pdata[i];
        if (finding_is_error(finding) && !finding->cause &&
            g_strcmp0(finding->dependency, dependency) == 0)
            return TRUE;
    }
    return FALSE;
}

void cell_list_suspects(const Cell *cell, GPtrArray *suspects)
{
    for (guint i = 0; i < cell->findings->len; i++) {
        const Finding *finding = cell->findings->pdata[i];
        if (finding->through)
            g_ptr_array_add(suspects, finding->through);
    }
}

void cell_settle_causes(Cell *cell)
{
    gboolean is_stopped = FALSE;
    for (guint i = 0; i < cell->findings->len; i++) {
        Finding *finding = cell->findings->pdata[i];
        if (finding->through && fails_for(finding->through, finding->dependency)) {
            finding->cause = finding->through;
            is_stopped |= cell_cannot_be_built(finding->through);
        }
    }
    if (is_stopped && cell->status == CELL_UNRESOLVABLE && root_cause(cell) != cell)
        cell->status = CELL_DEPENDENCY_FAILED;
}
