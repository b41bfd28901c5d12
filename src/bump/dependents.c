#include "bump/dependents.h"

#include <string.h>

#include "order/order.h"
#include "rpmtext/dependency.h"
#include "rpmtext/version.h"
#include "util/text.h"
#include "workspace/package_index.h"
#include "workspace/select.h"

typedef struct {
    const GPtrArray *changed;
    GHashTable *offers;  /* "DISTRO ARCH NAME" to a GPtrArray of Offer */
    GHashTable *counted; /* "VARIANT LIMIT..." to BrokenConstraint */
    Dependents *result;
} Finder;

typedef struct {
    char *evr; /* NULL when it provides every version */
    gboolean is_new;
} Offer;

static void offer_free(gpointer offer)
{
    g_free(((Offer *)offer)->evr);
    g_free(offer);
}

static char *offer_key(const Cell *cell, const char *name)
{
    return g_strjoin(" ", cell->target.distro->name, cell->target.arch, name, NULL);
}

static void add_offers(const Finder *finder, const Cell *cell, const GPtrArray *provides)
{
    for (guint i = 0; i < provides->len; i++) {
        g_auto(Dependency) provided = dependency_parse(provides->pdata[i]);
        g_autofree char *key = offer_key(cell, provided.name);
        if (!g_hash_table_contains(finder->offers, key))
            g_hash_table_insert(finder->offers, g_strdup(key),
                                g_ptr_array_new_with_free_func(offer_free));
        Offer *offer = g_new(Offer, 1);
        *offer = (Offer){provided.relation == RELATION_EQUAL ? g_strdup(provided.version) : NULL,
                         g_ptr_array_find((GPtrArray *)finder->changed, cell->variant, NULL)};
        g_ptr_array_add(g_hash_table_lookup(finder->offers, key), offer);
    }
}

/* The new offer that a requirement cannot make do with, or that a conflict strikes; else NULL. */
static const Offer *find_clash(const GPtrArray *offers, const Dependency *wanted,
                               gboolean is_conflict)
{
    const Offer *clash = NULL;
    for (guint i = 0; offers && i < offers->len; i++) {
        const Offer *offer = offers->pdata[i];
        gboolean matches = !offer->evr || dependency_admits(wanted, offer->evr);
        if (matches && !is_conflict)
            return NULL;
        if (offer->is_new && offer->evr && matches == is_conflict)
            clash = offer;
    }
    return clash;
}

/* Families are part of a dependency's name, so one constraint is told by its limit and offer. */
static void check_term(const Finder *finder, const Cell *cell, const char *term,
                       gboolean is_conflict, GPtrArray *of_cell)
{
    g_auto(Dependency) wanted = dependency_parse(term);
    g_autofree char *name = offer_key(cell, wanted.name);
    const Offer *offer =
        *wanted.limit ? find_clash(g_hash_table_lookup(finder->offers, name), &wanted, is_conflict)
                      : NULL;
    if (!offer)
        return;
    g_autofree char *key =
        g_strdup_printf("%s %d%s", cell->variant->name, is_conflict, wanted.limit);
    BrokenConstraint *broken = g_hash_table_lookup(finder->counted, key);
    if (!broken) {
        broken = g_new(BrokenConstraint, 1);
        *broken = (BrokenConstraint){g_strdup(cell->variant->name), g_strdup(term),
                                     g_strdup(offer->evr), is_conflict};
        g_ptr_array_add(finder->result->broken, broken);
        g_hash_table_insert(finder->counted, g_steal_pointer(&key), broken);
    }
    if (!g_ptr_array_find(of_cell, broken, NULL)) {
        g_ptr_array_add(of_cell, broken);
        broken->cells++;
    }
}

static void check_list(const Finder *finder, const Cell *cell, const GPtrArray *list,
                       gboolean is_conflict, GPtrArray *of_cell)
{
    for (guint i = 0; i < list->len; i++) {
        /* In "(a >= 1 with a < 2)" each part must hold. The other forms take a solver. */
        if (is_conflict && dependency_is_rich(list->pdata[i]))
            continue;
        g_autoptr(GPtrArray) terms = dependency_terms(list->pdata[i], TERMS_CERTAIN);
        for (guint j = 0; j < terms->len; j++)
            check_term(finder, cell, terms->pdata[j], is_conflict, of_cell);
    }
}

