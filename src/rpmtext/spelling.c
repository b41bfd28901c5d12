#include "rpmtext/spelling.h"

#include <string.h>

static char *pattern_for(const char *version, char separator)
{
    /* A lone number also ends names, as in hdf5 and mv2. */
    GString *pattern = g_string_new(
        strchr(version, '.') ? "(?<!\\d|\\d\\.)" : "(?<![\\da-uw-zA-UW-Z]|[\\da-z]v|\\d\\.)");
    for (const char *at = version; *at; at++) {
        if (*at == '~')
            g_string_append(pattern, "[._~-]?");
        else
            g_string_append_printf(pattern, "\\x%02x", (guchar)(*at == '.' ? separator : *at));
    }
    g_string_append_printf(pattern, "(?!\\d|[\\.%c]\\d)", separator);
    return g_string_free(pattern, FALSE);
}

gboolean spelling_find(const char *text, const char *version, Spelling *found)
{
    for (const char *separator = "._-"; *version && *separator; separator++) {
        g_autofree char *pattern = pattern_for(version, *separator);
        g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        int start = 0;
        int end = 0;
        if (regex && g_regex_match(regex, text, 0, &match) &&
            g_match_info_fetch_pos(match, 0, &start, &end)) {
            *found = (Spelling){(gsize)start, (gsize)end, *separator};
            return TRUE;
        }
    }
    return FALSE;
}

char *version_series(const char *version, guint numbers)
{
    const char *at = version;
    for (guint i = 0; i < numbers; i++) {
        if ((i && *at++ != '.') || !g_ascii_isdigit(*at))
            return NULL;
        at += strspn(at, G_CSET_DIGITS);
    }
    return g_strndup(version, at - version);
}
