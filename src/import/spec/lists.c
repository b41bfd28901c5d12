#include "import/spec/lists.h"

#include <string.h>

#include "import/spec/symbols.h"
#include "util/align.h"
#include "util/pattern.h"
#include "util/text.h"

/* Their order means nothing, so items that share a condition can stand together. */
#define UNORDERED                                                                                  \
    "^(build_\\w+|requires\\w*|provides\\w*|conflicts|obsoletes|recommends|docs|files|uses)$"

/* A key's items as JSON text, and for each the cells that have it. */
typedef struct {
    GPtrArray *items;
    GPtrArray *subsets;
} Rows;

void list_add(SpecReading *reading, const CellReading *cell, const char *key, json_t *item,
              const char *why)
{
    json_t *list = g_hash_table_lookup(reading->lists, key);
    if (!list) {
        list = json_pack("{s[] s{}}", "cells", "reasons");
        for (guint i = 0; i < reading->readings->len; i++)
            json_array_append_new(json_object_get(list, "cells"), json_array());
        g_hash_table_insert(reading->lists, g_strdup(key), list);
    }
    g_autofree char *text = json_dumps(item, JSON_ENCODE_ANY);
    json_decref(item);
    json_array_append_new(json_array_get(json_object_get(list, "cells"), cell->index),
                          json_string(text));
    if (why)
        json_object_set_new(json_object_get(list, "reasons"), text, json_from_text(why));
}

void list_add_text(SpecReading *reading, const CellReading *cell, const char *key, const char *text,
                   const char *why)
{
    list_add(reading, cell, key, json_take_text(symbols_name_values(cell->cell, text)), why);
}

static void insert_row(Rows *rows, guint at, const char *item, guint count)
{
    g_ptr_array_insert(rows->items, (int)at, g_strdup(item));
    g_ptr_array_insert(rows->subsets, (int)at, g_strnfill(count, CELL_OUT));
}

static void merge_in_order(Rows *rows, const GPtrArray *items, guint cell, guint count)
{
    g_autoptr(GArray) pairs = strings_align(rows->items, items);
    for (guint i = 0; i < pairs->len; i++) {
        Aligned pair = g_array_index(pairs, Aligned, i);
        if (pair.a == ALIGN_NONE)
            insert_row(rows, i, items->pdata[pair.b], count);
        if (pair.b != ALIGN_NONE)
            ((char *)rows->subsets->pdata[i])[cell] = CELL_IN;
    }
}

static void merge_as_set(Rows *rows, const GPtrArray *items, guint cell, guint count)
{
    for (guint i = 0; i < items->len; i++) {
        guint at = rows->items->len;
        if (!g_ptr_array_find_with_equal_func(rows->items, items->pdata[i], g_str_equal, &at))
            insert_row(rows, at, items->pdata[i], count);
        ((char *)rows->subsets->pdata[at])[cell] = CELL_IN;
    }
}

static gboolean is_opposite(const char *subset, const char *other)
{
    for (; *subset; subset++, other++)
        if (*subset == *other)
            return FALSE;
    return TRUE;
}

static gboolean is_apart(const char *subset, const char *other)
{
    for (; *subset; subset++, other++)
        if (*subset == CELL_IN && *other == CELL_IN)
            return FALSE;
    return TRUE;
}

/* The row to follow the one at `last`: one for the same cells, else one for all the others. A row
 * may overtake those that none of its cells has. */
static guint choose_next(const Rows *rows, guint first, gboolean is_set)
{
    const char *last = first ? rows->subsets->pdata[first - 1] : NULL;
    guint opposite = 0;
    for (guint i = first; i < rows->items->len; i++) {
        const char *subset = rows->subsets->pdata[i];
        gboolean may_lead = TRUE;
        for (guint j = first; !is_set && may_lead && j < i; j++)
            may_lead = is_apart(subset, rows->subsets->pdata[j]);
        if (may_lead && (last ? g_str_equal(subset, last) : !strchr(subset, CELL_OUT)))
            return i;
        opposite = !opposite && may_lead && last && is_opposite(subset, last) ? i : opposite;
    }
    return opposite ?: first;
}

static void gather_alike(Rows *rows, gboolean is_set)
{
    for (guint i = 0; i < rows->items->len; i++) {
        guint next = choose_next(rows, i, is_set);
        g_ptr_array_insert(rows->items, (int)i, g_ptr_array_steal_index(rows->items, next));
        g_ptr_array_insert(rows->subsets, (int)i, g_ptr_array_steal_index(rows->subsets, next));
    }
}