static void check_cell(const Finder *finder, const Cell *cell)
{
    const Evaluation *evaluation = cell->evaluation;
    if (evaluation->status == EVALUATION_BROKEN)
        strings_add_once(finder->result->unchecked, cell->variant->name);
    if (evaluation->status != EVALUATION_OK)
        return;
    g_autoptr(GPtrArray) of_cell = g_ptr_array_new();
    check_list(finder, cell, evaluation->build_requires, FALSE, of_cell);
    check_list(finder, cell, evaluation->build_conflicts, TRUE, of_cell);
    gboolean is_changed = g_ptr_array_find((GPtrArray *)finder->changed, cell->variant, NULL);
    for (guint i = 0; i < evaluation->packages->len; i++) {
        const BinaryPackage *package = evaluation->packages->pdata[i];
        check_list(finder, cell, package->requires, FALSE, of_cell);
        if (!is_changed)
            check_list(finder, cell, package->conflicts, TRUE, of_cell);
    }
}

static void find_broken(const GPtrArray *cells, const GPtrArray *changed, Dependents *result)
{
    g_autoptr(GHashTable) offers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) counted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Finder finder = {changed, offers, counted, result};
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        const GPtrArray *packages = cell->evaluation->packages;
        for (guint j = 0; cell->evaluation->status == EVALUATION_OK && j < packages->len; j++)
            add_offers(&finder, cell, ((const BinaryPackage *)packages->pdata[j])->provides);
    }
    for (guint i = 0; i < cells->len; i++)
        check_cell(&finder, cells->pdata[i]);
}

static void find_rebuilds(const GPtrArray *cells, const GPtrArray *changed, Dependents *result)
{
    g_autoptr(GPtrArray) steps = order_cells(cells);
    g_autoptr(GPtrArray) after = order_after(steps, changed);
    /* From the end, so that a variant stands where its last cell does, after all that it needs. */
    for (guint i = after->len; i--;) {
        const Variant *variant = ((const BuildStep *)after->pdata[i])->cell->variant;
        if (!g_ptr_array_find((GPtrArray *)changed, variant, NULL) &&
            !strings_contain(result->rebuild, variant->name))
            g_ptr_array_insert(result->rebuild, 0, g_strdup(variant->name));
    }
}

static void broken_free(gpointer data)
{
    BrokenConstraint *broken = data;
    g_free(broken->package);
    g_free(broken->dependency);
    g_free(broken->provided);
    g_free(broken);
}

Dependents *dependents_find(const Package *package, const GPtrArray *changed,
                            const CellOptions *options, GError **error)
{
    g_autoptr(GPtrArray) variants = workspace_select(options->workspace, NULL, error);
    if (!variants)
        return NULL;
    for (guint i = variants->len; i--;)
        if (g_str_equal(((const Variant *)variants->pdata[i])->package->name, package->name))
            g_ptr_array_remove_index(variants, i);
    g_ptr_array_extend(variants, package->variants, NULL, NULL);
    g_autoptr(GPtrArray) cells = matrix_cells(options->workspace, variants, NULL, error);
    /* Those that use it by its exact version are rendered with the new one. */
    Package *as_saved = package_index_swap(options->workspace, (Package *)package);
    g_autoptr(CellSet) evaluated = cells ? cells_evaluate(cells, options, error) : NULL;
    package_index_swap(options->workspace, as_saved);
    if (!evaluated)
        return NULL;
    Dependents *result = g_new(Dependents, 1);
    *result =
        (Dependents){g_ptr_array_new_with_free_func(broken_free), strings_new(), strings_new()};
    find_broken(evaluated->asked, changed, result);
    find_rebuilds(evaluated->asked, changed, result);
    return result;
}

void dependents_free(Dependents *dependents)
{
    g_ptr_array_unref(dependents->broken);
    g_ptr_array_unref(dependents->rebuild);
    g_ptr_array_unref(dependents->unchecked);
    g_free(dependents);
}
