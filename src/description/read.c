#include "description/read.h"

#include <string.h>

#include "description/changes.h"
#include "util/pattern.h"
#include "util/text.h"

gboolean description_has_extension(const char *file_name)
{
    g_autofree char *lower = g_ascii_strdown(file_name, -1);
    return g_str_has_suffix(lower, ".yaml") || g_str_has_suffix(lower, ".yml") ||
           g_str_has_suffix(lower, ".json");
}

static gboolean check_variant_name(const Package *package, const char *name,
                                   const Position *position, Findings *findings)
{
    if (g_regex_match_simple(schema_type_pattern(VALUE_NAME), name, G_REGEX_DOLLAR_ENDONLY, 0) &&
        !package_find_variant(package, name))
        return TRUE;
    findings_add_mistake(
        findings, position,
        "'%s' cannot name a variant: it needs a name of its own, of ASCII letters, "
        "digits and . _ + -",
        name);
    return FALSE;
}

/* Only one version of a module can be its default, so another build must say that itself. */
static Node *copy_for_other_build(const Node *base)
{
    Node *tree = node_copy(base);
    if (node_get(tree, "module"))
        node_remove((Node *)node_get(tree, "module"), "default");
    return tree;
}

/* A prefix or a name that its base has chosen would make it replace that base. */
static Node *copy_to_stand_beside(const Node *base, gboolean has_new_name)
{
    Node *tree = copy_for_other_build(base);
    for (const char *const *key = (const char *[]){"variants", "versions", "install_dir", NULL};
         *key; key++)
        node_remove(tree, *key);
    for (const char *const *key = (const char *[]){"rpm", "module", "prefix", NULL};
         has_new_name && node_get(tree, "names") && *key; key++)
        node_remove((Node *)node_get(tree, "names"), *key);
    return tree;
}

static void add_other_variant(Package *package, const Node *base, const Node *keys,
                              Findings *findings)
{
    if (!check_variant_name(package, keys->key, &keys->key_position, findings))
        return;
    const char *name = node_get_text(keys, "name", node_get(keys, "suffix") ? NULL : keys->key);
    gboolean is_namesake = !name || g_str_equal(name, node_get_text(base, "name", ""));
    Node *tree =
        is_namesake && !node_get(keys, "level") ? copy_for_other_build(base) : node_copy(base);
    if (!node_get(keys, "suffix"))
        node_set(tree, "name", node_new_text(keys->key, &keys->key_position));
    changes_apply(tree, keys, findings);
    package_add_described(package, keys->key, tree);
}

/* An entry of `versions` as the keys that it changes. */
static Node *version_keys(const Node *entry, Findings *findings)
{
    const Field *field = schema_find_field(description_fields, "version");
    if (!g_regex_match_simple(field->pattern, entry->key, G_REGEX_DOLLAR_ENDONLY, 0) ||
        node_get(entry, "version")) {
        findings_add_mistake(findings, &entry->key_position,
                             "each key of 'versions' is the version, and takes %s",
                             field->pattern_help);
        return NULL;
    }
    Node *keys = entry->text ? node_new(NODE_MAP, &entry->position) : node_copy(entry);
    if (entry->text)
        node_set(keys, "sha256", node_copy(entry));
    node_set(keys, "version", node_new_text(entry->key, &entry->key_position));
    return keys;
}

static void add_version(Package *package, const Variant *usual, const Node *entry, const Node *keys,
                        Findings *findings)
{
    g_autofree char *name = g_strjoin("-", usual->name, entry->key, NULL);
    if (g_str_equal(entry->key, usual->description.version.text)) {
        findings_add_mistake(findings, &entry->key_position,
                             "%s is the package's own version, and 'versions' has the others",
                             entry->key);
        return;
    }
    if (!check_variant_name(package, name, &entry->key_position, findings))
        return;
    Node *tree = copy_for_other_build(usual->tree);
    /* All versions would install into that one folder. */
    if (!pattern_matches("\\{\\{ *version", node_get_text(tree, "install_dir", "")))
        node_remove(tree, "install_dir");
    changes_apply_with_version(tree, keys, findings);
    Variant *variant = package_add_described(package, name, tree);
    variant->usual_version = usual;
    variant->version_entry = entry;
}

/* A variant that has a version of its own keeps to that. */
static void add_versions(Package *package, const Node *variants, Findings *findings)
{
    guint count = package->variants->len;
    for (guint i = 0; i < node_count(package->versions); i++) {
        const Node *entry = node_at(package->versions, i);
        g_autoptr(Node) keys = version_keys(entry, findings);
        for (guint j = 0; keys && j < count; j++) {
            const Variant *usual = package->variants->pdata[j];
            if (!node_get(node_get(variants, usual->name), "version"))
                add_version(package, usual, entry, keys, findings);
        }
    }
}

