#include "workspace/package_index.h"

#include <string.h>

#include "checkout/checkout.h"
#include "description/read.h"
#include "util/error.h"
#include "util/paths.h"
#include "util/text.h"

static GPtrArray *package_files_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)package_file_free);
}

PackageIndex *package_index_new(void)
{
    PackageIndex *index = g_new0(PackageIndex, 1);
    *index = (PackageIndex){package_files_new(), package_files_new(), package_files_new(),
                            package_files_new()};
    return index;
}

void package_index_free(PackageIndex *index)
{
    g_ptr_array_unref(index->members);
    g_ptr_array_unref(index->others);
    g_ptr_array_unref(index->catalogue);
    g_ptr_array_unref(index->stand_ins);
    g_clear_pointer(&index->by_module, g_hash_table_unref);
    g_free(index);
}

static void move_file(GPtrArray *from, GPtrArray *to, const PackageFile *file)
{
    guint place = 0;
    if (g_ptr_array_find(from, file, &place))
        g_ptr_array_add(to, g_ptr_array_steal_index(from, place));
}

static gboolean add_checkout(Workspace *workspace, GError **error)
{
    PackageIndex *index = workspace->packages;
    g_autoptr(GPtrArray) specs = ohpc_tree_packages(workspace->ohpc, workspace->targets, error);
    if (!specs)
        return FALSE;
    for (guint i = index->members->len; i--;) {
        const PackageFile *file = index->members->pdata[i];
        if (!ohpc_tree_includes(workspace->ohpc, file->name))
            move_file(index->members, index->others, file);
    }
    /* A description replaces the spec of each of its variants: hdf5.yaml covers phdf5. */
    g_autoptr(GPtrArray) described = g_ptr_array_new();
    for (guint i = 0; i < index->members->len; i++) {
        PackageFile *file = index->members->pdata[i];
        g_ptr_array_add(described, file->name);
        if (package_file_read(file, workspace))
            g_ptr_array_extend(described, file->package->variant_names, NULL, NULL);
    }
    while (specs->len) {
        g_autoptr(Package) package = g_ptr_array_steal_index(specs, 0);
        if (!strings_contain(described, package->name))
            g_ptr_array_add(index->members, package_file_new_loaded(g_steal_pointer(&package)));
    }
    return TRUE;
}

gboolean package_index_scan(Workspace *workspace, GError **error)
{
    GPtrArray *members = workspace->packages->members;
    const Node *folders = node_get(workspace->settings, "packages");
    g_autofree char *usual = g_build_filename(workspace->root, "specs", NULL);
    if (!folders && !package_files_scan(members, usual, error))
        return FALSE;
    for (guint i = 0; i < node_item_count(folders); i++) {
        const Node *setting = node_item(folders, i);
        g_autofree char *folder = setting_resolve_path(setting);
        if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
            return position_error(error, &setting->position, "there is no folder '%s'", folder);
        if (!package_files_scan(members, folder, error))
            return FALSE;
    }
    return !workspace->ohpc || add_checkout(workspace, error);
}

/* The file that has the package or variant `name`. */
static PackageFile *find_file(const Workspace *workspace, const GPtrArray *files, const char *name)
{
    PackageFile *named = package_files_find(files, name);
    for (guint i = 0; !named && i < files->len; i++) {
        PackageFile *file = files->pdata[i];
        if (package_file_read(file, workspace) && package_find_variant(file->package, name))
            return file;
    }
    return named;
}

/* `entry` is one of the `stack` setting, in its long or its short form. */
static const Variant *stand_in(const Workspace *workspace, const char *name, const Node *entry,
                               Findings *findings)
{
    Level level = level_from_name(record_get_text(entry, "level"));
    g_autofree char *key = g_strconcat(name, " ", level_names[level], NULL);
    const PackageFile *earlier = package_files_find(workspace->packages->stand_ins, key);
    if (earlier)
        return earlier->package->variants->pdata[0];
    Package *package = package_new(key, entry->position.file, NULL);
    Node *tree = entry->text ? node_new(NODE_MAP, &entry->position) : node_copy(entry);
    if (entry->text)
        node_set(tree, "level", node_copy(entry));
    const Variant *variant = package_add_described(package, name, tree);
    const ConditionScope scope = workspace_scope(workspace, level);
    package_read_conditions(package, &scope, findings);
    g_ptr_array_add(workspace->packages->stand_ins, package_file_new_loaded(package));
    return variant;
}

static const Variant *read_variant(const Workspace *workspace, PackageFile *file, const char *name,
                                   Findings *findings)
{
    const Package *package = file ? package_file_read(file, workspace) : NULL;
    const Variant *variant = package ? package_find_variant(package, name) : NULL;
    if (variant && (package->hand_written || variant->description.level.node))
        return variant;
    if (file)
        package_file_report(file, findings);
    return NULL;
}

