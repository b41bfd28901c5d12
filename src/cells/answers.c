#include "cells/answers.h"

#define NO_VERSION "none"

static const ProbeAnswer *find_answer(const Cell *cell, const char *package)
{
    const GPtrArray *answers = cell->answers;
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

GPtrArray *answers_new(const Cell *cell, const GPtrArray *platform_macros, const GPtrArray *defines)
{
    GPtrArray *answers = g_ptr_array_new_with_free_func(answer_free);
    const GPtrArray *probes = cell->spec->probes;
    if (!probes || !probes->len)
        return answers;
    g_autoptr(GPtrArray) macros = g_ptr_array_copy((GPtrArray *)platform_macros, NULL, NULL);
    if (defines)
        g_ptr_array_extend(macros, (GPtrArray *)defines, NULL, NULL);
    for (guint i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        if (!condition_holds_with(probe->needed, &cell->target, macros))
            continue;
        const char *defined = macros_find(macros, probe->macro);
        ProbeAnswer *answer = g_new0(ProbeAnswer, 1);
        answer->probe = probe;
        answer->is_defined = answer->decided = defined != NULL;
        if (defined && !g_str_equal(defined, NO_VERSION))
            answer->version = g_strchomp(g_strdup(defined));
        g_ptr_array_add(answers, answer);
    }
    return answers;
}

void answers_add_defines(const Cell *cell, GPtrArray *defines)
{
    const GPtrArray *probes = cell->spec->probes;
    for (guint i = 0; probes && i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        const ProbeAnswer *answer = find_answer(cell, probe->package);
        /* A repository's text must not act as a macro. */
        g_autofree char *version =
            g_strdup(answer && answer->version ? answer->version : NO_VERSION);
        g_strcanon(version, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._+~^", '_');
        g_ptr_array_add(defines, g_strconcat(probe->macro, " ", version, NULL));
    }
}

gboolean answers_are_open(const Cell *cell)
{
    for (guint i = 0; i < cell->answers->len; i++)
        if (!((ProbeAnswer *)cell->answers->pdata[i])->is_defined)
            return TRUE;
    return FALSE;
}

gboolean answer_lacks_package(const ProbeAnswer *answer)
{
    return answer->decided && !answer->version && probe_needs_version(answer->probe);
}
