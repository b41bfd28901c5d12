#include "description/read.h"

#include <string.h>

gboolean description_has_extension(const char *file_name)
{
    g_autofree char *lower = g_ascii_strdown(file_name, -1);
    return g_str_has_suffix(lower, ".yaml") || g_str_has_suffix(lower, ".yml") ||
           g_str_has_suffix(lower, ".json");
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
    package_add_described(package, keys->key, tree);
}

/* NAME/ beside the description; or the description's own folder, where a package has one to itself
 * as it does on OBS. */
static char *find_files_dir(const char *path, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    return g_strdup(g_file_test(beside, G_FILE_TEST_IS_DIR) ? beside : folder);
}

Package *description_read(const char *path, Node *document, const ConditionScope *outer,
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
    package_add_described(package, name, node_copy(base));
    for (guint i = 0; i < node_count(variants); i++)
        add_other_variant(package, base, node_at(variants, i), findings);

    package_read_conditions(package, outer, findings);
    return package;
}