const Variant *package_index_find_usable(const Workspace *workspace, const char *name,
                                         const Node *level, Findings *findings)
{
    const PackageIndex *index = workspace->packages;
    const Node *entry = node_get(node_get(workspace->settings, "stack"), name);
    /* Looking for a variant reads every description, so a name that the settings know skips it. */
    PackageFile *file = entry ? package_files_find(index->members, name)
                              : find_file(workspace, index->members, name);
    file = file || entry ? file : find_file(workspace, index->others, name);
    const Variant *own = read_variant(workspace, file, name, findings);
    if (file && (!own || own->tree))
        return own;
    if (entry)
        return stand_in(workspace, name, entry, findings);
    if (level && !own)
        return stand_in(workspace, name, level, findings);
    /* A spec does not tell its module's name, but the catalogue may know the same package. */
    const Variant *known =
        read_variant(workspace, find_file(workspace, package_files_get_catalogue(workspace), name),
                     name, findings);
    if (!own || (known && known->level == own->level))
        return known;
    g_autoptr(Node) own_level = node_new_text(level_names[own->level], &(Position){file->path});
    return stand_in(workspace, name, own_level, findings);
}

static void add_names(GPtrArray *names, const GPtrArray *files)
{
    for (guint i = 0; i < files->len; i++) {
        const PackageFile *file = files->pdata[i];
        strings_add_once(names, file->name);
        for (guint j = 0; file->package && j < file->package->variant_names->len; j++)
            strings_add_once(names, file->package->variant_names->pdata[j]);
    }
}

GPtrArray *package_index_usable_names(const Workspace *workspace)
{
    GPtrArray *names = node_keys(node_get(workspace->settings, "stack"));
    add_names(names, workspace->packages->members);
    add_names(names, package_files_get_catalogue(workspace));
    return names;
}

PackageFile *package_index_join(Workspace *workspace, const char *typed)
{
    PackageIndex *index = workspace->packages;
    g_autofree char *inside = package_file_find_in_folder(typed);
    g_autofree char *path = g_canonicalize_filename(inside ? inside : typed, NULL);
    for (guint i = 0; i < index->members->len; i++)
        if (g_str_equal(((PackageFile *)index->members->pdata[i])->path, path))
            return index->members->pdata[i];
    PackageFile *file = package_file_new(NULL, path);
    if (!package_file_read(file, workspace))
        file->name = g_strdup(path);
    move_file(index->members, index->others, package_files_find(index->members, file->name));
    g_ptr_array_add(index->members, file);
    g_clear_pointer(&index->by_module, g_hash_table_unref);
    return file;
}

static char *advise_on_name(const Workspace *workspace, const char *typed)
{
    g_autoptr(GPtrArray) known = strings_new();
    add_names(known, workspace->packages->members);
    /* The name of an RPM or of a package on OBS: gsl-gnu14-ohpc. */
    g_autofree char *stem = g_strdup(typed);
    for (char *dash = NULL; !text_nearest(typed, known) && (dash = strrchr(stem, '-'));) {
        *dash = '\0';
        if (strings_contain(known, stem))
            return g_strdup_printf("; did you mean '%s'?", stem);
    }
    g_autofree char *hint = text_suggest(typed, known);
    return *hint ? g_steal_pointer(&hint)
                 : g_strdup(workspace->is_catalogue
                                ? "; the catalogue has none of that name. For one of your own, "
                                  "enter its workspace or give -C DIR"
                                : "; 'ohpcgen list' shows those of the workspace");
}

Package *package_index_swap(Workspace *workspace, Package *package)
{
    PackageFile *file = package_index_find(workspace, package->name);
    Package *earlier = file->package;
    file->package = package;
    g_clear_pointer(&workspace->packages->by_module, g_hash_table_unref);
    return earlier;
}

PackageFile *package_index_find_named(Workspace *workspace, const char *name, GError **error)
{
    PackageIndex *index = workspace->packages;
    PackageFile *file = find_file(workspace, index->members, name);
    if (file)
        return file;
    if (workspace->ohpc && !ohpc_tree_includes(workspace->ohpc, name)) {
        error_set(error, "the chosen release does not rebuild '%s'", name);
        return NULL;
    }
    /* It may be a variant in a file that cannot be parsed. */
    for (guint i = 0; i < index->members->len; i++) {
        PackageFile *member = index->members->pdata[i];
        if (!package_file_read(member, workspace))
            g_warning("'%s' cannot be read", member->path);
    }
    file = find_file(workspace, package_files_get_catalogue(workspace), name);
    if (file && !package_files_find(index->members, file->name)) {
        g_message("the workspace has no '%s'; using the installed '%s'", name, file->path);
        return package_index_join(workspace, file->path);
    }
    g_autofree char *hint = advise_on_name(workspace, name);
    error_set(error, "unknown package '%s'%s", name, hint);
    return NULL;
}

PackageFile *package_index_find(const Workspace *workspace, const char *name)
{
    return find_file(workspace, workspace->packages->members, name);
}
