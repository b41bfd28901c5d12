/* What conditions mean. */
#include "condition/condition.h"

#include "rpmtext/version.h"

typedef enum {
    TRUTH_NO,
    TRUTH_OPEN,
    TRUTH_YES,
} Truth;

Condition *condition_new(ConditionKind kind, const char *name)
{
    Condition *condition = g_rc_box_new0(Condition);
    condition->kind = kind;
    condition->name = g_strdup(name);
    return condition;
}

Condition *condition_ref(Condition *condition)
{
    return g_rc_box_acquire(condition);
}

static void condition_clear(gpointer data)
{
    Condition *condition = data;
    g_clear_pointer(&condition->left, condition_unref);
    g_clear_pointer(&condition->right, condition_unref);
    g_free(condition->name);
    g_free(condition->version);
}

void condition_unref(Condition *condition)
{
    g_rc_box_release_full(condition, condition_clear);
}

Condition *condition_constant(gboolean value)
{
    Condition *condition = condition_new(CONDITION_CONSTANT, NULL);
    condition->value = value != FALSE;
    return condition;
}

gboolean condition_is(const Condition *condition, gboolean constant)
{
    return condition->kind == CONDITION_CONSTANT && condition->value == constant;
}

Condition *condition_not(Condition *operand)
{
    if (operand->kind == CONDITION_CONSTANT)
        return condition_constant(!operand->value);
    if (operand->kind == CONDITION_NOT)
        return condition_ref(operand->left);
    Condition *condition = condition_new(CONDITION_NOT, NULL);
    condition->left = condition_ref(operand);
    return condition;
}

static Condition *combine(ConditionKind kind, Condition *left, Condition *right)
{
    gboolean decisive = kind == CONDITION_OR;
    if (condition_is(left, decisive) || condition_is(right, !decisive) ||
        condition_equal(left, right))
        return condition_ref(left);
    if (condition_is(right, decisive) || condition_is(left, !decisive))
        return condition_ref(right);
    Condition *condition = condition_new(kind, NULL);
    condition->left = condition_ref(left);
    condition->right = condition_ref(right);
    return condition;
}

Condition *condition_and(Condition *left, Condition *right)
{
    return combine(CONDITION_AND, left, right);
}

Condition *condition_or(Condition *left, Condition *right)
{
    return combine(CONDITION_OR, left, right);
}

void condition_narrow(Condition **condition, Condition *further)
{
    g_autoptr(Condition) earlier = *condition;
    *condition = condition_and(earlier, further);
}

void condition_widen(Condition **condition, Condition *further)
{
    g_autoptr(Condition) earlier = *condition;
    *condition = condition_or(earlier, further);
}

gboolean condition_mentions(const Condition *condition, ConditionKind kind)
{
    return condition && (condition->kind == kind || condition_mentions(condition->left, kind) ||
                         condition_mentions(condition->right, kind));
}

gboolean condition_equal(const Condition *a, const Condition *b)
{
    if (!a || !b || a == b)
        return a == b;
    return a->kind == b->kind && a->value == b->value && a->relation == b->relation &&
           a->is_class == b->is_class && a->distro_class == b->distro_class &&
           !g_strcmp0(a->name, b->name) && !g_strcmp0(a->version, b->version) &&
           condition_equal(a->left, b->left) && condition_equal(a->right, b->right);
}

static gboolean distro_holds(const Condition *condition, const Distro *distro)
{
    if (!g_ptr_array_find(distro->classes, condition->distro_class, NULL))
        return FALSE;
    if (!condition->relation)
        return TRUE;
    guint64 have = distro_class_range(condition->distro_class, distro->version).first;
    VersionRange wanted = distro_class_range(condition->distro_class, condition->version);
    return relation_admits(condition->relation, have < wanted.first ? -1 : have >= wanted.beyond);
}

static gboolean family_holds(const Condition *condition, const Family *family)
{
    if (!g_str_equal(condition->name, condition->is_class ? family->class : family->name))
        return FALSE;
    g_autofree char *generation =
        condition->relation ? g_strdup_printf("%u", family->generation) : NULL;
    return !generation || relation_holds(condition->relation, generation, condition->version);
}

