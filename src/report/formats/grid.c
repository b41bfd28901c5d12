#include "report/formats/grid.h"

#include <string.h>

#include "report/output.h"
#include "util/text.h"

#define GAP 2

Grid *grid_new(void)
{
    Grid *grid = g_new(Grid, 1);
    grid->entries = g_array_new(FALSE, FALSE, sizeof(GridEntry));
    grid->strings = g_string_chunk_new(0);
    return grid;
}

void grid_free(Grid *grid)
{
    g_array_unref(grid->entries);
    g_string_chunk_free(grid->strings);
    g_free(grid);
}

static const char *keep(Grid *grid, const char *text)
{
    return text ? g_string_chunk_insert_const(grid->strings, text) : NULL;
}

/* Equal strings become one, so they are compared as pointers below. */
void grid_add(Grid *grid, const Cell *cell, const char *name, const char *status, Outcome outcome,
              const char *details)
{
    const GridEntry entry = {keep(grid, cell->variant->name),
                             keep(grid, cell->target.distro->name),
                             keep(grid, cell->target.arch),
                             keep(grid, name),
                             keep(grid, status),
                             outcome,
                             keep(grid, details),
                             cell};
    g_array_append_val(grid->entries, entry);
}

static gboolean has_same_target(gconstpointer a, gconstpointer b)
{
    const GridEntry *first = a;
    const GridEntry *second = b;
    return first->distro == second->distro && first->arch == second->arch;
}

static guint place_of(GPtrArray *list, gconstpointer item, GEqualFunc equal)
{
    guint place = list->len;
    if (!g_ptr_array_find_with_equal_func(list, item, equal, &place))
        g_ptr_array_add(list, (gpointer)item);
    return place;
}

GridSquare *grid_table_square(const GridTable *table, guint row, guint column)
{
    return &table->squares[row * table->columns->len + column];
}

static void add_to_square(GridSquare *square, const GridEntry *entry)
{
    square->total += entry->outcome != OUTCOME_SKIPPED;
    if (!square->count || entry->outcome > square->outcome) {
        *square = (GridSquare){entry->outcome, entry->status, 1, square->total};
    } else if (entry->outcome == square->outcome) {
        square->count++;
        if (square->status != entry->status && entry->outcome == OUTCOME_FAILED)
            square->status = "failed";
    }
}

GridTable grid_tabulate(const Grid *grid)
{
    GridTable table = {g_ptr_array_new(), g_ptr_array_new()};
    for (guint i = 0; i < grid->entries->len; i++) {
        const GridEntry *entry = &g_array_index(grid->entries, GridEntry, i);
        place_of(table.rows, entry->package, NULL);
        place_of(table.columns, entry, has_same_target);
    }
    table.squares = g_new0(GridSquare, (gsize)table.rows->len * table.columns->len);
    for (guint i = 0; i < grid->entries->len; i++) {
        const GridEntry *entry = &g_array_index(grid->entries, GridEntry, i);
        add_to_square(grid_table_square(&table, place_of(table.rows, entry->package, NULL),
                                        place_of(table.columns, entry, has_same_target)),
                      entry);
    }
    return table;
}

void grid_table_clear(GridTable *table)
{
    g_ptr_array_unref(table->rows);
    g_ptr_array_unref(table->columns);
    g_free(table->squares);
}

char *grid_square_text(const GridSquare *square)
{
    if (!square->count)
        return g_strdup("-");
    if (square->count >= square->total)
        return g_strdup(square->status);
    return g_strdup_printf("%u/%u %s", square->count, square->total, square->status);
}

char *grid_totals(const Grid *grid)
{
    guint total = grid->entries->len;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u %s", total, total == 1 ? "cell" : "cells");
    g_autoptr(GPtrArray) counted = g_ptr_array_new();
    static const Outcome order[] = {OUTCOME_PASSED, OUTCOME_FAILED, OUTCOME_PENDING,
                                    OUTCOME_SKIPPED};
    for (gsize i = 0; i < G_N_ELEMENTS(order) * total; i++) {
        const GridEntry *entry = &g_array_index(grid->entries, GridEntry, i % total);
        if (entry->outcome != order[i / total] || g_ptr_array_find(counted, entry->status, NULL))
            continue;
        guint count = 0;
        for (guint j = 0; j < total; j++)
            count += g_array_index(grid->entries, GridEntry, j).status == entry->status;
        g_string_append_printf(text, "%s %u %s", counted->len ? "," : ":", count, entry->status);
        g_ptr_array_add(counted, (gpointer)entry->status);
    }
    return g_string_free(text, FALSE);
}

/* The first two lines are the heading, and the first column has the packages. */
static char *text_at(const GridTable *table, guint line, guint column, Colour *colour)
{
    static const Colour colours[] = {
        [OUTCOME_SKIPPED] = COLOUR_DIM,
        [OUTCOME_PASSED] = COLOUR_GREEN,
        [OUTCOME_PENDING] = COLOUR_YELLOW,
        [OUTCOME_FAILED] = COLOUR_RED,
    };
    *colour = line < 2 ? COLOUR_BOLD : COLOUR_NONE;
    if (column == 0)
        return g_strdup(line < 2 ? "" : table->rows->pdata[line - 2]);
    const GridEntry *target = table->columns->pdata[column - 1];
    if (line < 2)
        return g_strdup(line == 0 ? target->distro : target->arch);
    const GridSquare *square = grid_table_square(table, line - 2, column - 1);
    *colour = colours[square->outcome];
    return grid_square_text(square);
}

static int width_of(const char *text)
{
    g_autofree char *printable = text_printable(text);
    int width = 0;
    for (const char *at = printable; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        width += g_unichar_iswide(character) ? 2 : !g_unichar_iszerowidth(character);
    }
    return width;
}

void grid_print(const Grid *grid)
{
    g_auto(GridTable) table = grid_tabulate(grid);
    guint lines = table.rows->len ? table.rows->len + 2 : 0;
    guint columns = table.columns->len + 1;
    g_autofree int *widths = g_new0(int, columns);
    Colour colour = COLOUR_NONE;
    for (guint i = 0; i < lines * columns; i++) {
        g_autofree char *text = text_at(&table, i / columns, i % columns, &colour);
        widths[i % columns] = MAX(widths[i % columns], width_of(text));
    }
    for (guint i = 0; i < lines * columns; i++) {
        g_autofree char *text = text_at(&table, i / columns, i % columns, &colour);
        output_print_coloured(colour, "%s", g_strdelimit(text, "\n\t", ' '));
        if (i % columns == columns - 1)
            output_print("\n");
        else
            output_print("%*s", widths[i % columns] - width_of(text) + GAP, "");
    }
    g_autofree char *totals = grid_totals(grid);
    output_print("%s\n", totals);
}
