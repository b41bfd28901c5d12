#include "util/pasted.h"

#include <string.h>

#define NEXT_LINE 0x85
#define NO_BREAK_SPACE 0xa0
#define MINUS_SIGN 0x2212

typedef enum {
    PASTED_NONE,
    PASTED_SPACE,
    PASTED_INVISIBLE,
    PASTED_DASH,
    PASTED_QUOTE,
    PASTED_LOOKALIKE,
} Kind;

static Kind kind_of(gunichar character)
{
    if (character < 0x80 || !g_unichar_validate(character))
        return PASTED_NONE;
    GUnicodeType type = g_unichar_type(character);
    if (type == G_UNICODE_SPACE_SEPARATOR)
        return PASTED_SPACE;
    if (type == G_UNICODE_FORMAT || type == G_UNICODE_LINE_SEPARATOR ||
        type == G_UNICODE_PARAGRAPH_SEPARATOR || character == NEXT_LINE)
        return PASTED_INVISIBLE;
    if (type == G_UNICODE_DASH_PUNCTUATION || character == MINUS_SIGN)
        return PASTED_DASH;
    if (type == G_UNICODE_INITIAL_PUNCTUATION || type == G_UNICODE_FINAL_PUNCTUATION)
        return PASTED_QUOTE;
    gboolean is_full_width = character > 0xff00 && character < 0xff5f;
    gboolean is_comparison = character == 0x2264 || character == 0x2265;
    return is_full_width || is_comparison ? PASTED_LOOKALIKE : PASTED_NONE;
}

/* None in the middle of a character, so that text can be searched byte by byte. */
static Kind kind_at(const char *at)
{
    return *at & 0x80 ? kind_of(g_utf8_get_char_validated(at, -1)) : PASTED_NONE;
}

const char *pasted_find(const char *text)
{
    for (const char *at = text; *at; at++)
        if (kind_at(at))
            return at;
    return NULL;
}

const char *pasted_find_in_shell(const char *script)
{
    char closer = 0; /* of the quotes or the comment that `at` is in */
    /* What follows may be a here-document. */
    for (const char *at = script; *at && !g_str_has_prefix(at, "<<"); at++) {
        Kind kind = kind_at(at);
        if (*at == '\\' && at[1] && closer != '\'' && closer != '\n')
            at++;
        else if (closer)
            closer = (char)(*at == closer ? 0 : closer);
        else if (*at == '\'' || *at == '"')
            closer = *at;
        else if (*at == '#' && (at == script || g_ascii_isspace(at[-1])))
            closer = '\n';
        else if (kind == PASTED_SPACE || kind == PASTED_INVISIBLE ||
                 (kind == PASTED_DASH && g_ascii_isalpha(*g_utf8_next_char(at))))
            return at;
    }
    return NULL;
}

char *pasted_describe(const char *at)
{
    static const char *const texts[][2] = {
        [PASTED_SPACE] = {"a special space", "type a plain space in its place"},
        [PASTED_INVISIBLE] = {"an invisible character", "delete it, or type the line again"},
        [PASTED_DASH] = {"a typographic dash", "type - or -- in its place"},
        [PASTED_QUOTE] = {"a typographic quote", "type ' or \" in its place"},
        [PASTED_LOOKALIKE] = {"a character that only looks like ASCII", "type it again"},
    };
    gunichar character = g_utf8_get_char(at);
    const char *const *text = texts[kind_of(character)];
    return g_strdup_printf("%s (U+%04X); %s",
                           character == NO_BREAK_SPACE ? "a no-break space" : text[0], character,
                           text[1]);
}
