/* Whether users can read what they need. Whoever builds and tests as root would never notice. A
 * site may well keep software to one group, so that passes. */
#include "verify/subject.h"

static void check_path(Subject *subject, const char *path, GHashTable *reported)
{
    g_auto(Place) place = subject_locate(subject, path);
    if (place.closed && g_hash_table_add(reported, (gpointer)place.closed))
        subject_report(subject, RULE_OWNER_ONLY, place.closed->path, 0,
                       "its mode is %04o, so only its owner can use it",
                       place.closed->mode & 07777);
}

void check_access(Subject *subject)
{
    const Payload *payload = subject->payload;
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < payload->modules->len; i++) {
        const PayloadModule *module = payload->modules->pdata[i];
        check_path(subject, module->entry->path, reported);
        for (guint j = 0; j < module->read->actions->len; j++) {
            const ModuleAction *action = module->read->actions->pdata[j];
            if (action->value && module_action_wants_folder(action))
                check_path(subject, action->value, reported);
        }
    }
    for (guint i = 0; i < payload->libraries->len; i++)
        check_path(subject, ((PayloadLibrary *)payload->libraries->pdata[i])->entry->path,
                   reported);
}
