/* Can a cell be built: its spec, its build root, and the siblings in that root. */
#include <string.h>

#include "cells/installed.h"
#include "cells/messages.h"
#include "check/steps.h"
#include "rpmtext/dependency.h"
#include "rpmtext/version.h"
#include "util/graph.h"
#include "util/pattern.h"
#include "util/text.h"
#include "workspace/clashes.h"

#define FIRST_RPM_WITH_ELIF "4.15"

static void report_rpm_errors(Cell *cell)
{
    const Evaluation *evaluation = cell->evaluation;
    const Finding *fatal = evaluation_get_fatal_error(evaluation);
    const Finding *first = fatal ? fatal : evaluation_get_error(evaluation);
    if (!first)
        return;
    gboolean is_broken = fatal != NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < evaluation->messages->len; i++) {
        const Finding *message = evaluation->messages->pdata[i];
        if (!finding_is_error(message) && evaluation->status != EVALUATION_BROKEN)
            continue;
        g_autofree char *line = cell_describe_message(cell, message);
        g_string_append_printf(text, "%s%s", text->len ? "\n" : "", line);
    }
    /* rpmbuild goes on after some of its errors. */
    Finding *finding = cell_report(cell, is_broken ? CELL_BROKEN : CELL_OK, FALSE,
                                   is_broken ? "broken" : "rpm-error", NULL, "%s", text->str);
    g_autofree char *file = cell_message_file(cell, first);
    finding->position =
        (Position){g_intern_string(file), evaluation_get_error_line(evaluation, first)};
    if (first->rule == RPM_FOREIGN_BUILDARCH)
        finding->fix = g_strdup("BuildArch fails the build elsewhere; ExclusiveArch skips it");
    if (first->rule == RPM_NO_SUCH_SOURCE && pattern_matches("(?im)^source\\s*:", cell->spec->text))
        finding->fix =
            g_strdup("write Source0: a bare Source gets the number after the highest so far");
}

