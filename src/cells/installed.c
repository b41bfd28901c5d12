#include "cells/installed.h"

#include "rpmtext/names.h"

#define NO_VERSION "none"

typedef struct {
    ProbeAnswer answer; /* first */
    gboolean is_defined;
} Answer;

static const ProbeAnswer *find_answer(const Unit *unit, const char *package)
{
    const GPtrArray *answers = unit->evaluated.answers;
    for (guint i = 0; answers && i < answers->len; i++)
        if (g_str_equal(((ProbeAnswer *)answers->pdata[i])->probe->package, package))
            return answers->pdata[i];
    return NULL;
}

gboolean probe_answer_passes(const ProbeAnswer *answer, const Condition *test)
{
    return answer->version &&
           (!test->relation || relation_holds(test->relation, answer->version, test->version));
}

static void answer_free(gpointer data)
{
    ProbeAnswer *answer = data;
    g_free(answer->version);
    g_free(answer->repository);
    g_free(answer);
}

GPtrArray *answers_new(const Survey *survey, const Unit *unit)
{
    GPtrArray *answers = g_ptr_array_new_with_free_func(answer_free);
    const GPtrArray *probes = unit->evaluated.spec->probes;
    if (!probes || !probes->len)
        return answers;
    g_autoptr(GPtrArray) macros = g_ptr_array_copy(unit->site->macros, NULL, NULL);
    if (survey->options.defines)
        g_ptr_array_extend(macros, (GPtrArray *)survey->options.defines, NULL, NULL);
    for (guint i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        if (!condition_holds_with(probe->needed, &unit->evaluated.cell.target, macros))
            continue;
        const char *defined = macros_find(macros, probe->macro);
        Answer *answer = g_new0(Answer, 1);
        answer->answer.probe = probe;
        answer->is_defined = answer->answer.decided = defined != NULL;
        if (defined && !g_str_equal(defined, NO_VERSION))
            answer->answer.version = g_strchomp(g_strdup(defined));
        g_ptr_array_add(answers, answer);
    }
    return answers;
}

void answers_add_defines(const Unit *unit, GPtrArray *defines)
{
    const GPtrArray *probes = unit->evaluated.spec->probes;
    for (guint i = 0; probes && i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        const ProbeAnswer *answer = find_answer(unit, probe->package);
        /* A repository's text must not act as a macro. */
        g_autofree char *version =
            g_strdup(answer && answer->version ? answer->version : NO_VERSION);
        g_strcanon(version, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._+~^", '_');
        g_ptr_array_add(defines, g_strconcat(probe->macro, " ", version, NULL));
    }
}

gboolean answers_are_open(const Unit *unit)
{
    for (guint i = 0; i < unit->evaluated.answers->len; i++)
        if (!((Answer *)unit->evaluated.answers->pdata[i])->is_defined)
            return TRUE;
    return FALSE;
}

gboolean answer_lacks_package(const ProbeAnswer *answer)
{
    return answer->decided && !answer->version && probe_needs_version(answer->probe);
}

/* TRUE when the version has changed. */
static gboolean update_answer(ProbeAnswer *answer, const Resolution *root)
{
    const Binary *provider =
        root->ok ? resolution_find_provider(root, answer->probe->package) : NULL;
    g_autofree char *earlier = answer->version;
    g_free(answer->repository);
    answer->decided = root->ok;
    answer->version = provider ? names_version(provider->evr) : NULL;
    answer->repository = provider ? g_strdup(provider->repository) : NULL;
    return g_strcmp0(earlier, answer->version) != 0;
}

/* The units whose answers have changed. */
static GPtrArray *ask_build_roots(const Site *site, GError **error)
{
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    for (guint i = 0; i < site->units->len; i++) {
        Unit *unit = site->units->pdata[i];
        if (!unit_is_built(unit) || !answers_are_open(unit))
            continue;
        g_autoptr(Resolution) root =
            depot_build_root(site->depot, unit->evaluated.evaluation, error);
        if (!root)
            return NULL;
        unit->is_unsettled = FALSE;
        for (guint j = 0; j < unit->evaluated.answers->len; j++) {
            Answer *answer = unit->evaluated.answers->pdata[j];
            unit->is_unsettled |= !answer->is_defined && update_answer(&answer->answer, root);
        }
        if (unit->is_unsettled)
            g_ptr_array_add(changed, unit);
    }
    return g_steal_pointer(&changed);
}

static gboolean evaluate_again(const Survey *survey, const GPtrArray *units, GError **error)
{
    g_autoptr(GPtrArray) evaluations = survey_evaluate(survey, units, NULL, error);
    for (guint i = 0; evaluations && i < units->len; i++) {
        Unit *unit = units->pdata[i];
        depot_remove(unit->site->depot, unit->evaluated.evaluation, unit);
        evaluation_unref(unit->evaluated.evaluation);
        unit->evaluated.evaluation = evaluation_ref(evaluations->pdata[i]);
        depot_put(unit->site->depot, unit->evaluated.evaluation, unit);
    }
    return evaluations != NULL;
}

/* A cell's new Requires can change the roots of those that use it, so each round settles one more
 * step of the dependency order. Only a cycle can need more rounds than there are cells that ask. */
gboolean answers_decide(const Survey *survey, Site *site, GError **error)
{
    if (!depot_open(site->depot, error))
        return FALSE;
    guint rounds = 1;
    for (guint i = 0; i < site->units->len; i++) {
        Unit *unit = site->units->pdata[i];
        if (unit_is_built(unit)) {
            depot_put(site->depot, unit->evaluated.evaluation, unit);
            rounds += answers_are_open(unit);
        }
    }
    while (rounds--) {
        g_autoptr(GPtrArray) changed = ask_build_roots(site, error);
        if (!changed || !changed->len)
            return changed != NULL;
        if (!evaluate_again(survey, changed, error))
            return FALSE;
    }
    return TRUE;
}