static gboolean is_shell(const json_t *item)
{
    return json_is_string(item) && g_str_has_suffix(json_string_value(item), "\n");
}

/* Shell of one line is a plain item. The comment that leads a branch becomes its `why`. */
static void finish_shell(json_t *items, gboolean is_branch, char **why)
{
    g_autoptr(GPtrArray) lines = json_to_strings(items);
    g_autofree char *text = strings_join(lines, "");
    g_autofree char *comments =
        is_branch && !*why ? pattern_find("^(?:\\s*#.*\n)+(?=\\s*[^#\\s])", text) : NULL;
    char *shell = text + (comments ? strlen(comments) : 0);
    if (comments)
        *why = comments_to_reason(comments);
    json_array_clear(items);
    /* The heading of a command that has become a key. */
    if (!is_branch && pattern_matches("^\\s*#.*\n$", shell))
        return;
    json_array_append_new(items,
                          json_from_text(strchr(shell, '\n')[1] ? shell : g_strstrip(shell)));
}

/* The items from `*at` on that have the same cells. A branch's first reason goes to `why`. */
static json_t *take_run(const Rows *rows, guint *at, const json_t *reasons, char **why)
{
    const char *subset = rows->subsets->pdata[*at];
    gboolean is_branch = strchr(subset, CELL_OUT) != NULL;
    json_t *items = json_array();
    for (; *at < rows->items->len && g_str_equal(rows->subsets->pdata[*at], subset); ++*at) {
        json_t *item = json_loads(rows->items->pdata[*at], JSON_DECODE_ANY, NULL);
        const char *reason = json_string_value(json_object_get(reasons, rows->items->pdata[*at]));
        if (reason && is_branch && !*why)
            *why = g_strdup(reason);
        else if (reason && g_strcmp0(reason, *why))
            item = json_pack("{ssso}", "why", reason, "then", item);
        json_array_append_new(items, item);
    }
    if (is_shell(json_array_get(items, 0)))
        finish_shell(items, is_branch, why);
    return items;
}

static void add_run(json_t *list, const SpecReading *reading, const Rows *rows, guint *at,
                    const json_t *reasons)
{
    const char *subset = rows->subsets->pdata[*at];
    g_autofree char *why = NULL;
    g_autoptr(json_t) then = take_run(rows, at, reasons, &why);
    if (!strchr(subset, CELL_OUT)) {
        json_array_extend(list, then);
        return;
    }
    const char *rest = *at < rows->items->len ? rows->subsets->pdata[*at] : subset;
    g_autoptr(json_t) otherwise =
        is_opposite(subset, rest) ? take_run(rows, at, reasons, &why) : NULL;
    g_autofree char *test = cells_explain(&reading->space, subset);
    g_autofree char *opposite = otherwise ? cells_explain(&reading->space, rest) : NULL;
    gboolean turns = opposite && strlen(opposite) < strlen(test) + pattern_matches("!=|not ", test);
    json_array_append_new(list, json_pack("{ss sO sO* ss*}", "if", turns ? opposite : test, "then",
                                          turns ? otherwise : then, "else",
                                          turns ? then : otherwise, "why", why));
}

static json_t *merge(const SpecReading *reading, const json_t *list, gboolean is_set)
{
    g_autoptr(GPtrArray) items = strings_new();
    g_autoptr(GPtrArray) subsets = strings_new();
    Rows rows = {items, subsets};
    for (guint i = 0; i < reading->readings->len; i++) {
        g_autoptr(GPtrArray) own =
            json_to_strings(json_array_get(json_object_get(list, "cells"), i));
        (is_set ? merge_as_set : merge_in_order)(&rows, own, i, reading->readings->len);
    }
    gather_alike(&rows, is_set);
    json_t *merged = json_array();
    for (guint at = 0; at < items->len;)
        add_run(merged, reading, &rows, &at, json_object_get(list, "reasons"));
    return merged;
}

void lists_write(SpecReading *reading)
{
    GHashTableIter iterator;
    gpointer key = NULL;
    gpointer list = NULL;
    for (g_hash_table_iter_init(&iterator, reading->lists);
         g_hash_table_iter_next(&iterator, &key, &list);)
        draft_set(reading->draft, key, merge(reading, list, pattern_matches(UNORDERED, key)));
}