/* NAME/ beside the description; or the description's own folder, where a package has one to itself
 * as it does on OBS. */
static char *find_files_dir(const char *path, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    return g_strdup(g_file_test(beside, G_FILE_TEST_IS_DIR) ? beside : folder);
}

static char *package_name(const Node *tree)
{
    return g_strjoin("-", node_get_text(tree, "name", "unnamed"),
                     node_get_text(tree, "suffix", NULL), NULL);
}

static gboolean check_shape(Node *document, Findings *findings)
{
    return document && schema_check_format(document, findings) &&
           schema_check(document, description_fields, findings);
}

static Node *usual_source_dir(const Node *tree)
{
    g_autofree char *folder = g_strconcat(node_get_text(tree, "name", ""), "-{{version}}", NULL);
    return node_new_text(folder, &tree->position);
}

static Node *extend(Package *package, const Node *own, const char *path, const BaseFinder *finder,
                    Findings *findings);

/* What the description at `path` extends, whole. It is noted in `package`. */
static Node *read_base(Package *package, const Node *extends, const char *path,
                       const BaseFinder *finder, Findings *findings)
{
    g_autofree char *found = NULL;
    g_autoptr(Node) document = finder->load(finder->data, extends, path, &found, findings);
    if (!check_shape(document, findings))
        return NULL;
    if (g_str_equal(found, package->path) || strings_contain(package->base_paths, found)) {
        findings_add_mistake(findings, &extends->position, "'extends' leads back to '%s'",
                             extends->text);
        return NULL;
    }
    g_ptr_array_add(package->base_paths, g_strdup(found));
    g_ptr_array_add(package->base_dirs, find_files_dir(found, extends->text));
    g_ptr_array_add(package->shown_paths, (gpointer)document->position.file);
    return extend(package, document, found, finder, findings);
}

/* `own` with all that it extends put in. */
static Node *extend(Package *package, const Node *own, const char *path, const BaseFinder *finder,
                    Findings *findings)
{
    const Node *extends = node_get(own, "extends");
    Node *tree = extends ? read_base(package, extends, path, finder, findings) : node_copy(own);
    if (!tree)
        return NULL;
    if (!extends) {
        for (const char *const *key = (const char *[]){"add", "remove", NULL}; *key; key++) {
            if (node_get(own, *key))
                findings_add_mistake(findings, &node_get(own, *key)->key_position,
                                     "'%s' goes with 'extends', or in a variant or a version",
                                     *key);
            node_remove(tree, *key);
        }
        changes_place_checksum(tree, findings);
        return tree;
    }
    if (own == package->document)
        package->base = node_copy(tree);
    /* Under another name it stands beside its base, which has those builds already. */
    const char *base_name = node_get_text(tree, "name", "");
    gboolean has_new_name = !g_str_equal(node_get_text(own, "name", base_name), base_name);
    if (node_get(own, "suffix") || has_new_name) {
        Node *beside = copy_to_stand_beside(tree, has_new_name);
        node_free(tree);
        tree = beside;
        if (!node_get(tree, "source_dir"))
            node_set(tree, "source_dir", usual_source_dir(tree));
    }
    changes_apply_with_version(tree, own, findings);
    tree->position = own->position;
    return tree;
}

static Node *take_member(Node *map, const char *key)
{
    Node *copy = node_get(map, key) ? node_copy(node_get(map, key)) : NULL;
    node_remove(map, key);
    return copy;
}

Package *description_read(const char *path, Node *document, const BaseFinder *finder,
                          const ConditionScope *outer, Findings *findings)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autoptr(Package) package = package_new(NULL, absolute, NULL);
    package->document = document;
    if (!check_shape(document, findings))
        return NULL;
    g_ptr_array_add(package->shown_paths, (gpointer)document->position.file);
    g_autoptr(Node) whole = extend(package, document, absolute, finder, findings);
    if (!whole)
        return NULL;
    g_autoptr(Node) variants = take_member(whole, "variants");
    package->versions = take_member(whole, "versions");
    package->name = package_name(whole);
    package->files_dir = find_files_dir(absolute, package->name);

    package_add_described(package, package->name, node_copy(whole));
    for (guint i = 0; i < node_count(variants); i++)
        add_other_variant(package, whole, node_at(variants, i), findings);
    add_versions(package, variants, findings);
    package_read_conditions(package, outer, findings);
    return g_steal_pointer(&package);
}
