#include "describe/template_files.h"

#include <string.h>

#include "util/error.h"
#include "util/file.h"
#include "util/paths.h"
#include "util/text.h"

#define MOST_BYTES (1 * MIB)

static char *own_path(const Workspace *workspace, const char *name)
{
    return workspace->root && !workspace->is_catalogue
               ? g_build_filename(workspace->root, "templates", name, NULL)
               : NULL;
}

static char *installed_path(const char *name)
{
    return g_build_filename(paths_get_data_dir(), "templates", name, NULL);
}

char *template_file_read(const Workspace *workspace, const char *name, gboolean *is_override,
                         GError **error)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    for (char **part = parts; *part; part++) {
        if (!file_name_is_plain(*part)) {
            error_set(error, "'%s' is not the name of a template", name);
            return NULL;
        }
    }
    const char *locked = node_get_text(node_get(workspace->settings, "templates"), name, NULL);
    g_autofree char *own = own_path(workspace, name);
    *is_override = locked || (own && g_file_test(own, G_FILE_TEST_EXISTS));
    if (locked)
        return g_strdup(locked);
    g_autofree char *installed = installed_path(name);
    return file_read_text(*is_override ? own : installed, MOST_BYTES, error);
}

static void add_systems(GPtrArray *systems, const GPtrArray *files, const char *prefix)
{
    for (guint i = 0; i < files->len; i++) {
        const char *file = files->pdata[i];
        if (!g_str_has_prefix(file, prefix) || !g_str_has_suffix(file, ".spec"))
            continue;
        file += strlen(prefix);
        g_autofree char *system = g_strndup(file, strlen(file) - strlen(".spec"));
        strings_add_once(systems, system);
    }
}

GPtrArray *template_build_systems(const Workspace *workspace)
{
    GPtrArray *systems = strings_new();
    g_autoptr(GPtrArray) locked = node_keys(node_get(workspace->settings, "templates"));
    add_systems(systems, locked, "build/");
    char *folders[] = {installed_path("build"), own_path(workspace, "build")};
    for (gsize i = 0; i < G_N_ELEMENTS(folders) && folders[i]; i++) {
        g_autoptr(GPtrArray) files = file_list_dir(folders[i]);
        add_systems(systems, files, "");
        g_free(folders[i]);
    }
    return systems;
}
