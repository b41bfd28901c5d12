#include "cli/watch.h"

#include <errno.h>
#include <stdio.h>

#include "report/output.h"
#include "util/cache.h"
#include "util/diff.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/process.h"
#include "util/text.h"

/* Files are looked at in turns, since inotify does not see what another host writes over NFS. */
#define PAUSE (G_USEC_PER_SEC / 4)
#define DEEPEST_FOLDER 8
#define EDITORS_OWN "^[.#]|~$|^4913$"

static void add_stamps(CacheKey *key, const char *path, int depth)
{
    gboolean is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    cache_key_add(key, path);
    if (!is_folder)
        cache_key_add_stamp(key, path);
    g_autoptr(GPtrArray) names = is_folder && depth < DEEPEST_FOLDER ? file_list_dir(path) : NULL;
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *inner = g_build_filename(path, names->pdata[i], NULL);
        if (!pattern_matches(EDITORS_OWN, names->pdata[i]))
            add_stamps(key, inner, depth + 1);
    }
}

static char *stamp_all(const GPtrArray *paths)
{
    g_autoptr(CacheKey) key = cache_key_new();
    for (guint i = 0; i < paths->len; i++)
        add_stamps(key, paths->pdata[i], 0);
    return g_strdup(cache_key_get(key));
}

static GPtrArray *list_watched(const Cli *cli)
{
    static const char *const inputs[] = {"ohpcgen.yaml", "specs", "templates", "components",
                                         "misc/obs"};
    GPtrArray *paths = strings_new();
    for (gsize i = 0; i < G_N_ELEMENTS(inputs); i++)
        g_ptr_array_add(paths, g_build_filename(cli->workspace->root, inputs[i], NULL));
    const Node *folders = node_get(cli->workspace->settings, "packages");
    for (guint i = 0; i < node_item_count(folders); i++)
        g_ptr_array_add(paths, setting_resolve_path(node_item(folders, i)));
    argv_add(paths, (const char *const *)cli->args);
    if (cli->prjconf)
        g_ptr_array_add(paths, g_strdup(cli->prjconf));
    return paths;
}

/* Until the files differ from `seen`, and have stayed as they are for one pause. */
static char *wait_for_save(const GPtrArray *paths, const char *seen)
{
    for (char *last = g_strdup(seen);;) {
        g_usleep(PAUSE);
        g_autofree char *before = last;
        last = stamp_all(paths);
        if (!g_str_equal(last, seen) && g_str_equal(last, before))
            return last;
    }
}

/* NULL, after saying why, if there is none. */
static char *run_for_report(Cli *cli, ExitStatus (*run)(Cli *cli, GError **error))
{
    g_autoptr(GError) failure = NULL;
    g_autofree char *report = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&report, &size);
    if (!stream)
        error_set(&failure, "cannot keep the report: %s", g_strerror(errno));
    g_clear_pointer(&cli->workspace, workspace_free);
    if (stream) {
        output_to_file(stream);
        run(cli, &failure);
        output_to_file(NULL);
        fclose(stream);
    }
    if (failure)
        output_error(failure);
    return failure ? NULL : g_steal_pointer(&report);
}

static gboolean print_change(const char *before, const char *report, GError **error)
{
    g_autofree char *diff = before ? diff_texts("before", before, "now", report, error) : NULL;
    g_autofree char *lines = diff ? pattern_replace("\\A(.*\n){3}|(?m)^@@.*", diff, "") : NULL;
    g_autofree char *totals = pattern_find("(?m)^\\d+ cells?: .*", report);
    if (!before)
        output_print("%s", report);
    else if (lines && *lines)
        output_print("%s", lines);
    else if (lines)
        output_print("no change; %s\n", totals ?: "");
    return !before || diff;
}

ExitStatus cli_watch(Cli *cli, ExitStatus (*run)(Cli *cli, GError **error), GError **error)
{
    if (cli->format != FORMAT_TEXT) {
        error_set_code(error, ERROR_USAGE, "--watch prints only text");
        return EXIT_TROUBLE;
    }
    if (!cli_get_workspace(cli, error))
        return EXIT_TROUBLE;
    g_autoptr(GPtrArray) paths = list_watched(cli);
    g_autofree char *seen = stamp_all(paths);
    g_autofree char *last_report = NULL;
    for (;;) {
        g_autofree char *report = run_for_report(cli, run);
        if (report && !print_change(last_report, report, error))
            return EXIT_TROUBLE;
        if (report) {
            g_free(last_report);
            last_report = g_steal_pointer(&report);
        }
        if (fflush(stdout) != 0)
            return EXIT_TROUBLE;
        output_aside("watching for a save; Ctrl-C ends it\n");
        g_autofree char *before = seen;
        seen = wait_for_save(paths, before);
    }
}
