/* Whether the paths that modules name, and the targets of links, will be there. */
#include <string.h>

#include "util/text.h"
#include "verify/subject.h"

/* A path that something in the payload refers to. */
typedef struct {
    const char *path;
    const char *file;
    int line;
    char *what; /* starts the message: "MANPATH names /x" */
    RuleId when_missing;
    gboolean may_be_anywhere; /* a variable may name a scratch folder or a licence server's file */
} Reference;

gboolean path_is_the_systems(const char *path)
{
    static const char *const roots[] = {"/usr", "/etc", "/bin", "/sbin", "/lib",  "/lib64",
                                        "/var", "/run", "/tmp", "/dev",  "/proc", "/sys"};
    for (gsize i = 0; i < G_N_ELEMENTS(roots); i++)
        if (path_is_within(path, roots[i]))
            return TRUE;
    /* ohpc-filesystem's, which every package of the stack requires. */
    return g_str_equal(path, "/opt/ohpc/pub/bin");
}

/* A module that looks for PREFIX/bin/hipcc vouches for all of PREFIX. */
static char *site_prefix_of(const char *guard)
{
    static const char *const folders[] = {"/bin/",     "/sbin/",    "/lib/",  "/lib64/",
                                          "/libexec/", "/include/", "/share/"};
    g_autofree char *path = g_strconcat(guard, "/", NULL);
    const char *end = path + strlen(guard);
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        const char *found = g_strrstr(path, folders[i]);
        if (found && memchr(path + 1, '/', MAX(found - path, 1) - 1))
            end = MIN(end, found);
    }
    return g_strndup(path, end - path);
}

/* When PREFIX/lib leads to SITE/lib, the tree that is linked to is SITE. Otherwise NULL. */
static char *mirrored_tree(const char *named, const char *path)
{
    gsize end = strlen(path);
    for (gsize a = strlen(named), b = end; a && b && named[a - 1] == path[b - 1]; a--, b--)
        end = path[b - 1] == '/' ? b - 1 : end;
    return end && path[end] ? g_strndup(path, end) : NULL;
}

