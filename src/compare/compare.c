#include "compare/compare.h"

#include <string.h>

#include "compare/conventions.h"
#include "compare/read.h"
#include "compare/switches.h"
#include "util/pattern.h"
#include "util/text.h"

static void pair_clear(gpointer data)
{
    CellPair *pair = data;
    g_clear_pointer(&pair->a_traits, traits_free);
    g_clear_pointer(&pair->b_traits, traits_free);
}

static CellSet *evaluate_side(const Side *side, GError **error)
{
    CellOptions options = side->options;
    options.want_text = options.want_macros = TRUE;
    return cells_evaluate(side->cells, &options, error);
}

/* The first variants are a pair whatever their names, and so are a-serial and b-serial. */
static char *pair_key(const CellSet *set, const Cell *cell)
{
    g_autofree char *id = cell_id(cell);
    const char *first = ((const Cell *)set->asked->pdata[0])->variant->name;
    return g_strdup(g_str_has_prefix(id, first) ? id + strlen(first) : id);
}

static void pair_cells(SpecComparison *comparison)
{
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const CellSet *sets[] = {comparison->a, comparison->b};
    for (gsize side = 0; side < G_N_ELEMENTS(sets); side++) {
        for (guint i = 0; i < sets[side]->asked->len; i++) {
            const Cell *cell = sets[side]->asked->pdata[i];
            if (cell->evaluation->status == EVALUATION_EXCLUDED)
                continue;
            g_autofree char *key = pair_key(sets[side], cell);
            guint at = comparison->cells->len;
            if (!g_ptr_array_find(comparison->cells, g_hash_table_lookup(places, key), &at)) {
                g_hash_table_insert(places, g_steal_pointer(&key), (gpointer)cell);
                g_ptr_array_add(comparison->cells, (gpointer)cell);
                g_array_append_vals(comparison->pairs, &(CellPair){cell}, 1);
            }
            CellPair *pair = &g_array_index(comparison->pairs, CellPair, at);
            *(side ? &pair->b : &pair->a) = cell;
        }
    }
}

static gboolean names_source(const Cell *cell, const char *name)
{
    g_autofree char *path = g_strconcat("/SOURCES/", name, NULL);
    return cell->evaluation->text && strstr(cell->evaluation->text, path);
}

/* A patch for one distro is no part of the others' builds, though they may declare it. */
static void drop_others_sources(Traits *traits, const Cell *cell, const CellSet *set)
{
    GPtrArray *lines = traits_get_aspect(traits, ASPECT_SOURCES)->lines;
    for (guint i = lines->len; i--;) {
        g_autofree char *name = pattern_find("^\\S+", lines->pdata[i]);
        if (names_source(cell, name))
            continue;
        gboolean is_others = FALSE;
        for (guint j = 0; !is_others && j < set->asked->len; j++)
            is_others = names_source(set->asked->pdata[j], name);
        if (is_others)
            g_ptr_array_remove_index(lines, i);
    }
}

static void add_doubts(SpecComparison *comparison, const CellPair *pair)
{
    const GPtrArray *a = pair->a_traits->doubts;
    const GPtrArray *b = pair->b_traits->doubts;
    for (guint i = 0; i < a->len + b->len; i++) {
        char *doubt = i < a->len ? a->pdata[i] : b->pdata[i - a->len];
        differences_add(comparison->doubts, pair->cell,
                        &(Difference){"not compared", NULL,
                                      strings_contain(a, doubt) ? doubt : NULL,
                                      strings_contain(b, doubt) ? doubt : NULL});
    }
}

static void compare_pair(SpecComparison *comparison, CellPair *pair)
{
    if (!pair->a || !pair->b) {
        differences_add(comparison->differences, pair->cell,
                        &(Difference){"the cell", NULL, pair->a ? "is built" : "is not built",
                                      pair->b ? "is built" : "is not built"});
        return;
    }
    const char *a_prefix = macros_find(pair->a->evaluation->macros, "install_path");
    const char *b_prefix = macros_find(pair->b->evaluation->macros, "install_path");
    pair->a_traits = traits_read(pair->a, a_prefix ?: b_prefix);
    pair->b_traits = traits_read(pair->b, b_prefix ?: a_prefix);
    add_doubts(comparison, pair);
    if (pair->a->evaluation->status != EVALUATION_OK ||
        pair->b->evaluation->status != EVALUATION_OK)
        return;
    drop_others_sources(pair->a_traits, pair->a, comparison->a);
    drop_others_sources(pair->b_traits, pair->b, comparison->b);
    gboolean is_a_written = pair->a->variant->package->hand_written;
    if (is_a_written != pair->b->variant->package->hand_written)
        conventions_set_aside(is_a_written ? pair->b_traits : pair->a_traits,
                              is_a_written ? pair->a_traits : pair->b_traits,
                              comparison->conventions);
    differences_find(comparison->differences, pair->cell, pair->a_traits, pair->b_traits);
}

