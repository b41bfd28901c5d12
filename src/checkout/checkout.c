#include "checkout/checkout.h"

#include <string.h>

#include "checkout/hand_written.h"
#include "checkout/release.h"
#include "document/document.h"
#include "document/schema.h"
#include "util/error.h"
#include "util/file.h"
#include "util/paths.h"
#include "util/text.h"

/* components/GROUP/NAME, and now and then a folder more. */
#define DEEPEST_COMPONENT 3
/* A series changes single values, as far down as environments.default.distros.NAME. */
#define SERIES_MERGE_DEPTH 4
#define DEFAULT_SERIES 3

struct OhpcTree {
    char *components;
    OhpcRelease *release; /* NULL when the checkout has no OBS configuration */
    gboolean release_chosen;
};

typedef struct {
    const char *name;      /* in the names of macros and of the configuration's keys */
    const char *key;       /* in the settings */
    const char *others[4]; /* what every branch builds with, besides its default */
} Axis;

static const Axis axes[] = {
    {"compiler", "compilers", {"intel"}},
    {"mpi", "mpis", {"mpich", "mvapich2", "impi"}},
};

static gboolean holds_macros(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, OHPC_MACROS, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

gboolean ohpc_tree_is_at(const char *folder)
{
    g_autofree char *components = g_build_filename(folder, "components", NULL);
    return holds_macros(components);
}

/* The first number of the branch's releases, or NULL. The configuration cannot tell, since the 2.x
 * branch has sections for 3.x too. */
static char *find_series(const OhpcTree *tree)
{
    g_autofree char *path =
        g_build_filename(tree->components, "admin/ohpc-release/SPECS/release.spec", NULL);
    g_autofree char *text = ohpc_spec_read(path);
    g_autofree char *version = ohpc_spec_find(text, "Version:\\s*(\\d+|%\\{ohpc_version\\})");
    g_autofree char *macros_path = g_build_filename(tree->components, OHPC_MACROS, NULL);
    g_autofree char *macros = ohpc_spec_read(macros_path);
    /* In 1.x it came from the OBS project. 1.0 has no such spec, nor families in its macros. */
    gboolean is_first =
        version ? *version == '%' : strstr(macros, "OHPC_HOME") && !strstr(macros, "_family");
    return is_first ? g_strdup("1") : g_steal_pointer(&version);
}

/* obs/openhpc/N.yaml holds the targets of a series that the defaults are not for. A later series
 * than theirs is left to the `openhpc` setting. */
static gboolean apply_series(const char *version, Node *defaults, const Field *fields,
                             GError **error)
{
    g_autofree char *path =
        g_strdup_printf("%s/obs/openhpc/%" G_GUINT64_FORMAT ".yaml", paths_get_data_dir(),
                        g_ascii_strtoull(version, NULL, 10));
    if (g_ascii_strtoull(version, NULL, 10) > DEFAULT_SERIES ||
        !g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Node) settings = document_load(path, findings);
    if (settings)
        schema_check(settings, fields, findings);
    node_merge(defaults, settings, SERIES_MERGE_DEPTH);
    return findings_check(findings, error);
}

static Node *get_map(Node *map, const char *key)
{
    if (!node_get(map, key))
        node_set(map, key, node_new(NODE_MAP, &map->position));
    return (Node *)node_get(map, key);
}

static void define_families(const Axis *axis, const Node *names, Node *defaults)
{
    Node *table = get_map(defaults, axis->key);
    for (guint i = 0; i < node_count(names); i++) {
        const Node *name = node_at(names, i);
        if (!node_get(table, name->text))
            node_set(table, name->text, node_new(NODE_MAP, &name->position));
    }
}

/* For a branch with no configuration: the default in OHPC_macros, and the others that it knows. */
static Node *families_in_macros(const OhpcTree *tree, const Axis *axis)
{
    g_autofree char *path = g_build_filename(tree->components, OHPC_MACROS, NULL);
    g_autofree char *text = ohpc_spec_read(path);
    g_autofree char *pattern = g_strdup_printf("%%global\\s+%s_family\\s+(\\w+)", axis->name);
    g_autofree char *first = ohpc_spec_find(text, pattern);
    if (!first)
        return NULL;
    Position position = {g_intern_string(path)};
    Node *names = node_new(NODE_LIST, &position);
    g_ptr_array_add(names->children, node_new_text(first, &position));
    for (const char *const *other = axis->others; *other; other++) {
        g_autofree char *quoted = g_strdup_printf("\"%s\"", *other);
        if (strstr(text, quoted) && !g_str_equal(*other, first))
            g_ptr_array_add(names->children, node_new_text(*other, &position));
    }
    return names;
}

static void apply_families(const OhpcTree *tree, const Axis *axis, Node *defaults)
{
    const Node *listed = NULL;
    if (tree->release) {
        g_autoptr(GPtrArray) lists = ohpc_release_family_lists(tree->release, axis->name);
        for (guint i = 0; i < lists->len; i++)
            define_families(axis, lists->pdata[i], defaults);
        g_autofree char *key = g_strconcat(axis->name, "_families", NULL);
        listed = ohpc_release_get_list(tree->release, key);
    }
    Node *names = node_count(listed) ? node_copy(listed) : families_in_macros(tree, axis);
    if (!names)
        return;
    define_families(axis, names, defaults);
    node_set(get_map(defaults, "matrix"), axis->key, names);
}

OhpcTree *ohpc_tree_open(const char *root, const char *release, Node *defaults, const Field *fields,
                         GError **error)
{
    OhpcTree *tree = g_new0(OhpcTree, 1);
    tree->components = g_build_filename(root, "components", NULL);
    tree->release_chosen = release != NULL;
    g_autofree char *series = find_series(tree);
    gboolean loaded = ohpc_release_load(root, release, series, &tree->release, error);
    const char *version = tree->release ? ohpc_release_get_version(tree->release) : series;
    if (!loaded || (version && !apply_series(version, defaults, fields, error))) {
        ohpc_tree_free(tree);
        return NULL;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(axes); i++)
        apply_families(tree, &axes[i], defaults);
    /* The configuration has skips of its own, package by package. */
    if (tree->release)
        node_remove(get_map(defaults, "matrix"), "skip");
    return tree;
}

void ohpc_tree_free(OhpcTree *tree)
{
    if (!tree)
        return;
    ohpc_release_free(tree->release);
    g_free(tree->components);
    g_free(tree);
}

gboolean ohpc_tree_includes(const OhpcTree *tree, const char *name)
{
    Level level = LEVEL_STANDALONE;
    return !tree->release_chosen || ohpc_release_find_package(tree->release, name, &level);
}

void ohpc_tree_narrow(const OhpcTree *tree, const Targets *targets, Package *package)
{
    for (guint i = 0; tree && tree->release && i < package->variants->len; i++)
        ohpc_release_narrow(tree->release, targets, package->variants->pdata[i]);
}

gboolean ohpc_tree_listed_level(const OhpcTree *tree, const char *name, Level *level,
                                Position *position)
{
    const Node *item =
        tree && tree->release ? ohpc_release_find_package(tree->release, name, level) : NULL;
    if (item)
        *position = item->position;
    return item != NULL;
}

/* That of the folder with SPECS, unless several specs share it. */
static char *component_name(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *specs = g_path_get_dirname(absolute);
    g_autoptr(GPtrArray) siblings = ohpc_spec_list(specs);
    if (siblings->len != 1 || !g_str_has_suffix(specs, "/SPECS"))
        return ohpc_spec_stem(path);
    g_autofree char *component = g_path_get_dirname(specs);
    return g_path_get_basename(component);
}

static void find_specs(const char *folder, int depth, GPtrArray *paths)
{
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    if (strings_contain(names, "SPECS")) {
        g_autofree char *specs = g_build_filename(folder, "SPECS", NULL);
        g_ptr_array_extend_and_steal(paths, ohpc_spec_list(specs));
        return;
    }
    for (guint i = 0; depth < DEEPEST_COMPONENT && i < names->len; i++) {
        g_autofree char *below = g_build_filename(folder, names->pdata[i], NULL);
        if (*(char *)names->pdata[i] != '.')
            find_specs(below, depth + 1, paths);
    }
}

/* One name for each path. Old branches have a folder called scotch in two groups; where folders
 * share a name, the specs' own names serve. */
static GPtrArray *name_specs(const GPtrArray *paths, GError **error)
{
    g_autoptr(GPtrArray) folders = strings_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < paths->len; i++) {
        g_ptr_array_add(folders, component_name(paths->pdata[i]));
        if (!g_hash_table_add(seen, folders->pdata[i]))
            g_hash_table_add(shared, folders->pdata[i]);
    }
    g_autoptr(GPtrArray) names = strings_new();
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        char *name = g_hash_table_contains(shared, folders->pdata[i]) ? ohpc_spec_stem(path)
                                                                      : g_strdup(folders->pdata[i]);
        g_ptr_array_add(names, name);
        const char *owner = g_hash_table_lookup(owners, name);
        if (owner) {
            error_set(error, "'%s' and '%s' are both the package '%s'; rename one of the folders",
                      owner, path, name);
            return NULL;
        }
        g_hash_table_insert(owners, name, (gpointer)path);
    }
    return g_steal_pointer(&names);
}

