#include "obstext/conditionals.h"

#include <string.h>

#include "util/text.h"

#define MAX_NESTING 256

typedef struct {
    int line;
    gboolean is_active;
    gboolean is_spent; /* no later branch can be taken */
} Branch;

struct ObsConditionals {
    ObsMacros *macros;
    GArray *open; /* of Branch, the innermost last */
    GString *complaint;
};

ObsConditionals *obs_conditionals_new(ObsMacros *macros)
{
    ObsConditionals *branches = g_new(ObsConditionals, 1);
    *branches =
        (ObsConditionals){macros, g_array_new(FALSE, FALSE, sizeof(Branch)), g_string_new(NULL)};
    return branches;
}

void obs_conditionals_free(ObsConditionals *branches)
{
    g_array_unref(branches->open);
    g_string_free(branches->complaint, TRUE);
    g_free(branches);
}

static Branch *innermost(const ObsConditionals *branches)
{
    GArray *open = branches->open;
    return open->len ? &g_array_index(open, Branch, open->len - 1) : NULL;
}

gboolean obs_conditionals_are_active(const ObsConditionals *branches)
{
    return !innermost(branches) || innermost(branches)->is_active;
}

int obs_conditionals_get_open_line(const ObsConditionals *branches)
{
    return innermost(branches) ? innermost(branches)->line : 0;
}

const char *obs_conditionals_get_complaint(const ObsConditionals *branches)
{
    return branches->complaint->str;
}

static gboolean lists_value_of(ObsMacros *macros, const char *text, const char *macro)
{
    g_autofree char *value = obs_macros_expand(macros, macro);
    g_autofree char *expanded = obs_macros_expand(macros, text);
    g_autoptr(GPtrArray) words = config_split_words(expanded);
    return strings_contain(words, value);
}

/* `test` is what follows "%if" or "%elif". */
static Branching decide(ObsConditionals *branches, const char *test, gboolean *holds)
{
    static const char *const lists[][2] = {{"arch", "%_target_cpu"}, {"os", "%_target_os"}};
    gboolean is_negated = *test == 'n';
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (g_str_has_prefix(test + is_negated, lists[i][0])) {
            const char *words = test + is_negated + strlen(lists[i][0]);
            *holds = lists_value_of(branches->macros, words, lists[i][1]) != is_negated;
            return BRANCHING_FINE;
        }
    }
    g_autofree char *expression = g_strstrip(obs_macros_expand(branches->macros, test));
    g_autofree char *value = obs_expression_evaluate(expression, holds);
    if (value)
        return BRANCHING_FINE;
    g_string_printf(branches->complaint, "cannot evaluate '%.200s'; OBS takes it as false",
                    expression);
    return BRANCHING_UNDECIDED;
}

static Branching open_branch(ObsConditionals *branches, const char *test, int number)
{
    gboolean is_reached = obs_conditionals_are_active(branches);
    Branch opened = {number};
    Branching result = is_reached ? decide(branches, test, &opened.is_active) : BRANCHING_FINE;
    opened.is_spent = opened.is_active || !is_reached;
    if (g_array_append_val(branches->open, opened)->len <= MAX_NESTING)
        return result;
    g_string_assign(branches->complaint, "%if nests more than " G_STRINGIFY(MAX_NESTING) " deep");
    return BRANCHING_TOO_DEEP;
}

/* `test` is NULL for an %else. */
static Branching turn(ObsConditionals *branches, const char *test)
{
    Branch *branch = innermost(branches);
    branch->is_active = !branch->is_spent;
    Branching result =
        branch->is_active && test ? decide(branches, test, &branch->is_active) : BRANCHING_FINE;
    branch->is_spent |= branch->is_active;
    return result;
}

Branching obs_conditionals_read(ObsConditionals *branches, const char *line, int number)
{
    if (*line != '%')
        return BRANCHING_NONE;
    if (g_str_has_prefix(line, "%if"))
        return open_branch(branches, line + strlen("%if"), number);
    gboolean is_elif = g_str_has_prefix(line, "%elif");
    gboolean is_else = config_starts_with_word(line, "%else");
    if (!is_elif && !is_else && !config_starts_with_word(line, "%endif"))
        return BRANCHING_NONE;
    if (!innermost(branches)) {
        g_string_printf(branches->complaint, "%.*s has no %%if", is_elif || is_else ? 5 : 6, line);
        return BRANCHING_UNBALANCED;
    }
    if (is_elif || is_else)
        return turn(branches, is_elif ? line + strlen("%elif") : NULL);
    g_array_set_size(branches->open, branches->open->len - 1);
    return BRANCHING_FINE;
}
