#include "render/quote.h"

#include <string.h>

#include "util/text.h"

char *quote_prose(const char *text)
{
    g_autofree char *doubled = g_strchomp(text_replace(text, "%", "%%"));
    /* A last backslash would join the next line to this one; the blank after it is trimmed. */
    g_autofree char *inner = text_replace(doubled, "\\\n", "\\ \n");
    return g_strconcat(inner, g_str_has_suffix(inner, "\\") ? " " : "", NULL);
}

/* The characters of `text` that are outside its rpm macros. */
static char *outside_macros(const char *text)
{
    GString *plain = g_string_new(NULL);
    int depth = 0;
    for (const char *at = text; *at; at++) {
        if (depth)
            depth += (*at == '{') - (*at == '}');
        else if (*at == '%' && at[1] == '{')
            depth = (at++, 1);
        else
            g_string_append_c(plain, *at);
    }
    return g_string_free(plain, FALSE);
}

char *quote_argument(const char *text)
{
    g_autofree char *plain = outside_macros(text);
    if (strpbrk(plain, "\"'") || !strpbrk(plain, " \t$&;|<>()[]{}*?#~\\`"))
        return g_strdup(text);
    g_autofree char *backslashes = text_replace(text, "\\", "\\\\");
    g_autofree char *dollars = text_replace(backslashes, "\\\\$", "\\$");
    g_autofree char *escaped = text_replace(dollars, "`", "\\`");
    return g_strdup_printf("\"%s\"", escaped);
}

/* Lmod's Tcl reads a file as Latin-1, so there all beyond ASCII is spelled out. */
static char *quote_module_string(const char *text, Language language, const char *special_to_tcl)
{
    GString *out = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '\n') {
            g_string_append(out, "\\n");
        } else if (character > 0x7f && language == LANGUAGE_TCL) {
            g_autofree gunichar2 *units = g_ucs4_to_utf16(&character, 1, NULL, NULL, NULL);
            for (const gunichar2 *unit = units; *unit; unit++)
                g_string_append_printf(out, "\\u%04x", *unit);
        } else {
            if (*at == '\\' || *at == '"' ||
                (language == LANGUAGE_TCL && strchr(special_to_tcl, *at)))
                g_string_append_c(out, '\\');
            g_string_append_unichar(out, character);
        }
    }
    return g_string_free(out, FALSE);
}

char *quote_module_prose(const char *text, Language language)
{
    /* Lmod turns Tcl into Lua by putting such text between [===[ and ]===] as it is. */
    g_autofree char *trimmed = g_strchomp(text_replace(text, "]===", "] ==="));
    /* Tcl counts the braces in a procedure's body, even those in quotes. */
    g_autofree char *quoted = quote_module_string(trimmed, language, "$[]{}");
    return text_replace(quoted, "%", "%%");
}

char *quote_module_value(const char *text, Language language)
{
    return quote_module_string(text, language, "$[]");
}
