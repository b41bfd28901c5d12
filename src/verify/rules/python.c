/* Whether Python will find the packages that an RPM installs in the stack's tree. */
#include <string.h>

#include "verify/subject.h"

/* The outermost site-packages above `path`, or else the folder that it is the metadata in. */
static char *find_package_folder(const char *path)
{
    for (const char *const *name = (const char *[]){"/site-packages/", "/dist-packages/", NULL};
         *name; name++)
        if (strstr(path, *name))
            return g_strndup(path, strstr(path, *name) + strlen(*name) - 1 - path);
    /* A program finds its vendored packages by itself. */
    return !strstr(path, "vendor") &&
                   (g_str_has_suffix(path, ".dist-info") || g_str_has_suffix(path, ".egg-info"))
               ? g_path_get_dirname(path)
               : NULL;
}

/* An interpreter or a virtual environment that comes along finds its packages by itself. */
static gboolean has_own_python(const Subject *subject, const char *folder)
{
    for (const char *const *mark = (const char *[]){"../os.py", "../../../pyvenv.cfg", NULL}; *mark;
         mark++) {
        g_autofree char *path = g_canonicalize_filename(*mark, folder);
        if (g_hash_table_contains(subject->holders, path))
            return TRUE;
    }
    return FALSE;
}

static gboolean may_name(const Subject *subject, const ModuleAction *action, const char *folder)
{
    if (action->kind == MODULE_NOT_FOLLOWED)
        return TRUE;
    if (g_strcmp0(action->name, "PYTHONPATH") != 0)
        return FALSE;
    g_autoptr(GPtrArray) paths = module_action_paths(action);
    for (guint i = 0; i < paths->len; i++) {
        g_auto(Place) place = subject_locate(subject, paths->pdata[i]);
        if (path_is_within(place.path, folder) || path_is_within(folder, place.path))
            return TRUE;
    }
    return !action->value;
}

static gboolean modules_leave_out(const Subject *subject, const char *folder)
{
    guint count = 0;
    for (guint i = 0; i < subject->family->len; i++) {
        const GPtrArray *modules = ((Subject *)subject->family->pdata[i])->payload->modules;
        for (guint j = 0; j < modules->len; j++, count++) {
            const GPtrArray *actions = ((PayloadModule *)modules->pdata[j])->read->actions;
            for (guint k = 0; k < actions->len; k++)
                if (may_name(subject, actions->pdata[k], folder))
                    return FALSE;
        }
    }
    return count > 0;
}

void check_python(Subject *subject)
{
    const GPtrArray *entries = subject->payload->rpm->entries;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < entries->len; i++) {
        const RpmEntry *entry = entries->pdata[i];
        g_autofree char *folder = entry->is_doc || path_is_within(entry->path, "/usr")
                                      ? NULL
                                      : find_package_folder(entry->path);
        if (folder && g_hash_table_add(seen, g_strdup(folder)) &&
            !has_own_python(subject, folder) && modules_leave_out(subject, folder))
            subject_report(subject, RULE_PYTHON_NOT_FOUND, folder, 0,
                           "it holds Python packages, and no module puts it on PYTHONPATH");
    }
}
