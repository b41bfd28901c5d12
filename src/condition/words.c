#include "condition/words.h"

#include <string.h>

#include "util/error.h"
#include "util/text.h"

#define RELATION_DIFFERENT (RELATION_LESS | RELATION_GREATER)

static const char *const keywords[] = {"arch", "compiler",  "mpi",  "variant", "version",
                                       "with", "installed", "true", "false",   "and",
                                       "or",   "not",       "in",   NULL};

gboolean condition_name_is_free(const char *name, const Targets *targets)
{
    return g_regex_match_simple("^[A-Za-z_]\\w*$", name, G_REGEX_DOLLAR_ENDONLY, 0) &&
           !g_strv_contains(keywords, name) && !targets_find_class(targets, name);
}

const Node *scope_find_named(const ConditionScope *scope, const char *name)
{
    const Node *own = node_get(scope->conditions, name);
    return own ? own : node_get(scope->workspace_conditions, name);
}

static Condition *unknown(const char *kind, const char *typed, const GPtrArray *known, int code,
                          GError **error)
{
    g_autofree char *hint = text_suggest(typed, known);
    error_set_code(error, code, "unknown %s '%s'%s", kind, typed, hint);
    return NULL;
}

static Condition *refuse(GError **error, const char *message, const Term *term)
{
    error_set(error, "'%s' %s", term->subject, message);
    return NULL;
}

static gboolean is_equality(const Term *term)
{
    return term->relation == RELATION_EQUAL || term->relation == RELATION_DIFFERENT;
}

/* Takes the condition for ==. */
static Condition *as_equality(const Term *term, Condition *equal)
{
    g_autoptr(Condition) taken = equal;
    return term->relation == RELATION_EQUAL ? condition_ref(taken) : condition_not(taken);
}

static Condition *resolve_distro(const Term *term, const DistroClass *class, GError **error)
{
    g_autofree char *shape =
        g_strdup_printf("^\\d{1,4}(\\.\\d{1,4}){0,%u}$", class->version_weights->len - 1);
    if (term->relation && !g_regex_match_simple(shape, term->value, 0, 0)) {
        error_set_code(error, TERM_BAD_VALUE, "'%s' is no version of %s, whose versions have %s",
                       term->value, class->name,
                       class->version_weights->len == 1 ? "one number" : "numbers and dots");
        return NULL;
    }
    Condition *condition = condition_new(CONDITION_DISTRO, NULL);
    condition->distro_class = class;
    condition->relation = term->relation;
    condition->version = g_strdup(term->value);
    return condition;
}

static Condition *resolve_arch(const Term *term, const ConditionScope *scope, GError **error)
{
    if (!is_equality(term))
        return refuse(error, "takes ==, != or in [...]", term);
    g_autoptr(GPtrArray) arches = targets_match_arches(scope->targets, term->value, NULL);
    if (!arches)
        return unknown("architecture", term->value, scope->targets->arches, TERM_BAD_VALUE, error);
    return as_equality(term, condition_new(CONDITION_ARCH, arches->pdata[0]));
}

static Condition *compare_family(const Term *term, ConditionKind kind, const GPtrArray *families,
                                 GError **error)
{
    g_autoptr(GPtrArray) known = strings_new();
    gboolean is_class = FALSE;
    for (guint i = 0; i < families->len; i++) {
        const Family *family = families->pdata[i];
        is_class |= g_str_equal(family->class, term->value);
        strings_add_once(known, family->class);
        strings_add_once(known, family->name);
    }
    const Family *family = family_find(families, term->value);
    if (!family && !is_class)
        return unknown(kind == CONDITION_MPI ? "MPI family" : "compiler family", term->value, known,
                       TERM_BAD_VALUE, error);
    if (is_equality(term)) {
        Condition *equal = condition_new(kind, term->value);
        equal->is_class = is_class;
        return as_equality(term, equal);
    }
    if (!family || !family->generation) {
        error_set_code(error, TERM_BAD_VALUE, "'%s' has no number to compare with", term->value);
        return NULL;
    }
    Condition *condition = condition_new(kind, family->class);
    condition->is_class = TRUE;
    condition->relation = term->relation;
    condition->version = g_strdup_printf("%u", family->generation);
    return condition;
}

static Condition *resolve_family(const Term *term, const ConditionScope *scope, GError **error)
{
    gboolean is_mpi = g_str_equal(term->subject, "mpi");
    Level needed = is_mpi ? LEVEL_MPI : LEVEL_COMPILER;
    if (scope->level_above < needed) {
        error_set(error, "a package of level '%s' has no %s", level_names[scope->level_above],
                  is_mpi ? "MPI" : "compiler family");
        return NULL;
    }
    if (!term->relation && !scope->variant)
        return refuse(error, "needs a comparison outside a description", term);
    if (!term->relation)
        return condition_constant(scope->level >= needed);
    g_autoptr(Condition) condition =
        compare_family(term, is_mpi ? CONDITION_MPI : CONDITION_COMPILER,
                       is_mpi ? scope->targets->mpis : scope->targets->compilers, error);
    if (condition && scope->level < needed)
        return condition_constant(term->relation == RELATION_DIFFERENT);
    return g_steal_pointer(&condition);
}

