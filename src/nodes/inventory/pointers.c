#include "nodes/inventory/pointers.h"

#include <string.h>

static gboolean folder_has(const ModuleFolder *folder, const char *name)
{
    const GPtrArray *versions = module_folder_get_versions(folder, name);
    for (guint i = 0; versions && i < versions->len; i++)
        if (module_name_matches(name, ((InstalledModule *)versions->pdata[i])->name))
            return TRUE;
    return modulerc_get_alias(folder->rc, name) || modulerc_get_symbol(folder->rc, name);
}

static gboolean leads_somewhere(const ModulePointer *pointer, const Scope *scope,
                                GHashTable *all_folders)
{
    /* Environment Modules works these out. */
    if (strchr(pointer->target, '@') || g_str_has_suffix(pointer->target, "/latest"))
        return TRUE;
    /* A file at the top of a folder may speak of any level of the hierarchy. */
    gboolean is_near = pointer->is_local && g_str_has_suffix(pointer->name, "/default");
    GHashTableIter each;
    g_hash_table_iter_init(&each, all_folders);
    for (gpointer folder = NULL; g_hash_table_iter_next(&each, NULL, &folder);)
        if (folder_has(folder, pointer->target) && (!is_near || scope_has(scope, folder)))
            return TRUE;
    return FALSE;
}

GPtrArray *pointers_find_lost(const ModuleFolder *folder, const Scope *scope,
                              GHashTable *all_folders)
{
    const GPtrArray *pointers = modulerc_get_pointers(folder->rc);
    g_autoptr(GHashTable) sound = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) suspects = g_ptr_array_new();
    for (guint i = 0; i < pointers->len; i++) {
        ModulePointer *pointer = pointers->pdata[i];
        gboolean is_default = g_str_has_suffix(pointer->name, "/default");
        /* A default of software that is not here at all misleads nobody. */
        if ((is_default || pointer->is_sites) &&
            !module_folder_get_versions(folder, pointer->target))
            continue;
        if (leads_somewhere(pointer, scope, all_folders))
            g_hash_table_add(sound, pointer->name);
        else
            g_ptr_array_insert(suspects, is_default ? 0 : -1, pointer);
    }
    g_autoptr(GHashTable) targets = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *lost = g_ptr_array_new();
    for (guint i = 0; i < suspects->len; i++) {
        ModulePointer *pointer = suspects->pdata[i];
        if (!(pointer->is_a_choice && g_hash_table_contains(sound, pointer->name)) &&
            g_hash_table_add(targets, pointer->target))
            g_ptr_array_add(lost, pointer);
    }
    return lost;
}
