/* Folders that a package owns and should not, and those that it leaves to nobody. */
#include <string.h>
#include <sys/stat.h>

#include "util/pattern.h"
#include "util/text.h"
#include "verify/subject.h"

#define MOST_NAMED 3

/* clang-format off */
#define BELOW_A_PREFIX \
    "(?:/(?:bin|sbin|etc|games|include|libexec|src|lib(?:64)?(?:/pkgconfig)?|" \
    "share(?:/(?:doc(?:/packages)?|info|licenses|locale|misc|applications|icons|pixmaps|aclocal|" \
    "pkgconfig|man(?:/man[0-9n]p?)?))?))?"

/* Those that every installation has. */
static const char system_folder[] =
    "^(?:/|/(?:bin|sbin|lib|lib64|boot|dev|home|media|mnt|opt|proc|root|run|srv|sys|tmp)|"
    "/usr(?:/local)?" BELOW_A_PREFIX "|"
    "(?:/usr)?/lib/(?:modules|firmware|tmpfiles\\.d|sysusers\\.d|udev(?:/rules\\.d)?|"
    "systemd(?:/system|/user)?)|"
    "/usr/lib(?:64)?/python3[.0-9]*(?:/site-packages)?|"
    "/etc(?:/(?:default|opt|sysconfig|profile\\.d|ld\\.so\\.conf\\.d|pam\\.d|security|skel|"
    "systemd(?:/system)?))?|"
    "/var(?:/(?:cache|lib|lock|log|opt|run|spool|tmp))?)$";
/* clang-format on */

static gboolean is_system_folder(const Subject *subject, const char *path)
{
    const GPtrArray *holders = published_get_holders(subject->published, path);
    for (guint i = 0; holders && i < holders->len; i++)
        if (g_str_equal(((Binary *)holders->pdata[i])->name, "filesystem"))
            return !payload_path_is_debug(path);
    return pattern_matches(system_folder, path);
}

/* Takes the first of the sorted `folders` out, with those below it. Returns the latter. */
static GPtrArray *take_tree(GPtrArray *folders, const char **top)
{
    GPtrArray *below = g_ptr_array_new();
    *top = g_ptr_array_steal_index(folders, 0);
    for (guint i = 0; i < folders->len;)
        if (path_is_within(folders->pdata[i], *top))
            g_ptr_array_add(below, g_ptr_array_steal_index(folders, i));
        else
            i++;
    return below;
}

static void report_system_folders(Subject *subject, GPtrArray *folders)
{
    for (const char *top = NULL; folders->len;) {
        g_autoptr(GPtrArray) below = take_tree(folders, &top);
        g_autofree char *list = words_list(below, MOST_NAMED);
        subject_report(subject, RULE_SYSTEM_FOLDER, top, 0,
                       "the package owns this folder of the base system%s%s, and does not install "
                       "where that has another mode; list only what is in it",
                       below->len ? ", as well as " : "", list);
    }
}

static gboolean is_owned(const Subject *subject, const char *path)
{
    if (g_hash_table_lookup(subject->payload->tree, path))
        return TRUE;
    const GPtrArray *holders = g_hash_table_lookup(subject->holders, path);
    for (guint i = 0; holders && i < holders->len; i++) {
        const Subject *holder = holders->pdata[i];
        if (g_hash_table_lookup(holder->payload->tree, path) &&
            g_ptr_array_find(subject->others, holder, NULL))
            return TRUE;
    }
    return published_get_holders(subject->published, path) != NULL;
}

static gboolean requires_unseen_package(const Subject *subject)
{
    GHashTableIter unmet;
    g_hash_table_iter_init(&unmet, subject->unmet);
    for (gpointer name = NULL; g_hash_table_iter_next(&unmet, &name, NULL);)
        if (!pattern_matches("^/|\\.so|^(?:rtld|config)\\(", name))
            return TRUE;
    return FALSE;
}

/* Whether it lies in a folder that is named after the package. */
static gboolean is_the_packages_own(const Subject *subject, const char *path)
{
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    return g_strv_contains((const char *const *)names, subject->payload->rpm->name);
}

/* Without file lists, only a folder that no other package would own is sure to have no owner. */
static gboolean is_unowned(const Subject *subject, const char *path)
{
    if (payload_path_is_debug(path) || is_owned(subject, path))
        return FALSE;
    return (subject->published && subject->published->knows_all_files) ||
           (is_the_packages_own(subject, path) && !requires_unseen_package(subject));
}

static void report_unowned_folders(Subject *subject, GPtrArray *folders)
{
    for (const char *top = NULL; folders->len;) {
        g_autoptr(GPtrArray) below = take_tree(folders, &top);
        g_autofree char *list = words_list(below, MOST_NAMED);
        subject_report(subject, RULE_UNOWNED_FOLDER, top, 0,
                       "no package owns this folder%s%s, so it stays when the package is removed; "
                       "add it to %%files, with %%dir",
                       below->len ? ", nor " : "", list);
    }
}

void check_folders(Subject *subject)
{
    g_autoptr(GPtrArray) taken = g_ptr_array_new();
    g_autoptr(GPtrArray) unowned = g_ptr_array_new();
    GHashTableIter tree;
    gpointer path = NULL;
    gpointer value = NULL;
    g_hash_table_iter_init(&tree, subject->payload->tree);
    while (g_hash_table_iter_next(&tree, &path, &value)) {
        const RpmEntry *entry = value;
        if (entry && !S_ISDIR(entry->mode))
            continue;
        gboolean is_system = is_system_folder(subject, path);
        if (entry && is_system && !g_str_equal(subject->payload->rpm->name, "filesystem"))
            g_ptr_array_add(taken, path);
        else if (!entry && !is_system && is_unowned(subject, path))
            g_ptr_array_add(unowned, path);
    }
    strings_sort(taken);
    strings_sort(unowned);
    report_system_folders(subject, taken);
    report_unowned_folders(subject, unowned);
}
