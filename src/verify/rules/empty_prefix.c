/* A module whose software never reached the RPM, as when a Makefile ignores DESTDIR. */
#include <sys/stat.h>

#include "verify/subject.h"

/* The folders that have a file or a link below them, in any RPM from the subject's source. */
static GHashTable *find_filled_folders(const Subject *subject)
{
    GHashTable *filled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < subject->family->len; i++) {
        const GPtrArray *entries = ((Subject *)subject->family->pdata[i])->payload->rpm->entries;
        for (guint j = 0; j < entries->len; j++) {
            const RpmEntry *entry = entries->pdata[j];
            for (const char *below = S_ISDIR(entry->mode) ? NULL : entry->path; below;) {
                char *folder = g_path_get_dirname(below);
                below = g_hash_table_add(filled, folder) ? folder : NULL;
            }
        }
    }
    return filled;
}

/* One empty folder is no fault, since plugins or data may come later. So nothing is reported when
 * any path of the module leads to a file of the RPMs. */
static void check_module(Subject *subject, const PayloadModule *module, GHashTable *filled)
{
    g_autofree char *empty = NULL;
    int line = 0;
    for (guint i = 0; i < module->read->actions->len; i++) {
        const ModuleAction *action = module->read->actions->pdata[i];
        if (g_strcmp0(action->name, "MODULEPATH") == 0)
            continue;
        g_autoptr(GPtrArray) paths = module_action_paths(action);
        for (guint j = 0; j < paths->len; j++) {
            const char *path = paths->pdata[j];
            if (*path != '/' || path_is_the_systems(path))
                continue;
            g_auto(Place) place = subject_locate(subject, path);
            gboolean is_own = g_hash_table_contains(subject->payload->tree, place.path);
            if (is_own && (place.kind == PLACE_FILE || g_hash_table_contains(filled, place.path)))
                return;
            if (is_own && !empty && !action->conditional && place.kind == PLACE_FOLDER) {
                empty = g_strdup(path);
                line = action->line;
            }
        }
    }
    if (empty)
        subject_report(subject, RULE_EMPTY_PREFIX, module->entry->path, line,
                       "%s holds no file, so the module gives nothing; did the build ignore "
                       "DESTDIR and install on its own machine?",
                       empty);
}

void check_empty_prefix(Subject *subject)
{
    const GPtrArray *modules = subject->payload->modules;
    g_autoptr(GHashTable) filled = modules->len ? find_filled_folders(subject) : NULL;
    for (guint i = 0; i < modules->len; i++)
        check_module(subject, modules->pdata[i], filled);
}
