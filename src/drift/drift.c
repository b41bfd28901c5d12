#include "drift/drift.h"

#include "check/steps.h"
#include "rpmtext/names.h"
#include "util/text.h"

/* One distro and architecture in both environments. */
typedef struct {
    Site *sites[2];
    GPtrArray *changes;
} Comparison;

static void change_free(gpointer data)
{
    DriftChange *change = data;
    for (int i = 0; i < 2; i++) {
        g_free(change->sides[i].package);
        g_free(change->sides[i].version);
        g_free(change->sides[i].repository);
    }
    g_free(change->needed_by);
    g_free(change->subject);
    g_free(change);
}

static DriftChange *add_change(const Comparison *comparison, DriftKind kind, const Unit *unit,
                               const char *subject)
{
    const DriftChange change = {kind, comparison->sites[0]->distro, comparison->sites[0]->arch,
                                unit ? &unit->checked : NULL, .subject = g_strdup(subject)};
    g_ptr_array_add(comparison->changes, g_memdup2(&change, sizeof change));
    return comparison->changes->pdata[comparison->changes->len - 1];
}

static DriftSide side_of(const Binary *binary)
{
    if (!binary)
        return (DriftSide){0};
    return (DriftSide){g_strdup(binary->name), g_strdup(binary->evr), g_strdup(binary->repository)};
}

/* The one in the build root, if there is a root; else the one that the rules like best. */
static const Binary *find_provider(const Site *site, const Resolution *root, const char *dependency)
{
    const Binary *chosen = root && root->ok ? resolution_find_provider(root, dependency) : NULL;
    if (chosen)
        return chosen;
    g_autoptr(GPtrArray) providers = resolver_find_providers(site->depot->resolver, dependency);
    return providers->len ? providers->pdata[0] : NULL;
}

/* The provider that the first environment has and the second lacks, or NULL. */
static const Binary *find_lost(const Comparison *comparison, const char *dependency)
{
    const Depot *second = comparison->sites[1]->depot;
    if (*dependency == '(' || depot_provides(second, dependency))
        return NULL;
    g_autofree char *name = names_of_one(dependency);
    return platform_covers(second->platform, name)
               ? find_provider(comparison->sites[0], NULL, dependency)
               : NULL;
}

/* The second side is what has become of the package that provided it. */
static DriftChange *add_loss(const Comparison *comparison, DriftKind kind, const Unit *unit,
                             const char *dependency, const Binary *lost)
{
    DriftChange *change = add_change(comparison, kind, unit, dependency);
    change->sides[0] = side_of(lost);
    change->sides[1] = side_of(depot_find_published(comparison->sites[1]->depot, lost->name));
    return change;
}

static GPtrArray *published_to_compare(const Site *site, gboolean all)
{
    if (all)
        return resolver_list_published(site->depot->resolver);
    g_autoptr(GPtrArray) asked = g_ptr_array_new();
    for (guint i = 0; i < site->units->len; i++)
        if (((Unit *)site->units->pdata[i])->is_asked)
            g_ptr_array_add(asked, site->units->pdata[i]);
    g_autoptr(GHashTable) replaced = published_find_replaced(site->depot, asked);
    g_autoptr(GList) binaries = g_hash_table_get_values(replaced);
    GPtrArray *list = g_ptr_array_new();
    for (GList *link = binaries; link; link = link->next)
        g_ptr_array_add(list, link->data);
    return list;
}

/* It comes before the depots get the workspace's packages: users have only the published ones. */
static void compare_published(const Comparison *comparison, gboolean all)
{
    const Site *second = comparison->sites[1];
    g_autoptr(GPtrArray) published = published_to_compare(second, all);
    g_autoptr(GHashTable) losses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < published->len; i++) {
        const Binary *binary = published->pdata[i];
        g_autoptr(GPtrArray) requires = resolver_get_requires(second->depot->resolver, binary);
        for (guint j = 0; j < requires->len; j++) {
            const char *dependency = requires->pdata[j];
            gpointer lost = NULL;
            if (!g_hash_table_lookup_extended(losses, dependency, NULL, &lost)) {
                lost = (gpointer)find_lost(comparison, dependency);
                g_hash_table_insert(losses, g_strdup(dependency), lost);
            }
            if (lost)
                add_loss(comparison, DRIFT_PUBLISHED, NULL, dependency, lost)->needed_by =
                    g_strdup(binary->name);
        }
    }
}

