#include "workspace/package_file.h"

#include <string.h>

#include "description/read.h"
#include "checkout/checkout.h"
#include "util/error.h"
#include "util/file.h"

Slot *slot_new(const char *name, const char *path)
{
    Slot *slot = g_new0(Slot, 1);
    slot->name = g_strdup(name);
    slot->path = g_canonicalize_filename(path, NULL);
    slot->diagnostics = diagnostics_new();
    return slot;
}

Slot *slot_new_loaded(Package *package)
{
    Slot *slot = slot_new(package->name, package->path);
    slot->package = package;
    slot->is_read = slot->is_checked = TRUE;
    return slot;
}

void slot_free(Slot *slot)
{
    g_free(slot->name);
    g_free(slot->path);
    package_free(slot->package);
    diagnostics_free(slot->diagnostics);
    g_free(slot);
}

static void read_description(Slot *slot, const Workspace *workspace)
{
    slot->package = description_read(workspace, slot->path, slot->diagnostics);
    if (!slot->package)
        return;
    const Variant *first = slot->package->variants->pdata[0];
    const Node *name = node_get(first->tree, "name");
    if (slot->name && name && !g_str_equal(slot->name, first->name))
        diagnostics_add(slot->diagnostics, &name->position,
                        "the package is '%s', but its file is named after '%s'; make them agree",
                        first->name, slot->name);
    if (workspace->ohpc)
        ohpc_tree_narrow(workspace->ohpc, workspace->targets, slot->package);
}

const Package *slot_read(Slot *slot, const Workspace *workspace)
{
    if (slot->is_read)
        return slot->package;
    slot->is_read = TRUE;
    if (description_has_extension(slot->path)) {
        read_description(slot, workspace);
    } else {
        g_autoptr(GError) error = NULL;
        slot->package = hand_written_load(workspace->ohpc, workspace->targets, slot->path, &error);
        slot->is_checked = TRUE;
        if (error)
            diagnostics_add_error(slot->diagnostics, error);
    }
    if (slot->package && !slot->name)
        slot->name = g_strdup(slot->package->name);
    return slot->package;
}

gboolean slot_report(const Slot *slot, Diagnostics *diagnostics)
{
    g_autoptr(GError) error = NULL;
    if (!diagnostics_check(slot->diagnostics, &error))
        diagnostics_add_error(diagnostics, error);
    return !error;
}

const Package *slot_load(Slot *slot, const Workspace *workspace, Diagnostics *diagnostics)
{
    if (slot_read(slot, workspace) && !slot->is_checked) {
        slot->is_checked = TRUE;
        description_check(workspace, slot->package, slot->diagnostics);
    }
    return slot_report(slot, diagnostics) ? slot->package : NULL;
}

Slot *slots_find(const GPtrArray *slots, const char *name)
{
    for (guint i = 0; i < slots->len; i++) {
        Slot *slot = slots->pdata[i];
        if (g_str_equal(slot->name, name))
            return slot;
    }
    return NULL;
}

char *slot_find_in_folder(const char *folder)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_path_get_basename(absolute);
    for (const char *const *extension = (const char *[]){".yaml", ".yml", ".json", ".spec", NULL};
         *extension; extension++) {
        g_autofree char *path = g_strconcat(absolute, "/", name, *extension, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    g_autofree char *specs = g_build_filename(absolute, "SPECS", NULL);
    return g_file_test(specs, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&absolute) : NULL;
}

/* Editors leave such files beside the real ones. */
static gboolean is_passed_over(const char *name)
{
    return *name == '.' || *name == '#' || g_str_has_prefix(name, "ohpcgen.y");
}

gboolean slot_is_package_file(const char *name)
{
    return description_has_extension(name) || g_str_has_suffix(name, ".spec");
}

/* A package that is left out without a word would pass every check. */
static gboolean check_holds_no_package(const char *folder, const char *top, GError **error)
{
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (is_passed_over(names->pdata[i]))
            continue;
        if (slot_is_package_file(names->pdata[i]))
            return error_set(error,
                             "'%s' would be left out; move it to '%s', or to a folder of its own "
                             "name there, or hide its folder with a leading dot",
                             path, top);
        if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !check_holds_no_package(path, top, error))
            return FALSE;
    }
    return TRUE;
}

gboolean slots_scan(GPtrArray *slots, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) entries = file_list_dir(folder);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++) {
        char *name = entries->pdata[i];
        g_autofree char *entry = g_build_filename(folder, name, NULL);
        gboolean is_file = slot_is_package_file(name);
        if (is_passed_over(name))
            continue;
        g_autofree char *path = is_file ? g_strdup(entry) : slot_find_in_folder(entry);
        if (!path) {
            g_ptr_array_add(others, name);
            continue;
        }
        if (is_file)
            *strrchr(name, '.') = '\0';
        const Slot *earlier = slots_find(slots, name);
        if (earlier)
            return error_set(error, "'%s' and '%s' both hold the package '%s'; keep one",
                             earlier->path, path, name);
        g_ptr_array_add(slots, slot_new(name, path));
    }
    for (guint i = 0; i < others->len; i++) {
        g_autofree char *other = g_build_filename(folder, others->pdata[i], NULL);
        if (!slots_find(slots, others->pdata[i]) && !check_holds_no_package(other, folder, error))
            return FALSE;
    }
    return TRUE;
}
