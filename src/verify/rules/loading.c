/* Whether each modulefile can load, and which paths outside the RPMs it refuses to load without. */
#include <string.h>

#include "modulefile/read.h"
#include "util/text.h"
#include "verify/subject.h"

/* Each costs one more reading of the modulefile. */
#define MOST_GUARDS_TRIED 200

typedef struct {
    const Subject *subject;
    const char *absent; /* a path that is supposed not to be there; may be NULL */
} Supposition;

static Truth test_path(const char *path, PathTest test, gpointer data)
{
    const Supposition *supposition = data;
    g_auto(Place) place = subject_locate(supposition->subject, path);
    if (place.kind == PLACE_MISSING)
        return supposition->absent && path_is_within(place.path, supposition->absent)
                   ? TRUTH_NO
                   : TRUTH_UNDECIDED;
    if (place.kind == PLACE_LOOP || (test == PATH_IS_FOLDER && place.kind == PLACE_FILE) ||
        (test == PATH_IS_FILE && place.kind == PLACE_FOLDER) ||
        (test == PATH_IS_PROGRAM && place.entry && !(place.entry->mode & 0111)))
        return TRUTH_NO;
    return place.unrequired ? TRUTH_UNDECIDED : TRUTH_YES;
}

static Modulefile *read_supposing(const Subject *subject, const PayloadModule *module,
                                  const char *absent)
{
    ModuleSurroundings surroundings = {module->entry->path, module->name, test_path,
                                       &(Supposition){subject, absent}};
    return modulefile_read(module->text ? module->text : "",
                           modulefile_syntax_of(module->entry->path), &surroundings);
}

static const ModuleAction *find_certain_refusal(const Modulefile *read)
{
    for (guint i = 0; i < read->actions->len; i++) {
        const ModuleAction *action = read->actions->pdata[i];
        if (action->kind == MODULE_REFUSE && !action->conditional)
            return action;
    }
    return NULL;
}

/* Whether the payload has a folder above the missing path that is named after the module. */
static gboolean is_in_own_prefix(const PayloadModule *module, const Place *place)
{
    g_autofree char *known = g_strdup_printf("%.*s/", (int)place->known, place->path);
    g_autofree char *folder =
        g_strdup_printf("/%.*s/", (int)strcspn(module->name, "/"), module->name);
    return strstr(known, folder) != NULL;
}

/* A path guards the module when supposing it absent turns a possible refusal into a sure one. */
static void find_site_paths(Subject *subject, const PayloadModule *module)
{
    const GPtrArray *actions = module->read->actions;
    for (guint i = 0, tried = 0; i < actions->len && tried < MOST_GUARDS_TRIED; i++) {
        const ModuleAction *action = actions->pdata[i];
        if (action->kind != MODULE_TEST_PATH || !action->value || *action->value != '/')
            continue;
        g_auto(Place) place = subject_locate(subject, action->value);
        if (place.kind != PLACE_MISSING)
            continue;
        tried++;
        g_autoptr(Modulefile) without = read_supposing(subject, module, place.path);
        if (!find_certain_refusal(without))
            continue;
        if (is_in_own_prefix(module, &place))
            subject_report(subject, RULE_MODULE_BROKEN, module->entry->path, action->line,
                           "it refuses to load without %s, which is not in the payload",
                           place.path);
        else
            strings_add_once(subject->result->site_paths, place.path);
    }
}

static void check_module(Subject *subject, const PayloadModule *module)
{
    const char *file = module->entry->path;
    const Modulefile *read = module->read;
    const ModuleAction *refusal = find_certain_refusal(read);
    if (!module->text)
        subject_report(subject, RULE_MODULE_UNDECIDED, file, 0,
                       "it is larger than the limit of %zu KiB", MODULEFILE_SIZE_LIMIT / KIB);
    else if (modulefile_syntax_of(file) == MODULEFILE_TCL &&
             !g_str_has_prefix(module->text, MODULEFILE_TCL_MARK))
        subject_report(subject, RULE_MODULE_BROKEN, file, 1,
                       "it does not start with '%s', so no module system lists it",
                       MODULEFILE_TCL_MARK);
    else if (read->syntax_error)
        subject_report(subject, RULE_MODULE_BROKEN, file, read->syntax_error_line, "%s",
                       read->syntax_error);
    else if (refusal)
        subject_report(subject, RULE_MODULE_BROKEN, file, refusal->line,
                       "it always refuses to load%s%s", refusal->value ? ": " : "",
                       refusal->value ? refusal->value : "");
    else
        find_site_paths(subject, module);

    for (guint i = 0; i < read->actions->len; i++) {
        const ModuleAction *action = read->actions->pdata[i];
        g_autofree char *doubt = module_action_doubt(action);
        if (doubt)
            subject_report(subject, RULE_MODULE_UNDECIDED, file, action->line, "%s", doubt);
    }
}

/* A modulefile may be a link to a file that nothing else marked as one, and that was not kept. */
static void check_linked_modules(Subject *subject)
{
    const Payload *payload = subject->payload;
    g_autoptr(GHashTable) read = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < payload->modules->len; i++)
        g_hash_table_add(read, (gpointer)((PayloadModule *)payload->modules->pdata[i])->entry);
    for (guint i = 0; i < payload->rpm->entries->len; i++) {
        const RpmEntry *entry = payload->rpm->entries->pdata[i];
        if (!entry->link || !payload_path_names_module(entry->path))
            continue;
        g_auto(Place) place = subject_locate(subject, entry->path);
        if (place.kind == PLACE_FILE && !g_hash_table_contains(read, place.entry))
            subject_report(subject, RULE_MODULE_UNDECIDED, entry->path, 0,
                           "it is a link to %s, which was not read as a modulefile", place.path);
    }
}

void check_modules_load(Subject *subject)
{
    check_linked_modules(subject);
    for (guint i = 0; i < subject->payload->modules->len; i++) {
        PayloadModule *module = subject->payload->modules->pdata[i];
        module->read = read_supposing(subject, module, NULL);
        check_module(subject, module);
    }
}