GPtrArray *ohpc_tree_packages(const OhpcTree *tree, const Targets *targets, GError **error)
{
    g_autoptr(GPtrArray) paths = strings_new();
    find_specs(tree->components, 0, paths);
    g_autoptr(GPtrArray) names = name_specs(paths, error);
    if (!names)
        return NULL;
    g_autoptr(GPtrArray) packages = g_ptr_array_new_with_free_func((GDestroyNotify)package_free);
    for (guint i = 0; i < paths->len; i++) {
        if (!ohpc_tree_includes(tree, names->pdata[i]))
            continue;
        Package *package =
            ohpc_spec_package(names->pdata[i], paths->pdata[i], tree->components, error);
        if (!package)
            return NULL;
        ohpc_tree_narrow(tree, targets, package);
        g_ptr_array_add(packages, package);
    }
    return g_steal_pointer(&packages);
}

/* The folder with OHPC_macros that a spec lies below, or NULL. */
static char *find_components(const char *path)
{
    g_autofree char *folder = g_canonicalize_filename(path, NULL);
    for (int depth = 0; depth <= DEEPEST_COMPONENT + 1; depth++) {
        g_autofree char *below = g_steal_pointer(&folder);
        folder = g_path_get_dirname(below);
        if (holds_macros(folder))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

static char *find_lone_spec(const char *folder, GError **error)
{
    g_autofree char *specs = g_build_filename(folder, "SPECS", NULL);
    const char *searched = g_file_test(specs, G_FILE_TEST_IS_DIR) ? specs : folder;
    g_autoptr(GPtrArray) paths = ohpc_spec_list(searched);
    if (paths->len == 1)
        return g_strdup(paths->pdata[0]);
    error_set(error, paths->len ? "'%s' holds several specs; name one" : "'%s' holds no spec",
              searched);
    return NULL;
}

Package *hand_written_load(const OhpcTree *tree, const Targets *targets, const char *path,
                           GError **error)
{
    gboolean is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *spec = is_folder ? find_lone_spec(path, error) : g_strdup(path);
    if (!spec)
        return NULL;
    if (!g_file_test(spec, G_FILE_TEST_IS_REGULAR)) {
        error_set(error, "cannot read '%s': there is no such file", spec);
        return NULL;
    }
    g_autofree char *own_components = find_components(spec);
    /* Elsewhere SPECS may as well be that of ~/rpmbuild, which is no package's name. */
    g_autofree char *name =
        is_folder || own_components ? component_name(spec) : ohpc_spec_stem(spec);
    const char *components = own_components || !tree ? own_components : tree->components;
    Package *package = ohpc_spec_package(name, spec, components, error);
    if (package)
        ohpc_tree_narrow(tree, targets, package);
    return package;
}

GPtrArray *ohpc_tree_find_slips(const OhpcTree *tree, const Targets *targets)
{
    if (!tree->release)
        return finding_list_new();
    g_autoptr(GPtrArray) components = strings_new();
    g_autoptr(GPtrArray) groups = file_list_dir(tree->components);
    for (guint i = 0; i < groups->len; i++) {
        g_autofree char *group = g_build_filename(tree->components, groups->pdata[i], NULL);
        g_ptr_array_extend_and_steal(components, file_list_dir(group));
    }
    return ohpc_release_find_slips(tree->release, targets, components);
}

const char *ohpc_tree_get_release(const OhpcTree *tree)
{
    return tree->release ? ohpc_release_get_version(tree->release) : "";
}
