#include "report/order.h"

#include "report/cells.h"
#include "report/formats/dot.h"
#include "report/output.h"
#include "util/text.h"

static const Variant *variant_of(gconstpointer step)
{
    return ((const BuildStep *)step)->cell->variant;
}

static json_t *names_to_json(const GPtrArray *steps, gboolean of_cells)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (guint i = 0; i < steps->len; i++) {
        const Cell *cell = ((BuildStep *)steps->pdata[i])->cell;
        g_ptr_array_add(names, of_cells ? cell_id(cell) : g_strdup(cell->variant->name));
    }
    strings_sort(names);
    return json_from_strings(names);
}

static json_t *steps_to_json(const GPtrArray *steps, gboolean of_cells)
{
    json_t *array = json_array();
    for (guint i = 0; i < steps->len; i++) {
        const BuildStep *step = steps->pdata[i];
        const Variant *variant = variant_of(step);
        json_t *object =
            of_cells ? cell_to_json(step->cell)
                     : json_pack("{so so so}", "package", json_from_text(variant->package->name),
                                 "variant", json_from_text(variant_get_label(variant)), "id",
                                 json_from_text(variant->name));
        json_object_set_new(object, "stage", json_integer(step->stage));
        json_object_set_new(object, "needs", names_to_json(step->needs, of_cells));
        json_object_set_new(object, "direct", names_to_json(step->direct, of_cells));
        json_object_set_new(object, "cycle", step->cycle ? json_integer(step->cycle) : json_null());
        json_array_append_new(array, object);
    }
    return array;
}

static void warn_of_cycles(const GPtrArray *shown, const GPtrArray *merged)
{
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < shown->len; i++) {
        guint cycle = ((BuildStep *)shown->pdata[i])->cycle;
        if (!cycle || !g_hash_table_add(told, GUINT_TO_POINTER(cycle)))
            continue;
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        for (guint j = 0; j < merged->len; j++)
            if (((BuildStep *)merged->pdata[j])->cycle == cycle)
                g_ptr_array_add(names, variant_of(merged->pdata[j])->name);
        g_autofree char *list = words_list(names, names->len);
        g_warning("a build cycle runs through %s, so no order suits it", list);
    }
}

/* Any of them may need, or be needed by, those asked for. */
static void warn_of_broken(const GPtrArray *cells)
{
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        if (cell->evaluation->status != EVALUATION_BROKEN ||
            !g_hash_table_add(told, (gpointer)cell->variant))
            continue;
        g_autofree char *text = cell_describe_message(cell, evaluation_get_error(cell->evaluation));
        g_warning("%s is broken on %s %s, so its place there is unknown: %s", cell->variant->name,
                  cell->target.distro->name, cell->target.arch, text);
    }
}

void order_report_print(const BuildPlan *plan, Format format)
{
    if (format == FORMAT_JSON)
        output_json(json_pack("{so so}", "packages", steps_to_json(plan->variants, FALSE), "cells",
                              steps_to_json(plan->cells, TRUE)));
    else if (format == FORMAT_DOT)
        dot_print_steps(plan->variants);
    for (guint i = 0; format == FORMAT_TEXT && i < plan->variants->len; i++)
        output_print("%s\n", variant_of(plan->variants->pdata[i])->name);
    warn_of_broken(plan->evaluated->asked);
    warn_of_cycles(plan->variants, plan->all_variants);
}
