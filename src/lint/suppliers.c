#include "lint/suppliers.h"

#include <string.h>

#include "util/graph.h"
#include "util/text.h"

struct Suppliers {
    const Workspace *workspace;
    GPtrArray *cells;      /* of Cell, owned */
    GHashTable *by_target; /* the same, by Cell */
    GPtrArray *linted;
    GHashTable *linted_variants;
    GPtrArray *samples;
    GPtrArray *unread;  /* the usual names of the packages whose samples do not show theirs */
    guint indexed;      /* how many of `cells` are in `makers` and have asked for what they need */
    GHashTable *makers; /* from a name without families to a GPtrArray of Variant */
};

static guint cell_hash(gconstpointer data)
{
    const Cell *cell = data;
    const Target *target = &cell->target;
    return g_direct_hash(cell->variant) * 31 + g_direct_hash(target->distro) * 17 +
           g_str_hash(target->arch) + g_direct_hash(target->compiler) * 7 +
           g_direct_hash(target->mpi);
}

static gboolean cell_equal(gconstpointer first, gconstpointer second)
{
    const Cell *a = first;
    const Cell *b = second;
    return a->variant == b->variant && a->target.distro == b->target.distro &&
           g_str_equal(a->target.arch, b->target.arch) &&
           a->target.compiler == b->target.compiler && a->target.mpi == b->target.mpi;
}

static void lint_cell_free(gpointer data)
{
    Cell *cell = data;
    script_free(cell->script);
    g_free(cell);
}

const Script *lint_cell_get_script(const Cell *cell)
{
    if (!cell->script || !cell->script->sections) {
        script_free(cell->script);
        ((Cell *)cell)->script = script_read(cell->evaluation->text);
    }
    return cell->script;
}

const Script *lint_cell_get_supplied(const Cell *cell)
{
    if (!cell->script)
        script_shrink((Script *)lint_cell_get_script(cell));
    return cell->script;
}

GPtrArray *lint_cell_requires(const Cell *cell)
{
    GPtrArray *requires = g_ptr_array_new();
    const GPtrArray *binaries = cell->evaluation->packages;
    for (guint i = 0; i < binaries->len; i++)
        g_ptr_array_extend(requires, ((BinaryPackage *)binaries->pdata[i])->requires, NULL, NULL);
    return requires;
}

static Cell *want(Suppliers *suppliers, const Cell *cell)
{
    Cell *known = g_hash_table_lookup(suppliers->by_target, cell);
    if (known)
        return known;
    Cell *wanted = g_new0(Cell, 1);
    *wanted = (Cell){cell->variant, cell->target};
    g_ptr_array_add(suppliers->cells, wanted);
    g_hash_table_insert(suppliers->by_target, wanted, wanted);
    return wanted;
}

/* The first cell that is built on `distro`, or else the first. */
static void want_sample(Suppliers *suppliers, const Variant *variant, const Distro *distro)
{
    g_autoptr(GPtrArray) distros = g_ptr_array_new();
    g_ptr_array_add(distros, (gpointer)distro);
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    g_ptr_array_add(variants, (gpointer)variant);
    Matrix matrix = suppliers->workspace->matrix;
    matrix.distros = distros;
    g_autoptr(GPtrArray) cells = matrix_all_cells(&matrix, variants);
    guint built = 0;
    while (built < cells->len && cell_is_skipped(suppliers->workspace, cells->pdata[built]))
        built++;
    if (cells->len)
        g_ptr_array_add(suppliers->samples, want(suppliers, cells->pdata[built % cells->len]));
}

