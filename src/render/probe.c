#include "render/probe.h"

#include "render/rpm_condition.h"

static void probe_free(gpointer data)
{
    Probe *probe = data;
    g_free(probe->package);
    g_free(probe->macro);
    condition_unref(probe->needed);
    g_ptr_array_unref(probe->tests);
    g_free(probe);
}

GPtrArray *probes_new(void)
{
    return g_ptr_array_new_with_free_func(probe_free);
}

static Probe *probe_for(GPtrArray *probes, const char *package)
{
    for (guint i = 0; i < probes->len; i++)
        if (g_str_equal(((Probe *)probes->pdata[i])->package, package))
            return probes->pdata[i];
    g_autofree char *name = g_strconcat("installed_", package, NULL);
    Probe *probe = g_new0(Probe, 1);
    *probe = (Probe){g_strdup(package), expression_macro_name(name), condition_constant(FALSE),
                     g_ptr_array_new_with_free_func((GDestroyNotify)condition_unref)};
    g_ptr_array_add(probes, probe);
    return probe;
}

/* Where `condition` can come out as `outcome`, for some build root. It has no installed(). */
static Condition *can_be(Condition *condition, gboolean outcome)
{
    if (!condition_mentions(condition, CONDITION_INSTALLED))
        return outcome ? condition_ref(condition) : condition_not(condition);
    if (condition->kind == CONDITION_INSTALLED)
        return condition_constant(TRUE);
    if (condition->kind == CONDITION_NOT)
        return can_be(condition->left, !outcome);
    g_autoptr(Condition) left = can_be(condition->left, outcome);
    g_autoptr(Condition) right = can_be(condition->right, outcome);
    return (condition->kind == CONDITION_AND) == outcome ? condition_and(left, right)
                                                         : condition_or(left, right);
}

/* An operand matters only where the other one does not settle the answer. */
static void note_operand(GPtrArray *probes, Condition *operand, Condition *other, gboolean is_and,
                         Condition *context)
{
    g_autoptr(Condition) unsettled = can_be(other, is_and);
    g_autoptr(Condition) inner = condition_and(context, unsettled);
    probes_note(probes, operand, inner);
}

static gboolean is_same_test(gconstpointer a, gconstpointer b)
{
    return condition_equal(a, b);
}

void probes_note(GPtrArray *probes, Condition *condition, Condition *context)
{
    if (!condition_mentions(condition, CONDITION_INSTALLED))
        return;
    if (condition->kind == CONDITION_NOT) {
        probes_note(probes, condition->left, context);
    } else if (condition->kind != CONDITION_INSTALLED) {
        gboolean is_and = condition->kind == CONDITION_AND;
        note_operand(probes, condition->left, condition->right, is_and, context);
        note_operand(probes, condition->right, condition->left, is_and, context);
    } else {
        Probe *probe = probe_for(probes, condition->name);
        g_autoptr(Condition) reached = can_be(context, TRUE);
        condition_widen(&probe->needed, reached);
        if (!g_ptr_array_find_with_equal_func(probe->tests, condition, is_same_test, NULL))
            g_ptr_array_add(probe->tests, condition_ref(condition));
    }
}

gboolean probe_needs_version(const Probe *probe)
{
    gboolean compares = FALSE;
    for (guint i = 0; i < probe->tests->len; i++) {
        const Condition *test = probe->tests->pdata[i];
        /* A description that asks whether the package is there has planned for its absence. */
        if (!test->relation)
            return FALSE;
        compares = TRUE;
    }
    return compares;
}

json_t *probes_to_values(const GPtrArray *probes)
{
    json_t *values = json_array();
    for (guint i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        json_t *tests = json_array();
        for (guint j = 0; j < probe->tests->len; j++) {
            const Condition *test = probe->tests->pdata[j];
            const char *symbol = relation_symbol(test->relation);
            json_array_append_new(tests, json_pack("{soss?ss}", "flag",
                                                   json_take_text(expression_probe_flag(test)),
                                                   "wanted", test->version, "lua_operator",
                                                   g_str_equal(symbol, "!=") ? "~=" : symbol));
        }
        char *guard =
            condition_is(probe->needed, TRUE) ? NULL : expression_directive(probe->needed);
        json_array_append_new(values,
                              json_pack("{sssssososb}", "package", probe->package, "macro",
                                        probe->macro, "guard", json_take_text(guard), "tests",
                                        tests, "needs_version", probe_needs_version(probe)));
    }
    return values;
}
