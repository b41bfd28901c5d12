#include "repo/variables.h"

#include <string.h>

#include "util/error.h"

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"
#define MOST_USES 200

typedef struct {
    GHashTable *variables;
    GString *result;
    int uses;
} Expansion;

static gboolean expand(Expansion *expansion, const char *text, GError **error);

/* The brace that closes one that is open before `text`, or NULL. */
static const char *find_closing_brace(const char *text)
{
    for (int depth = 1; *text; text++) {
        depth += (*text == '{') - (*text == '}');
        if (!depth)
            return text;
    }
    return NULL;
}

/* `*at` is just past a dollar sign, and moves to the end of the variable. */
static gboolean expand_variable(Expansion *expansion, const char **at, GError **error)
{
    gboolean braced = **at == '{';
    g_autofree char *name = g_strndup(*at + braced, strspn(*at + braced, NAME_CHARACTERS));
    const char *rest = *at + braced + strlen(name);
    const char *end = braced ? find_closing_brace(rest) : rest;
    gboolean is_choice = braced && rest[0] == ':' && (rest[1] == '-' || rest[1] == '+');
    if (++expansion->uses > MOST_USES)
        return error_set(error, "more than %d variables are used; does '$%s' refer to itself?",
                         MOST_USES, name);
    if (!*name || !end || (end != rest && !is_choice)) {
        g_string_append_c(expansion->result, '$');
        return TRUE;
    }
    *at = end + braced;
    const char *value = g_hash_table_lookup(expansion->variables, name);
    if (is_choice && (value && *value) == (rest[1] == '+')) {
        g_autofree char *other = g_strndup(rest + 2, end - rest - 2);
        return expand(expansion, other, error);
    }
    if (!value && !is_choice)
        return error_set(
            error, "'$%s' has no value; give it one under an environment's 'variables'", name);
    return !value || expand(expansion, value, error);
}

static gboolean expand(Expansion *expansion, const char *text, GError **error)
{
    while (*text) {
        if (*text++ != '$')
            g_string_append_c(expansion->result, text[-1]);
        else if (!expand_variable(expansion, &text, error))
            return FALSE;
    }
    return TRUE;
}

char *repo_variables_expand(const char *text, GHashTable *variables, GError **error)
{
    Expansion expansion = {variables, g_string_new(NULL)};
    return g_string_free(expansion.result, !expand(&expansion, text, error));
}