Suppliers *suppliers_new(const Workspace *workspace, const GPtrArray *cells,
                         const GPtrArray *variants)
{
    Suppliers *suppliers = g_new0(Suppliers, 1);
    *suppliers = (Suppliers){
        .workspace = workspace,
        .cells = g_ptr_array_new_with_free_func(lint_cell_free),
        .by_target = g_hash_table_new(cell_hash, cell_equal),
        .linted = g_ptr_array_new(),
        .linted_variants = g_hash_table_new(NULL, NULL),
        .unread = strings_new(),
        .samples = g_ptr_array_new(),
        .makers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                        (GDestroyNotify)g_ptr_array_unref),
    };
    /* Names differ between kinds of distro, as Python's do. */
    g_autoptr(GHashTable) sampled = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        const Distro *distro = cell->target.distro;
        g_ptr_array_add(suppliers->linted, want(suppliers, cell));
        g_hash_table_add(suppliers->linted_variants, (gpointer)cell->variant);
        if (g_hash_table_add(sampled, distro->classes->pdata[distro->classes->len - 1]))
            for (guint j = 0; j < variants->len; j++)
                want_sample(suppliers, variants->pdata[j], distro);
    }
    return suppliers;
}

void suppliers_free(Suppliers *suppliers)
{
    g_hash_table_unref(suppliers->by_target);
    g_hash_table_unref(suppliers->makers);
    g_hash_table_unref(suppliers->linted_variants);
    g_ptr_array_unref(suppliers->linted);
    g_ptr_array_unref(suppliers->samples);
    g_ptr_array_unref(suppliers->unread);
    g_ptr_array_unref(suppliers->cells);
    g_free(suppliers);
}

const GPtrArray *suppliers_get_linted(const Suppliers *suppliers)
{
    return suppliers->linted;
}

static void index_cell(Suppliers *suppliers, const Cell *cell)
{
    const GPtrArray *binaries = cell->evaluation->packages;
    if (!binaries->len)
        g_ptr_array_add(suppliers->unread,
                        g_strconcat(cell->variant->package->name, "-ohpc", NULL));
    for (guint i = 0; i < binaries->len; i++) {
        const BinaryPackage *binary = binaries->pdata[i];
        for (guint j = 0; j < binary->provides->len; j++) {
            g_autofree char *name = dependency_name(binary->provides->pdata[j]);
            g_autofree char *key = name_without_families(name, &cell->target);
            GPtrArray *makers = g_hash_table_lookup(suppliers->makers, key);
            if (!makers) {
                makers = g_ptr_array_new();
                g_hash_table_insert(suppliers->makers, g_steal_pointer(&key), makers);
            }
            if (!g_ptr_array_find(makers, cell->variant, NULL))
                g_ptr_array_add(makers, (gpointer)cell->variant);
        }
    }
}

static GPtrArray *list_unevaluated(const Suppliers *suppliers)
{
    GPtrArray *wanted = g_ptr_array_new();
    for (guint i = suppliers->indexed; i < suppliers->cells->len; i++)
        if (!((Cell *)suppliers->cells->pdata[i])->evaluation)
            g_ptr_array_add(wanted, suppliers->cells->pdata[i]);
    return wanted;
}

static Supplied follow(Suppliers *suppliers, const Cell *user, const GPtrArray *dependencies,
                       GHashTable *seen);

