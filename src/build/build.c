#include "build/build.h"

#include <errno.h>
#include <fcntl.h>

#include <unistd.h>

#include "build/builder.h"
#include "build/install.h"
#include "build/obs_build.h"
#include "build/results.h"
#include "build/sources.h"
#include "build/tree.h"
#include "build/used.h"
#include "util/error.h"
#include "util/file.h"
#include "util/interrupt.h"
#include "util/paths.h"

void build_report_free(BuildReport *report)
{
    g_ptr_array_unref(report->cells);
    g_clear_pointer(&report->steps, g_ptr_array_unref);
    g_clear_pointer(&report->evaluated, cell_set_free);
    g_date_time_unref(report->started);
    g_free(report);
}

static gboolean plan(BuildReport *report, const BuildOptions *options, GError **error)
{
    CellSet *set = report->evaluated;
    g_autoptr(GPtrArray) wanted =
        options->with_used ? cells_with_used(set, options, error) : g_ptr_array_ref(set->asked);
    if (!wanted)
        return FALSE;
    report->steps = order_cells(wanted);
    g_autoptr(GHashTable) by_step = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < report->steps->len; i++) {
        const BuildStep *step = report->steps->pdata[i];
        BuiltCell *cell = built_cell_new(step, options->output);
        for (guint j = 0; j < step->needs->len; j++)
            if (g_hash_table_contains(by_step, step->needs->pdata[j]))
                g_ptr_array_add(cell->needs, g_hash_table_lookup(by_step, step->needs->pdata[j]));
        g_ptr_array_add(report->cells, cell);
        g_hash_table_insert(by_step, (gpointer)step, cell);
    }
    return TRUE;
}

static gboolean find_tree_to_resume(BuiltCell *cell, const BuildOptions *options, GError **error)
{
    cell->tree = tree_find(cell->folder);
    if (!cell->tree)
        return error_set(error,
                         "no build of %s for %s is left to resume; name only cells that failed",
                         cell->name, cell->step->cell->target.distro->name);
    if (tree_is_clean(cell->tree) != options->clean)
        return error_set(error, "%s was built %s --clean, and must be resumed so", cell->name,
                         options->clean ? "without" : "with");
    g_autofree char *top = options->clean ? obs_build_topdir(cell->tree, NULL) : NULL;
    if (options->clean && !top)
        return error_set(error, "%s did not fail in rpmbuild, so it has no phase to resume",
                         cell->name);
    return TRUE;
}

static gboolean prepare(const Builder *builder, GError **error)
{
    const BuildOptions *options = builder->options;
    for (guint i = 0; i < builder->cells->len; i++) {
        BuiltCell *cell = builder->cells->pdata[i];
        if (options->rpmbuild.resume && cell->status == BUILD_PENDING &&
            !find_tree_to_resume(cell, options, error))
            return FALSE;
        if (!options->clean || builder_get_supply(builder, cell))
            continue;
        g_autofree char *folder = g_path_get_dirname(cell->folder);
        RootSupply *supply = root_supply_new(cell->step->cell->group, folder, error);
        if (!supply)
            return FALSE;
        g_hash_table_insert(builder->supplies, cell->step->cell->group, supply);
    }
    built_cells_gather_sources(builder->cells, options);
    return TRUE;
}

/* Leaving a test out does not make up for having failed it. */
static gboolean has_untried_failure(const BuiltCell *cell)
{
    const char *earlier = cell->record->status;
    return (cell->status == BUILD_OK || cell->status == BUILD_VERIFY_FAILED) &&
           ((!g_strcmp0(earlier, build_status_name(BUILD_TEST_FAILED)) && cell->tests_not_run) ||
            (!g_strcmp0(earlier, build_status_name(BUILD_INSTALL_FAILED)) && !cell->installed));
}

/* --ignore takes a finding of verify back, and must not take a failed test with it. */
static BuildStatus status_to_record(const BuiltCell *cell)
{
    for (guint i = 0; i < cell->tests->len; i++)
        if (((const TestOutcome *)cell->tests->pdata[i])->run.status != 0)
            return BUILD_TEST_FAILED;
    return cell->status;
}

static gboolean record_verdicts(const GPtrArray *cells, GError **error)
{
    for (guint i = 0; i < cells->len; i++) {
        BuiltCell *cell = cells->pdata[i];
        if (!cell->verification)
            continue;
        if (has_untried_failure(cell)) {
            g_warning("these RPMs of %s were %s when last tried, and publish refuses them",
                      cell->name, cell->record->status);
            continue;
        }
        g_free(cell->record->status);
        cell->record->status = g_strdup(build_status_name(status_to_record(cell)));
        if (!results_write(cell, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean run_stages(Builder *builder, GError **error)
{
    const BuildOptions *options = builder->options;
    interrupt_defer();
    /* Tests come last, since a module may load others that were not needed to build it. */
    gboolean ran = builder_compile(builder, error) &&
                   (!options->install || built_cells_install(builder->cells, options, error)) &&
                   builder_test(builder, error) && record_verdicts(builder->cells, error);
    for (guint i = 0; !ran && !options->rpmbuild.resume && i < builder->cells->len; i++) {
        const BuiltCell *cell = builder->cells->pdata[i];
        if (cell->tree && !build_status_is_failure(cell->status))
            tree_drop(cell->folder);
    }
    interrupt_resume();
    return ran;
}

/* Runs may share an output folder, but not a cell. Each cell is one byte of a file there. */
static int lock_cells(const GPtrArray *cells, const char *output, GError **error)
{
    g_autofree char *path = g_build_filename(output, ".lock", NULL);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (lock < 0)
        error_set(error, "cannot write '%s': %s", path, g_strerror(errno));
    for (guint i = 0; lock >= 0 && i < cells->len; i++) {
        const BuiltCell *cell = cells->pdata[i];
        const struct flock byte = {
            .l_type = F_WRLCK, .l_start = g_str_hash(path_below(cell->folder, output)), .l_len = 1};
        if (fcntl(lock, F_SETLK, &byte) != 0 && (errno == EAGAIN || errno == EACCES)) {
            error_set(error, "another run is building '%s'", cell->folder);
            close(lock);
            return -1;
        }
    }
    return lock;
}

BuildReport *build_cells(const GPtrArray *cells, const BuildOptions *options, GError **error)
{
    g_autoptr(BuildReport) report = g_new(BuildReport, 1);
    *report = (BuildReport){.cells = g_ptr_array_new_with_free_func(built_cell_free),
                            .evaluated = cells_evaluate(cells, &options->cell_options, error),
                            .started = g_date_time_new_now_utc()};
    if (!report->evaluated || !plan(report, options, error) ||
        !file_make_dir(options->output, error))
        return NULL;
    int lock = lock_cells(report->cells, options->output, error);
    if (lock < 0)
        return NULL;
    g_autoptr(GHashTable) supplies =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)root_supply_free);
    Builder builder = {options, report->evaluated, report->cells, supplies};
    gboolean ran = prepare(&builder, error) && run_stages(&builder, error);
    close(lock);
    return ran ? g_steal_pointer(&report) : NULL;
}
