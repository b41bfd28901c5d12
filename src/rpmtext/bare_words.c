#include "rpmtext/bare_words.h"

#include <string.h>

#define OPERAND "(\"[^\"\\n]*\"|(?:%\\{[^{}\\n]*\\}|[\\w%?.-])++)"

/* Other macros may hold a number, or quotes of their own. */
static gboolean is_word(const char *operand)
{
    return g_regex_match_simple(
        "^(?:[A-Za-z_]|%\\{?[?]?(?:\\w+_family|_vendor|_arch|_os|_target_cpu)\\}?$)", operand,
        G_REGEX_RAW, 0);
}

static void append_quoted(GString *out, const char *operand)
{
    g_string_append_printf(out, *operand == '"' ? "%s" : "\"%s\"", operand);
}

static gboolean quote_comparison(const GMatchInfo *match, GString *out, G_GNUC_UNUSED gpointer data)
{
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    if (!parts[1] || !parts[2] || (!is_word(parts[1]) && !is_word(parts[3]))) {
        g_string_append(out, parts[0]);
        return FALSE;
    }
    append_quoted(out, parts[1]);
    g_string_append(out, parts[2]);
    append_quoted(out, parts[3]);
    return FALSE;
}

char *bare_words_quote(const char *text)
{
    static GRegex *comparison;
    /* The first two branches step over the shell and Lua of a test. */
    if (!comparison)
        comparison =
            g_regex_new("%\\(.*\\)|%\\{lua:.*|" OPERAND "(?:([ \\t]*[=!]=[ \\t]*)" OPERAND ")?",
                        G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *start = *line + strspn(*line, " \t");
        if (!g_str_has_prefix(start, "%if") || !g_ascii_isspace(start[strlen("%if")]))
            continue;
        char *quoted =
            g_regex_replace_eval(comparison, *line, -1, 0, 0, quote_comparison, NULL, NULL);
        if (quoted) {
            g_free(*line);
            *line = quoted;
        }
    }
    g_autofree char *result = g_strjoinv("\n", lines);
    return g_str_equal(result, text) ? NULL : g_steal_pointer(&result);
}
