#include "cells/evaluate.h"
#include "cells/visible_macros.h"
#include "rpmtext/bare_words.h"
#include "util/error.h"
#include "util/text.h"

#define EXPANSION_MARK "ohpcgen_expands\n"

static const SpecInput *input_for(const RenderedSpec *rendered, const Distro *distro)
{
    return rendered->older_input.text &&
                   version_compare(distro->rpm_version, FIRST_RPM_WITHOUT_BARE_WORDS) < 0
               ? &rendered->older_input
               : &rendered->input;
}

static GPtrArray *all_defines(const CellSet *set, const Cell *cell)
{
    GPtrArray *defines = cell_defines(cell);
    if (set->options.defines)
        strings_add_all(defines, set->options.defines);
    answers_add_defines(cell, defines);
    return defines;
}

GPtrArray *cell_set_evaluate(const CellSet *set, const GPtrArray *cells, const GPtrArray *macros,
                             GError **error)
{
    g_autoptr(GArray) requests = g_array_new(FALSE, FALSE, sizeof(EvaluateRequest));
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        RenderedSpec *rendered = g_hash_table_lookup(set->specs, cell->variant);
        g_ptr_array_add(lists, all_defines(set, cell));
        const EvaluateRequest request = {
            input_for(rendered, cell->group->distro), cell->group->arch,
            macros ? macros : visible_macros(set, cell), lists->pdata[i], set->options.want_macros};
        g_array_append_val(requests, request);
    }
    const CellOptions *options = &set->options;
    return evaluate_all(
        requests, &(EvaluateOptions){options->jobs, options->no_cache, options->want_text}, error);
}

GHashTable *cell_set_expand(const CellSet *set, const Cell *cell, const GPtrArray *texts,
                            GError **error)
{
    g_autoptr(GHashTable) expansions =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!texts->len)
        return g_steal_pointer(&expansions);
    SpecInput input =
        *input_for(g_hash_table_lookup(set->specs, cell->variant), cell->group->distro);
    g_autofree char *lines = strings_join(texts, "\n");
    g_autofree char *text = g_strconcat(input.text, "\n%clean\n" EXPANSION_MARK, lines, "\n", NULL);
    input.text = text;
    g_autoptr(GPtrArray) defines = all_defines(set, cell);
    const EvaluateRequest request = {&input, cell->group->arch, cell->group->macros, defines};
    g_autoptr(GArray) requests = g_array_new(FALSE, FALSE, sizeof request);
    g_array_append_val(requests, request);
    g_autoptr(GPtrArray) evaluations =
        evaluate_all(requests, &(EvaluateOptions){1, set->options.no_cache, TRUE}, error);
    if (!evaluations)
        return NULL;
    const char *mark = g_strrstr(((Evaluation *)evaluations->pdata[0])->text ?: "", EXPANSION_MARK);
    g_auto(GStrv) values = g_strsplit(mark ? mark + strlen(EXPANSION_MARK) : "", "\n", -1);
    if (g_strv_length(values) < texts->len) {
        error_set(error, "cannot expand the placeholders of %s", cell->variant->name);
        return NULL;
    }
    for (guint i = 0; i < texts->len; i++)
        g_hash_table_insert(expansions, g_strdup(texts->pdata[i]), g_strdup(values[i]));
    return g_steal_pointer(&expansions);
}

/* Of a variant whose cells are all skipped, one is evaluated, to learn its packages' names. */
static GPtrArray *unevaluated_cells(const CellSet *set)
{
    GPtrArray *cells = g_ptr_array_new();
    g_autoptr(GHashTable) covered = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < set->cells->len; i++) {
        Cell *cell = set->cells->pdata[i];
        if (!cell->is_skipped)
            g_hash_table_add(covered, (gpointer)cell->variant);
    }
    for (guint i = 0; i < set->cells->len; i++) {
        Cell *cell = set->cells->pdata[i];
        gboolean is_first = g_hash_table_add(covered, (gpointer)cell->variant);
        if (!cell->evaluation && (!cell->is_skipped || is_first))
            g_ptr_array_add(cells, cell);
    }
    return cells;
}

gboolean cell_set_evaluate_new(CellSet *set, GError **error)
{
    g_autoptr(GPtrArray) cells = unevaluated_cells(set);
    g_autoptr(GPtrArray) evaluations = cell_set_evaluate(set, cells, NULL, error);
    for (guint i = 0; evaluations && i < cells->len; i++)
        ((Cell *)cells->pdata[i])->evaluation = evaluation_ref(evaluations->pdata[i]);
    return evaluations != NULL;
}
