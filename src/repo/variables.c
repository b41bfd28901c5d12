#include "repo/variables.h"

#include <string.h>

#include "util/error.h"
#include "util/text.h"

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"
#define MOST_USES 200

typedef struct {
    const RepoVariables *variables;
    GPtrArray *unset;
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

/* FALSE when it has no value. A release with a dot in it gives the major and the minor one. */
static gboolean look_up(const RepoVariables *variables, const char *name, char **value)
{
    GHashTable *const tables[] = {variables->chosen, variables->on_node, variables->standard};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
        if (!tables[i])
            continue;
        const char *release = g_hash_table_lookup(tables[i], "releasever");
        const char *dot = release ? strchr(release, '.') : NULL;
        if (g_hash_table_contains(tables[i], name))
            *value = g_strdup(g_hash_table_lookup(tables[i], name));
        else if (dot && g_str_equal(name, "releasever_major"))
            *value = g_strndup(release, dot - release);
        else if (dot && g_str_equal(name, "releasever_minor"))
            *value = g_strdup(dot + 1);
        else
            continue;
        return TRUE;
    }
    return FALSE;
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
    const char *start = *at - 1;
    *at = end + braced;
    g_autofree char *value = NULL;
    gboolean is_set = look_up(expansion->variables, name, &value);
    if (is_choice) {
        gboolean is_empty = !is_set || (value && !*value);
        g_autofree char *other = g_strndup(rest + 2, end - rest - 2);
        if (is_empty == (rest[1] == '-'))
            return expand(expansion, other, error);
        if (is_empty)
            return TRUE;
    }
    if (value)
        return expand(expansion, value, error);
    if (is_set || !expansion->unset)
        return error_set(error, "'$%s' %s; give it one under an environment's 'variables'", name,
                         is_set ? "has a value that only your nodes know" : "has no value");
    strings_add_once(expansion->unset, name);
    g_string_append_len(expansion->result, start, *at - start);
    return TRUE;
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

char *repo_variables_expand(const char *text, const RepoVariables *variables, GPtrArray *unset,
                            GError **error)
{
    Expansion expansion = {variables, unset, g_string_new(NULL)};
    return g_string_free(expansion.result, !expand(&expansion, text, error));
}