/* An rpm that does not know %elif skips it without a word, and so takes the wrong branch. */
static void report_unknown_elif(Cell *cell)
{
    const char *own = evaluate_get_rpm_version();
    if (version_compare(own, FIRST_RPM_WITH_ELIF) < 0 &&
        version_compare(cell->group->distro->rpm_version, FIRST_RPM_WITH_ELIF) >= 0 &&
        g_regex_match_simple("^\\s*%elif", cell->spec->text, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
        cell_report(cell, CELL_UNKNOWN, FALSE, "broken", NULL,
                    "uses %%elif, which this machine's rpm %s misreads", own)
            ->fix = g_strdup("check it on a machine with rpm " FIRST_RPM_WITH_ELIF " or later");
}

static void report_probes(Cell *cell)
{
    for (guint i = 0; i < cell->answers->len; i++) {
        const ProbeAnswer *answer = cell->answers->pdata[i];
        const char *package = answer->probe->package;
        if (answer_lacks_package(answer))
            cell_report(cell, CELL_UNRESOLVABLE, FALSE, "not-in-build-root", package,
                        "compares the version of installed(%s)\n"
                        "but its build root lacks that package, so %%prep fails",
                        package)
                ->fix = g_strdup_printf("add %s to build_requires", package);
    }
    if (cell->is_unsettled)
        cell_report(cell, CELL_UNRESOLVABLE, FALSE, "cycle", NULL,
                    "what installed() finds in its build root changes that root, without end");
}

GHashTable *check_find_described_makers(const CellGroup *group)
{
    GHashTable *makers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < group->cells->len; i++) {
        Cell *cell = group->cells->pdata[i];
        if (!cell_is_built(cell) || cell->variant->package->hand_written)
            continue;
        for (guint j = 0; j < cell->evaluation->packages->len; j++) {
            const char *name = ((BinaryPackage *)cell->evaluation->packages->pdata[j])->name;
            GPtrArray *cells = g_hash_table_lookup(makers, name);
            if (!cells)
                g_hash_table_insert(makers, g_strdup(name), cells = g_ptr_array_new());
            g_ptr_array_add(cells, cell);
        }
    }
    return makers;
}

/* Another description's build, or another variant's. */
static const Cell *find_described_namesake(const GroupCheck *check, const Cell *cell,
                                           const char *name)
{
    const GPtrArray *makers = g_hash_table_lookup(check->described_makers, name);
    for (guint i = 0; makers && !cell->variant->package->hand_written && i < makers->len; i++) {
        const Cell *other = makers->pdata[i];
        if (other->variant != cell->variant)
            return other;
    }
    return NULL;
}

static void report_namesakes(const GroupCheck *check, Cell *cell)
{
    const GPtrArray *packages = cell->evaluation->packages;
    for (guint i = 0; i < packages->len; i++) {
        const char *name = ((BinaryPackage *)packages->pdata[i])->name;
        const Cell *namesake = find_described_namesake(check, cell, name);
        if (namesake)
            cell_report(cell, CELL_UNINSTALLABLE, TRUE, "duplicate-package", name,
                        "builds %s, and so does %s\nbut a node can have only one of them", name,
                        namesake->variant->name)
                ->fix = g_strdup(NAMESAKE_ADVICE);
        const Binary *binary = g_hash_table_lookup(cell->group->pool->binaries, name);
        if (namesake || !binary || binary->owner == cell)
            continue;
        g_autofree char *other = cell_obs_name(binary->owner);
        cell_report(cell, CELL_OK, FALSE, "duplicate-package", name,
                    "builds %s, and so does %s, whose package this check used for the others", name,
                    other);
    }
}

/* "Release: 1" is 3.1 or the like once OBS has built it. */
static void report_pinned_releases(Cell *cell, const GPtrArray *dependencies, gboolean at_install)
{
    for (guint i = 0; i < dependencies->len; i++) {
        const char *dependency = dependencies->pdata[i];
        const char *version = strstr(dependency, " = ");
        g_autofree char *name =
            version && strchr(version, '-') ? dependency_name(dependency) : NULL;
        const Binary *binary = name ? g_hash_table_lookup(cell->group->pool->binaries, name) : NULL;
        if (binary && binary->owner != cell)
            cell_report(cell, CELL_OK, at_install, "known-after-build", dependency,
                        "needs %s\nbut OBS gives %s a release of its own", dependency, name)
                ->fix = g_strdup("leave the release out");
    }
}

static void report_pins(Cell *cell)
{
    const Evaluation *evaluation = cell->evaluation;
    report_pinned_releases(cell, evaluation->build_requires, FALSE);
    for (guint i = 0; i < evaluation->packages->len; i++)
        report_pinned_releases(cell, ((BinaryPackage *)evaluation->packages->pdata[i])->requires,
                               TRUE);
}

static gboolean resolve(const GroupCheck *check, Cell *cell, GError **error)
{
    const Evaluation *evaluation = cell->evaluation;
    cell->findings = finding_list_new();
    cell->needs = g_ptr_array_new();
    if (evaluation->status == EVALUATION_EXCLUDED) {
        cell->status = CELL_EXCLUDED;
        return TRUE;
    }
    if (!doubts_report(cell))
        report_rpm_errors(cell);
    if (evaluation->status == EVALUATION_BROKEN)
        return TRUE;
    report_unknown_elif(cell);
    recipe_report(cell);

    g_autoptr(Resolution) root = package_pool_build_root(cell->group->pool, evaluation, error);
    if (!root)
        return FALSE;
    check_take_resolution(check, cell->group->pool, cell, root, FALSE);
    for (guint i = 0; i < root->root->len; i++) {
        Cell *owner = g_array_index(root->root, RootEntry, i).binary->owner;
        if (owner)
            g_ptr_array_add(cell->needs, owner);
    }
    graph_drop_repeats(cell->needs);
    report_probes(cell);
    report_namesakes(check, cell);
    if (!cell->group->pool->platform->uses_solver)
        report_pins(cell);
    if (evaluation->generates_build_requires)
        cell_report(cell, CELL_OK, FALSE, "known-after-build", NULL,
                    "has %%generate_buildrequires, whose dependencies only a build can tell");
    return TRUE;
}

/* Resolves `cells` and all they lead to, and returns those that were not resolved before. */
static GPtrArray *resolve_all(const GroupCheck *check, const GPtrArray *cells, GError **error)
{
    g_autoptr(GPtrArray) resolved = g_ptr_array_new();
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_extend(queue, (GPtrArray *)cells, NULL, NULL);
    for (guint i = 0; i < queue->len; i++) {
        Cell *cell = queue->pdata[i];
        if (cell->findings)
            continue;
        if (!resolve(check, cell, error))
            return NULL;
        g_ptr_array_add(resolved, cell);
        g_ptr_array_extend(queue, cell->needs, NULL, NULL);
        cell_list_suspects(cell, queue);
    }
    return g_steal_pointer(&resolved);
}

/* Builds what it can of a cycle, from published packages at first. The rest stay in `waiting`. */
static gboolean start_cycle(PackagePool *pool, GPtrArray *waiting, GError **error)
{
    for (guint i = 0; i < waiting->len; i++)
        package_pool_remove(pool, ((Cell *)waiting->pdata[i])->evaluation, waiting->pdata[i]);
    for (guint i = 0; i < waiting->len;) {
        Cell *cell = waiting->pdata[i++];
        g_autoptr(Resolution) root = package_pool_build_root(pool, cell->evaluation, error);
        if (!root)
            return FALSE;
        if (root->ok) {
            package_pool_put(pool, cell->evaluation, cell);
            g_ptr_array_remove(waiting, cell);
            i = 0;
        }
    }
    for (guint i = 0; i < waiting->len; i++)
        package_pool_put(pool, ((Cell *)waiting->pdata[i])->evaluation, waiting->pdata[i]);
    return TRUE;
}

static gboolean report_cycle(PackagePool *pool, GPtrArray *members, GError **error)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (guint i = 0; i < members->len; i++)
        g_ptr_array_add(names, cell_source_name(members->pdata[i]));
    strings_sort(names);
    g_autofree char *list = strings_join(names, ", ");
    g_autoptr(GPtrArray) waiting = g_ptr_array_copy(members, NULL, NULL);
    if (!start_cycle(pool, waiting, error))
        return FALSE;
    for (guint i = 0; i < members->len; i++) {
        Cell *cell = members->pdata[i];
        gboolean is_stuck = g_ptr_array_find(waiting, cell, NULL);
        Finding *finding = cell_report(cell, is_stuck ? CELL_UNRESOLVABLE : CELL_OK, FALSE, "cycle",
                                       NULL, "a build cycle runs through %s\n%s", list,
                                       is_stuck ? "and no published package can start it"
                                                : "and only published packages can start it");
        strings_add_all(finding->chain, names);
        if (is_stuck)
            finding->fix = g_strdup("drop one of the dependencies, or use #!BuildIgnore on it");
    }
    return TRUE;
}

