#include "build/install.h"

#include "render/module_tests.h"
#include "util/file.h"
#include "util/progress.h"
#include "util/scratch.h"
#include "util/text.h"

/* One transaction, logged with the first of `cells`. */
static gboolean install_together(BuiltCell *const *cells, guint count, const BuildOptions *options,
                                 LoggedRun *run, GError **error)
{
    g_autoptr(GPtrArray) rpms = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_extend(rpms, cells[i]->rpms, NULL, NULL);
    if (!rpm_install(rpms, options->install_command, options->rpmbuild.nodeps, cells[0]->log, run,
                     error))
        return FALSE;
    g_autofree char *pointer = g_strconcat("[installed along with ", cells[0]->name, "]\n", NULL);
    for (guint i = 0; i < count && run->status == 0; i++) {
        cells[i]->installed = TRUE;
        if (i && !log_append(cells[i]->log, pointer, error))
            return FALSE;
    }
    return TRUE;
}

/* One by one, again and again while that gets any further. What is left has failed. */
static gboolean install_apart(GPtrArray *waiting, const BuildOptions *options, GError **error)
{
    for (guint before = waiting->len + 1; waiting->len;) {
        gboolean last_round = waiting->len == before || waiting->len == 1;
        before = waiting->len;
        for (guint i = 0; i < waiting->len;) {
            BuiltCell *cell = waiting->pdata[i];
            g_auto(LoggedRun) run = {0};
            if (!install_together(&cell, 1, options, &run, error))
                return FALSE;
            if (!cell->installed && last_round)
                built_cell_fail(cell, BUILD_INSTALL_FAILED, "it does not install:", run.tail);
            if (cell->installed || last_round)
                g_ptr_array_remove_index(waiting, i);
            else
                i++;
        }
    }
    return TRUE;
}

gboolean built_cells_install(const GPtrArray *cells, const BuildOptions *options, GError **error)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (guint i = 0; i < cells->len; i++) {
        BuiltCell *cell = cells->pdata[i];
        if (cell->rpms->len && !cell->installed && cell->status != BUILD_INSTALL_FAILED)
            g_ptr_array_add(waiting, cell);
    }
    /* Together first, since they may need one another to run. */
    g_auto(LoggedRun) run = {0};
    if (waiting->len > 1 &&
        !install_together((BuiltCell **)waiting->pdata, waiting->len, options, &run, error))
        return FALSE;
    return (waiting->len > 1 && run.status == 0) || install_apart(waiting, options, error);
}

static gboolean run_test(BuiltCell *cell, const ModuleTest *test, const BuildOptions *options,
                         GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, error);
    if (!scratch)
        return FALSE;
    g_autofree char *script = g_build_filename(scratch->path, "test.sh", NULL);
    g_autofree char *folder = g_build_filename(scratch->path, "work", NULL);
    g_autofree char *heading = g_strconcat("# test: ", test->name, NULL);
    TestOutcome *outcome = g_new0(TestOutcome, 1);
    outcome->name = g_strdup(test->name);
    g_ptr_array_add(cell->tests, outcome);

    progress_show("testing %s: %s", cell->name, test->name);
    const ProcessOptions process = {
        .folder = folder, .log = cell->log, .seconds = options->test_seconds};
    gboolean ran = file_write(script, test->script, -1, error) && file_make_dir(folder, error) &&
                   log_append(cell->log, heading, error) &&
                   log_run(ARGV("bash", script), &process, &outcome->run, error);
    progress_clear();
    if (ran && outcome->run.status != 0) {
        g_autofree char *how =
            outcome->run.timed_out
                ? g_strdup_printf("test '%s' did not end in %u s", test->name, process.seconds)
                : g_strdup_printf("test '%s' failed with status %d", test->name,
                                  outcome->run.status);
        built_cell_fail(cell, BUILD_TEST_FAILED, how, outcome->run.tail);
    }
    return ran;
}

gboolean built_cell_test(BuiltCell *cell, const BuildOptions *options, GError **error)
{
    const Cell *which = cell->step->cell;
    if (!cell->verification || which->variant->package->hand_written)
        return TRUE;
    g_autoptr(GPtrArray) tests = render_tests(options->cell_options.workspace, which, error);
    if (!tests)
        return FALSE;
    if (!cell->installed || options->no_tests)
        cell->tests_not_run = tests->len;
    for (guint i = 0; i < tests->len && !cell->tests_not_run; i++)
        if (!run_test(cell, tests->pdata[i], options, error))
            return FALSE;
    return TRUE;
}
