/* Targets by the names that people type. */
#include "target/target.h"

#include <string.h>

#include "util/error.h"
#include "util/text.h"

/* "openSUSE_Leap_15_5" becomes "opensuseleap15.5". */
static char *normalise(const char *typed)
{
    GString *plain = g_string_new(NULL);
    for (const char *at = typed; *at; at++) {
        if (!strchr("-_: ", *at))
            g_string_append_c(plain, g_ascii_tolower(*at));
        else if (at > typed && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]))
            g_string_append_c(plain, '.');
    }
    return g_string_free(plain, FALSE);
}

static gboolean is_spelling_of(const char *plain, const char *name)
{
    g_autofree char *other = normalise(name);
    return g_str_equal(plain, other);
}

static gboolean names_entry(const char *plain, const Node *entry)
{
    const Node *aliases = node_get(entry, "aliases");
    for (guint i = 0; i < node_item_count(aliases); i++)
        if (is_spelling_of(plain, node_item(aliases, i)->text))
            return TRUE;
    return is_spelling_of(plain, entry->key);
}

/* 15 covers 15.5, and Alma 9.4 is alma9. */
static gboolean versions_agree(const char *typed, const char *version)
{
    gsize shared = MIN(strlen(typed), strlen(version));
    return !*typed || (!strncmp(typed, version, shared) && !g_ascii_isdigit(typed[shared]) &&
                       !g_ascii_isdigit(version[shared]));
}

static gboolean is_in_class(const Targets *targets, const Distro *distro, const char *plain)
{
    gsize letters = strcspn(plain, G_CSET_DIGITS);
    g_autofree char *word = g_strndup(plain, letters);
    g_autofree char *version = g_strndup(plain + letters, strspn(plain + letters, "0123456789."));
    const char *rest = plain + letters + strlen(version);
    if ((*rest && !g_str_has_prefix(rest, "lts")) || !versions_agree(version, distro->version))
        return FALSE;
    const Node *classes = node_get(targets->settings, "distro_classes");
    for (guint i = 0; i < distro->classes->len; i++)
        if (names_entry(word, node_get(classes, ((DistroClass *)distro->classes->pdata[i])->name)))
            return TRUE;
    return FALSE;
}

static GPtrArray *found_or_error(GPtrArray *found, const char *kind, const char *typed,
                                 const Node *table, GError **error)
{
    if (found->len)
        return g_ptr_array_ref(found);
    g_autoptr(GPtrArray) names = node_keys(table);
    g_autofree char *hint = text_suggest(typed, names);
    error_set(error, "unknown %s '%s'%s", kind, typed, hint);
    return NULL;
}

GPtrArray *targets_match_distros(const Targets *targets, const char *typed, GError **error)
{
    g_autofree char *plain = normalise(typed);
    g_autoptr(GPtrArray) by_name = g_ptr_array_new();
    g_autoptr(GPtrArray) by_class = g_ptr_array_new();
    for (guint i = 0; i < targets->distros->len; i++) {
        Distro *distro = targets->distros->pdata[i];
        if (is_spelling_of(plain, distro->name) || is_spelling_of(plain, distro->obs_repository))
            g_ptr_array_add(by_name, distro);
        if (is_in_class(targets, distro, plain))
            g_ptr_array_add(by_class, distro);
    }
    return found_or_error(by_name->len ? by_name : by_class, "distro", typed,
                          node_get(targets->settings, "distros"), error);
}

GPtrArray *targets_match_arches(const Targets *targets, const char *typed, GError **error)
{
    g_autofree char *plain = normalise(typed);
    const Node *table = node_get(targets->settings, "arches");
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (guint i = 0; i < targets->arches->len; i++)
        if (names_entry(plain, node_get(table, targets->arches->pdata[i])))
            g_ptr_array_add(found, targets->arches->pdata[i]);
    return found_or_error(found, "architecture", typed, table, error);
}

static GPtrArray *match_families(const GPtrArray *families, const char *typed)
{
    g_autofree char *plain = normalise(typed);
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < families->len; i++) {
        Family *family = families->pdata[i];
        if (is_spelling_of(plain, family->name)) {
            g_ptr_array_set_size(found, 0);
            g_ptr_array_add(found, family);
            break;
        }
        if (is_spelling_of(plain, family->class))
            g_ptr_array_add(found, family);
    }
    return found;
}

GPtrArray *targets_match_compilers(const Targets *targets, const char *typed, GError **error)
{
    g_autoptr(GPtrArray) found = match_families(targets->compilers, typed);
    return found_or_error(found, "compiler family", typed, node_get(targets->settings, "compilers"),
                          error);
}

GPtrArray *targets_match_mpis(const Targets *targets, const char *typed, GError **error)
{
    g_autoptr(GPtrArray) found = match_families(targets->mpis, typed);
    return found_or_error(found, "MPI family", typed, node_get(targets->settings, "mpis"), error);
}
