#include "freeze/freeze.h"

#include "snapshot/snapshot.h"
#include "util/progress.h"
#include "util/text.h"

static void borrow_all(GPtrArray *dependencies, const GPtrArray *more)
{
    g_ptr_array_extend(dependencies, (GPtrArray *)more, NULL, NULL);
}

/* A package's own name is asked for too, which keeps the published RPM that it will replace. */
static void add_dependencies(GPtrArray *dependencies, const Evaluation *evaluation)
{
    borrow_all(dependencies, evaluation->build_requires);
    borrow_all(dependencies, evaluation->obs_requires);
    borrow_all(dependencies, evaluation->prerequires);
    borrow_all(dependencies, evaluation->build_conflicts);
    for (guint i = 0; i < evaluation->packages->len; i++) {
        const BinaryPackage *package = evaluation->packages->pdata[i];
        borrow_all(dependencies, package->provides);
        borrow_all(dependencies, package->requires);
        borrow_all(dependencies, package->conflicts);
        borrow_all(dependencies, package->recommends);
    }
}

static GPtrArray *gather_dependencies(const CellSet *evaluated, char *const *also,
                                      const Environment *environment, const Platform *platform)
{
    GPtrArray *dependencies = g_ptr_array_new();
    for (; also && *also; also++)
        g_ptr_array_add(dependencies, *also);
    for (guint i = 0; i < evaluated->asked->len; i++) {
        const Cell *cell = evaluated->asked->pdata[i];
        const Target *target = &cell->target;
        if (environment_get_platform(environment, target->distro, target->arch) == platform)
            add_dependencies(dependencies, cell->evaluation);
    }
    return dependencies;
}

static void warn_of_broken(const CellSet *evaluated)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (guint i = 0; i < evaluated->asked->len; i++) {
        const Cell *cell = evaluated->asked->pdata[i];
        if (cell->evaluation->status == EVALUATION_BROKEN)
            strings_add_once(names, cell->variant->name);
    }
    g_autofree char *listed = strings_join(names, ", ");
    if (names->len)
        g_warning("the snapshot lacks what these need where their specs do not parse: %s", listed);
}

static gboolean freeze(SnapshotWriter *writer, const Environment *environment,
                       const GPtrArray *dependencies, SnapshotCount *count, GError **error)
{
    const Platform *platform = count->platform;
    progress_show("freezing %s on %s", platform->distro->name, platform->arch);
    g_autoptr(Resolver) resolver = platform_open_resolver(platform);
    g_autoptr(Reach) reach = resolver_reach(resolver, dependencies, error);
    progress_clear();
    if (!reach)
        return FALSE;
    g_autoptr(GPtrArray) obs_path = environment_obs_path(environment, platform->distro);
    const Frozen frozen = {platform->distro->name,
                           platform->arch,
                           platform->uses_solver,
                           platform->repositories,
                           platform->config,
                           obs_path,
                           reach};
    snapshot_writer_add(writer, &frozen);
    count->packages = reach->packages->len;
    return TRUE;
}

static int compare_counts(gconstpointer a, gconstpointer b)
{
    const Platform *first = ((const SnapshotCount *)a)->platform;
    const Platform *second = ((const SnapshotCount *)b)->platform;
    int order = g_strcmp0(first->distro->name, second->distro->name);
    return order ? order : g_strcmp0(first->arch, second->arch);
}

GArray *environment_snapshot(const GPtrArray *cells, char *const *also, const CellOptions *options,
                             const char *folder, GError **error)
{
    Environment *environment = options->environment;
    g_autoptr(SnapshotWriter) writer = snapshot_writer_new(folder, environment->is_sample, error);
    if (!writer || !environment_load_cells(environment, cells, error))
        return NULL;
    g_autoptr(CellSet) evaluated = cells_evaluate(cells, options, error);
    if (!evaluated)
        return NULL;
    warn_of_broken(evaluated);

    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(SnapshotCount));
    for (guint i = 0; i < environment->platforms->len; i++)
        g_array_append_vals(counts, &(SnapshotCount){environment->platforms->pdata[i]}, 1);
    g_array_sort(counts, compare_counts);
    for (guint i = 0; i < counts->len; i++) {
        SnapshotCount *count = &g_array_index(counts, SnapshotCount, i);
        g_autoptr(GPtrArray) dependencies =
            gather_dependencies(evaluated, also, environment, count->platform);
        if (!freeze(writer, environment, dependencies, count, error))
            return NULL;
    }
    return snapshot_writer_commit(writer, error) ? g_steal_pointer(&counts) : NULL;
}
