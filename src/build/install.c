#include "build/install.h"

#include "build/host_root.h"
#include "util/text.h"

void built_cell_take_install(BuiltCell *cell, const LoggedCommand *command)
{
    cell->installed = TRUE;
    const GPtrArray *packages = cell->verification->packages;
    for (guint i = 0; i < packages->len; i++) {
        const VerifiedPackage *package = packages->pdata[i];
        g_autofree char *pattern = g_strdup_printf(
            "^(.+\\n){0,2}.*%%post(trans)?\\(\\Q%s-%s\\E\\.\\w+\\) scriptlet failed.*",
            package->name, package->version);
        g_autofree char *lines = logged_command_find(command, pattern);
        if (lines)
            built_cell_fail(cell, BUILD_INSTALL_FAILED,
                            "it installs, but a scriptlet fails:", lines);
    }
}

/* One transaction, logged with the first of `cells`. */
static gboolean install_together(BuiltCell *const *cells, guint count, const BuildOptions *options,
                                 LoggedRun *run, GError **error)
{
    g_autoptr(GPtrArray) argv = strings_new();
    argv_add(argv, options->install_command
                       ? (const char *const *)options->install_command
                       : ARGV("rpm", "--upgrade", "--replacepkgs", "--oldpackage",
                              options->rpmbuild.nodeps ? "--nodeps" : NULL));
    for (guint i = 0; i < count; i++)
        for (guint j = 0; j < cells[i]->rpms->len; j++)
            argv_add(argv, ARGV(cells[i]->rpms->pdata[j]));
    g_ptr_array_add(argv, NULL);
    g_autoptr(LoggedCommand) command = logged_command_new((const char *const *)argv->pdata);
    command->options = (ProcessOptions){.may_prompt = TRUE, .ends_by_itself = TRUE};
    if (!logged_command_start(command, cells[0]->log, error) ||
        !logged_command_wait(command, error))
        return FALSE;
    *run = logged_run_steal(&command->run);
    g_autofree char *pointer = g_strconcat("[installed along with ", cells[0]->name, "]\n", NULL);
    for (guint i = 0; i < count && run->status == 0; i++) {
        built_cell_take_install(cells[i], command);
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
                built_cell_fail(cell, BUILD_INSTALL_FAILED, "it does not install:", run.excerpt);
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

static void check_need(const BuildOptions *options, BuiltCell *cell, const BuiltCell *need)
{
    g_autofree char *heading = NULL;
    if (!need->rpms->len || need->status == BUILD_INSTALL_FAILED) {
        heading = g_strdup_printf("it needs %s (%s)", need->name, build_status_name(need->status));
        built_cell_fail(cell,
                        need->status == BUILD_NEEDS_INSTALL ? BUILD_NEEDS_INSTALL
                                                            : BUILD_DEPENDENCY_FAILED,
                        heading, NULL);
    } else if (options->install || options->clean) {
        return;
    } else if (host_has_cell(need->step->cell)) {
        g_message("%s builds against the %s that was installed before", cell->name, need->name);
    } else {
        heading = g_strdup_printf("it needs %s installed, which only --install does", need->name);
        built_cell_fail(cell, BUILD_NEEDS_INSTALL, heading, NULL);
    }
}

gboolean built_cell_provide_needs(BuiltCell *cell, const BuildOptions *options, GError **error)
{
    if (options->install && !built_cells_install(cell->needs, options, error))
        return FALSE;
    for (guint i = 0; i < cell->needs->len; i++)
        check_need(options, cell, cell->needs->pdata[i]);
    return TRUE;
}
