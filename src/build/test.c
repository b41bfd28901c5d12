/* The last stage: a cell's tests, on this machine or in a root of its run-time dependencies. */
#include "build/builder.h"
#include "build/install.h"
#include "build/obs_build.h"
#include "build/schedule.h"
#include "build/sources.h"
#include "build/tree.h"
#include "cells/evaluate.h"
#include "render/module_tests.h"
#include "util/cache.h"
#include "util/file.h"
#include "util/interrupt.h"
#include "util/scratch.h"

typedef struct {
    const Builder *builder;
    Scratch *scratch; /* for the tests on this machine */
    guint folders_made;
} Tester;

static void name_last_command(GPtrArray *commands, const ModuleTest *test, guint seconds)
{
    LoggedCommand *command = commands->pdata[commands->len - 1];
    command->test = g_strdup(test->name);
    command->options.seconds = seconds;
}

static gboolean add_host_tests(Tester *tester, const GPtrArray *tests, GPtrArray *commands,
                               GError **error)
{
    for (guint i = 0; i < tests->len; i++) {
        const ModuleTest *test = tests->pdata[i];
        if (!tester->scratch && !(tester->scratch = scratch_new(NULL, error)))
            return FALSE;
        char *folder = g_strdup_printf("%s/%u", tester->scratch->path, tester->folders_made++);
        g_autofree char *script = g_strconcat(folder, ".sh", NULL);
        LoggedCommand *command = logged_command_new(ARGV("bash", script));
        command->folder = folder;
        g_ptr_array_add(commands, command);
        name_last_command(commands, test, tester->builder->options->test_seconds);
        if (!file_write(script, test->script, -1, error) || !file_make_dir(folder, error))
            return FALSE;
    }
    return TRUE;
}

static char *digest_tests(const CleanRoot *root, const GPtrArray *tests)
{
    g_autoptr(CacheKey) key = cache_key_new();
    cache_key_add(key, root->digest);
    for (guint i = 0; i < tests->len; i++)
        cache_key_add(key, ((const ModuleTest *)tests->pdata[i])->script);
    return g_strdup(cache_key_get(key));
}

static void add_outcome(BuiltCell *cell, const char *name, LoggedRun run)
{
    TestOutcome *outcome = g_new(TestOutcome, 1);
    *outcome = (TestOutcome){g_strdup(name), run};
    g_ptr_array_add(cell->tests, outcome);
}

/* With no tests the root is made all the same, since that shows whether the RPMs install. */
static gboolean add_clean_tests(const Builder *builder, BuiltCell *cell, const GPtrArray *tests,
                                GPtrArray *commands, GError **error)
{
    gboolean loads_families = tests->len && cell->step->cell->target.compiler;
    g_autoptr(CleanRoot) root =
        clean_root_to_test(builder_get_supply(builder, cell), cell, loads_families, error);
    if (!root)
        return FALSE;
    if (root->problems) {
        built_cell_fail(cell, BUILD_INSTALL_FAILED, "it does not install:", root->problems);
        return TRUE;
    }
    clean_root_mention_earlier(root, cell, "is installed with", builder->cells);
    g_autofree char *passed = g_steal_pointer(&cell->record->tested);
    cell->record->tested = digest_tests(root, tests);
    if (g_strcmp0(passed, cell->record->tested) == 0) {
        cell->installed = TRUE;
        for (guint i = 0; i < tests->len; i++)
            add_outcome(cell, ((const ModuleTest *)tests->pdata[i])->name, (LoggedRun){0});
        return TRUE;
    }
    if (!tree_make_for_tests(cell, builder->options, error))
        return FALSE;
    g_autofree char *sources = obs_build_sources(cell->tree);
    if (!built_cell_write_spec(cell, sources, error))
        return FALSE;
    g_autoptr(GError) failure = NULL;
    if (!obs_build_add_test_root(commands, cell, root, &failure))
        built_cell_fail(cell, BUILD_INSTALL_FAILED,
                        "cannot fetch the root for its tests:", failure->message);
    for (guint i = 0; !failure && i < tests->len; i++) {
        const ModuleTest *test = tests->pdata[i];
        obs_build_add_test(commands, cell, test->script);
        name_last_command(commands, test, builder->options->test_seconds);
    }
    return interrupt_check(error);
}

static gboolean begin(gpointer data, BuiltCell *cell, GPtrArray *commands, GError **error)
{
    Tester *tester = data;
    const BuildOptions *options = tester->builder->options;
    if (!cell->verification)
        return TRUE;
    const Cell *which = cell->step->cell;
    g_autoptr(GPtrArray) macros = module_tests_list_macros(which);
    g_autoptr(GHashTable) expansions =
        cell_set_expand(tester->builder->evaluated, which, macros, error);
    g_autoptr(GPtrArray) tests =
        expansions ? render_tests(options->cell_options.workspace, which, expansions, error) : NULL;
    if (!tests)
        return FALSE;
    if (options->no_tests || (!options->clean && !cell->installed)) {
        cell->tests_not_run = tests->len;
        return TRUE;
    }
    return options->clean ? add_clean_tests(tester->builder, cell, tests, commands, error)
                          : add_host_tests(tester, tests, commands, error);
}

static void take_test(BuiltCell *cell, LoggedCommand *command)
{
    const LoggedRun *run = &command->run;
    g_autofree char *how = run->timed_out ? g_strdup_printf("test '%s' did not end in %u s",
                                                            command->test, command->options.seconds)
                                          : g_strdup_printf("test '%s' failed with status %d",
                                                            command->test, run->status);
    if (run->status != 0)
        built_cell_fail(cell, BUILD_TEST_FAILED, how, run->excerpt);
    add_outcome(cell, command->test, logged_run_steal(&command->run));
}

static gboolean end(G_GNUC_UNUSED gpointer data, BuiltCell *cell, const GPtrArray *commands,
                    G_GNUC_UNUSED GError **error)
{
    for (guint i = 0; i < commands->len; i++) {
        LoggedCommand *command = commands->pdata[i];
        if (command->test)
            take_test(cell, command);
        else if (command->run.status != 0)
            built_cell_fail(cell, BUILD_INSTALL_FAILED,
                            "it does not install:", command->run.excerpt);
        else
            built_cell_take_install(cell, command);
    }
    if (cell->record && cell->status != BUILD_OK)
        g_clear_pointer(&cell->record->tested, g_free);
    if (cell->tree && cell->status == BUILD_OK) {
        tree_drop(cell->folder);
        g_clear_pointer(&cell->tree, g_free);
    }
    return TRUE;
}

gboolean builder_test(Builder *builder, GError **error)
{
    Tester tester = {builder};
    const BuildStage stage = {"testing", FALSE, begin, end, &tester};
    gboolean ran = build_stage_run(&stage, builder->cells, builder->options->at_once, error);
    g_clear_pointer(&tester.scratch, scratch_free);
    return ran;
}
