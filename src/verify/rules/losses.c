/* What the previous release had and this one has not, and who needs it. */
#include <string.h>

#include "rpmtext/dependency.h"
#include "util/pattern.h"
#include "util/text.h"
#include "verify/subject.h"

#define MOST_NAMED 5

typedef struct {
    Subject *subject;
    const Binary *previous;
    GHashTable *needers; /* a name or a path, to the names of the packages that require it */
} Comparison;

static void add_needer(GHashTable *needers, const char *package, const GPtrArray *requires)
{
    for (guint i = 0; i < requires->len; i++) {
        g_autoptr(GPtrArray) names = dependency_names(requires->pdata[i], TERMS_CERTAIN);
        for (guint j = 0; j < names->len; j++) {
            GPtrArray *packages = g_hash_table_lookup(needers, names->pdata[j]);
            if (packages)
                strings_add_once(packages, package);
        }
    }
}

/* One pass over all packages serves every name in `needers`. */
static void find_needers(const Comparison *comparison)
{
    const Subject *subject = comparison->subject;
    if (!g_hash_table_size(comparison->needers))
        return;
    GHashTableIter each;
    g_hash_table_iter_init(&each, subject->published->current);
    for (gpointer binary = NULL; g_hash_table_iter_next(&each, &binary, NULL);) {
        g_autoptr(GPtrArray) requires = resolver_get_requires(subject->published->resolver, binary);
        add_needer(comparison->needers, ((Binary *)binary)->name, requires);
    }
    for (guint i = 0; i < subject->others->len; i++) {
        const RpmFile *other = ((Subject *)subject->others->pdata[i])->payload->rpm;
        add_needer(comparison->needers, other->name, other->needs);
    }
}

static gboolean is_given(const Subject *subject, GHashTable *index, const char *name)
{
    const GPtrArray *givers = g_hash_table_lookup(index, name);
    for (guint i = 0; givers && i < givers->len; i++)
        if (givers->pdata[i] == subject ||
            g_ptr_array_find(subject->others, givers->pdata[i], NULL))
            return TRUE;
    return FALSE;
}

/* Of the previous release's Provides or files, those that nothing has now. */
static GPtrArray *list_lost(const Comparison *comparison, const GPtrArray *had, gboolean are_files)
{
    const Subject *subject = comparison->subject;
    GPtrArray *lost = strings_new();
    for (guint i = 0; i < had->len; i++) {
        g_autofree char *name =
            are_files ? g_strdup(had->pdata[i]) : dependency_name(had->pdata[i]);
        if (is_given(subject, subject->providers, name) ||
            is_given(subject, subject->holders, name) ||
            (are_files ? published_get_holders(subject->published, name) != NULL
                       : published_provides(subject->published, name)) ||
            g_hash_table_contains(comparison->needers, name))
            continue;
        g_hash_table_insert(comparison->needers, g_strdup(name), strings_new());
        g_ptr_array_add(lost, g_steal_pointer(&name));
    }
    strings_sort(lost);
    return lost;
}

static gboolean report_if_needed(const Comparison *comparison, const char *file, const char *what,
                                 GPtrArray *needers)
{
    strings_sort(needers);
    g_autofree char *names = words_list(needers, MOST_NAMED);
    if (needers->len)
        subject_report(comparison->subject, RULE_LOST_BUT_NEEDED, file, 0,
                       "%s had %s, and %s need%s it; keep it, or rebuild %s",
                       comparison->previous->evr, what, names, needers->len == 1 ? "s" : "",
                       needers->len == 1 ? "that package" : "them");
    return needers->len > 0;
}

/* A soname comes with a Provides for each version of its symbols. They sort together. */
static void report_provides(const Comparison *comparison, const GPtrArray *lost)
{
    for (guint i = 0; i < lost->len;) {
        const char *first = lost->pdata[i];
        g_autofree char *soname = pattern_find("^[^(]+\\.so[^(]*(?:\\(|$)", first);
        g_autoptr(GPtrArray) needers = strings_new();
        do {
            const GPtrArray *some = g_hash_table_lookup(comparison->needers, lost->pdata[i]);
            for (guint j = 0; j < some->len; j++)
                strings_add_once(needers, some->pdata[j]);
        } while (++i < lost->len && soname && g_str_has_suffix(soname, "(") &&
                 g_str_has_prefix(lost->pdata[i], soname));
        if (!report_if_needed(comparison, NULL, first, needers) && soname)
            subject_report(comparison->subject, RULE_LOST_SONAME, NULL, 0,
                           "%s had %s, so what users have linked with it will not start",
                           comparison->previous->evr, first);
    }
}

/* A path without the versions that it holds: in its prefix, a module's name, or after a soname. */
static char *without_versions(const Comparison *comparison, const char *path)
{
    g_autofree char *earlier = evr_version(comparison->previous->evr);
    g_autofree char *later = evr_version(comparison->subject->payload->rpm->version);
    gboolean is_longer = strlen(later) > strlen(earlier);
    g_autofree char *plain = pattern_replace("(?<=\\.so\\.)[0-9.]+$", path, "*");
    g_autofree char *half = text_replace(plain, is_longer ? later : earlier, "*");
    return text_replace(half, is_longer ? earlier : later, "*");
}

static GHashTable *list_present_shapes(const Comparison *comparison)
{
    const Subject *subject = comparison->subject;
    GHashTable *shapes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < subject->family->len; i++) {
        const Payload *payload = ((Subject *)subject->family->pdata[i])->payload;
        GHashTableIter paths;
        g_hash_table_iter_init(&paths, payload->tree);
        for (gpointer path = NULL; g_hash_table_iter_next(&paths, &path, NULL);)
            g_hash_table_add(shapes, without_versions(comparison, path));
    }
    return shapes;
}

static void report_files(const Comparison *comparison, const GPtrArray *lost)
{
    g_autoptr(GHashTable) shapes = lost->len ? list_present_shapes(comparison) : NULL;
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < lost->len; i++)
        g_hash_table_add(folders, g_path_get_dirname(lost->pdata[i]));
    for (guint i = 0; i < lost->len; i++) {
        const char *path = lost->pdata[i];
        g_autofree char *shape = without_versions(comparison, path);
        if (!report_if_needed(comparison, path, "this file",
                              g_hash_table_lookup(comparison->needers, path)) &&
            !g_hash_table_contains(shapes, shape) && !g_hash_table_contains(folders, path) &&
            !payload_path_is_debug(path) &&
            !pattern_matches("/(?:doc|licenses|__pycache__)/", path))
            subject_report(comparison->subject, RULE_LOST_FILE, path, 0,
                           "%s had this file, and it is gone", comparison->previous->evr);
    }
}

void check_losses(Subject *subject)
{
    const Published *published = subject->published;
    const Binary *previous =
        published ? g_hash_table_lookup(published->previous, subject->payload->rpm) : NULL;
    if (!previous)
        return;
    subject->result->previous = g_strdup(previous->evr);
    g_autoptr(GHashTable) needers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    const Comparison comparison = {subject, previous, needers};
    g_autoptr(GPtrArray) files = resolver_get_files(published->resolver, previous);
    g_autoptr(GPtrArray) provides = resolver_get_provides(published->resolver, previous);
    g_autoptr(GPtrArray) lost_files = list_lost(&comparison, files, TRUE);
    g_autoptr(GPtrArray) lost_provides = list_lost(&comparison, provides, FALSE);
    find_needers(&comparison);
    report_provides(&comparison, lost_provides);
    report_files(&comparison, lost_files);
}