/* A dependency leads to the same cells for all users of one target, so each is followed once. */
static void want_suppliers(Suppliers *suppliers)
{
    g_autoptr(GHashTable) by_target =
        g_hash_table_new_full(cell_hash, cell_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    for (guint i = 0; i < suppliers->linted->len; i++) {
        const Cell *cell = suppliers->linted->pdata[i];
        const Cell place = {NULL, cell->target};
        GHashTable *seen = g_hash_table_lookup(by_target, &place);
        if (!seen)
            g_hash_table_insert(by_target, g_memdup2(&place, sizeof place),
                                seen = g_hash_table_new(g_str_hash, g_str_equal));
        g_autoptr(GPtrArray) dependencies = lint_cell_requires(cell);
        g_ptr_array_extend(dependencies, cell->evaluation->build_requires, NULL, NULL);
        G_GNUC_UNUSED g_auto(Supplied) asked = follow(suppliers, cell, dependencies, seen);
    }
}

GPtrArray *suppliers_wanted(Suppliers *suppliers)
{
    g_autoptr(GPtrArray) wanted = list_unevaluated(suppliers);
    if (wanted->len)
        return g_steal_pointer(&wanted);
    /* Only samples are indexed, so that a finding does not hang on what else is linted. */
    for (guint i = 0; !suppliers->indexed && i < suppliers->samples->len; i++)
        index_cell(suppliers, suppliers->samples->pdata[i]);
    suppliers->indexed = suppliers->cells->len;
    want_suppliers(suppliers);
    return list_unevaluated(suppliers);
}

gboolean binary_provides(const BinaryPackage *binary, const char *name)
{
    gsize length = strlen(name);
    for (guint i = 0; i < binary->provides->len; i++) {
        const char *provided = binary->provides->pdata[i];
        if (!strncmp(provided, name, length) && (!provided[length] || provided[length] == ' '))
            return TRUE;
    }
    return FALSE;
}

const BinaryPackage *lint_cell_find_provider(const Cell *cell, const char *name)
{
    const GPtrArray *binaries = cell->evaluation->packages;
    for (guint i = 0; i < binaries->len; i++)
        if (binary_provides(binaries->pdata[i], name))
            return binaries->pdata[i];
    return NULL;
}

static Supply supply_from(Suppliers *suppliers, const Cell *user, const Cell *cell,
                          const char *name)
{
    const Variant *variant = cell->variant;
    const Target *target = &cell->target;
    /* Families that the user typed are built whatever a package's own list says. */
    const Matrix *matrix = &suppliers->workspace->matrix;
    gboolean overridden =
        (variant->compilers && g_ptr_array_find(matrix->compilers, target->compiler, NULL) &&
         !g_ptr_array_find(variant->compilers, target->compiler, NULL)) ||
        (variant->mpis && g_ptr_array_find(matrix->mpis, target->mpi, NULL) &&
         !g_ptr_array_find(variant->mpis, target->mpi, NULL));
    if (!cell_equal(cell, user) && (overridden || cell_is_skipped(suppliers->workspace, cell)))
        return (Supply){SUPPLY_NOT_BUILT, variant};
    const Cell *supplier = want(suppliers, cell);
    if (!supplier->evaluation || supplier->evaluation->status == EVALUATION_BROKEN)
        return (Supply){SUPPLY_FOREIGN};
    const BinaryPackage *binary = supplier->evaluation->status == EVALUATION_OK
                                      ? lint_cell_find_provider(supplier, name)
                                      : NULL;
    return (Supply){binary ? SUPPLY_FOUND : SUPPLY_NOT_BUILT, variant, supplier, binary};
}

/* A family that neither the matrix nor the user has is an earlier release's. */
static const Family *family_built(const GPtrArray *matrix, const Family *own, const char *name)
{
    return !name ? NULL : own && g_str_equal(own->name, name) ? own : family_find(matrix, name);
}

Supply suppliers_find(Suppliers *suppliers, const Cell *user, const char *name)
{
    const Workspace *workspace = suppliers->workspace;
    Target target = {user->target.distro, user->target.arch};
    const GPtrArray *makers = g_hash_table_lookup(suppliers->makers, name);
    if (!makers) {
        NamedFamilies named = families_in_name(workspace->targets, name);
        target.compiler =
            family_built(workspace->matrix.compilers, user->target.compiler, named.compiler);
        target.mpi = family_built(workspace->matrix.mpis, user->target.mpi, named.mpi);
        g_autofree char *key = target.compiler ? name_without_families(name, &target) : NULL;
        makers = key ? g_hash_table_lookup(suppliers->makers, key) : NULL;
    }
    Level level = target.mpi ? LEVEL_MPI : target.compiler ? LEVEL_COMPILER : LEVEL_STANDALONE;
    Supply best = {SUPPLY_FOREIGN};
    gboolean is_doubtful = FALSE;
    for (guint i = 0; makers && i < makers->len && best.kind != SUPPLY_FOUND; i++) {
        Cell cell = {makers->pdata[i], target};
        best = cell.variant->level == level ? supply_from(suppliers, user, &cell, name)
                                            : (Supply){SUPPLY_FOREIGN};
        is_doubtful |= best.kind == SUPPLY_FOREIGN;
    }
    return best.kind == SUPPLY_NOT_BUILT && is_doubtful ? (Supply){SUPPLY_FOREIGN} : best;
}

/* It leaves out the dependencies in `seen`, and adds the others there. */
static Supplied follow(Suppliers *suppliers, const Cell *user, const GPtrArray *dependencies,
                       GHashTable *seen)
{
    Supplied closure = {g_ptr_array_new(), strings_new()};
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_extend(queue, (GPtrArray *)dependencies, NULL, NULL);
    for (guint i = 0; i < queue->len; i++) {
        if (!g_hash_table_add(seen, queue->pdata[i]))
            continue;
        /* Any side of a rich dependency may be the one that is installed. */
        g_autoptr(GPtrArray) names = dependency_names(queue->pdata[i], TERMS_POSSIBLE);
        for (guint k = 0; k < names->len; k++) {
            const char *name = names->pdata[k];
            Supply supply = suppliers_find(suppliers, user, name);
            if (supply.kind != SUPPLY_FOUND) {
                if (supply.variant || name_is_of_stack(name))
                    strings_add_once(closure.foreign, name);
                continue;
            }
            g_ptr_array_add(closure.cells, (gpointer)supply.cell);
            g_ptr_array_extend(queue, supply.binary->requires, NULL, NULL);
        }
    }
    graph_drop_repeats(closure.cells);
    return closure;
}

Supplied suppliers_close(Suppliers *suppliers, const Cell *user, const GPtrArray *dependencies)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    return follow(suppliers, user, dependencies, seen);
}

