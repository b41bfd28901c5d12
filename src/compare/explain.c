#include "compare/explain.h"

#include <string.h>

#include "util/pattern.h"
#include "util/text.h"

/* One way in which cells differ: an Axis, or after those a switch. */
typedef struct {
    GPtrArray *values;   /* of char *, borrowed */
    GPtrArray *examples; /* a Cell with each */
    GArray *of_cell;     /* of guint: each cell's value */
    GString *allowed;    /* a subset of the values: those of the term in the making */
} Dimension;

typedef struct {
    const CellSpace *space;
    Dimension *dimensions;
    guint count;
} Explainer;

static const char *value_of(const CellSpace *space, guint dimension, guint cell)
{
    if (dimension < AXIS_COUNT)
        return cell_value_on(space->cells->pdata[cell], dimension) ?: "none";
    return ((char *)space->switched_on->pdata[dimension - AXIS_COUNT])[cell] == CELL_IN ? ""
                                                                                        : "not ";
}

static Dimension dimension_new(const CellSpace *space, guint index)
{
    Dimension dimension = {g_ptr_array_new(), g_ptr_array_new(),
                           g_array_new(FALSE, FALSE, sizeof(guint)), g_string_new(NULL)};
    for (guint i = 0; i < space->cells->len; i++) {
        const char *value = value_of(space, index, i);
        guint at = dimension.values->len;
        if (!g_ptr_array_find_with_equal_func(dimension.values, value, g_str_equal, &at)) {
            g_ptr_array_add(dimension.values, (gpointer)value);
            g_ptr_array_add(dimension.examples, space->cells->pdata[i]);
            g_string_append_c(dimension.allowed, CELL_OUT);
        }
        g_array_append_val(dimension.of_cell, at);
    }
    return dimension;
}

static gboolean term_holds(const Explainer *explainer, guint cell)
{
    for (const Dimension *at = explainer->dimensions; at < explainer->dimensions + explainer->count;
         at++)
        if (at->allowed->str[g_array_index(at->of_cell, guint, cell)] != CELL_IN)
            return FALSE;
    return TRUE;
}

/* Lets the term have `count` more values from `first` on, unless it would take in a cell that it
 * must not. */
static void try_widening(const Explainer *explainer, Dimension *dimension, guint first, guint count,
                         const char *subset, char unwanted)
{
    g_autofree char *before = g_strdup(dimension->allowed->str);
    memset(dimension->allowed->str + first, CELL_IN, count);
    for (guint i = 0; subset[i]; i++) {
        if (subset[i] == unwanted && term_holds(explainer, i)) {
            g_string_assign(dimension->allowed, before);
            return;
        }
    }
}

/* The widest term that holds for one cell. */
static void grow_term(const Explainer *explainer, guint cell, const char *subset, char unwanted)
{
    for (guint i = 0; i < explainer->count; i++) {
        Dimension *dimension = &explainer->dimensions[i];
        memset(dimension->allowed->str, CELL_OUT, dimension->values->len);
        dimension->allowed->str[g_array_index(dimension->of_cell, guint, cell)] = CELL_IN;
    }
    for (guint i = explainer->count; i--;)
        try_widening(explainer, &explainer->dimensions[i], 0, explainer->dimensions[i].values->len,
                     subset, unwanted);
    for (guint i = explainer->count; i--;)
        for (guint j = 0; j < explainer->dimensions[i].values->len; j++)
            try_widening(explainer, &explainer->dimensions[i], j, 1, subset, unwanted);
}

static const Family *family_at(const Dimension *dimension, Axis axis, guint value)
{
    const Target *target = &((const Cell *)dimension->examples->pdata[value])->target;
    return axis == AXIS_COMPILER ? target->compiler : axis == AXIS_MPI ? target->mpi : NULL;
}

/* A family's class stands for it, unless that would take in another one, or the spec asks for
 * this one of its class and no other. */
static const char *name_family(const Explainer *explainer, Axis axis, guint value)
{
    const Dimension *dimension = &explainer->dimensions[axis];
    const Family *family = family_at(dimension, axis, value);
    if (!family || !explainer->space->tests)
        return dimension->values->pdata[value];
    for (guint i = 0; i < dimension->values->len; i++)
        if (g_str_equal(family_at(dimension, axis, i)->class, family->class) &&
            dimension->allowed->str[i] != dimension->allowed->str[value])
            return family->name;
    g_autoptr(GPtrArray) named = pattern_find_all("\"(\\w+)\"", explainer->space->tests);
    for (guint i = 0; i < named->len; i++)
        if (g_str_has_prefix(named->pdata[i], family->class) &&
            !g_str_equal(named->pdata[i], family->name))
            return family->class;
    return strings_contain(named, family->name) ? family->name : family->class;
}

static const Distro *distro_at(const Dimension *dimension, guint value)
{
    return ((const Cell *)dimension->examples->pdata[value])->target.distro;
}

/* The widest of "suse", "suse == 15.5" and "leap" that takes in no distro from the other side. */
static char *name_distro(const Dimension *dimension, guint value)
{
    const Distro *distro = distro_at(dimension, value);
    for (guint i = distro->classes->len * 2; i--;) {
        const DistroClass *class = distro->classes->pdata[i % distro->classes->len];
        gboolean with_version = i < distro->classes->len;
        gboolean fits = TRUE;
        for (guint j = 0; fits && i && j < dimension->values->len; j++)
            fits =
                dimension->allowed->str[j] == dimension->allowed->str[value] ||
                !g_ptr_array_find(distro_at(dimension, j)->classes, class, NULL) ||
                (with_version && !g_str_equal(distro_at(dimension, j)->version, distro->version));
        if (fits)
            return with_version ? g_strdup_printf("%s == %s", class->name, distro->version)
                                : g_strdup(class->name);
    }
    return g_strdup(distro->name);
}