static gboolean is_guarded_by(const Subject *owner, const char *path, const char *mirrored)
{
    const GPtrArray *guards = owner->result->site_paths;
    for (guint i = 0; i < guards->len; i++) {
        g_autofree char *prefix = site_prefix_of(guards->pdata[i]);
        const char *tree =
            g_hash_table_contains(owner->holders, prefix) ? guards->pdata[i] : prefix;
        if (path_is_within(path, tree) || path_is_within(tree, path) ||
            (mirrored && path_is_within(guards->pdata[i], mirrored)))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_in_site_tree(const Subject *subject, const char *named, const char *path)
{
    g_autofree char *mirrored = mirrored_tree(named, path);
    for (guint i = 0; i < subject->family->len; i++)
        if (is_guarded_by(subject->family->pdata[i], path, mirrored))
            return TRUE;
    return FALSE;
}

gboolean subject_guards(const Subject *subject, const char *path)
{
    return is_in_site_tree(subject, "", path);
}

/* A required package that was not given, and that the first missing folders are named after. */
static const char *find_likely_supplier(const Subject *subject, const Place *place)
{
    g_auto(GStrv) names = g_strsplit(place->path + place->known + 1, "/", 5);
    const char *found = NULL;
    GHashTableIter unmet;
    g_hash_table_iter_init(&unmet, subject->unmet);
    for (gpointer package = NULL; g_hash_table_iter_next(&unmet, &package, NULL);)
        for (char **name = names; *name; name++)
            if (subject_name_suits(subject, package, *name, place->path) &&
                !strstr(subject->payload->rpm->name, *name) &&
                (!found || strcmp(package, found) < 0))
                found = package;
    return found;
}

static void report_missing(Subject *subject, const Reference *reference, const Place *place)
{
    const char *file = reference->file;
    int line = reference->line;
    g_autofree char *end =
        place->through_link && !g_str_has_suffix(reference->what, place->path)
            ? g_strdup_printf("%s, which leads to %s", reference->what, place->path)
            : g_strdup(reference->what);
    const char *supplier = find_likely_supplier(subject, place);
    gboolean foreign = path_is_the_systems(place->path) || reference->may_be_anywhere;
    if (supplier)
        subject_report(subject, RULE_PATH_ELSEWHERE, file, line,
                       "%s, which %s may hold; give that RPM too", end, supplier);
    else if (foreign && (!place->in_owned_folder || g_str_equal(place->path, "/opt/ohpc/pub/bin")))
        subject_report(subject, RULE_PATH_ELSEWHERE, file, line,
                       "%s, which the system has to supply", end);
    else if (place->in_owned_folder)
        subject_report(subject, reference->when_missing, file, line,
                       "%s, which is not in the payload", end);
    else
        subject_report(subject, reference->when_missing, file, line,
                       "%s, which is not in the payload, and no module refuses to load without it",
                       end);
}

static void judge(Subject *subject, const Reference *reference, const Place *place)
{
    if (place->kind == PLACE_LOOP)
        subject_report(subject, reference->when_missing, reference->file, reference->line,
                       "%s, which is a loop of links", reference->what);
    else if (place->kind != PLACE_MISSING && place->unrequired && place->entry)
        subject_report(subject, RULE_PATH_NOT_REQUIRED, reference->file, reference->line,
                       "%s, which is in %s, and this package does not require that",
                       reference->what, place->unrequired->payload->rpm->name);
    else if (place->kind != PLACE_MISSING && place->entry && place->entry->is_ghost)
        subject_report(subject, RULE_PATH_ELSEWHERE, reference->file, reference->line,
                       "%s, which is a %%ghost that something else has to make", reference->what);
    else if (place->kind == PLACE_MISSING && !g_hash_table_contains(subject->unmet, place->path) &&
             !is_in_site_tree(subject, reference->path, place->path) &&
             !payload_names_build_root(subject->payload, place->path))
        report_missing(subject, reference, place);
}

static gboolean was_tested(const Modulefile *read, const char *path)
{
    for (guint i = 0; i < read->actions->len; i++) {
        const ModuleAction *action = read->actions->pdata[i];
        if (action->kind == MODULE_TEST_PATH && action->value &&
            path_is_within(action->value, path))
            return TRUE;
    }
    return FALSE;
}

static void check_module_path(Subject *subject, const PayloadModule *module,
                              const ModuleAction *action, const char *path)
{
    const char *file = module->entry->path;
    g_autofree char *what = g_strdup_printf("%s %s %s", action->name ? action->name : "a variable",
                                            action->conditional ? "may name" : "names", path);
    Reference reference = {path,
                           file,
                           action->line,
                           what,
                           action->conditional ? RULE_MODULE_UNDECIDED : RULE_MODULE_PATH_MISSING,
                           action->kind == MODULE_SETENV};
    if (*path != '/') {
        subject_report(subject, reference.when_missing, file, action->line,
                       "%s, which is not an absolute path", what);
        return;
    }
    g_auto(Place) place = subject_locate(subject, path);
    if (place.kind == PLACE_FILE && module_action_wants_folder(action))
        subject_report(subject, reference.when_missing, file, action->line,
                       "%s, which is not a folder", what);
    else if (!action->conditional || !was_tested(module->read, path))
        judge(subject, &reference, &place);
}

static void check_module_paths(Subject *subject, const PayloadModule *module)
{
    for (guint i = 0; i < module->read->actions->len; i++) {
        const ModuleAction *action = module->read->actions->pdata[i];
        /* The next level of the hierarchy comes with the packages that are built for it. */
        if (g_strcmp0(action->name, "MODULEPATH") == 0)
            continue;
        g_autoptr(GPtrArray) paths = module_action_paths(action);
        for (guint j = 0; j < paths->len; j++)
            check_module_path(subject, module, action, paths->pdata[j]);
    }
}

/* A lone "[" is the name of a program. */
static gboolean has_wildcard(const char *path)
{
    const char *bracket = strchr(path, '[');
    return strpbrk(path, "*?") || (bracket && strchr(bracket, ']'));
}

static void check_link(Subject *subject, const RpmEntry *entry)
{
    g_auto(Place) place = subject_locate(subject, entry->path);
    if (payload_names_build_root(subject->payload, entry->link)) {
        subject_report(subject, RULE_BUILD_ROOT_LEAK, entry->path, 0,
                       "the link points into the build root: %s", entry->link);
    } else if (place.kind != PLACE_FILE && place.kind != PLACE_FOLDER &&
               (has_wildcard(path_get_base(entry->path)) || has_wildcard(entry->link))) {
        subject_report(subject, RULE_WILDCARD_LINK, entry->path, 0,
                       "the link points to %s: a wildcard matched nothing when it was made",
                       entry->link);
    } else {
        g_autofree char *what = g_strdup_printf("the link points to %s", entry->link);
        place.through_link = *entry->link == '/' || !place.in_owned_folder;
        judge(subject, &(Reference){entry->path, entry->path, 0, what, RULE_DANGLING_LINK}, &place);
    }
}

static void check_leaks(Subject *subject)
{
    const Payload *payload = subject->payload;
    for (guint i = 0; i < payload->leaks->len; i++) {
        const PayloadLeak *leak = payload->leaks->pdata[i];
        subject_report(subject, RULE_BUILD_ROOT_LEAK, leak->entry->path, leak->line,
                       "it names the build root: %s", leak->excerpt);
    }
    for (guint i = 0; i < payload->rpm->entries->len; i++) {
        const RpmEntry *entry = payload->rpm->entries->pdata[i];
        if (payload_names_build_root(payload, entry->path)) {
            subject_report(subject, RULE_BUILD_ROOT_LEAK, entry->path, 0,
                           "it is installed below the build root's own path; was that given twice, "
                           "as the prefix and as DESTDIR?");
            break;
        }
    }
}

void check_paths(Subject *subject)
{
    const Payload *payload = subject->payload;
    for (guint i = 0; i < payload->modules->len; i++)
        check_module_paths(subject, payload->modules->pdata[i]);
    for (guint i = 0; i < payload->rpm->entries->len; i++) {
        const RpmEntry *entry = payload->rpm->entries->pdata[i];
        if (entry->link && !entry->is_ghost && !payload_path_is_debug(entry->path))
            check_link(subject, entry);
    }
    check_leaks(subject);
}
