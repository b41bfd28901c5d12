/* Can a cell be built: its spec, its build root, and the siblings in that root. */
#include <string.h>

#include "cells/installed.h"
#include "check/steps.h"
#include "util/graph.h"
#include "rpmtext/names.h"
#include "util/text.h"
#include "rpmtext/version.h"

#define FIRST_RPM_WITH_ELIF "4.15"

static void report_rpm_errors(Unit *unit)
{
    const Evaluation *evaluation = unit->evaluated.evaluation;
    const RpmMessage *fatal = evaluation_get_fatal_error(evaluation);
    const RpmMessage *first = fatal ? fatal : evaluation_get_error(evaluation);
    if (!first)
        return;
    gboolean is_broken = fatal != NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < evaluation->messages->len; i++) {
        const RpmMessage *message = evaluation->messages->pdata[i];
        if (!message->is_error && evaluation->status != EVALUATION_BROKEN)
            continue;
        g_autofree char *line = evaluated_cell_describe_message(&unit->evaluated, message);
        g_string_append_printf(text, "%s%s", text->len ? "\n" : "", line);
    }
    /* rpmbuild goes on after some of its errors. */
    CheckProblem *problem = unit_report(unit, is_broken ? CELL_BROKEN : CELL_OK, FALSE,
                                        is_broken ? "broken" : "rpm-error", NULL, "%s", text->str);
    problem->file = evaluated_cell_message_file(&unit->evaluated, first);
    problem->line = first->line;
    if (g_str_has_prefix(first->text, "No compatible architectures"))
        problem->fix = g_strdup("BuildArch fails the build elsewhere; ExclusiveArch skips it");
}

/* An rpm that does not know %elif skips it without a word, and so takes the wrong branch. */
static void report_unknown_elif(Unit *unit)
{
    const char *own = evaluate_get_rpm_version();
    if (version_compare(own, FIRST_RPM_WITH_ELIF) < 0 &&
        version_compare(unit->site->distro->rpm_version, FIRST_RPM_WITH_ELIF) >= 0 &&
        g_regex_match_simple("^\\s*%elif", unit->evaluated.spec->text,
                             G_REGEX_MULTILINE | G_REGEX_RAW, 0))
        unit_report(unit, CELL_BROKEN, FALSE, "broken", NULL,
                    "uses %%elif, which this machine's rpm %s misreads", own)
            ->fix = g_strdup("check it on a machine with rpm " FIRST_RPM_WITH_ELIF " or later");
}

static void report_probes(Unit *unit)
{
    for (guint i = 0; i < unit->evaluated.answers->len; i++) {
        const ProbeAnswer *answer = unit->evaluated.answers->pdata[i];
        const char *package = answer->probe->package;
        if (answer_lacks_package(answer))
            unit_report(unit, CELL_UNRESOLVABLE, FALSE, "not-in-build-root", package,
                        "compares the version of installed(%s)\n"
                        "but its build root lacks that package, so %%prep fails",
                        package)
                ->fix = g_strdup_printf("add %s to build_requires", package);
    }
    if (unit->is_unsettled)
        unit_report(unit, CELL_UNRESOLVABLE, FALSE, "cycle", NULL,
                    "what installed() finds in its build root changes that root, without end");
}

static void report_namesakes(Unit *unit)
{
    const GPtrArray *packages = unit->evaluated.evaluation->packages;
    for (guint i = 0; i < packages->len; i++) {
        const char *name = ((BinaryPackage *)packages->pdata[i])->name;
        const Binary *binary = g_hash_table_lookup(unit->site->depot->binaries, name);
        if (!binary || binary->owner == unit)
            continue;
        g_autofree char *other = cell_obs_name(&((Unit *)binary->owner)->evaluated.cell);
        unit_report(unit, CELL_OK, FALSE, "duplicate-package", name,
                    "builds %s, and so does %s, whose package this check used for the others", name,
                    other);
    }
}

/* "Release: 1" is 3.1 or the like once OBS has built it. */
static void report_pinned_releases(Unit *unit, const GPtrArray *dependencies, gboolean at_install)
{
    for (guint i = 0; i < dependencies->len; i++) {
        const char *dependency = dependencies->pdata[i];
        const char *version = strstr(dependency, " = ");
        g_autofree char *name = version && strchr(version, '-') ? names_of_one(dependency) : NULL;
        const Binary *binary = name ? g_hash_table_lookup(unit->site->depot->binaries, name) : NULL;
        if (binary && binary->owner != unit)
            unit_report(unit, CELL_OK, at_install, "known-after-build", dependency,
                        "needs %s\nbut OBS gives %s a release of its own", dependency, name)
                ->fix = g_strdup("leave the release out");
    }
}

static void report_pins(Unit *unit)
{
    const Evaluation *evaluation = unit->evaluated.evaluation;
    report_pinned_releases(unit, evaluation->build_requires, FALSE);
    for (guint i = 0; i < evaluation->packages->len; i++)
        report_pinned_releases(unit, ((BinaryPackage *)evaluation->packages->pdata[i])->requires,
                               TRUE);
}