void supplied_clear(Supplied *closure)
{
    g_clear_pointer(&closure->cells, g_ptr_array_unref);
    g_clear_pointer(&closure->foreign, g_ptr_array_unref);
}

const Variant *suppliers_find_module(const Suppliers *suppliers, const char *module, Level level)
{
    const Variant *best = NULL;
    for (guint i = 0; i < suppliers->samples->len; i++) {
        const Cell *sample = suppliers->samples->pdata[i];
        const Variant *variant = sample->variant;
        if (variant->level <= level && (!best || variant->level > best->level) &&
            strings_contain(lint_cell_get_supplied(sample)->supplies, module))
            best = variant;
    }
    return best;
}

const GPtrArray *suppliers_get_cells(const Suppliers *suppliers)
{
    return suppliers->cells;
}

const GPtrArray *suppliers_get_samples(const Suppliers *suppliers)
{
    return suppliers->samples;
}

gboolean suppliers_is_linted(const Suppliers *suppliers, const Variant *variant)
{
    return g_hash_table_contains(suppliers->linted_variants, variant);
}

gboolean suppliers_makes(const Suppliers *suppliers, const char *name)
{
    NamedFamilies named = families_in_name(suppliers->workspace->targets, name);
    const Family compiler = {named.compiler};
    const Family mpi = {named.mpi};
    g_autofree char *key =
        name_without_families(name, &(Target){.compiler = named.compiler ? &compiler : NULL,
                                              .mpi = named.mpi ? &mpi : NULL});
    return g_hash_table_contains(suppliers->makers, name) ||
           g_hash_table_contains(suppliers->makers, key) ||
           strings_contain(suppliers->unread, name);
}

gboolean suppliers_may_make(const Suppliers *suppliers, const char *name)
{
    for (guint i = 0; i < suppliers->unread->len; i++) {
        const char *usual = suppliers->unread->pdata[i];
        g_autofree char *stem = g_strndup(usual, strcspn(usual, "-"));
        if (strcasestr(name, stem))
            return TRUE;
    }
    return suppliers_makes(suppliers, name);
}

GPtrArray *suppliers_list_names(const Suppliers *suppliers)
{
    GPtrArray *names = strings_new();
    g_autoptr(GList) keys = g_hash_table_get_keys(suppliers->makers);
    for (GList *key = keys; key; key = key->next)
        g_ptr_array_add(names, g_strdup(key->data));
    strings_sort(names);
    return names;
}
