#include "lint/rule.h"

#include "util/error.h"
#include "util/text.h"

/* Each file of rules has one list. */
extern const Rule syntax_rules[];
extern const Rule obs_rules[];
extern const Rule macros_rules[];
extern const Rule values_rules[];
extern const Rule families_rules[];
extern const Rule dependencies_rules[];
extern const Rule modules_rules[];
extern const Rule patches_rules[];
extern const Rule sources_rules[];
extern const Rule shell_rules[];
extern const Rule slips_rules[];
extern const Rule variables_rules[];
extern const Rule filters_rules[];
extern const Rule scriptlets_rules[];
extern const Rule percent_rules[];
extern const Rule modulefiles_rules[];
extern const Rule tools_rules[];
extern const Rule prep_rules[];
extern const Rule tree_rules[];
extern const Rule tags_rules[];
extern const Rule files_rules[];
extern const Rule files_syntax_rules[];
extern const Rule release_rules[];
extern const Rule waiver_rules[];

const GPtrArray *lint_rules(void)
{
    static const Rule *const lists[] = {
        syntax_rules,       obs_rules,          macros_rules,     values_rules,  families_rules,
        dependencies_rules, modules_rules,      patches_rules,    sources_rules, shell_rules,
        slips_rules,        variables_rules,    scriptlets_rules, percent_rules, modulefiles_rules,
        tools_rules,        prep_rules,         tree_rules,       tags_rules,    filters_rules,
        files_rules,        files_syntax_rules, release_rules,    waiver_rules,
    };
    static GPtrArray *all;
    if (all)
        return all;
    all = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const Rule *rule = lists[i]; rule->name; rule++)
            g_ptr_array_add(all, (gpointer)rule);
    return all;
}

const Rule *rule_find(const char *name, GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (guint i = 0; i < lint_rules()->len; i++) {
        const Rule *rule = lint_rules()->pdata[i];
        if (g_str_equal(rule->name, name))
            return rule;
        g_ptr_array_add(known, (gpointer)rule->name);
    }
    g_autofree char *hint = text_suggest(name, known);
    error_set(error, "unknown rule '%s'%s", name,
              *hint ? hint : "; 'ohpcgen lint --rules' lists them");
    return NULL;
}
