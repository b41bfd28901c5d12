#include "report/compare.h"

#include <string.h>

#include "compare/explain.h"
#include "report/output.h"
#include "util/text.h"

static gboolean has_same_cells(const Difference *one, const Difference *other)
{
    return one->cells->len == other->cells->len &&
           !memcmp(one->cells->pdata, other->cells->pdata, one->cells->len * sizeof(gpointer));
}

static int more_cells_first(gconstpointer a, gconstpointer b)
{
    return (int)(*(const Difference *const *)b)->cells->len -
           (int)(*(const Difference *const *)a)->cells->len;
}

static void print_side(Colour colour, char mark, const char *text)
{
    g_autofree char *indented = text ? text_replace(text, "\n", "\n      ") : NULL;
    if (indented)
        output_print_coloured(colour, "    %c %s\n", mark, indented);
}

static void print_difference(const Difference *difference, const Difference *before)
{
    if (!before || difference->within || before->within ||
        !g_str_equal(before->aspect, difference->aspect))
        output_print(difference->within ? "  %s, in '%s ...'\n" : "  %s%s\n", difference->aspect,
                     difference->within ?: "");
    if (!g_strcmp0(difference->a, difference->b)) {
        print_side(COLOUR_YELLOW, '?', difference->a);
        return;
    }
    print_side(COLOUR_RED, '-', difference->a);
    print_side(COLOUR_GREEN, '+', difference->b);
}

static void print_heading(const GPtrArray *cells, const GPtrArray *all)
{
    g_autofree char *condition = cells_explain_among(cells, all);
    if (cells->len == all->len)
        output_print_coloured(COLOUR_BOLD, "\nIn every cell\n");
    else
        output_print_coloured(COLOUR_BOLD, "\nIn %u cell%s, where %s\n", cells->len,
                              plural(cells->len), condition);
}

/* Prints the first of `left` and all that share its cells, and takes those out. */
static void print_group(GPtrArray *left, const GPtrArray *all)
{
    const Difference *first = left->pdata[0];
    print_heading(first->cells, all);
    const Difference *before = NULL;
    for (guint i = 0; i < left->len; i++) {
        const Difference *difference = left->pdata[i];
        if (!has_same_cells(first, difference))
            continue;
        print_difference(difference, before);
        before = g_ptr_array_remove_index(left, i--);
    }
}

static guint count_cells(const GPtrArray *differences)
{
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < differences->len; i++) {
        const GPtrArray *own = ((const Difference *)differences->pdata[i])->cells;
        for (guint j = 0; j < own->len; j++)
            g_hash_table_add(cells, own->pdata[j]);
    }
    return g_hash_table_size(cells);
}

static void print_text(const SpecComparison *comparison, const char *a, const char *b)
{
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    g_ptr_array_extend(left, comparison->differences, NULL, NULL);
    g_ptr_array_extend(left, comparison->doubts, NULL, NULL);
    g_ptr_array_sort(left, more_cells_first);
    guint total = comparison->cells->len;
    guint differing = count_cells(comparison->differences);
    guint unequal = count_cells(left);
    if (left->len)
        output_print("- %s\n+ %s\n", a, b);
    while (left->len)
        print_group(left, comparison->cells);
    if (comparison->conventions->len)
        output_print("%sSet aside, as in every spec that ohpcgen writes:\n", unequal ? "\n" : "");
    for (guint i = 0; i < comparison->conventions->len; i++)
        output_print_coloured(COLOUR_DIM, "  %s\n", (char *)comparison->conventions->pdata[i]);
    output_print("%s%u cell%s: %u agree, %u differ",
                 unequal || comparison->conventions->len ? "\n" : "", total, plural(total),
                 total - unequal, differing);
    if (unequal > differing)
        output_print(", %u could not be compared in full", unequal - differing);
    output_print("\n");
}

static json_t *ids_to_json(const GPtrArray *cells)
{
    json_t *ids = json_array();
    for (guint i = 0; i < cells->len; i++)
        json_array_append_new(ids, json_take_text(cell_id(cells->pdata[i])));
    return ids;
}

static json_t *differences_to_json(const GPtrArray *differences)
{
    json_t *list = json_array();
    for (guint i = 0; i < differences->len; i++) {
        const Difference *difference = differences->pdata[i];
        json_array_append_new(
            list,
            json_pack("{so so so so so}", "aspect", json_from_text(difference->aspect), "within",
                      json_from_text(difference->within), "a", json_from_text(difference->a), "b",
                      json_from_text(difference->b), "cells", ids_to_json(difference->cells)));
    }
    return list;
}

void compare_report_print(const SpecComparison *comparison, const char *a, const char *b,
                          Format format)
{
    if (format != FORMAT_JSON) {
        print_text(comparison, a, b);
        return;
    }
    output_json(json_pack("{sb so so so so}", "agree", spec_comparison_agrees(comparison), "cells",
                          ids_to_json(comparison->cells), "differences",
                          differences_to_json(comparison->differences), "not_compared",
                          differences_to_json(comparison->doubts), "set_aside",
                          json_from_strings(comparison->conventions)));
}
