#include "workspace/package_index.h"

#include <string.h>

#include "description/read.h"
#include "checkout/checkout.h"
#include "workspace/package_file.h"
#include "util/error.h"
#include "util/paths.h"
#include "util/text.h"

/* Each holds Slots. */
struct PackageIndex {
    GPtrArray *members;
    GPtrArray *others;    /* not built here, though `uses` may name them */
    GPtrArray *catalogue; /* likewise, and listed only when wanted */
    GPtrArray *stand_ins; /* for packages of which only a level and perhaps names are known */
};

static GPtrArray *slots_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)slot_free);
}

PackageIndex *package_index_new(void)
{
    PackageIndex *index = g_new0(PackageIndex, 1);
    *index = (PackageIndex){slots_new(), slots_new(), slots_new(), slots_new()};
    return index;
}

void package_index_free(PackageIndex *index)
{
    g_ptr_array_unref(index->members);
    g_ptr_array_unref(index->others);
    g_ptr_array_unref(index->catalogue);
    g_ptr_array_unref(index->stand_ins);
    g_free(index);
}

static void move_slot(GPtrArray *from, GPtrArray *to, const Slot *slot)
{
    guint place = 0;
    if (g_ptr_array_find(from, slot, &place))
        g_ptr_array_add(to, g_ptr_array_steal_index(from, place));
}

static gboolean add_checkout(Workspace *workspace, GError **error)
{
    PackageIndex *index = workspace->packages;
    g_autoptr(GPtrArray) specs = ohpc_tree_packages(workspace->ohpc, workspace->targets, error);
    if (!specs)
        return FALSE;
    for (guint i = index->members->len; i--;) {
        const Slot *slot = index->members->pdata[i];
        if (!ohpc_tree_includes(workspace->ohpc, slot->name))
            move_slot(index->members, index->others, slot);
    }
    /* A description replaces the spec of each of its variants: hdf5.yaml covers phdf5. */
    g_autoptr(GPtrArray) described = g_ptr_array_new();
    for (guint i = 0; i < index->members->len; i++) {
        Slot *slot = index->members->pdata[i];
        g_ptr_array_add(described, slot->name);
        if (slot_read(slot, workspace))
            g_ptr_array_extend(described, slot->package->variant_names, NULL, NULL);
    }
    while (specs->len) {
        g_autoptr(Package) package = g_ptr_array_steal_index(specs, 0);
        if (!strings_contain(described, package->name))
            g_ptr_array_add(index->members, slot_new_loaded(g_steal_pointer(&package)));
    }
    return TRUE;
}

gboolean package_index_scan(Workspace *workspace, GError **error)
{
    GPtrArray *members = workspace->packages->members;
    const Node *folders = node_get(workspace->settings, "packages");
    g_autofree char *usual = g_build_filename(workspace->root, "specs", NULL);
    if (!folders && !slots_scan(members, usual, error))
        return FALSE;
    for (guint i = 0; i < node_item_count(folders); i++) {
        const Node *setting = node_item(folders, i);
        g_autofree char *folder = setting_resolve_path(setting);
        if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
            return position_error(error, &setting->position, "there is no folder '%s'", folder);
        if (!slots_scan(members, folder, error))
            return FALSE;
    }
    return !workspace->ohpc || add_checkout(workspace, error);
}

static GPtrArray *get_catalogue(const Workspace *workspace)
{
    GPtrArray *catalogue = workspace->packages->catalogue;
    g_autofree char *folder = g_build_filename(paths_get_data_dir(), "specs", NULL);
    if (!catalogue->len && !workspace->is_catalogue)
        slots_scan(catalogue, folder, NULL);
    return catalogue;
}

/* The slot that has the package or variant `name`. */
static Slot *find_slot(const Workspace *workspace, const GPtrArray *slots, const char *name)
{
    Slot *named = slots_find(slots, name);
    for (guint i = 0; !named && i < slots->len; i++) {
        Slot *slot = slots->pdata[i];
        if (slot_read(slot, workspace) && package_find_variant(slot->package, name))
            return slot;
    }
    return named;
}

