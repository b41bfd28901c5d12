#include "util/text.h"

#include <string.h>

#define LONGEST_COMPARED 80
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

const char *text_nearest(const char *typed, const GPtrArray *candidates)
{
    size_t length = strlen(typed);
    size_t best = MAX(1, length / 3) + 1;
    const char *nearest = NULL;
    for (guint i = 0; length <= LONGEST_COMPARED && i < candidates->len; i++) {
        const char *candidate = candidates->pdata[i];
        size_t other = strlen(candidate);
        if (other > LONGEST_COMPARED || MAX(length, other) - MIN(length, other) >= best)
            continue;
        size_t distance = edit_distance(typed, length, candidate, other);
        if (distance < best) {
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
