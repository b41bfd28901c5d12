#include "list/list.h"

#include "description/placeholder.h"
#include "description/version.h"
#include "util/text.h"
#include "util/url.h"

static void row_free(gpointer data)
{
    PackageRow *row = data;
    g_free(row->version);
    g_free(row->summary);
    g_free(row->license);
    g_free(row->url);
    g_free(row->problem);
    g_ptr_array_unref(row->cells);
    g_free(row);
}

static void fill_row(PackageRow *row, const Cell *cell)
{
    const Description *description = &cell->variant->description;
    const Evaluation *evaluation = cell->evaluation;
    if (!cell->variant->package->hand_written) {
        g_autofree char *url =
            placeholders_fill(description->url.text, cell->variant, PLACEHOLDERS_PLAIN);
        row->summary = g_strdup(description->summary.text);
        row->license = g_strdup(description->license.text);
        row->url = url_for_display(url);
    } else if (evaluation->status == EVALUATION_OK) {
        row->summary = g_strdup(evaluation->summary);
        row->license = g_strdup(evaluation->license);
        row->url = *evaluation->url ? url_for_display(evaluation->url) : NULL;
    } else {
        row->problem =
            g_strdup_printf("its spec does not parse for %s: %s", cell->target.distro->name,
                            evaluation_get_error(evaluation)->message);
    }
}

static void add_cell(GPtrArray *rows, const Cell *cell)
{
    g_autofree char *version = cell->variant->package->hand_written
                                   ? g_strdup(cell->evaluation->version)
                                   : description_path_version(cell->variant);
    for (guint i = rows->len; i--;) {
        const PackageRow *row = rows->pdata[i];
        if (row->variant == cell->variant && !g_strcmp0(row->version, version)) {
            g_ptr_array_add(row->cells, (gpointer)cell);
            return;
        }
    }
    PackageRow *row = g_new(PackageRow, 1);
    *row = (PackageRow){cell->variant, g_steal_pointer(&version), .cells = g_ptr_array_new()};
    fill_row(row, cell);
    g_ptr_array_add(row->cells, (gpointer)cell);
    g_ptr_array_add(rows, row);
}

static int compare_rows(gconstpointer a, gconstpointer b)
{
    return g_ascii_strcasecmp((*(PackageRow *const *)a)->variant->name,
                              (*(PackageRow *const *)b)->variant->name);
}

PackageTable *package_table_new(const GPtrArray *cells, const CellOptions *options, GError **error)
{
    g_autoptr(PackageTable) table = g_new0(PackageTable, 1);
    table->rows = g_ptr_array_new_with_free_func(row_free);
    g_autoptr(GPtrArray) hand_written = g_ptr_array_new();
    for (guint i = 0; i < cells->len; i++) {
        Cell *cell = cells->pdata[i];
        if (cell->variant->package->hand_written)
            g_ptr_array_add(hand_written, cell);
        else
            add_cell(table->rows, cell);
    }
    if (hand_written->len && !(table->evaluated = cells_evaluate(hand_written, options, error)))
        return NULL;
    for (guint i = 0; i < hand_written->len; i++) {
        const Cell *cell = table->evaluated->asked->pdata[i];
        if (cell->evaluation->status != EVALUATION_EXCLUDED)
            add_cell(table->rows, cell);
    }
    g_ptr_array_sort(table->rows, compare_rows);
    return g_steal_pointer(&table);
}

void package_table_free(PackageTable *table)
{
    g_ptr_array_unref(table->rows);
    g_clear_pointer(&table->evaluated, cell_set_free);
    g_free(table);
}

GPtrArray *package_row_values_on(const PackageRow *row, Axis axis)
{
    GPtrArray *values = strings_new();
    for (guint i = 0; i < row->cells->len; i++) {
        const char *value = cell_value_on(row->cells->pdata[i], axis);
        if (value)
            strings_add_once(values, value);
    }
    return values;
}
