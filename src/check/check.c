#include "check/check.h"

#include "cells/evaluate.h"
#include "cells/installed.h"
#include "check/steps.h"
#include "rpmtext/dependency.h"
#include "util/graph.h"
#include "util/progress.h"
#include "util/text.h"

CellSet *check_prepare(const GPtrArray *cells, const CellOptions *options, GError **error)
{
    g_autoptr(CellSet) set = cell_set_new(cells, options, error);
    for (guint i = 0; set && i < set->groups->len; i++)
        if (!cell_set_add_siblings(set, set->groups->pdata[i], error))
            return NULL;
    return set && cell_set_evaluate_new(set, error) ? g_steal_pointer(&set) : NULL;
}

/* A broken sibling can be the cause of failures though nothing has it in a build root. */
static GPtrArray *cells_to_judge(const CellGroup *group, gboolean with_broken)
{
    GPtrArray *cells = g_ptr_array_new();
    for (guint i = 0; i < group->cells->len; i++) {
        Cell *cell = group->cells->pdata[i];
        if (cell->is_asked || (with_broken && !cell->is_skipped && !cell_is_built(cell)))
            g_ptr_array_add(cells, cell);
    }
    return cells;
}

static void put_group(PackagePool *pool, const CellGroup *group)
{
    for (guint i = 0; i < group->cells->len; i++) {
        Cell *cell = group->cells->pdata[i];
        if (cell_is_built(cell))
            package_pool_put(pool, cell->evaluation, cell);
    }
}

gboolean check_group(const CellSet *set, CellGroup *group, const Environment *install_environment,
                     GError **error)
{
    progress_show("resolving for %s on %s", group->distro->name, group->arch);
    g_autoptr(PackagePool) elsewhere =
        install_environment ? package_pool_new(install_environment, group->distro, group->arch)
                            : NULL;
    PackagePool *users = elsewhere ? elsewhere : group->pool;
    package_pool_open(users);
    g_autoptr(GPtrArray) asked = cells_to_judge(group, FALSE);
    g_autoptr(GHashTable) replaced = published_find_replaced(users, asked);
    if (!answers_decide(set, group, error))
        return FALSE;
    if (elsewhere)
        put_group(elsewhere, group);

    g_autoptr(GHashTable) unbuilt_packages = unbuilt_find(set, group);
    g_autoptr(GHashTable) described_makers = check_find_described_makers(group);
    const GroupCheck check = {set, group, unbuilt_packages, described_makers};
    g_autoptr(GPtrArray) judged = cells_to_judge(group, TRUE);
    if (!check_judge_builds(&check, judged, error) ||
        !check_judge_installs(&check, asked, users, error))
        return FALSE;
    for (guint i = 0; i < asked->len; i++)
        published_report(users, replaced, asked->pdata[i]);
    progress_clear();
    return TRUE;
}

static void add_causes(CheckReport *report, const Cell *cell)
{
    for (guint i = 0; i < cell->findings->len; i++) {
        const Cell *cause = ((Finding *)cell->findings->pdata[i])->cause;
        if (cause && !cause->is_asked)
            graph_add_edge(report->causes, (gpointer)cause);
    }
}

/* What a broken spec provides is unknown, so it may be what another cell lacks, or hide what that
 * got. */
static void note_broken_siblings(CheckReport *report)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (guint i = 0; i < report->set->cells->len; i++) {
        const Cell *cell = report->set->cells->pdata[i];
        if (!cell->is_asked && cell->findings && cell->evaluation->status == EVALUATION_BROKEN)
            strings_add_once(names, cell->variant->name);
    }
    g_autofree char *list = strings_join(names, ", ");
    if (names->len)
        g_ptr_array_add(report->notes,
                        g_strdup_printf("the workspace has specs that do not parse, so what they "
                                        "provide is unknown: %s",
                                        list));
}

