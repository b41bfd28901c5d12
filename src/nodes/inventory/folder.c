/* Finds modulefiles as Lmod and Environment Modules do. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "nodes/inventory/installed.h"
#include "util/error.h"
#include "util/text.h"

#define FILE_LIMIT 200000
#define DEPTH_LIMIT 16

typedef struct {
    ModuleFolder *folder;
    const InventoryOptions *options;
    struct stat above[DEPTH_LIMIT]; /* a link back to one of these is not followed */
    guint seen;
} Walk;

static char *read_text(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, MODULEFILE_SIZE_LIMIT, error);
    return bytes ? g_strdup(g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : "") : NULL;
}

static gboolean has_tcl_mark(const char *path)
{
    char start[sizeof MODULEFILE_TCL_MARK] = "";
    FILE *file = fopen(path, "rbe");
    gboolean has =
        file && fgets(start, sizeof start, file) && g_str_equal(start, MODULEFILE_TCL_MARK);
    if (file)
        fclose(file);
    return has;
}

static void add_module(Walk *walk, const char *path, const char *name)
{
    gboolean is_lua = modulefile_syntax_of(path) == MODULEFILE_LUA;
    /* Lmod takes the Lua file when there are both. */
    g_autofree char *twin = g_strconcat(path, ".lua", NULL);
    if (!is_lua && (!has_tcl_mark(path) || g_file_test(twin, G_FILE_TEST_IS_REGULAR)))
        return;
    g_autofree char *full_name = g_strndup(name, strlen(name) - (is_lua ? strlen(".lua") : 0));
    InstalledModule *module = installed_module_new(full_name, path);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = read_text(path, &error);
    if (!text)
        health_note(&module->health, MODULE_BROKEN, "%s", error->message);
    installed_module_read(module, text ? text : "");
    installed_module_check(module, walk->options);
    g_ptr_array_add(walk->folder->modules, module);
    g_hash_table_add(walk->folder->short_names,
                     strchr(name, '/') ? g_path_get_dirname(name) : g_strdup(module->name));

    char *stem = g_strndup(module->name, strcspn(module->name, "/"));
    GPtrArray *versions = g_hash_table_lookup(walk->folder->by_stem, stem);
    if (versions)
        g_free(stem);
    else
        g_hash_table_insert(walk->folder->by_stem, stem, versions = g_ptr_array_new());
    g_ptr_array_add(versions, module);
}

static void apply_modulerc(const ModuleFolder *folder)
{
    for (guint i = 0; i < folder->modules->len; i++) {
        InstalledModule *module = folder->modules->pdata[i];
        module->is_hidden = modulerc_hides(folder->rc, module->name, module->file);
        ModuleStatus status = modulerc_forbids(folder->rc, module->name, module->file);
        if (status != MODULE_OK)
            health_note(&module->health, status, "a modulerc file forbids it%s",
                        status == MODULE_BROKEN ? "" : " for some users or times");
    }
}

static gboolean is_above(const Walk *walk, int depth, const struct stat *status)
{
    for (int i = 0; i < depth; i++)
        if (walk->above[i].st_dev == status->st_dev && walk->above[i].st_ino == status->st_ino)
            return TRUE;
    return FALSE;
}

static void visit(Walk *walk, const char *name, int depth)
{
    g_autofree char *path = g_build_filename(walk->folder->path, name, NULL);
    struct stat status;
    if (++walk->seen > FILE_LIMIT || stat(path, &status) != 0)
        return;
    if (S_ISREG(status.st_mode) && depth)
        add_module(walk, path, name);
    if (!S_ISDIR(status.st_mode) || depth == DEPTH_LIMIT || is_above(walk, depth, &status))
        return;
    walk->above[depth] = status;
    g_autoptr(GPtrArray) names = file_list_dir(path);
    for (guint i = 0; i < names->len; i++) {
        const char *base = names->pdata[i];
        g_autofree char *inner = g_build_filename(name, base, NULL);
        g_autofree char *file = g_build_filename(path, base, NULL);
        gboolean is_rc =
            g_strv_contains((const char *[]){".modulerc", ".modulerc.lua", ".version", NULL}, base);
        if (is_rc)
            modulerc_read(walk->folder->rc, file, name);
        gboolean is_link =
            g_str_equal(base, "default") && g_file_test(file, G_FILE_TEST_IS_SYMLINK);
        if (is_link)
            modulerc_read_default_link(walk->folder->rc, file, name);
        if (is_rc || is_link)
            g_hash_table_add(walk->folder->short_names, g_strdup(name));
        else if (modulefile_name_is_possible(base))
            visit(walk, inner, depth + 1);
    }
}

ModuleFolder *module_folder_read(const char *path, const InventoryOptions *options, GError **error)
{
    g_autoptr(ModuleFolder) folder = g_new(ModuleFolder, 1);
    *folder = (ModuleFolder){
        g_strdup(path),
        g_ptr_array_new_with_free_func((GDestroyNotify)installed_module_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        modulerc_new(),
    };
    Walk walk = {folder, options};
    visit(&walk, "", 0);
    apply_modulerc(folder);
    if (walk.seen <= FILE_LIMIT)
        return g_steal_pointer(&folder);
    error_set(error, "'%s' is on MODULEPATH, and holds more than the limit of %d files", path,
              FILE_LIMIT);
    return NULL;
}

void module_folder_free(ModuleFolder *folder)
{
    g_free(folder->path);
    g_ptr_array_unref(folder->modules);
    g_hash_table_unref(folder->by_stem);
    g_hash_table_unref(folder->short_names);
    modulerc_free(folder->rc);
    g_free(folder);
}

const GPtrArray *module_folder_get_versions(const ModuleFolder *folder, const char *name)
{
    g_autofree char *stem = g_strndup(name, strcspn(name, "/"));
    return g_hash_table_lookup(folder->by_stem, stem);
}
