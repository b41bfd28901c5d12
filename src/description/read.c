#include "description/read.h"

#include <string.h>

#include "document/document.h"
#include "document/schema.h"
#include "util/paths.h"

gboolean description_has_extension(const char *file_name)
{
    g_autofree char *lower = g_ascii_strdown(file_name, -1);
    return g_str_has_suffix(lower, ".yaml") || g_str_has_suffix(lower, ".yml") ||
           g_str_has_suffix(lower, ".json");
}

ConditionScope description_scope(const Workspace *workspace, const Variant *variant)
{
    const Package *package = variant->package;
    ConditionScope scope = workspace_scope(workspace, variant->level);
    scope.tree = variant->tree;
    scope.variant = variant->name;
    scope.variant_names = package->variant_names;
    scope.level_above = LEVEL_STANDALONE;
    for (guint i = 0; i < package->variants->len; i++) {
        const Variant *sibling = package->variants->pdata[i];
        /* With its level missing, a description should hear of that mistake alone. */
        scope.level_above =
            MAX(scope.level_above, node_get(sibling->tree, "level") ? sibling->level : LEVEL_MPI);
    }
    return scope;
}

GPtrArray *description_items(const Workspace *workspace, const Variant *variant, const Node *list)
{
    ConditionScope scope = description_scope(workspace, variant);
    return items_parse(list, &scope, NULL);
}

GPtrArray *description_select(const Workspace *workspace, const Variant *variant, const Node *list,
                              const Target *target)
{
    g_autoptr(GPtrArray) items = description_items(workspace, variant, list);
    return items_select(items, target);
}

const char *description_get_build_system(const Variant *variant)
{
    return node_get_text(node_get(variant->tree, "build"), "system", "");
}

static void add_variant(Package *package, const char *name, Node *tree)
{
    Level level = level_from_name(node_get_text(tree, "level", NULL));
    package_add_variant(package, name, level)->tree = tree;
}

static void add_other_variant(Package *package, const Node *base, const Node *keys,
                              Findings *findings)
{
    if (!g_regex_match_simple(schema_type_pattern(VALUE_NAME), keys->key, G_REGEX_DOLLAR_ENDONLY,
                              0) ||
        package_find_variant(package, keys->key)) {
        findings_add_mistake(
            findings, &keys->key_position,
            "'%s' cannot name a variant: it needs a name of its own, of ASCII letters, "
            "digits and . _ + -",
            keys->key);
        return;
    }
    Node *tree = node_copy(base);
    if (!node_get(keys, "suffix"))
        node_set(tree, "name", node_new_text(keys->key, &keys->key_position));
    node_merge(tree, keys, 1);
    add_variant(package, keys->key, tree);
}

/* NAME/ beside the description; or the description's own folder, where a package has one to itself
 * as it does on OBS. */
static char *find_files_dir(const char *path, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    return g_strdup(g_file_test(beside, G_FILE_TEST_IS_DIR) ? beside : folder);
}

/* Takes `document`, which may be NULL. */
static Package *package_from(const Workspace *workspace, const char *path, Node *document,
                             Findings *findings)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autoptr(Node) base = document;
    if (!base || !schema_check_format(base, findings))
        return NULL;
    schema_check(base, description_fields, findings);
    const Node *given_variants = node_get(base, "variants");
    g_autoptr(Node) variants = given_variants ? node_copy(given_variants) : NULL;
    node_remove(base, "variants");

    g_autofree char *name = g_strjoin("-", node_get_text(base, "name", "unnamed"),
                                      node_get_text(base, "suffix", NULL), NULL);
    g_autofree char *files_dir = find_files_dir(absolute, name);
    Package *package = package_new(name, absolute, files_dir);
    add_variant(package, name, node_copy(base));
    for (guint i = 0; i < node_count(variants); i++)
        add_other_variant(package, base, node_at(variants, i), findings);

    for (guint i = 0; i < package->variants->len; i++) {
        Variant *variant = package->variants->pdata[i];
        const Node *only = node_get(variant->tree, "only");
        ConditionScope scope = description_scope(workspace, variant);
        g_autoptr(Condition) limit =
            only ? condition_parse(only, &scope, findings) : condition_constant(TRUE);
        condition_narrow(&variant->only, limit);
    }
    return package;
}

Package *description_read(const Workspace *workspace, const char *path, Findings *findings)
{
    g_autofree char *shown = paths_shorten(path);
    return package_from(workspace, path, document_load(shown, findings), findings);
}

Package *description_parse(const Workspace *workspace, const char *path, const char *text,
                           GError **error)
{
    g_autoptr(Findings) findings = findings_new();
    g_autofree char *shown = paths_shorten(path);
    g_autoptr(Package) package =
        package_from(workspace, path, document_parse(shown, text, findings), findings);
    if (package)
        description_check(workspace, package, findings);
    return findings_check(findings, error) ? g_steal_pointer(&package) : NULL;
}

Package *description_load(const Workspace *workspace, const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, DOCUMENT_MOST_BYTES, error);
    return text ? description_parse(workspace, path, text, error) : NULL;
}