/* `entry` is one of the `stack` setting, in its long or its short form. */
static const Variant *stand_in(const Workspace *workspace, const char *name, const Node *entry,
                               Diagnostics *diagnostics)
{
    Level level = level_from_name(record_get_text(entry, "level"));
    g_autofree char *key = g_strconcat(name, " ", level_names[level], NULL);
    const Slot *earlier = slots_find(workspace->packages->stand_ins, key);
    if (earlier)
        return earlier->package->variants->pdata[0];
    Package *package = package_new(key, entry->position.file, NULL);
    Variant *variant = package_add_variant(package, name, level);
    variant->tree = entry->text ? node_new(NODE_MAP, &entry->position) : node_copy(entry);
    ConditionScope scope = workspace_scope(workspace, level);
    if (node_get(entry, "only")) {
        g_autoptr(Condition) only = condition_parse(node_get(entry, "only"), &scope, diagnostics);
        condition_narrow(&variant->only, only);
    }
    g_ptr_array_add(workspace->packages->stand_ins, slot_new_loaded(package));
    return variant;
}

static const Variant *read_variant(const Workspace *workspace, Slot *slot, const char *name,
                                   Diagnostics *diagnostics)
{
    const Package *package = slot ? slot_read(slot, workspace) : NULL;
    const Variant *variant = package ? package_find_variant(package, name) : NULL;
    if (variant && (package->hand_written || node_get(variant->tree, "level")))
        return variant;
    if (slot)
        slot_report(slot, diagnostics);
    return NULL;
}

const Variant *package_index_find_usable(const Workspace *workspace, const char *name,
                                         const Node *level, Diagnostics *diagnostics)
{
    const PackageIndex *index = workspace->packages;
    const Node *entry = node_get(node_get(workspace->settings, "stack"), name);
    /* Looking for a variant reads every description, so a name that the settings know skips it. */
    Slot *slot =
        entry ? slots_find(index->members, name) : find_slot(workspace, index->members, name);
    slot = slot || entry ? slot : find_slot(workspace, index->others, name);
    const Variant *own = read_variant(workspace, slot, name, diagnostics);
    if (slot && (!own || own->tree))
        return own;
    if (entry)
        return stand_in(workspace, name, entry, diagnostics);
    if (level && !own)
        return stand_in(workspace, name, level, diagnostics);
    /* A spec does not tell its module's name, but the catalogue may know the same package. */
    const Variant *known = read_variant(
        workspace, find_slot(workspace, get_catalogue(workspace), name), name, diagnostics);
    if (!own || (known && known->level == own->level))
        return known;
    g_autoptr(Node) own_level = node_new_text(level_names[own->level], &(Position){slot->path});
    return stand_in(workspace, name, own_level, diagnostics);
}

GPtrArray *package_index_namesakes(const Workspace *workspace, const char *name)
{
    GPtrArray *variants = g_ptr_array_new();
    const GPtrArray *members = workspace->packages->members;
    for (guint i = 0; i < members->len; i++) {
        Slot *slot = members->pdata[i];
        const Package *package =
            description_has_extension(slot->path) ? slot_read(slot, workspace) : NULL;
        for (guint j = 0; package && j < package->variants->len; j++) {
            Variant *variant = package->variants->pdata[j];
            if (node_get(variant->tree, "names") || node_get(variant->tree, "supplies_mpi") ||
                g_str_equal(node_get_text(variant->tree, "name", ""), name))
                g_ptr_array_add(variants, variant);
        }
    }
    return variants;
}

static void add_names(GPtrArray *names, const GPtrArray *slots)
{
    for (guint i = 0; i < slots->len; i++) {
        const Slot *slot = slots->pdata[i];
        strings_add_once(names, slot->name);
        for (guint j = 0; slot->package && j < slot->package->variant_names->len; j++)
            strings_add_once(names, slot->package->variant_names->pdata[j]);
    }
}

GPtrArray *package_index_usable_names(const Workspace *workspace)
{
    GPtrArray *names = node_keys(node_get(workspace->settings, "stack"));
    add_names(names, workspace->packages->members);
    add_names(names, get_catalogue(workspace));
    return names;
}

GPtrArray *workspace_package_names(const Workspace *workspace)
{
    const GPtrArray *members = workspace->packages->members;
    GPtrArray *names = strings_new();
    for (guint i = 0; i < members->len; i++)
        g_ptr_array_add(names, g_strdup(((Slot *)members->pdata[i])->name));
    return names;
}

