#include "util/text.h"

#include <string.h>

#define LONGEST_COMPARED 80
#define SHORT_WORD 4 /* letters; each that many more make room for a slip */
#define MOST_CHOICES_LISTED 12

GPtrArray *strings_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

gboolean strings_contain(const GPtrArray *strings, const char *text)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)strings, text, g_str_equal, NULL);
}

void strings_add_all(GPtrArray *strings, const GPtrArray *more)
{
    for (guint i = 0; i < more->len; i++)
        g_ptr_array_add(strings, g_strdup(more->pdata[i]));
}

void strings_add_once(GPtrArray *strings, const char *text)
{
    if (!strings_contain(strings, text))
        g_ptr_array_add(strings, g_strdup(text));
}

static int compare_strings(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void strings_sort(GPtrArray *strings)
{
    g_ptr_array_sort(strings, compare_strings);
}

char *strings_join(const GPtrArray *strings, const char *separator)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < strings->len; i++) {
        g_string_append(text, i ? separator : "");
        g_string_append(text, strings->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

/* Edits between two names, where swapping neighbours counts as one and case as none. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    guint8 cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (!i || !j) {
                cost[i][j] = (guint8)(i + j);
                continue;
            }
            int differs = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            int best = MIN(cost[i - 1][j - 1] + differs, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (guint8)best;
        }
    }
    return cost[a_length][b_length];
}

gsize text_distance(const char *a, const char *b)
{
    gsize longest = MAX(strlen(a), strlen(b));
    return longest > LONGEST_COMPARED ? longest : edit_distance(a, strlen(a), b, strlen(b));
}

typedef struct {
    const char *start;
    size_t length;
} Span;

static gboolean is_number(Span word)
{
    return word.length && strspn(word.start, "0123456789") >= word.length;
}

static gboolean has_lib_prefix(Span word)
{
    return word.length > strlen("lib") &&
           g_ascii_strncasecmp(word.start, "lib", strlen("lib")) == 0;
}

/* Of two words with one slip between them: is it a swap, a doubled letter, or a version's digit? */
static gboolean is_harmless_slip(Span a, Span b)
{
    size_t at = 0;
    while (at < MIN(a.length, b.length) && g_ascii_strncasecmp(a.start + at, b.start + at, 1) == 0)
        at++;
    if (a.length == b.length)
        return (is_number(a) && is_number(b)) ||
               (at + 1 < a.length && a.start[at] == b.start[at + 1] &&
                a.start[at + 1] == b.start[at]);
    const char *longer = a.length > b.length ? a.start : b.start;
    return at > 0 && (g_ascii_isdigit(longer[at]) || longer[at] == longer[at - 1]);
}

/* As a part of a name, a short word with one other letter is another word, and so is any with
 * another start: python3-six and python3-sip, libevent and libtevent. */
static gboolean are_close_words(Span a, Span b, gboolean is_whole_name)
{
    if (has_lib_prefix(a) && has_lib_prefix(b)) {
        a = (Span){a.start + strlen("lib"), a.length - strlen("lib")};
        b = (Span){b.start + strlen("lib"), b.length - strlen("lib")};
        is_whole_name = FALSE;
    }
    size_t slips = edit_distance(a.start, a.length, b.start, b.length);
    size_t longest = MAX(a.length, b.length);
    if (!slips || (slips == 1 && (is_whole_name || is_harmless_slip(a, b))))
        return TRUE;
    return slips <= (longest - 1) / SHORT_WORD &&
           (is_whole_name || g_ascii_strncasecmp(a.start, b.start, 1) == 0);
}

/* Takes the first or last word off `name`. FALSE when it is the only one. */
static gboolean take_word(Span *name, gboolean is_last, Span *word)
{
    for (size_t i = 0; i < name->length; i++) {
        size_t at = is_last ? name->length - 1 - i : i;
        if (g_ascii_isalnum(name->start[at]))
            continue;
        const Span before = {name->start, at};
        const Span after = {name->start + at + 1, name->length - at - 1};
        *word = is_last ? after : before;
        *name = is_last ? before : after;
        return TRUE;
    }
    return FALSE;
}

/* Word by word, so that what many names share, such as -devel, makes no room for more slips. */
static gboolean are_close_names(Span a, Span b)
{
    gboolean is_whole_name = TRUE;
    for (int is_last = 0; is_last < 2; is_last++) {
        Span rests[] = {a, b};
        Span words[2];
        while (take_word(&rests[0], is_last, &words[0]) &&
               take_word(&rests[1], is_last, &words[1])) {
            if (!are_close_words(words[0], words[1], FALSE)) {
                if (is_last)
                    return FALSE;
                break;
            }
            a = rests[0];
            b = rests[1];
            is_whole_name = FALSE;
        }
    }
    return are_close_words(a, b, is_whole_name);
}

const char *text_nearest(const char *typed, const GPtrArray *candidates)
{
    size_t length = strlen(typed);
    size_t best = length / 3 + 2;
    const char *nearest = NULL;
    for (guint i = 0; length <= LONGEST_COMPARED && i < candidates->len; i++) {
        const char *candidate = candidates->pdata[i];
        size_t other = strlen(candidate);
        if (other > LONGEST_COMPARED || MAX(length, other) - MIN(length, other) >= best)
            continue;
        size_t distance = edit_distance(typed, length, candidate, other);
        if (distance < best && are_close_names((Span){typed, length}, (Span){candidate, other})) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

char *text_suggest(const char *typed, const GPtrArray *candidates)
{
    const char *nearest = text_nearest(typed, candidates);
    if (nearest)
        return g_strdup_printf("; did you mean '%s'?", nearest);
    if (!candidates->len || candidates->len > MOST_CHOICES_LISTED)
        return g_strdup("");
    g_autofree char *choices = strings_join(candidates, ", ");
    return g_strdup_printf("; expected one of: %s", choices);
}

char *text_printable(const char *text)
{
    const char *plain = text;
    while (g_ascii_isprint(*plain) || *plain == '\n' || *plain == '\t')
        plain++;
    if (!*plain)
        return g_strdup(text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_iscntrl(character) && character != '\n' && character != '\t')
            g_string_append_printf(out, "\\x%02x", character);
        else
            g_string_append_unichar(out, character);
    }
    return g_string_free(out, FALSE);
}

char *text_replace(const char *text, const char *find, const char *replacement)
{
    g_auto(GStrv) parts = g_strsplit(text, find, -1);
    return g_strjoinv(replacement, parts);
}

char *words_list(const GPtrArray *words, guint most)
{
    guint named = words->len > most + 1 ? most : words->len;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < named; i++) {
        g_string_append(text, !i ? "" : i + 1 == words->len ? " and " : ", ");
        g_string_append(text, words->pdata[i]);
    }
    if (named < words->len)
        g_string_append_printf(text, " and %u more", words->len - named);
    return g_string_free(text, FALSE);
}

const char *plural(guint count)
{
    return count == 1 ? "" : "s";
}