static GPtrArray *name_values(const Explainer *explainer, Axis axis, char side)
{
    const Dimension *dimension = &explainer->dimensions[axis];
    GPtrArray *names = strings_new();
    for (guint i = 0; i < dimension->values->len; i++) {
        g_autofree char *distro = axis == AXIS_DISTRO ? name_distro(dimension, i) : NULL;
        if (dimension->allowed->str[i] == side)
            strings_add_once(names, distro ?: name_family(explainer, axis, i));
    }
    return names;
}

static gboolean spec_names_all(const CellSpace *space, const GPtrArray *names)
{
    gboolean is_named = space->tests != NULL;
    for (guint i = 0; is_named && i < names->len; i++)
        is_named = strstr(space->tests, names->pdata[i]) != NULL;
    return is_named;
}

static char *describe_axis(const Explainer *explainer, Axis axis)
{
    static const char *const words[] = {"variant", NULL, "arch", "compiler", "mpi"};
    g_autoptr(GPtrArray) in = name_values(explainer, axis, CELL_IN);
    g_autoptr(GPtrArray) out = name_values(explainer, axis, CELL_OUT);
    gboolean names_in = axis != AXIS_DISTRO && spec_names_all(explainer->space, in);
    gboolean names_out = axis != AXIS_DISTRO && spec_names_all(explainer->space, out);
    gboolean denies = names_in != names_out ? names_out : out->len < in->len;
    const GPtrArray *names = denies ? out : in;
    g_autofree char *list = strings_join(names, axis == AXIS_DISTRO ? " or " : ", ");
    if (axis == AXIS_DISTRO)
        return g_strdup_printf(names->len > 1 || (denies && strchr(list, '=')) ? "%s(%s)" : "%s%s",
                               denies ? "not " : "", list);
    return names->len > 1 ? g_strdup_printf("%s %sin [%s]", words[axis], denies ? "not " : "", list)
                          : g_strdup_printf("%s %s %s", words[axis], denies ? "!=" : "==", list);
}

static char *describe_term(const Explainer *explainer)
{
    g_autoptr(GPtrArray) parts = strings_new();
    for (guint i = 0; i < explainer->count; i++) {
        const char *allowed = explainer->dimensions[i].allowed->str;
        if (!strchr(allowed, CELL_OUT))
            continue;
        g_ptr_array_add(
            parts, i < AXIS_COUNT ? describe_axis(explainer, i)
                                  : g_strdup_printf(
                                        "%swith(%s)",
                                        (char *)explainer->dimensions[i]
                                            .values->pdata[strchr(allowed, CELL_IN) - allowed],
                                        (char *)explainer->space->switches->pdata[i - AXIS_COUNT]));
    }
    return parts->len ? strings_join(parts, " and ") : g_strdup("true");
}

/* Terms that together hold for the cells marked `wanted`, and for none marked `unwanted`. */
static char *cover(const Explainer *explainer, const char *subset, char wanted, char unwanted)
{
    g_autofree char *left = g_strdup(subset);
    g_autoptr(GPtrArray) terms = strings_new();
    for (const char *next = NULL; (next = strchr(left, wanted));) {
        grow_term(explainer, next - left, subset, unwanted);
        g_ptr_array_add(terms, describe_term(explainer));
        for (guint i = 0; left[i]; i++)
            if (term_holds(explainer, i))
                left[i] = CELL_EITHER;
    }
    for (guint i = 0; terms->len > 1 && i < terms->len; i++) {
        g_autofree char *term = terms->pdata[i];
        terms->pdata[i] = g_strdup_printf(strstr(term, " and ") ? "(%s)" : "%s", term);
    }
    g_autofree char *text = terms->len ? strings_join(terms, " or ") : g_strdup("false");
    return pattern_replace("^\\(([^()]*)\\)$", text, "\\1");
}

char *cells_explain(const CellSpace *space, const char *subset)
{
    guint count = AXIS_COUNT + (space->switches ? space->switches->len : 0);
    g_autofree Dimension *dimensions = g_new(Dimension, count);
    for (guint i = 0; i < count; i++)
        dimensions[i] = dimension_new(space, i);
    const Explainer explainer = {space, dimensions, count};
    g_autofree char *plain = cover(&explainer, subset, CELL_IN, CELL_OUT);
    g_autofree char *opposite = cover(&explainer, subset, CELL_OUT, CELL_IN);
    for (guint i = 0; i < count; i++) {
        g_ptr_array_unref(dimensions[i].values);
        g_ptr_array_unref(dimensions[i].examples);
        g_array_unref(dimensions[i].of_cell);
        g_string_free(dimensions[i].allowed, TRUE);
    }
    return strstr(plain, " or ") && strlen(opposite) + strlen("not ()") < strlen(plain)
               ? g_strdup_printf("not (%s)", opposite)
               : g_steal_pointer(&plain);
}

char *cells_explain_among(const GPtrArray *cells, const GPtrArray *all)
{
    g_autofree char *subset = g_strnfill(all->len, CELL_OUT);
    for (guint i = 0; i < all->len; i++)
        if (g_ptr_array_find((GPtrArray *)cells, all->pdata[i], NULL))
            subset[i] = CELL_IN;
    return cells_explain(&(CellSpace){all}, subset);
}