const Variant *workspace_find_variant(Workspace *workspace, const char *name, GError **error)
{
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Slot *slot = find_slot(workspace, workspace->packages->members, name);
    const Package *package = slot ? slot_load(slot, workspace, diagnostics) : NULL;
    return diagnostics_check(diagnostics, error) && package ? package_find_variant(package, name)
                                                            : NULL;
}

static Slot *join_path(Workspace *workspace, const char *typed)
{
    PackageIndex *index = workspace->packages;
    g_autofree char *inside = slot_find_in_folder(typed);
    g_autofree char *path = g_canonicalize_filename(inside ? inside : typed, NULL);
    for (guint i = 0; i < index->members->len; i++)
        if (g_str_equal(((Slot *)index->members->pdata[i])->path, path))
            return index->members->pdata[i];
    Slot *slot = slot_new(NULL, path);
    if (!slot_read(slot, workspace))
        slot->name = g_strdup(path);
    move_slot(index->members, index->others, slots_find(index->members, slot->name));
    g_ptr_array_add(index->members, slot);
    return slot;
}

static gboolean is_path(const char *typed)
{
    return strchr(typed, '/') || slot_is_package_file(typed) || g_str_equal(typed, ".");
}

static Slot *find_named(Workspace *workspace, const char *name, GError **error)
{
    PackageIndex *index = workspace->packages;
    Slot *slot = find_slot(workspace, index->members, name);
    if (slot)
        return slot;
    if (workspace->ohpc && !ohpc_tree_includes(workspace->ohpc, name)) {
        error_set(error, "the chosen release does not rebuild '%s'", name);
        return NULL;
    }
    /* It may be a variant in a file that cannot be parsed. */
    for (guint i = 0; i < index->members->len; i++) {
        Slot *member = index->members->pdata[i];
        if (!slot_read(member, workspace))
            g_warning("'%s' cannot be read", member->path);
    }
    slot = find_slot(workspace, get_catalogue(workspace), name);
    if (slot && !slots_find(index->members, slot->name)) {
        g_message("the workspace has no '%s'; using the installed '%s'", name, slot->path);
        return join_path(workspace, slot->path);
    }
    g_autoptr(GPtrArray) known = strings_new();
    add_names(known, index->members);
    g_autofree char *hint = text_suggest(name, known);
    error_set(error, "unknown package '%s'%s", name, hint);
    return NULL;
}

/* All its variants, unless `name` is that of one besides the first. */
static void select_from(GPtrArray *selected, const Package *package, const char *name)
{
    const Variant *named = name ? package_find_variant(package, name) : NULL;
    for (guint i = 0; i < package->variants->len; i++) {
        Variant *variant = package->variants->pdata[i];
        if ((!named || !variant_get_label(named) || variant == named) &&
            !g_ptr_array_find(selected, variant, NULL))
            g_ptr_array_add(selected, variant);
    }
}

static gboolean check_unique(const GPtrArray *variants, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < variants->len; i++) {
        Variant *variant = variants->pdata[i];
        const Variant *earlier = g_hash_table_lookup(seen, variant->name);
        if (earlier)
            return error_set(error, "'%s' and '%s' both build '%s'; keep one",
                             earlier->package->path, variant->package->path, variant->name);
        g_hash_table_insert(seen, variant->name, variant);
    }
    return TRUE;
}

GPtrArray *workspace_select(Workspace *workspace, char *const *names, GError **error)
{
    guint count = names ? g_strv_length((char **)names) : 0;
    g_autoptr(GPtrArray) slots = g_ptr_array_new();
    if (!count)
        g_ptr_array_extend(slots, workspace->packages->members, NULL, NULL);
    /* Files join first, since one may be what another uses. */
    g_ptr_array_set_size(slots, (int)MAX(count, slots->len));
    for (guint i = 0; i < count; i++)
        slots->pdata[i] = is_path(names[i]) ? join_path(workspace, names[i]) : NULL;

    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GPtrArray) selected = g_ptr_array_new();
    for (guint i = 0; i < slots->len; i++) {
        const char *name = count ? names[i] : NULL;
        Slot *slot = name && !is_path(name) ? find_named(workspace, name, error) : slots->pdata[i];
        if (!slot)
            return NULL;
        const Package *package = slot_load(slot, workspace, diagnostics);
        if (package)
            select_from(selected, package, name);
    }
    if (!diagnostics_check(diagnostics, error) || !check_unique(selected, error))
        return NULL;
    return g_steal_pointer(&selected);
}
