/* From the command line to the workspace, its variants and their cells. */
#include "cli/cli.h"
#include "util/text.h"

Workspace *cli_get_workspace(Cli *cli, GError **error)
{
    if (!cli->workspace)
        cli->workspace = workspace_open(".", cli->release, error);
    return cli->workspace;
}

static gboolean keep_named_variants(GPtrArray *variants, char *const *wanted, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < variants->len; i++)
        g_ptr_array_add(names, ((Variant *)variants->pdata[i])->name);
    for (char *const *name = wanted; *name; name++) {
        g_autofree char *hint = text_suggest(*name, names);
        if (!strings_contain(names, *name))
            return error_set(error, "unknown variant '%s'%s", *name, hint);
    }
    for (guint i = variants->len; i--;)
        if (!g_strv_contains((const char *const *)wanted, names->pdata[i]))
            g_ptr_array_remove_index(variants, i);
    return TRUE;
}

GPtrArray *cli_select_variants(Cli *cli, GError **error)
{
    Workspace *workspace = cli_get_workspace(cli, error);
    g_autoptr(GPtrArray) variants =
        workspace ? workspace_select(workspace, cli->args, error) : NULL;
    if (!variants ||
        (cli->filter.variants && !keep_named_variants(variants, cli->filter.variants, error)))
        return NULL;
    if (!variants->len) {
        error_set(error, "the workspace '%s' has no packages; start one with 'ohpcgen new'",
                  workspace->root);
        return NULL;
    }
    return g_steal_pointer(&variants);
}

GPtrArray *cli_select_cells(Cli *cli, GError **error)
{
    g_autoptr(GPtrArray) variants = cli_select_variants(cli, error);
    g_autoptr(GPtrArray) cells =
        variants ? matrix_cells(cli->workspace, variants, &cli->filter, error) : NULL;
    if (cells && !cells->len) {
        error_set(error,
                  "every chosen cell is skipped, by the matrix's 'skip' or a package's 'only'");
        return NULL;
    }
    return g_steal_pointer(&cells);
}