/* As %bcond has it: only the define that turns the default round counts. */
static gboolean switch_is_on(const Condition *condition, const GPtrArray *defines)
{
    g_autofree char *turning =
        g_strdup_printf("_with%s_%s ", condition->value ? "out" : "", condition->name);
    for (guint i = 0; defines && i < defines->len; i++)
        if (g_str_has_prefix(defines->pdata[i], turning))
            return !condition->value;
    return condition->value;
}

/* `absent` is the truth of a test on a family that the target does not have. */
static Truth evaluate(const Condition *condition, const Target *target, const GPtrArray *defines,
                      Truth absent)
{
    gboolean holds = condition->value;
    switch (condition->kind) {
    case CONDITION_NOT:
        return TRUTH_YES - evaluate(condition->left, target, defines, absent);
    case CONDITION_AND:
    case CONDITION_OR: {
        Truth left = evaluate(condition->left, target, defines, absent);
        Truth right = evaluate(condition->right, target, defines, absent);
        return condition->kind == CONDITION_AND ? MIN(left, right) : MAX(left, right);
    }
    case CONDITION_COMPILER:
    case CONDITION_MPI: {
        const Family *family = condition->kind == CONDITION_MPI ? target->mpi : target->compiler;
        if (!family)
            return absent;
        holds = family_holds(condition, family);
        break;
    }
    case CONDITION_DISTRO:
        holds = distro_holds(condition, target->distro);
        break;
    case CONDITION_ARCH:
        holds = g_str_equal(condition->name, target->arch);
        break;
    case CONDITION_SWITCH:
        holds = switch_is_on(condition, defines);
        break;
    default:
        break;
    }
    return holds ? TRUTH_YES : TRUTH_NO;
}

gboolean condition_holds(const Condition *condition, const Target *target)
{
    return condition_holds_with(condition, target, NULL);
}

gboolean condition_holds_with(const Condition *condition, const Target *target,
                              const GPtrArray *defines)
{
    return evaluate(condition, target, defines, TRUTH_NO) == TRUTH_YES;
}

gboolean condition_holds_for_any_family(const Condition *condition, const Target *target)
{
    return evaluate(condition, target, NULL, TRUTH_OPEN) == TRUTH_YES;
}

static char *operand_text(const Condition *operand, ConditionKind parent)
{
    g_autofree char *text = condition_to_text(operand);
    return operand->right && operand->kind != parent ? g_strdup_printf("(%s)", text)
                                                     : g_steal_pointer(&text);
}

char *condition_to_text(const Condition *condition)
{
    g_autofree char *left = condition->left ? operand_text(condition->left, condition->kind) : NULL;
    g_autofree char *right =
        condition->right ? operand_text(condition->right, condition->kind) : NULL;
    const char *symbol = relation_symbol(condition->relation);
    const char *version = condition->version ? condition->version : "";
    switch (condition->kind) {
    case CONDITION_NOT:
        return g_strconcat("not ", left, NULL);
    case CONDITION_AND:
    case CONDITION_OR:
        return g_strconcat(left, condition->kind == CONDITION_AND ? " and " : " or ", right, NULL);
    case CONDITION_DISTRO:
        return g_strchomp(g_strjoin(" ", condition->distro_class->name, symbol, version, NULL));
    case CONDITION_ARCH:
        return g_strconcat("arch == ", condition->name, NULL);
    case CONDITION_COMPILER:
    case CONDITION_MPI:
        return g_strdup_printf("%s %s %s%s", condition->kind == CONDITION_MPI ? "mpi" : "compiler",
                               *symbol ? symbol : "==", condition->name, version);
    case CONDITION_SWITCH:
        return g_strdup_printf("with(%s)", condition->name);
    case CONDITION_INSTALLED:
        return g_strchomp(g_strdup_printf("installed(%s) %s %s", condition->name, symbol, version));
    default:
        return g_strdup(condition->value ? "true" : "false");
    }
}