static void compare_answers(const Comparison *comparison, Unit *const units[2])
{
    for (guint i = 0; i < units[0]->evaluated.answers->len; i++) {
        const ProbeAnswer *answers[2] = {units[0]->evaluated.answers->pdata[i]};
        const Probe *probe = answers[0]->probe;
        for (guint j = 0; j < units[1]->evaluated.answers->len; j++) {
            const ProbeAnswer *other = units[1]->evaluated.answers->pdata[j];
            if (g_str_equal(other->probe->package, probe->package))
                answers[1] = other;
        }
        gboolean decided = answers[0]->decided && answers[1] && answers[1]->decided;
        for (guint j = 0; decided && j < probe->tests->len; j++) {
            const Condition *test = probe->tests->pdata[j];
            if (probe_answer_passes(answers[0], test) == probe_answer_passes(answers[1], test))
                continue;
            g_autofree char *text = condition_to_text(test);
            DriftChange *change = add_change(comparison, DRIFT_FLIP, units[1], text);
            for (int k = 0; k < 2; k++)
                change->sides[k] =
                    (DriftSide){g_strdup(answers[k]->version ? probe->package : NULL),
                                g_strdup(answers[k]->version), g_strdup(answers[k]->repository),
                                probe_answer_passes(answers[k], test)};
        }
    }
}

static gboolean compare_versions(const Comparison *comparison, Unit *const units[2], GError **error)
{
    g_autoptr(Resolution) first =
        depot_build_root(units[0]->site->depot, units[0]->evaluated.evaluation, error);
    g_autoptr(Resolution) second =
        first ? depot_build_root(units[1]->site->depot, units[1]->evaluated.evaluation, error)
              : NULL;
    const GPtrArray *dependencies = units[1]->evaluated.evaluation->build_requires;
    for (guint i = 0; second && i < dependencies->len; i++) {
        const Binary *before = find_provider(units[0]->site, first, dependencies->pdata[i]);
        const Binary *after = find_provider(units[1]->site, second, dependencies->pdata[i]);
        if (!before || !after || (before->owner && after->owner) ||
            (g_str_equal(before->name, after->name) && g_str_equal(before->evr, after->evr)))
            continue;
        DriftChange *change =
            add_change(comparison, DRIFT_VERSION, units[1], dependencies->pdata[i]);
        change->sides[0] = side_of(before);
        change->sides[1] = side_of(after);
    }
    return second != NULL;
}

/* Its own dependencies, and whichever further down its check has stumbled on. */
static void compare_providers(const Comparison *comparison, const Unit *unit)
{
    const Evaluation *evaluation = unit->evaluated.evaluation;
    g_autoptr(GPtrArray) dependencies = g_ptr_array_new();
    g_ptr_array_extend(dependencies, evaluation->build_requires, NULL, NULL);
    for (guint i = 0; i < evaluation->packages->len; i++)
        g_ptr_array_extend(dependencies,
                           ((BinaryPackage *)evaluation->packages->pdata[i])->requires, NULL, NULL);
    for (guint i = 0; i < unit->checked.problems->len; i++) {
        const CheckProblem *problem = unit->checked.problems->pdata[i];
        if (problem->dependency && !problem->is_warning)
            g_ptr_array_add(dependencies, problem->dependency);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; unit->checked.status != CELL_OK && i < dependencies->len; i++) {
        char *dependency = dependencies->pdata[i];
        const Binary *lost =
            g_hash_table_add(seen, dependency) ? find_lost(comparison, dependency) : NULL;
        if (lost)
            add_loss(comparison, DRIFT_LOST, unit, dependency, lost);
    }
}

