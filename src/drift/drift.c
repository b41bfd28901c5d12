#include "drift/drift.h"

#include "rpmtext/dependency.h"
#include "util/text.h"

/* One distro and architecture in both environments. */
typedef struct {
    CellGroup *groups[2];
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

static DriftChange *add_change(const Comparison *comparison, DriftKind kind, const Cell *cell,
                               const char *subject)
{
    const DriftChange change = {kind, comparison->groups[0]->distro, comparison->groups[0]->arch,
                                cell, .subject = g_strdup(subject)};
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
static const Binary *find_provider(const CellGroup *group, const Resolution *root,
                                   const char *dependency)
{
    const Binary *chosen = root && root->ok ? resolution_find_provider(root, dependency) : NULL;
    if (chosen)
        return chosen;
    g_autoptr(GPtrArray) providers = resolver_find_providers(group->pool->resolver, dependency);
    return providers->len ? providers->pdata[0] : NULL;
}

/* The provider that the first environment has and the second lacks, or NULL. */
static const Binary *find_lost(const Comparison *comparison, const char *dependency)
{
    const PackagePool *second = comparison->groups[1]->pool;
    if (dependency_is_rich(dependency) || package_pool_provides(second, dependency))
        return NULL;
    g_autofree char *name = dependency_name(dependency);
    return platform_covers(second->platform, name)
               ? find_provider(comparison->groups[0], NULL, dependency)
               : NULL;
}

/* The second side is what has become of the package that provided it. */
static DriftChange *add_loss(const Comparison *comparison, DriftKind kind, const Cell *cell,
                             const char *dependency, const Binary *lost)
{
    DriftChange *change = add_change(comparison, kind, cell, dependency);
    change->sides[0] = side_of(lost);
    change->sides[1] =
        side_of(package_pool_find_published(comparison->groups[1]->pool, lost->name));
    return change;
}

static GPtrArray *published_to_compare(const CellGroup *group, gboolean all)
{
    if (all)
        return resolver_list_published(group->pool->resolver);
    g_autoptr(GPtrArray) asked = g_ptr_array_new();
    for (guint i = 0; i < group->cells->len; i++)
        if (((Cell *)group->cells->pdata[i])->is_asked)
            g_ptr_array_add(asked, group->cells->pdata[i]);
    g_autoptr(GHashTable) replaced = published_find_replaced(group->pool, asked);
    g_autoptr(GList) binaries = g_hash_table_get_values(replaced);
    GPtrArray *list = g_ptr_array_new();
    for (GList *link = binaries; link; link = link->next)
        g_ptr_array_add(list, link->data);
    return list;
}

/* It comes before the pools get the workspace's packages: users have only the published ones. */
static void compare_published(const Comparison *comparison, gboolean all)
{
    const CellGroup *second = comparison->groups[1];
    g_autoptr(GPtrArray) published = published_to_compare(second, all);
    g_autoptr(GHashTable) losses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < published->len; i++) {
        const Binary *binary = published->pdata[i];
        g_autoptr(GPtrArray) requires = resolver_get_requires(second->pool->resolver, binary);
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

static void compare_answers(const Comparison *comparison, Cell *const cells[2])
{
    for (guint i = 0; i < cells[0]->answers->len; i++) {
        const ProbeAnswer *answers[2] = {cells[0]->answers->pdata[i]};
        const Probe *probe = answers[0]->probe;
        for (guint j = 0; j < cells[1]->answers->len; j++) {
            const ProbeAnswer *other = cells[1]->answers->pdata[j];
            if (g_str_equal(other->probe->package, probe->package))
                answers[1] = other;
        }
        gboolean decided = answers[0]->decided && answers[1] && answers[1]->decided;
        for (guint j = 0; decided && j < probe->tests->len; j++) {
            const Condition *test = probe->tests->pdata[j];
            if (probe_answer_passes(answers[0], test) == probe_answer_passes(answers[1], test))
                continue;
            g_autofree char *text = condition_to_text(test);
            DriftChange *change = add_change(comparison, DRIFT_FLIP, cells[1], text);
            for (int k = 0; k < 2; k++)
                change->sides[k] =
                    (DriftSide){g_strdup(answers[k]->version ? probe->package : NULL),
                                g_strdup(answers[k]->version), g_strdup(answers[k]->repository),
                                probe_answer_passes(answers[k], test)};
        }
    }
}

static gboolean compare_versions(const Comparison *comparison, Cell *const cells[2], GError **error)
{
    g_autoptr(Resolution) first =
        package_pool_build_root(cells[0]->group->pool, cells[0]->evaluation, error);
    g_autoptr(Resolution) second =
        first ? package_pool_build_root(cells[1]->group->pool, cells[1]->evaluation, error) : NULL;
    const GPtrArray *dependencies = cells[1]->evaluation->build_requires;
    for (guint i = 0; second && i < dependencies->len; i++) {
        const Binary *before = find_provider(cells[0]->group, first, dependencies->pdata[i]);
        const Binary *after = find_provider(cells[1]->group, second, dependencies->pdata[i]);
        if (!before || !after || (before->owner && after->owner) ||
            (g_str_equal(before->name, after->name) && g_str_equal(before->evr, after->evr)))
            continue;
        DriftChange *change =
            add_change(comparison, DRIFT_VERSION, cells[1], dependencies->pdata[i]);
        change->sides[0] = side_of(before);
        change->sides[1] = side_of(after);
    }
    return second != NULL;
}

/* Its own dependencies, and whichever further down its check has stumbled on. */
static void compare_providers(const Comparison *comparison, const Cell *cell)
{
    const Evaluation *evaluation = cell->evaluation;
    g_autoptr(GPtrArray) dependencies = g_ptr_array_new();
    g_ptr_array_extend(dependencies, evaluation->build_requires, NULL, NULL);
    for (guint i = 0; i < evaluation->packages->len; i++)
        g_ptr_array_extend(dependencies,
                           ((BinaryPackage *)evaluation->packages->pdata[i])->requires, NULL, NULL);
    for (guint i = 0; i < cell->findings->len; i++) {
        const Finding *finding = cell->findings->pdata[i];
        if (finding->dependency && finding_is_error(finding))
            g_ptr_array_add(dependencies, finding->dependency);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; cell->status != CELL_OK && i < dependencies->len; i++) {
        char *dependency = dependencies->pdata[i];
        const Binary *lost =
            g_hash_table_add(seen, dependency) ? find_lost(comparison, dependency) : NULL;
        if (lost)
            add_loss(comparison, DRIFT_LOST, cell, dependency, lost);
    }
}

static gboolean compare_group(CellSet *const sets[2], const Comparison *comparison,
                              gboolean all_published, GError **error)
{
    CellGroup *const *groups = comparison->groups;
    package_pool_open(groups[0]->pool);
    package_pool_open(groups[1]->pool);
    compare_published(comparison, all_published);
    if (!check_group(sets[0], groups[0], NULL, error) ||
        !check_group(sets[1], groups[1], NULL, error))
        return FALSE;
    for (guint i = 0; i < sets[0]->asked->len; i++) {
        Cell *const cells[2] = {sets[0]->asked->pdata[i], sets[1]->asked->pdata[i]};
        if (cells[0]->group != groups[0] || !cell_is_built(cells[0]) || !cell_is_built(cells[1]))
            continue;
        compare_answers(comparison, cells);
        compare_providers(comparison, cells[1]);
        if (!compare_versions(comparison, cells, error))
            return FALSE;
    }
    package_pool_close(groups[0]->pool);
    package_pool_close(groups[1]->pool);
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

Drift *drift_compare(const GPtrArray *cells, const CellOptions *options, Environment *second,
                     gboolean all_published, GError **error)
{
    CellOptions other = *options;
    other.environment = second;
    g_autoptr(CellSet) before = check_prepare(cells, options, error);
    g_autoptr(CellSet) after = before ? check_prepare(cells, &other, error) : NULL;
    if (!after)
        return NULL;
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(change_free);
    for (guint i = 0; i < before->groups->len; i++) {
        const Comparison comparison = {{before->groups->pdata[i], after->groups->pdata[i]},
                                       changes};
        if (!compare_group((CellSet *[]){before, after}, &comparison, all_published, error))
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

static gboolean is_outside_snapshot(const Cell *cell)
{
    for (guint i = 0; i < cell->findings->len; i++) {
        const Finding *finding = cell->findings->pdata[i];
        if (g_str_equal(finding->rule, problem_kind_name(PROBLEM_OUTSIDE_SNAPSHOT)))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_unjudged(const Cell *cell)
{
    for (guint i = 0; i < cell->findings->len; i++) {
        const Cell *cause = ((Finding *)cell->findings->pdata[i])->cause;
        if (cause && is_outside_snapshot(cause))
            return TRUE;
    }
    return is_outside_snapshot(cell);
}

static DriftFate find_fate(const Cell *before, const Cell *after)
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
        Cell *before = drift->reports[0]->cells->pdata[i];
        Cell *after = drift->reports[1]->cells->pdata[i];
        if (find_fate(before, after) == fate)
            g_ptr_array_add(cells, after->status > CELL_EXCLUDED ? after : before);
    }
    return cells;
}

guint drift_count_cells(const Drift *drift, DriftFate fate)
{
    g_autoptr(GPtrArray) cells = drift_list_cells(drift, fate);
    return cells->len;
}

gboolean drift_matters(const Drift *drift)
{
    for (guint i = 0; i < drift->changes->len; i++)
        if (((DriftChange *)drift->changes->pdata[i])->kind != DRIFT_VERSION)
            return TRUE;
    return drift_count_cells(drift, FATE_BROKEN) || drift_count_cells(drift, FATE_UNJUDGED);
}
