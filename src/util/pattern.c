#include "util/pattern.h"

#include "util/text.h"

static GRegex *compiled(const char *pattern)
{
    static GHashTable *known;
    if (!known)
        known = g_hash_table_new(NULL, NULL);
    GRegex *regex = g_hash_table_lookup(known, pattern);
    if (!regex) {
        regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
        g_assert(regex);
        g_hash_table_insert(known, (gpointer)pattern, regex);
    }
    return regex;
}

static char *fetch_wanted(const GMatchInfo *match)
{
    return g_match_info_fetch(match, g_match_info_get_match_count(match) > 1);
}

gboolean pattern_matches(const char *pattern, const char *text)
{
    return g_regex_match(compiled(pattern), text, 0, NULL);
}

char *pattern_find(const char *pattern, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(compiled(pattern), text, 0, &match) ? fetch_wanted(match) : NULL;
}

GPtrArray *pattern_find_all(const char *pattern, const char *text)
{
    GPtrArray *found = strings_new();
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(compiled(pattern), text, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL))
        g_ptr_array_add(found, fetch_wanted(match));
    return found;
}

char **pattern_groups(const char *pattern, const char *text)
{
    GRegex *regex = compiled(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    int count = g_regex_get_capture_count(regex) + 1;
    char **groups = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++) {
        char *group = g_match_info_fetch(match, i);
        groups[i] = group ? group : g_strdup("");
    }
    return groups;
}

char *pattern_replace(const char *pattern, const char *text, const char *replacement)
{
    return g_regex_replace(compiled(pattern), text, -1, 0, replacement, 0, NULL);
}
