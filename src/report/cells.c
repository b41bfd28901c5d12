#include "report/cells.h"

#include "util/text.h"

#define MOST_PACKAGES_NAMED 6

json_t *cell_place_to_json(const Cell *cell)
{
    static const char *const keys[] = {[AXIS_DISTRO] = "distro", "arch", "compiler", "mpi"};
    json_t *object = json_pack("{so}", "variant", json_from_text(variant_get_label(cell->variant)));
    for (Axis axis = AXIS_DISTRO; axis < AXIS_COUNT; axis++)
        json_object_set_new(object, keys[axis], json_from_text(cell_value_on(cell, axis)));
    return object;
}

json_t *cell_to_json(const Cell *cell)
{
    g_autofree char *id = cell_id(cell);
    json_t *object =
        json_pack("{so sn so}", "package", json_from_text(cell->variant->package->name), "variant",
                  "name", json_from_text(cell->evaluation->name));
    json_object_update_new(object, cell_place_to_json(cell));
    json_object_set_new(object, "id", json_from_text(id));
    return object;
}

json_t *cell_answers_to_json(const Cell *cell)
{
    json_t *array = json_array();
    for (guint i = 0; i < cell->answers->len; i++) {
        const ProbeAnswer *answer = cell->answers->pdata[i];
        json_array_append_new(
            array, json_pack("{so sb so so}", "package", json_from_text(answer->probe->package),
                             "decided", answer->decided, "version", json_from_text(answer->version),
                             "repository", json_from_text(answer->repository)));
    }
    return array;
}

static GPtrArray *values_on(const GPtrArray *cells, Axis axis)
{
    GPtrArray *values = strings_new();
    for (guint i = 0; i < cells->len; i++)
        if (cell_value_on(cells->pdata[i], axis))
            strings_add_once(values, cell_value_on(cells->pdata[i], axis));
    return values;
}

char *cells_name_packages(const GPtrArray *cells, guint *count)
{
    g_autoptr(GPtrArray) names = values_on(cells, AXIS_VARIANT);
    if (count)
        *count = names->len;
    return words_list(names, MOST_PACKAGES_NAMED);
}

/* Drops the cells with another value than these, and tells whether there were any. */
static gboolean keep_values(GPtrArray *cells, Axis axis, const GPtrArray *values)
{
    guint before = cells->len;
    for (guint i = cells->len; i-- > 0;) {
        const char *value = cell_value_on(cells->pdata[i], axis);
        if (value && !strings_contain(values, value))
            g_ptr_array_remove_index_fast(cells, i);
    }
    return cells->len < before;
}

char *cells_name_targets(const GPtrArray *cells, const GPtrArray *all)
{
    static const char *const leads[] = {[AXIS_DISTRO] = "on ",
                                        [AXIS_ARCH] = ", ",
                                        [AXIS_COMPILER] = ", compiler ",
                                        [AXIS_MPI] = ", MPI "};
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    g_ptr_array_extend(alike, (GPtrArray *)all, NULL, NULL);
    GString *text = g_string_new(NULL);
    for (Axis axis = AXIS_VARIANT; axis <= AXIS_MPI; axis++) {
        g_autoptr(GPtrArray) values = values_on(cells, axis);
        gboolean narrows = keep_values(alike, axis, values);
        g_autofree char *list = words_list(values, values->len);
        if (axis == AXIS_DISTRO || (axis > AXIS_DISTRO && narrows))
            g_string_append_printf(text, "%s%s", leads[axis], list);
    }
    g_string_append_printf(text, " (%u %s)", cells->len, cells->len == 1 ? "cell" : "cells");
    return g_string_free(text, FALSE);
}

/* How many of the cells have one of `values` on each axis that has any. */
static guint count_matching(const GPtrArray *cells, GPtrArray *const *values)
{
    guint count = 0;
    for (guint i = 0; i < cells->len; i++) {
        gboolean matches = TRUE;
        for (Axis axis = 0; matches && axis < AXIS_COUNT; axis++) {
            const char *value = cell_value_on(cells->pdata[i], axis);
            matches = !value || !values[axis] || strings_contain(values[axis], value);
        }
        count += matches;
    }
    return count;
}

/* Leaves out each axis that says nothing more, so that aarch64 is not followed by all the families
 * that are built there. */
char *cells_tell_apart(const GPtrArray *cells, const GPtrArray *all)
{
    GPtrArray *values[AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        values[axis] = values_on(cells, axis);
    guint matching = count_matching(all, values);
    for (int axis = AXIS_COUNT - 1; axis >= 0; axis--) {
        g_autoptr(GPtrArray) tried = g_steal_pointer(&values[axis]);
        if (count_matching(all, values) != matching)
            values[axis] = g_steal_pointer(&tried);
    }
    g_autoptr(GPtrArray) parts = strings_new();
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        g_autoptr(GPtrArray) kept = values[axis];
        if (kept)
            g_ptr_array_add(parts, strings_join(kept, " "));
    }
    return parts->len ? strings_join(parts, ", ") : NULL;
}