/* In a cycle a failure goes round, so this repeats until no member is newly stopped. */
void cells_spread_failures(const GPtrArray *members)
{
    for (gboolean spread = TRUE; spread;) {
        spread = FALSE;
        for (guint i = 0; i < members->len; i++) {
            spread |= cell_follow_siblings(members->pdata[i], FALSE);
        }
    }
}

static const GPtrArray *cell_needs(gconstpointer cell)
{
    return ((const Cell *)cell)->needs;
}

gboolean check_judge_builds(const GroupCheck *check, const GPtrArray *cells, GError **error)
{
    g_autoptr(GPtrArray) resolved = resolve_all(check, cells, error);
    if (!resolved || !scheduler_report(check, resolved, error))
        return FALSE;
    for (guint i = 0; i < resolved->len; i++)
        cell_settle_causes(resolved->pdata[i]);
    g_autoptr(GPtrArray) components = graph_components(resolved, cell_needs);
    for (guint i = 0; i < components->len; i++) {
        GPtrArray *members = components->pdata[i];
        if (((Cell *)members->pdata[0])->is_judged)
            continue;
        if (graph_is_cycle(members, cell_needs) &&
            !report_cycle(check->group->pool, members, error))
            return FALSE;
        cells_spread_failures(members);
        for (guint j = 0; j < members->len; j++)
            ((Cell *)members->pdata[j])->is_judged = TRUE;
    }
    return TRUE;
}
