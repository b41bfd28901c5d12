#include "workspace/templates.h"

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

char *template_file_read(const Workspace *workspace, const char *name, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", 2);
    if (g_strv_length(parts) != 2 || !file_name_is_plain(parts[0]) ||
        !file_name_is_plain(parts[1])) {
        error_set(error, "a template is named FOLDER/FILE, not '%s'", name);
        return NULL;
    }
    const char *locked = node_get_text(node_get(workspace->settings, "templates"), name, NULL);
    if (locked)
        return g_strdup(locked);
    g_autofree char *installed = installed_path(name);
    g_autofree char *own = own_path(workspace, name);
    gboolean is_own = own && g_file_test(own, G_FILE_TEST_EXISTS);
    return file_read_text(is_own ? own : installed, MOST_BYTES, error);
}

gboolean template_is_format_1(const Workspace *workspace, const char *name)
{
    g_autofree char *text = template_file_read(workspace, name, NULL);
    return text && !strstr(text, "{{! format 2");
}

GPtrArray *template_override_names(const Workspace *workspace)
{
    GPtrArray *names = node_keys(node_get(workspace->settings, "templates"));
    g_autofree char *top = own_path(workspace, ".");
    g_autoptr(GPtrArray) folders = top ? file_list_dir(top) : strings_new();
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *folder = own_path(workspace, folders->pdata[i]);
        g_autoptr(GPtrArray) files = file_list_dir(folder);
        for (guint j = 0; j < files->len; j++)
            if (file_name_is_plain(files->pdata[j]) && !g_str_has_suffix(files->pdata[j], "~"))
                g_ptr_array_add(names, g_build_filename(folders->pdata[i], files->pdata[j], NULL));
    }
    return names;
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
    g_autofree char *folder = installed_path("build");
    g_autoptr(GPtrArray) installed = file_list_dir(folder);
    g_autoptr(GPtrArray) own = template_override_names(workspace);
    add_systems(systems, installed, "");
    add_systems(systems, own, "build/");
    return systems;
}

static const Node *find_key(const Node *tree, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", 2);
    const Node *member = node_get(tree, keys[0]);
    for (guint i = 0; keys[1] && i < node_item_count(member); i++)
        if (find_key(node_item(member, i), keys[1]))
            return find_key(node_item(member, i), keys[1]);
    return keys[1] ? NULL : member;
}

gboolean templates_check_keys(const Workspace *workspace, const Variant *variant, GError **error)
{
    /* The keys that a template of format 1 may lack, and a word that each template has if it knows
     * them. */
    static const char *const uses[][3] = {
        {"layout", "spec/main.spec", "{{#system}}"},
        {"layout", "spec/tags.spec", "{{#system}}"},
        {"layout", "spec/scripts.spec", "{{#system}}"},
        {"layout", "spec/environment.spec", "{{*system}}"},
        {"layout", "build/autotools.spec", "system}}"},
        {"layout", "build/cmake.spec", "system}}"},
        {"layout", "build/meson.spec", "system}}"},
        {"epoch", "spec/tags.spec", "epoch}}"},
        {"changelog", "spec/main.spec", "changelog}}"},
        {"subpackages.noarch", "spec/main.spec", "is_noarch}}"},
        {"subpackages.scriptlets", "spec/main.spec", "is_noarch}}"},
        {"module.default", "spec/module.spec", "is_default}}"},
        {"supplies_compiler", "module/modulefile.tcl", "supplies_compiler}}"},
        {"supplies_compiler", "module/modulefile.lua", "supplies_compiler}}"},
        {"requires_pre", "spec/relations.spec", "requires_pre}}"},
        {"requires_post", "spec/relations.spec", "requires_pre}}"},
        {"requires_preun", "spec/relations.spec", "requires_pre}}"},
        {"requires_postun", "spec/relations.spec", "requires_pre}}"},
        {"requires_posttrans", "spec/relations.spec", "requires_pre}}"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(uses); i++) {
        const Node *key = find_key(variant->tree, uses[i][0]);
        g_autofree char *text = key ? template_file_read(workspace, uses[i][1], NULL) : NULL;
        if (text && !strstr(text, uses[i][2]))
            return position_error(error, &key->key_position,
                                  "the workspace's templates/%s does not know '%s'; start again "
                                  "from a copy of the installed one",
                                  uses[i][1], key->key);
    }
    return TRUE;
}
