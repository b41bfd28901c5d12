#include "render/rpm_condition.h"

#include <string.h>

#include "util/text.h"

char *expression_macro_name(const char *text)
{
    g_autofree char *pluses = text_replace(text, "+", "_plus");
    g_autofree char *tildes = text_replace(pluses, "~", "_pre_");
    return g_strconcat(g_ascii_isdigit(*tildes) ? "_" : "",
                       g_strcanon(tildes, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_'), NULL);
}

char *expression_probe_flag(const Condition *test)
{
    static const char *const words[] = {"present", "lt", "eq", "le", "gt", "ne", "ge"};
    g_autofree char *flag = g_strjoin("_", test->name, words[test->relation], test->version, NULL);
    return expression_macro_name(flag);
}

/* An undefined macro reads as 0, which is below every version, so < needs the class's test too. */
static char *distro_expression(const Condition *condition)
{
    const DistroClass *class = condition->distro_class;
    g_autofree char *member = g_strdup_printf("0%%{?%s}", class->macro);
    if (!condition->relation)
        return g_steal_pointer(&member);
    VersionRange range = distro_class_range(class, condition->version);
    g_autofree char *version = g_strdup_printf("0%%{?%s}", class->version_macro);
    g_autofree char *first = g_strdup_printf("%" G_GUINT64_FORMAT, range.first);
    g_autofree char *beyond = g_strdup_printf("%" G_GUINT64_FORMAT, range.beyond);
    g_autofree char *guard = g_str_equal(class->macro, class->version_macro) && range.first
                                 ? g_strdup("")
                                 : g_strconcat(member, " && ", NULL);
    switch (condition->relation) {
    case RELATION_GREATER | RELATION_EQUAL:
        return g_strdup_printf("%s%s >= %s", guard, version, first);
    case RELATION_GREATER:
        return g_strdup_printf("%s%s >= %s", guard, version, beyond);
    case RELATION_LESS:
        return g_strdup_printf("%s && %s < %s", member, version, first);
    case RELATION_LESS | RELATION_EQUAL:
        return g_strdup_printf("%s && %s < %s", member, version, beyond);
    case RELATION_EQUAL:
        return range.beyond == range.first + 1
                   ? g_strdup_printf("%s%s == %s", guard, version, first)
                   : g_strdup_printf("%s%s >= %s && %s < %s", guard, version, first, version,
                                     beyond);
    default:
        return g_strdup_printf("%s && (%s < %s || %s >= %s)", member, version, first, version,
                               beyond);
    }
}

/* A test of a name, which has a plain opposite. */
static char *name_expression(const Condition *condition, const char *symbol)
{
    const char *axis = condition->kind == CONDITION_MPI ? "mpi" : "compiler";
    if (condition->kind == CONDITION_ARCH)
        return g_strdup_printf("\"%%{_target_cpu}\" %s \"%s\"", symbol, condition->name);
    g_autofree char *test =
        g_strdup_printf("\"%%{%s_%s}\" %s \"%s\"", axis, condition->is_class ? "class" : "family",
                        symbol, condition->name);
    if (!condition->relation)
        return g_steal_pointer(&test);
    return g_strdup_printf("%s && 0%%{?%s_generation} %s %s", test, axis,
                           relation_symbol(condition->relation), condition->version);
}

static gboolean is_name_test(const Condition *condition)
{
    return !condition->relation &&
           (condition->kind == CONDITION_ARCH || condition->kind == CONDITION_COMPILER ||
            condition->kind == CONDITION_MPI);
}

/* rpm 4.14 gives && and || the same precedence, so a mix always gets brackets. */
static char *operand_expression(const Condition *operand, ConditionKind parent)
{
    g_autofree char *text = expression_from_condition(operand);
    gboolean is_negation = operand->kind == CONDITION_NOT;
    gboolean needs_brackets =
        parent == CONDITION_NOT ? strchr(text, ' ') != NULL
        : parent == CONDITION_AND
            ? operand->kind == CONDITION_OR
            : !is_negation && operand->kind != CONDITION_OR && strstr(text, "&&");
    return needs_brackets ? g_strdup_printf("(%s)", text) : g_steal_pointer(&text);
}

char *expression_from_condition(const Condition *condition)
{
    if (condition->kind == CONDITION_NOT && is_name_test(condition->left))
        return name_expression(condition->left, "!=");
    if (condition->kind == CONDITION_NOT && condition->left->kind == CONDITION_SWITCH)
        return g_strdup_printf("%%{without %s}", condition->left->name);
    g_autofree char *left =
        condition->left ? operand_expression(condition->left, condition->kind) : NULL;
    g_autofree char *right =
        condition->right ? operand_expression(condition->right, condition->kind) : NULL;
    g_autofree char *flag =
        condition->kind == CONDITION_INSTALLED ? expression_probe_flag(condition) : NULL;
    switch (condition->kind) {
    case CONDITION_CONSTANT:
        return g_strdup(condition->value ? "1" : "0");
    case CONDITION_NOT:
        return g_strconcat("!", left, NULL);
    case CONDITION_AND:
    case CONDITION_OR:
        return g_strconcat(left, condition->kind == CONDITION_AND ? " && " : " || ", right, NULL);
    case CONDITION_DISTRO:
        return distro_expression(condition);
    case CONDITION_SWITCH:
        return g_strdup_printf("%%{with %s}", condition->name);
    case CONDITION_INSTALLED:
        return g_strdup_printf("0%%{?%s}", flag);
    default:
        return name_expression(condition, "==");
    }
}

char *expression_arch_list(const Condition *condition)
{
    if (condition->kind != CONDITION_OR)
        return condition->kind == CONDITION_ARCH ? g_strdup(condition->name) : NULL;
    g_autofree char *left = expression_arch_list(condition->left);
    g_autofree char *right = expression_arch_list(condition->right);
    return left && right ? g_strconcat(left, " ", right, NULL) : NULL;
}

char *expression_directive(const Condition *condition)
{
    gboolean negated = condition->kind == CONDITION_NOT;
    g_autofree char *arches = expression_arch_list(negated ? condition->left : condition);
    if (arches)
        return g_strconcat(negated ? "%ifnarch " : "%ifarch ", arches, NULL);
    g_autofree char *expression = expression_from_condition(condition);
    return g_strconcat("%if ", expression, NULL);
}