static gboolean resolve(const Checking *checking, Unit *unit, GError **error)
{
    const Evaluation *evaluation = unit->evaluated.evaluation;
    unit->is_resolved = TRUE;
    unit_begin_check(unit);
    if (evaluation->status == EVALUATION_EXCLUDED) {
        unit->checked.status = CELL_EXCLUDED;
        return TRUE;
    }
    report_rpm_errors(unit);
    if (evaluation->status == EVALUATION_BROKEN)
        return TRUE;
    report_unknown_elif(unit);

    g_autoptr(Resolution) root = depot_build_root(unit->site->depot, evaluation, error);
    if (!root)
        return FALSE;
    checking_take_resolution(checking, unit, root, FALSE);
    for (guint i = 0; i < root->root->len; i++) {
        Unit *owner = g_array_index(root->root, RootEntry, i).binary->owner;
        if (owner)
            graph_add_edge(unit->needs, owner);
    }
    report_probes(unit);
    report_namesakes(unit);
    if (!unit->site->depot->platform->uses_solver)
        report_pins(unit);
    if (evaluation->generates_build_requires)
        unit_report(unit, CELL_OK, FALSE, "known-after-build", NULL,
                    "has %%generate_buildrequires, whose dependencies only a build can tell");
    return TRUE;
}

/* Resolves `units` and all they lead to, and returns those that were not resolved before. */
static GPtrArray *resolve_all(const Checking *checking, const GPtrArray *units, GError **error)
{
    g_autoptr(GPtrArray) resolved = g_ptr_array_new();
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_extend(queue, (GPtrArray *)units, NULL, NULL);
    for (guint i = 0; i < queue->len; i++) {
        Unit *unit = queue->pdata[i];
        if (unit->is_resolved)
            continue;
        if (!resolve(checking, unit, error))
            return NULL;
        g_ptr_array_add(resolved, unit);
        g_ptr_array_extend(queue, unit->needs, NULL, NULL);
        for (guint j = 0; j < unit->blames->len; j++)
            g_ptr_array_add(queue, ((Blame *)unit->blames->pdata[j])->sibling);
    }
    return g_steal_pointer(&resolved);
}

/* Builds what it can of a cycle, from published packages at first. The rest stay in `waiting`. */
static gboolean start_cycle(Depot *depot, GPtrArray *waiting, GError **error)
{
    for (guint i = 0; i < waiting->len; i++)
        depot_remove(depot, ((Unit *)waiting->pdata[i])->evaluated.evaluation, waiting->pdata[i]);
    for (guint i = 0; i < waiting->len;) {
        Unit *unit = waiting->pdata[i++];
        g_autoptr(Resolution) root = depot_build_root(depot, unit->evaluated.evaluation, error);
        if (!root)
            return FALSE;
        if (root->ok) {
            depot_put(depot, unit->evaluated.evaluation, unit);
            g_ptr_array_remove(waiting, unit);
            i = 0;
        }
    }
    for (guint i = 0; i < waiting->len; i++)
        depot_put(depot, ((Unit *)waiting->pdata[i])->evaluated.evaluation, waiting->pdata[i]);
    return TRUE;
}

static gboolean report_cycle(Depot *depot, GPtrArray *members, GError **error)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (guint i = 0; i < members->len; i++)
        g_ptr_array_add(names, unit_name(members->pdata[i]));
    strings_sort(names);
    g_autofree char *list = strings_join(names, ", ");
    g_autoptr(GPtrArray) waiting = g_ptr_array_copy(members, NULL, NULL);
    if (!start_cycle(depot, waiting, error))
        return FALSE;
    for (guint i = 0; i < members->len; i++) {
        Unit *unit = members->pdata[i];
        gboolean is_stuck = g_ptr_array_find(waiting, unit, NULL);
        CheckProblem *problem =
            unit_report(unit, is_stuck ? CELL_UNRESOLVABLE : CELL_OK, FALSE, "cycle", NULL,
                        "a build cycle runs through %s\n%s", list,
                        is_stuck ? "and no published package can start it"
                                 : "and only published packages can start it");
        for (guint j = 0; j < names->len; j++)
            g_ptr_array_add(problem->chain, g_strdup(names->pdata[j]));
        if (is_stuck)
            problem->fix = g_strdup("drop one of the dependencies, or use #!BuildIgnore on it");
    }
    return TRUE;
}

/* In a cycle a failure goes round, so this repeats until no member is newly stopped. */
static void spread_failures(const GPtrArray *members)
{
    for (gboolean spread = TRUE; spread;) {
        spread = FALSE;
        for (guint i = 0; i < members->len; i++) {
            Unit *unit = members->pdata[i];
            if (unit_cannot_be_built(unit))
                continue;
            for (guint j = 0; j < unit->needs->len; j++) {
                const Unit *sibling = unit->needs->pdata[j];
                if (sibling != unit && unit_cannot_be_built(sibling))
                    unit_report_stopped(unit, FALSE, sibling->evaluated.evaluation->name, sibling);
            }
            spread |= unit_cannot_be_built(unit);
        }
    }
}

static const GPtrArray *unit_needs(gconstpointer unit)
{
    return ((const Unit *)unit)->needs;
}

gboolean checking_judge_builds(const Checking *checking, const GPtrArray *units, GError **error)
{
    g_autoptr(GPtrArray) resolved = resolve_all(checking, units, error);
    if (!resolved || !scheduler_report(checking, resolved, error))
        return FALSE;
    for (guint i = 0; i < resolved->len; i++)
        unit_settle_blames(resolved->pdata[i]);
    g_autoptr(GPtrArray) components = graph_components(resolved, unit_needs);
    for (guint i = 0; i < components->len; i++) {
        GPtrArray *members = components->pdata[i];
        if (((Unit *)members->pdata[0])->is_judged)
            continue;
        if (graph_is_cycle(members, unit_needs) &&
            !report_cycle(checking->site->depot, members, error))
            return FALSE;
        spread_failures(members);
        for (guint j = 0; j < members->len; j++)
            ((Unit *)members->pdata[j])->is_judged = TRUE;
    }
    return TRUE;
}