SpecComparison *compare_sides(const Side *a, const Side *b, GError **error)
{
    g_autoptr(SpecComparison) comparison = g_new(SpecComparison, 1);
    *comparison = (SpecComparison){NULL,
                                   NULL,
                                   g_array_new(FALSE, FALSE, sizeof(CellPair)),
                                   g_ptr_array_new(),
                                   differences_new(),
                                   differences_new(),
                                   strings_new()};
    g_array_set_clear_func(comparison->pairs, pair_clear);
    if (!(comparison->a = evaluate_side(a, error)) || !(comparison->b = evaluate_side(b, error)))
        return NULL;
    pair_cells(comparison);
    for (guint i = 0; i < comparison->pairs->len; i++)
        compare_pair(comparison, &g_array_index(comparison->pairs, CellPair, i));
    return g_steal_pointer(&comparison);
}

static void add_turned(SpecComparison *comparison, GPtrArray *known, const GPtrArray *found,
                       const char *turn)
{
    g_autofree char *option = turn_describe(turn);
    for (guint i = 0; i < found->len; i++) {
        Difference difference = *(Difference *)found->pdata[i];
        if (g_ptr_array_find_with_equal_func(known, &difference, difference_equal, NULL))
            continue;
        g_autofree char *aspect = g_strdup_printf("%s, %s", difference.aspect, option);
        difference.aspect = aspect;
        for (guint j = 0; j < difference.cells->len; j++) {
            const Cell *cell = cell_set_find(comparison->a, difference.cells->pdata[j]);
            cell = g_ptr_array_find(comparison->cells, cell, NULL)
                       ? cell
                       : cell_set_find(comparison->b, difference.cells->pdata[j]);
            differences_add(known,
                            g_ptr_array_find(comparison->cells, cell, NULL)
                                ? cell
                                : comparison->cells->pdata[0],
                            &difference);
        }
    }
}

gboolean spec_comparison_try_switches(SpecComparison *comparison, const Side *a, const Side *b,
                                      GError **error)
{
    g_autoptr(GString) texts = g_string_new(NULL);
    for (guint i = 0; i < comparison->pairs->len; i++) {
        const CellPair *pair = &g_array_index(comparison->pairs, CellPair, i);
        if (pair->a && pair->b &&
            (!i || pair->cell->variant != pair[-1].cell->variant || !texts->len))
            g_string_append_printf(texts, "%s\n%s\n", pair->a->spec->text, pair->b->spec->text);
    }
    g_autoptr(GPtrArray) turns = switches_find_turns(texts->str);
    for (guint i = 0; i < turns->len; i++) {
        g_autoptr(GPtrArray) defines = strings_new();
        strings_add_all(defines, a->options.defines);
        strings_add_once(defines, turns->pdata[i]);
        Side sides[] = {*a, *b};
        sides[0].options.defines = sides[1].options.defines = defines;
        g_autoptr(SpecComparison) turned = compare_sides(&sides[0], &sides[1], error);
        if (!turned)
            return FALSE;
        add_turned(comparison, comparison->differences, turned->differences, turns->pdata[i]);
        add_turned(comparison, comparison->doubts, turned->doubts, turns->pdata[i]);
    }
    return TRUE;
}

void spec_comparison_free(SpecComparison *comparison)
{
    g_clear_pointer(&comparison->a, cell_set_free);
    g_clear_pointer(&comparison->b, cell_set_free);
    g_array_unref(comparison->pairs);
    g_ptr_array_unref(comparison->cells);
    g_ptr_array_unref(comparison->differences);
    g_ptr_array_unref(comparison->doubts);
    g_ptr_array_unref(comparison->conventions);
    g_free(comparison);
}

gboolean spec_comparison_agrees(const SpecComparison *comparison)
{
    return !comparison->differences->len && !comparison->doubts->len;
}