CheckReport *check_conclude(CellSet *set)
{
    CheckReport *report = g_new0(CheckReport, 1);
    *report = (CheckReport){g_ptr_array_new(), g_ptr_array_new(), strings_new(),
                            set->options.environment, set};
    gboolean installs = FALSE;
    for (guint i = 0; i < set->asked->len; i++) {
        Cell *cell = set->asked->pdata[i];
        g_ptr_array_add(report->cells, cell);
        add_causes(report, cell);
        installs |= cell->status == CELL_OK;
    }
    for (guint i = 0; i < report->causes->len; i++)
        add_causes(report, report->causes->pdata[i]);
    note_broken_siblings(report);
    if (installs)
        g_ptr_array_add(report->notes, g_strdup("dependencies that only a build finds, such as "
                                                "sonames, are not checked"));
    return report;
}

CheckReport *check_cells(const GPtrArray *cells, const CellOptions *options,
                         Environment *install_environment, GError **error)
{
    if (install_environment && !environment_load_cells(install_environment, cells, error))
        return NULL;
    g_autoptr(CellSet) set = check_prepare(cells, options, error);
    if (!set)
        return NULL;
    for (guint i = 0; i < set->groups->len; i++) {
        CellGroup *group = set->groups->pdata[i];
        if (!check_group(set, group, install_environment, error))
            return NULL;
        package_pool_close(group->pool);
    }
    return check_conclude(g_steal_pointer(&set));
}

/* What follows from a known failure is known too. */
static void mark_known_consequences(const Cell *cell)
{
    for (guint i = 0; i < cell->findings->len; i++) {
        Finding *finding = cell->findings->pdata[i];
        if (finding->cause && finding->cause->status == CELL_WILL_FAIL)
            finding->is_known = !finding_list_count(finding->cause->findings, SEVERITY_ERROR);
    }
}

void check_report_follow_failures(CheckReport *report)
{
    g_autoptr(GPtrArray) judged = g_ptr_array_new();
    for (guint i = 0; i < report->set->cells->len; i++)
        if (((Cell *)report->set->cells->pdata[i])->findings)
            g_ptr_array_add(judged, report->set->cells->pdata[i]);
    cells_spread_failures(judged);
    for (guint i = 0; i < report->cells->len; i++) {
        cell_follow_siblings(report->cells->pdata[i], TRUE);
        mark_known_consequences(report->cells->pdata[i]);
        add_causes(report, report->cells->pdata[i]);
    }
}

void check_report_free(CheckReport *report)
{
    g_ptr_array_unref(report->cells);
    g_ptr_array_unref(report->causes);
    g_ptr_array_unref(report->notes);
    cell_set_free(report->set);
    g_free(report);
}

guint check_report_count_failed(const CheckReport *report, CellStatus least)
{
    guint count = 0;
    for (guint i = 0; i < report->cells->len; i++) {
        const Cell *cell = report->cells->pdata[i];
        count += cell->status >= least && finding_list_count(cell->findings, SEVERITY_ERROR);
    }
    return count;
}

char *check_finding_id(const Cell *cell, const Finding *finding)
{
    g_autofree char *id = cell_id(cell);
    g_autofree char *name = finding->dependency ? dependency_name(finding->dependency) : NULL;
    return g_strjoin(" ", id, finding->at_install ? "install" : "build", finding->rule, name, NULL);
}

static void collect_errors(GHashTable *ids, const GPtrArray *cells)
{
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        for (guint j = 0; j < cell->findings->len; j++)
            if (finding_is_error(cell->findings->pdata[j]))
                g_hash_table_add(ids, check_finding_id(cell, cell->findings->pdata[j]));
    }
}

/* Returns how many of the cells still have an error. */
static guint discount_cells(const GPtrArray *cells, GHashTable *known)
{
    guint count = 0;
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        for (guint j = 0; j < cell->findings->len; j++) {
            Finding *finding = cell->findings->pdata[j];
            g_autofree char *id = check_finding_id(cell, finding);
            finding->is_known = finding_is_error(finding) && g_hash_table_contains(known, id);
        }
        count += finding_list_count(cell->findings, SEVERITY_ERROR) > 0;
    }
    return count;
}

guint check_report_discount(CheckReport *report, const CheckReport *earlier)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    collect_errors(known, earlier->cells);
    collect_errors(known, earlier->causes);
    discount_cells(report->causes, known);
    return discount_cells(report->cells, known);
}
