#include "workspace/open.h"

#include "checkout/checkout.h"
#include "condition/items.h"
#include "document/document.h"
#include "util/error.h"
#include "util/paths.h"
#include "workspace/keys.h"
#include "workspace/matrix.h"
#include "workspace/package_index.h"

static const char *const installed_files[] = {"defaults.yaml", "distros.yaml", "macros.yaml",
                                              "environments.yaml"};

/* A distro or family may be changed key by key; any other entry of a table is replaced whole. */
static int merge_depth(const char *key)
{
    const char *const by_key[] = {"distros", "distro_classes", "compilers", "mpis", NULL};
    return g_strv_contains(by_key, key) ? 1 : 0;
}

/* Takes `document`, which may be NULL. */
static void merge_document(Workspace *workspace, Node *document, gboolean replaces,
                           Findings *findings)
{
    g_autoptr(Node) file = document;
    if (!file || !schema_check_format(file, findings))
        return;
    schema_check(file, workspace_fields, findings);
    for (guint i = 0; i < node_count(file); i++) {
        const Node *setting = node_at(file, i);
        Node *earlier = (Node *)node_get(workspace->settings, setting->key);
        if (!replaces && earlier && earlier->kind == NODE_MAP)
            node_merge(earlier, setting, merge_depth(setting->key));
        else
            node_set(workspace->settings, setting->key, node_copy(setting));
    }
}

static void merge_file(Workspace *workspace, const char *path, Findings *findings)
{
    g_autofree char *shown = paths_shorten(path);
    merge_document(workspace, document_load(shown, findings), FALSE, findings);
}

/* The defaults are those of OpenHPC 3. */
static void merge_series(Workspace *workspace, const Node *own_settings, Findings *findings)
{
    const Node *series = node_get(own_settings, "openhpc");
    if (!series || g_strcmp0(series->text, "4") != 0)
        return;
    g_autofree char *path = g_build_filename(paths_get_data_dir(), "obs/openhpc/4.yaml", NULL);
    merge_file(workspace, path, findings);
}

static Workspace *workspace_new(Findings *findings)
{
    Workspace *workspace = g_new0(Workspace, 1);
    workspace->packages = package_index_new();
    workspace->templates =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    workspace->settings = node_new(NODE_MAP, &(Position){"the settings"});
    for (gsize i = 0; i < G_N_ELEMENTS(installed_files); i++) {
        g_autofree char *path =
            g_build_filename(paths_get_data_dir(), "obs", installed_files[i], NULL);
        merge_file(workspace, path, findings);
    }
    return workspace;
}

static void check_conditions(const Workspace *workspace, Findings *findings)
{
    ConditionScope scope = workspace_scope(workspace, LEVEL_MPI);
    for (guint i = 0; i < node_count(scope.workspace_conditions); i++) {
        const Node *named = node_at(scope.workspace_conditions, i);
        condition_unref(condition_parse(named, &scope, findings));
        if (!condition_name_is_free(named->key, workspace->targets))
            findings_add_mistake(findings, &named->key_position, "'%s' cannot name a condition",
                                 named->key);
    }
    const Node *system_packages = node_get(workspace->settings, "system_packages");
    for (guint i = 0; i < node_count(system_packages); i++)
        g_ptr_array_unref(items_parse(node_at(system_packages, i), &scope, findings));
    const Node *stack = node_get(workspace->settings, "stack");
    for (guint i = 0; i < node_count(stack); i++) {
        const Node *names = node_get(node_at(stack, i), "names");
        for (guint j = 0; j < node_count(names); j++)
            g_ptr_array_unref(items_parse(node_at(names, j), &scope, findings));
    }
}

static gboolean interpret_settings(Workspace *workspace, Findings *findings, GError **error)
{
    workspace->targets = targets_new(workspace->settings, findings);
    matrix_read(workspace, &workspace->matrix, findings);
    check_conditions(workspace, findings);
    return findings_check(findings, error);
}