static Condition *resolve_variant(const Term *term, const ConditionScope *scope, GError **error)
{
    if (!is_equality(term))
        return refuse(error, "takes ==, != or in [...]", term);
    if (!strings_contain(scope->variant_names, term->value) &&
        !node_get(scope->base_variants, term->value))
        return unknown("variant", term->value, scope->variant_names, TERM_BAD_VALUE, error);
    return as_equality(term, condition_constant(!g_strcmp0(scope->variant, term->value)));
}

static Condition *resolve_version(const Term *term, const ConditionScope *scope, GError **error)
{
    if (!term->relation)
        return refuse(error, "needs a comparison", term);
    g_autofree char *have = version_for_rpm(scope->version);
    g_autofree char *wanted = version_for_rpm(term->value);
    return condition_constant(relation_holds(term->relation, have, wanted));
}

static Condition *resolve_switch(const Term *term, const ConditionScope *scope, GError **error)
{
    if (term->relation)
        return refuse(error, "takes no comparison; write 'not with(...)' for off", term);
    const Node *switches = scope->switches;
    const Node *found = node_get(switches, term->argument);
    if (!found) {
        g_autoptr(GPtrArray) known = node_keys(switches);
        return unknown("switch", term->argument, known, ERROR_FAILED, error);
    }
    Condition *condition = condition_new(CONDITION_SWITCH, term->argument);
    condition->value = !g_strcmp0(record_get_text(found, "default"), "true");
    return condition;
}

static Condition *resolve_unknown(const Term *term, const ConditionScope *scope, GError **error)
{
    const Targets *targets = scope->targets;
    const char *word = term->subject;
    const char *axis = strings_contain(targets->arches, word)  ? "arch"
                       : family_find(targets->compilers, word) ? "compiler"
                       : family_find(targets->mpis, word)      ? "mpi"
                                                               : NULL;
    const Node *distro = node_get(node_get(targets->settings, "distros"), word);
    if (axis || distro) {
        error_set(error, "unknown name '%s'; did you mean '%s == %s'?", word,
                  axis ? axis : node_item(node_get(distro, "classes"), 0)->text,
                  node_get_text(distro, "version", word));
        return NULL;
    }
    if (node_get(scope->switches, word)) {
        error_set(error, "unknown name '%s'; did you mean 'with(%s)'?", word, word);
        return NULL;
    }
    g_autoptr(GPtrArray) known = node_keys(node_get(targets->settings, "distro_classes"));
    g_ptr_array_extend_and_steal(known, node_keys(scope->conditions));
    g_ptr_array_extend_and_steal(known, node_keys(scope->workspace_conditions));
    for (const char *const *keyword = keywords; *keyword; keyword++)
        g_ptr_array_add(known, g_strdup(*keyword));
    if (g_strv_contains(keywords, word))
        return refuse(error, "cannot stand here", term);
    return unknown("name", word, known, ERROR_FAILED, error);
}

static Condition *resolve_call(const Term *term, const ConditionScope *scope, GError **error)
{
    if (!term->argument)
        return refuse(error, "needs a name in brackets", term);
    if (g_str_equal(term->subject, "with"))
        return resolve_switch(term, scope, error);
    if (term->value && strpbrk(term->value, "-^")) {
        error_set_code(error, TERM_BAD_VALUE, "installed() compares the version only, not '%s'",
                       term->value);
        return NULL;
    }
    Condition *condition = condition_new(CONDITION_INSTALLED, term->argument);
    condition->relation = term->relation;
    condition->version = g_strdup(term->value);
    return condition;
}

Condition *term_resolve(const Term *term, const ConditionScope *scope, GError **error)
{
    const char *word = term->subject;
    if (!scope->variant &&
        g_strv_contains((const char *[]){"with", "installed", "variant", "version", NULL}, word))
        return refuse(error, "has a meaning only in a description", term);
    if (g_str_equal(word, "with") || g_str_equal(word, "installed"))
        return resolve_call(term, scope, error);
    if (term->argument)
        return resolve_unknown(term, scope, error);
    const DistroClass *class = targets_find_class(scope->targets, word);
    if (class)
        return resolve_distro(term, class, error);
    if (g_str_equal(word, "arch"))
        return resolve_arch(term, scope, error);
    if (g_str_equal(word, "compiler") || g_str_equal(word, "mpi"))
        return resolve_family(term, scope, error);
    if (g_str_equal(word, "variant"))
        return resolve_variant(term, scope, error);
    if (g_str_equal(word, "version"))
        return resolve_version(term, scope, error);
    if (!term->relation && (g_str_equal(word, "true") || g_str_equal(word, "false")))
        return condition_constant(*word == 't');
    return resolve_unknown(term, scope, error);
}
