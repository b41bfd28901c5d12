#include "cells/installed.h"
#include "check/steps.h"
#include "util/graph.h"
#include "util/progress.h"
#include "util/text.h"

const char *cell_status_name(CellStatus status)
{
    static const char *const names[] = {
        [CELL_OK] = "ok",
        [CELL_EXCLUDED] = "excluded",
        [CELL_UNINSTALLABLE] = "uninstallable",
        [CELL_DEPENDENCY_FAILED] = "dependency-failed",
        [CELL_UNRESOLVABLE] = "unresolvable",
        [CELL_BROKEN] = "broken",
    };
    return names[status];
}

Survey *check_prepare(const GPtrArray *cells, const DriverOptions *options, GError **error)
{
    g_autoptr(Survey) survey = survey_new(cells, options, error);
    for (guint i = 0; survey && i < survey->sites->len; i++)
        if (!survey_add_siblings(survey, survey->sites->pdata[i], error))
            return NULL;
    return survey && survey_evaluate_new(survey, error) ? g_steal_pointer(&survey) : NULL;
}

/* A broken sibling can be the cause of failures though nothing has it in a build root. */
static GPtrArray *units_to_judge(const Site *site, gboolean with_broken)
{
    GPtrArray *units = g_ptr_array_new();
    for (guint i = 0; i < site->units->len; i++) {
        Unit *unit = site->units->pdata[i];
        if (unit->is_asked || (with_broken && !unit->is_skipped && !unit_is_built(unit)))
            g_ptr_array_add(units, unit);
    }
    return units;
}

static void put_site(Depot *depot, const Site *site)
{
    for (guint i = 0; i < site->units->len; i++) {
        Unit *unit = site->units->pdata[i];
        if (unit_is_built(unit))
            depot_put(depot, unit->evaluated.evaluation, unit);
    }
}

gboolean check_site(const Survey *survey, Site *site, const Environment *install_environment,
                    GError **error)
{
    progress_show("resolving for %s on %s", site->distro->name, site->arch);
    g_autoptr(Depot) elsewhere =
        install_environment ? depot_new(install_environment, site->distro, site->arch) : NULL;
    Depot *users = elsewhere ? elsewhere : site->depot;
    if (!depot_open(users, error))
        return FALSE;
    g_autoptr(GPtrArray) asked = units_to_judge(site, FALSE);
    g_autoptr(GHashTable) replaced = published_find_replaced(users, asked);
    if (!answers_decide(survey, site, error))
        return FALSE;
    if (elsewhere)
        put_site(elsewhere, site);

    g_autoptr(GHashTable) absentees = absentees_find(survey, site);
    const Checking checking = {survey, site, absentees};
    g_autoptr(GPtrArray) judged = units_to_judge(site, TRUE);
    if (!checking_judge_builds(&checking, judged, error) ||
        !checking_judge_installs(&checking, asked, users, error))
        return FALSE;
    for (guint i = 0; i < asked->len; i++)
        published_report(users, replaced, asked->pdata[i]);
    progress_clear();
    return TRUE;
}

static void add_causes(CheckReport *report, const CheckedCell *cell)
{
    for (guint i = 0; i < cell->problems->len; i++) {
        const CheckedCell *cause = ((CheckProblem *)cell->problems->pdata[i])->cause;
        if (cause && !((const Unit *)cause->evaluated)->is_asked)
            graph_add_edge(report->causes, (gpointer)cause);
    }
}

/* What a broken spec provides is unknown, so it may be what another cell lacks, or hide what that
 * got. */
static void note_broken_siblings(CheckReport *report)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (guint i = 0; i < report->survey->units->len; i++) {
        const Unit *unit = report->survey->units->pdata[i];
        if (!unit->is_asked && unit->checked.status == CELL_BROKEN)
            strings_add_once(names, unit->evaluated.cell.variant->name);
    }
    g_autofree char *list = strings_join(names, ", ");
    if (names->len)
        g_ptr_array_add(report->notes,
                        g_strdup_printf("the workspace has specs that do not parse, so what they "
                                        "provide is unknown: %s",
                                        list));
}

CheckReport *check_conclude(Survey *survey)
{
    CheckReport *report = g_new0(CheckReport, 1);
    *report = (CheckReport){g_ptr_array_new(), g_ptr_array_new(), strings_new(),
                            survey->options.environment, survey};
    gboolean installs = FALSE;
    for (guint i = 0; i < survey->asked->len; i++) {
        CheckedCell *cell = &((Unit *)survey->asked->pdata[i])->checked;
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

CheckReport *check_cells(const GPtrArray *cells, const DriverOptions *options,
                         Environment *install_environment, GError **error)
{
    if (install_environment && !environment_load_cells(install_environment, cells, error))
        return NULL;
    g_autoptr(Survey) survey = check_prepare(cells, options, error);
    if (!survey)
        return NULL;
    for (guint i = 0; i < survey->sites->len; i++) {
        Site *site = survey->sites->pdata[i];
        if (!check_site(survey, site, install_environment, error))
            return NULL;
        depot_close(site->depot);
    }
    return check_conclude(g_steal_pointer(&survey));
}

void check_report_free(CheckReport *report)
{
    g_ptr_array_unref(report->cells);
    g_ptr_array_unref(report->causes);
    g_ptr_array_unref(report->notes);
    survey_free(report->survey);
    g_free(report);
}

guint check_report_count_failed(const CheckReport *report)
{
    guint count = 0;
    for (guint i = 0; i < report->cells->len; i++)
        count += ((CheckedCell *)report->cells->pdata[i])->status > CELL_EXCLUDED;
    return count;
}

static void collect_errors(GHashTable *ids, const GPtrArray *cells)
{
    for (guint i = 0; i < cells->len; i++) {
        const GPtrArray *problems = ((CheckedCell *)cells->pdata[i])->problems;
        for (guint j = 0; j < problems->len; j++) {
            const CheckProblem *problem = problems->pdata[j];
            if (!problem->is_warning)
                g_hash_table_add(ids, problem->id);
        }
    }
}

/* Returns how many of the cells still have an error. */
static guint discount_cells(const GPtrArray *cells, GHashTable *known)
{
    guint count = 0;
    for (guint i = 0; i < cells->len; i++) {
        const GPtrArray *problems = ((CheckedCell *)cells->pdata[i])->problems;
        gboolean fails = FALSE;
        for (guint j = 0; j < problems->len; j++) {
            CheckProblem *problem = problems->pdata[j];
            if (!problem->is_warning && g_hash_table_contains(known, problem->id))
                problem->is_warning = problem->is_known = TRUE;
            fails |= !problem->is_warning;
        }
        count += fails;
    }
    return count;
}

guint check_report_discount(CheckReport *report, const CheckReport *earlier)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    collect_errors(known, earlier->cells);
    collect_errors(known, earlier->causes);
    discount_cells(report->causes, known);
    return discount_cells(report->cells, known);
}