static char *find_settings_file(const char *folder, Findings *findings)
{
    g_autofree char *yaml = g_build_filename(folder, "ohpcgen.yaml", NULL);
    g_autofree char *yml = g_build_filename(folder, "ohpcgen.yml", NULL);
    gboolean has_yaml = g_file_test(yaml, G_FILE_TEST_EXISTS);
    gboolean has_yml = g_file_test(yml, G_FILE_TEST_EXISTS);
    if (has_yaml && has_yml)
        findings_add_mistake(findings, &(Position){yml}, "ohpcgen.yaml is here too; keep one");
    return has_yaml ? g_steal_pointer(&yaml) : has_yml ? g_steal_pointer(&yml) : NULL;
}

/* Sets the root, and returns the path of the user's settings if there are any. */
static char *find_root(Workspace *workspace, const char *start, Findings *findings)
{
    g_autofree char *folder = g_canonicalize_filename(start, NULL);
    for (;;) {
        char *file = find_settings_file(folder, findings);
        workspace->is_ohpc = ohpc_tree_is_at(folder);
        workspace->is_catalogue = !file && !workspace->is_ohpc;
        if (!workspace->is_catalogue || g_str_equal(folder, "/")) {
            workspace->root = g_strdup(workspace->is_catalogue ? paths_get_data_dir() : folder);
            return file;
        }
        g_autofree char *below = folder;
        folder = g_path_get_dirname(below);
    }
}

Workspace *workspace_open(const char *start, const char *release, GError **error)
{
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Workspace) workspace = workspace_new(findings);
    g_autofree char *file = find_root(workspace, start, findings);
    if (!findings_check(findings, error))
        return NULL;
    if (release && !workspace->is_ohpc) {
        error_set(error, "--release needs a checkout of OpenHPC, whose OBS configuration lists it; "
                         "enter one, or give -C DIR");
        return NULL;
    }
    g_autofree char *shown = file ? paths_shorten(file) : NULL;
    g_autoptr(Node) own_settings = file ? document_load(shown, findings) : NULL;
    merge_series(workspace, own_settings, findings);
    if (workspace->is_ohpc) {
        workspace->ohpc =
            ohpc_tree_open(workspace->root, release, workspace->settings, workspace_fields, error);
        if (!workspace->ohpc)
            return NULL;
    }
    merge_document(workspace, g_steal_pointer(&own_settings), FALSE, findings);
    if (!interpret_settings(workspace, findings, error) || !package_index_scan(workspace, error))
        return NULL;
    return g_steal_pointer(&workspace);
}

Workspace *workspace_open_catalogue(GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open_locked(NULL, NULL, error);
    if (!workspace)
        return NULL;
    workspace->root = g_strdup(paths_get_data_dir());
    workspace->is_catalogue = TRUE;
    workspace->lacks_lock = FALSE;
    return package_index_scan(workspace, error) ? g_steal_pointer(&workspace) : NULL;
}

/* The spec of a lock with no `in_specs` knows every family. */
static void default_to_in_specs(const Node *families)
{
    for (guint i = 0; i < node_count(families); i++) {
        Node *family = (Node *)node_at(families, i);
        if (family->kind == NODE_MAP && !node_get(family, "in_specs"))
            node_set(family, "in_specs", node_new_text("true", &family->position));
    }
}

Workspace *workspace_open_locked(const char *lock_name, const char *lock_text, GError **error)
{
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Workspace) workspace = workspace_new(findings);
    workspace->lacks_lock = !lock_text;
    if (lock_text)
        merge_document(workspace, document_parse(lock_name, lock_text, findings), TRUE, findings);
    default_to_in_specs(node_get(workspace->settings, "compilers"));
    default_to_in_specs(node_get(workspace->settings, "mpis"));
    return interpret_settings(workspace, findings, error) ? g_steal_pointer(&workspace) : NULL;
}

void workspace_free(Workspace *workspace)
{
    package_index_free(workspace->packages);
    g_hash_table_unref(workspace->templates);
    g_clear_pointer(&workspace->ohpc, ohpc_tree_free);
    matrix_clear(&workspace->matrix);
    g_clear_pointer(&workspace->targets, targets_free);
    node_free(workspace->settings);
    g_free(workspace->root);
    g_free(workspace);
}
