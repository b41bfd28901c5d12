/* Paths that two RPMs fill differently, so that rpm refuses to install the second. */
#include <string.h>

#include "util/text.h"
#include "verify/subject.h"

static gboolean rules_out(const RpmFile *one, const RpmFile *other)
{
    for (guint i = 0; i < one->rules_out->len; i++)
        if (strings_contain(other->provides, one->rules_out->pdata[i]))
            return TRUE;
    return FALSE;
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
    g_autofree char *more =
        count > 1 ? g_strdup_printf(", and at %u more", count - 1) : g_strdup("");
    if (first)
        subject_report(subject, RULE_FILE_CONFLICT, first, 0,
                       "%s has another file at this path%s; add Conflicts, or move it",
                       other->payload->rpm->name, more);
}

void check_conflicts(Subject *subject)
{
    const RpmFile *mine = subject->payload->rpm;
    for (guint i = 0; i < subject->others->len; i++) {
        const Subject *other = subject->others->pdata[i];
        const RpmFile *theirs = other->payload->rpm;
        if (strcmp(theirs->name, mine->name) < 0 && !rules_out(mine, theirs) &&
            !rules_out(theirs, mine))
            compare(subject, other);
    }
}
