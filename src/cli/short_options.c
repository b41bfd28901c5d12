#include "cli/short_options.h"

#include <string.h>

#include "util/error.h"

/* By `name`, or else by `letter`. */
static const GOptionEntry *find_entry(const GArray *entries, const char *name, char letter)
{
    for (guint i = 0; i < entries->len; i++) {
        const GOptionEntry *entry = &g_array_index(entries, GOptionEntry, i);
        if (name ? g_str_equal(entry->long_name, name) : entry->short_name == letter)
            return entry;
    }
    return NULL;
}

/* Where the option's value starts: at the word's end when it is the next word. NULL for none. */
static const char *find_value(const char *word, const GArray *entries)
{
    if (*word != '-')
        return NULL;
    if (word[1] == '-') {
        const GOptionEntry *entry = find_entry(entries, word + 2, 0);
        return entry && entry->arg_description ? word + strlen(word) : NULL;
    }
    for (const char *letter = word + 1; *letter; letter++) {
        const GOptionEntry *entry = find_entry(entries, NULL, *letter);
        if (!entry || entry->arg_description)
            return entry ? letter + 1 : NULL;
    }
    return NULL;
}

/* -offline must not write to a folder 'ffline'. */
static gboolean lacks_a_dash(const char *word, const GArray *entries)
{
    g_autofree char *name = g_strndup(word + 1, strcspn(word + 1, "="));
    return find_entry(entries, name, 0) != NULL;
}

char **short_options_detach(char *const *words, const GArray *entries, GError **error)
{
    g_autoptr(GStrvBuilder) detached = g_strv_builder_new();
    for (; *words && !g_str_equal(*words, "--"); words++) {
        if (**words == '-' && lacks_a_dash(*words, entries)) {
            error_set_code(error, ERROR_USAGE, "unknown option %s; did you mean '-%s'?", *words,
                           *words);
            return NULL;
        }
        const char *value = find_value(*words, entries);
        g_autofree char *option =
            g_strndup(*words, value ? (gsize)(value - *words) : strlen(*words));
        g_strv_builder_add(detached, option);
        if (value && *value)
            g_strv_builder_add(detached, value + (*value == '='));
        else if (value && words[1])
            g_strv_builder_add(detached, *++words);
    }
    for (; *words; words++)
        g_strv_builder_add(detached, *words);
    return g_strv_builder_end(detached);
}