static gboolean compare_site(Survey *const surveys[2], const Comparison *comparison,
                             gboolean all_published, GError **error)
{
    Site *const *sites = comparison->sites;
    if (!depot_open(sites[0]->depot, error) || !depot_open(sites[1]->depot, error))
        return FALSE;
    compare_published(comparison, all_published);
    if (!check_site(surveys[0], sites[0], NULL, error) ||
        !check_site(surveys[1], sites[1], NULL, error))
        return FALSE;
    for (guint i = 0; i < surveys[0]->asked->len; i++) {
        Unit *const units[2] = {surveys[0]->asked->pdata[i], surveys[1]->asked->pdata[i]};
        if (units[0]->site != sites[0] || !unit_is_built(units[0]) || !unit_is_built(units[1]))
            continue;
        compare_answers(comparison, units);
        compare_providers(comparison, units[1]);
        if (!compare_versions(comparison, units, error))
            return FALSE;
    }
    depot_close(sites[0]->depot);
    depot_close(sites[1]->depot);
    return TRUE;
}

static int compare_changes(gconstpointer a, gconstpointer b)
{
    const DriftChange *first = *(DriftChange *const *)a;
    const DriftChange *second = *(DriftChange *const *)b;
    int order = (int)first->kind - (int)second->kind;
    order = order ? order : g_strcmp0(first->subject, second->subject);
    return order ? order : g_strcmp0(first->needed_by, second->needed_by);
}

Drift *drift_compare(const GPtrArray *cells, const DriverOptions *options, Environment *second,
                     gboolean all_published, GError **error)
{
    DriverOptions other = *options;
    other.environment = second;
    g_autoptr(Survey) before = check_prepare(cells, options, error);
    g_autoptr(Survey) after = before ? check_prepare(cells, &other, error) : NULL;
    if (!after)
        return NULL;
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(change_free);
    for (guint i = 0; i < before->sites->len; i++) {
        const Comparison comparison = {{before->sites->pdata[i], after->sites->pdata[i]}, changes};
        if (!compare_site((Survey *[]){before, after}, &comparison, all_published, error))
            return NULL;
    }
    g_ptr_array_sort(changes, compare_changes);
    Drift *drift = g_new0(Drift, 1);
    drift->reports[0] = check_conclude(g_steal_pointer(&before));
    drift->reports[1] = check_conclude(g_steal_pointer(&after));
    drift->changes = g_steal_pointer(&changes);
    return drift;
}

void drift_free(Drift *drift)
{
    g_ptr_array_unref(drift->changes);
    check_report_free(drift->reports[0]);
    check_report_free(drift->reports[1]);
    g_free(drift);
}

static gboolean is_outside_snapshot(const CheckedCell *cell)
{
    for (guint i = 0; i < cell->problems->len; i++) {
        const CheckProblem *problem = cell->problems->pdata[i];
        if (g_str_equal(problem->kind, problem_kind_name(PROBLEM_OUTSIDE_SNAPSHOT)))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_unjudged(const CheckedCell *cell)
{
    for (guint i = 0; i < cell->problems->len; i++) {
        const CheckedCell *cause = ((CheckProblem *)cell->problems->pdata[i])->cause;
        if (cause && is_outside_snapshot(cause))
            return TRUE;
    }
    return is_outside_snapshot(cell);
}

static DriftFate find_fate(const CheckedCell *before, const CheckedCell *after)
{
    if (is_unjudged(before) || is_unjudged(after))
        return FATE_UNJUDGED;
    if (after->status > CELL_EXCLUDED)
        return before->status > CELL_EXCLUDED ? FATE_FAILING : FATE_BROKEN;
    return before->status > CELL_EXCLUDED ? FATE_MENDED : FATE_FINE;
}

GPtrArray *drift_list_cells(const Drift *drift, DriftFate fate)
{
    GPtrArray *cells = g_ptr_array_new();
    for (guint i = 0; i < drift->reports[0]->cells->len; i++) {
        CheckedCell *before = drift->reports[0]->cells->pdata[i];
        CheckedCell *after = drift->reports[1]->cells->pdata[i];
        if (find_fate(before, after) == fate)
            g_ptr_array_add(cells, after->status > CELL_EXCLUDED ? after : before);
    }
    return cells;
}
