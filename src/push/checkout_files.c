#include "push/checkout_files.h"

#include "checkout/checkout.h"
#include "obs/documents.h"
#include "util/error.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/text.h"

/* NULL when there is nothing to add as `file`. */
static char *find(const Workspace *workspace, const char *prefix, const char *name,
                  const GPtrArray *files, const char *file)
{
    if (!workspace->is_ohpc || obs_files_find(files, file))
        return NULL;
    g_autofree char *path = g_strconcat(workspace->root, "/misc/obs/", prefix, name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

static void fill(GString *template, const char *placeholder, const char *value)
{
    g_autofree char *escaped = g_markup_escape_text(value ? value : "", -1);
    g_string_replace(template, placeholder, escaped, 0);
}

gboolean push_add_checkout_service(const Workspace *workspace, const Package *package,
                                   gboolean download, GPtrArray *files, GError **error)
{
    g_autofree char *path =
        find(workspace, "templates/_service.", package->name, files, "_service");
    g_autofree char *text = path ? file_read_text(path, MIB, error) : NULL;
    if (!text)
        return !path;
    g_autofree char *series = pattern_find("^\\d+", ohpc_tree_get_release(workspace->ohpc));
    g_autofree char *branch = series ? g_strconcat(series, ".x", NULL) : g_strdup("HEAD");
    g_autofree char *group = pattern_find("^.*components/([^/]+)/", package->path);
    /* The services take it as a pattern. */
    g_autofree char *group_pattern = group ? text_replace(group, "-", "[-]") : NULL;
    g_autoptr(GString) template = g_string_new(text);
    fill(template, "!VERSION!", branch);
    fill(template, "!GROUP!", group_pattern);
    fill(template, "!PACKAGE!", package->name);
    g_autofree char *services = obs_service_text_from_template(template->str, download);
    if (!services)
        return error_set(error, "'%s' is not XML with <services> at its top", path);
    if (*services)
        obs_files_add_text(files, "_service", services);
    return TRUE;
}

gboolean push_add_checkout_constraints(const Workspace *workspace, const char *name,
                                       GPtrArray *files, GError **error)
{
    g_autofree char *path = find(workspace, "constraints/", name, files, "_constraints");
    return !path ||
           obs_file_set_path(obs_files_add(files, "_constraints", NULL, NULL), path, error);
}
