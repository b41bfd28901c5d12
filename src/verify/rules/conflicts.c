/* Paths that two RPMs fill differently, so that rpm refuses to install the second. */
#include <string.h>
#include <sys/stat.h>

#include "rpmtext/dependency.h"
#include "verify/subject.h"

static gboolean rules_out(const GPtrArray *conflicts, const GPtrArray *provides)
{
    for (guint i = 0; i < conflicts->len; i++) {
        g_autoptr(GPtrArray) terms = dependency_terms(conflicts->pdata[i], TERMS_POSSIBLE);
        for (guint j = 0; j < terms->len; j++)
            for (guint k = 0; k < provides->len; k++)
                if (provide_meets(provides->pdata[k], terms->pdata[j]))
                    return TRUE;
    }
    return FALSE;
}

static char *say_how_many_more(guint count)
{
    return count > 1 ? g_strdup_printf(", and at %u more", count - 1) : g_strdup("");
}

static void compare(Subject *subject, const Subject *other)
{
    const RpmFile *mine = subject->payload->rpm;
    const char *first = NULL;
    guint count = 0;
    for (guint i = 0; i < mine->entries->len; i++) {
        const RpmEntry *entry = mine->entries->pdata[i];
        const RpmEntry *theirs = g_hash_table_lookup(other->payload->tree, entry->path);
        if (theirs && rpm_entries_conflict(entry, theirs) && !count++)
            first = entry->path;
    }
    if (!first)
        return;
    g_autofree char *more = say_how_many_more(count);
    const RpmEntry *ours = g_hash_table_lookup(subject->payload->tree, first);
    const RpmEntry *theirs = g_hash_table_lookup(other->payload->tree, first);
    if (S_ISDIR(ours->mode) && S_ISDIR(theirs->mode))
        subject_report(subject, RULE_FILE_CONFLICT, first, 0,
                       "%s has a folder with another mode or owner at this path%s; make them agree",
                       other->payload->rpm->name, more);
    else
        subject_report(subject, RULE_FILE_CONFLICT, first, 0,
                       "%s has another file at this path%s; add Conflicts, or move it",
                       other->payload->rpm->name, more);
}

static void report_taken(Subject *subject, const Binary *holder, const GPtrArray *paths)
{
    const RpmFile *mine = subject->payload->rpm;
    Resolver *resolver = subject->published->resolver;
    g_autoptr(GPtrArray) provides = resolver_get_provides(resolver, holder);
    g_autoptr(GPtrArray) conflicts = resolver_get_conflicts(resolver, holder);
    g_autofree char *more = say_how_many_more(paths->len);
    if (!rules_out(mine->rules_out, provides) && !rules_out(conflicts, mine->offers))
        subject_report(subject, RULE_PATH_TAKEN, paths->pdata[0], 0,
                       "%s in '%s' has a file at this path too%s, and rpm installs both only if "
                       "they are the same; add Conflicts, or move it",
                       holder->name, holder->repository, more);
}

/* File lists have no digests, and so cannot tell whether two files differ. */
static void compare_with_published(Subject *subject)
{
    const GPtrArray *entries = subject->payload->rpm->entries;
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    g_autoptr(GHashTable) shared =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < entries->len; i++) {
        const RpmEntry *entry = entries->pdata[i];
        if (S_ISDIR(entry->mode) || entry->is_ghost || payload_path_is_debug(entry->path))
            continue;
        const GPtrArray *holders = published_get_holders(subject->published, entry->path);
        for (guint j = 0; holders && j < holders->len; j++) {
            if (!g_hash_table_contains(shared, holders->pdata[j])) {
                g_ptr_array_add(rivals, holders->pdata[j]);
                g_hash_table_insert(shared, holders->pdata[j], g_ptr_array_new());
            }
            g_ptr_array_add(g_hash_table_lookup(shared, holders->pdata[j]), entry->path);
        }
    }
    for (guint i = 0; i < rivals->len; i++)
        report_taken(subject, rivals->pdata[i], g_hash_table_lookup(shared, rivals->pdata[i]));
}

void check_conflicts(Subject *subject)
{
    const RpmFile *mine = subject->payload->rpm;
    for (guint i = 0; i < subject->others->len; i++) {
        const Subject *other = subject->others->pdata[i];
        const RpmFile *theirs = other->payload->rpm;
        if (strcmp(theirs->name, mine->name) < 0 && !rules_out(mine->rules_out, theirs->offers) &&
            !rules_out(theirs->rules_out, mine->offers))
            compare(subject, other);
    }
    compare_with_published(subject);
}
