/* From the command line to the workspace, its variants and their cells. */
#include "cli/cli.h"
#include "util/text.h"
#include "workspace/clashes.h"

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
    variants_warn_of_namesakes(variants);
    return g_steal_pointer(&variants);
}

/* NULL when they cannot be known: a hand-written spec may make up any. */
static GPtrArray *list_switches(const GPtrArray *variants)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (guint i = 0; i < variants->len; i++) {
        const Variant *variant = variants->pdata[i];
        if (variant->package->hand_written)
            return NULL;
        const Node *switches = variant->description.switches;
        for (guint j = 0; j < node_count(switches); j++)
            strings_add_once(names, node_at(switches, j)->key);
    }
    return g_steal_pointer(&names);
}

/* A mistyped one would check the default build, and pass. A sibling's switch counts too. */
static gboolean check_switches(const Cli *cli, const GPtrArray *chosen, GError **error)
{
    if (!cli->switches->len)
        return TRUE;
    g_autoptr(GPtrArray) variants = workspace_select(cli->workspace, NULL, NULL);
    if (variants)
        g_ptr_array_extend(variants, (GPtrArray *)chosen, NULL, NULL);
    g_autoptr(GPtrArray) known = variants ? list_switches(variants) : NULL;
    for (guint i = 0; known && i < cli->switches->len; i++) {
        const char *name = cli->switches->pdata[i];
        g_autofree char *hint = text_suggest(name, known);
        if (!strings_contain(known, name))
            return error_set(error, "no package has a switch '%s'%s", name, hint);
    }
    return TRUE;
}

static void note_skipped(const GPtrArray *variants, const GPtrArray *cells)
{
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cells->len; i++)
        g_hash_table_add(told, (gpointer)((const Cell *)cells->pdata[i])->variant->package);
    for (guint i = 0; i < variants->len; i++) {
        const Package *package = ((const Variant *)variants->pdata[i])->package;
        if (g_hash_table_add(told, (gpointer)package))
            g_message("every chosen cell of '%s' is skipped", package->name);
    }
}

GPtrArray *cli_select_cells(Cli *cli, GError **error)
{
    g_autoptr(GPtrArray) variants = cli_select_variants(cli, error);
    g_autoptr(GPtrArray) cells = variants && check_switches(cli, variants, error)
                                     ? matrix_cells(cli->workspace, variants, &cli->filter, error)
                                     : NULL;
    if (cells && !cells->len) {
        error_set(error,
                  "every chosen cell is skipped, by the matrix's 'skip' or a package's 'only'");
        return NULL;
    }
    if (cells && cli->args && *cli->args)
        note_skipped(variants, cells);
    return g_steal_pointer(&cells);
}
