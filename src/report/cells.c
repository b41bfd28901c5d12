#include "report/cells.h"

#include "util/text.h"

#define MOST_PACKAGES_NAMED 6

static const char *value_on(const EvaluatedCell *cell, Axis axis)
{
    return cell_value_on(&cell->cell, axis);
}

json_t *cell_to_json(const EvaluatedCell *cell)
{
    const Variant *variant = cell->cell.variant;
    g_autofree char *id = cell_id(&cell->cell);
    const char *const fields[][2] = {
        {"package", variant->package->name}, {"variant", variant_get_label(variant)},
        {"name", cell->evaluation->name},    {"distro", value_on(cell, AXIS_DISTRO)},
        {"arch", value_on(cell, AXIS_ARCH)}, {"compiler", value_on(cell, AXIS_COMPILER)},
        {"mpi", value_on(cell, AXIS_MPI)},   {"id", id},
    };
    json_t *object = json_object();
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        json_object_set_new(object, fields[i][0], json_from_text(fields[i][1]));
    return object;
}

json_t *cell_answers_to_json(const EvaluatedCell *cell)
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

char *words_list(const GPtrArray *words, guint most)
{
    guint named = words->len > most + 1 ? most : words->len;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < named; i++) {
        g_string_append(text, !i ? "" : i + 1 == words->len ? " and " : ", ");
        g_string_append(text, words->pdata[i]);
    }
    if (named < words->len)
        g_string_append_printf(text, " and %u more", words->len - named);
    return g_string_free(text, FALSE);
}

static GPtrArray *values_on(const GPtrArray *cells, Axis axis)
{
    GPtrArray *values = strings_new();
    for (guint i = 0; i < cells->len; i++)
        if (value_on(cells->pdata[i], axis))
            strings_add_once(values, value_on(cells->pdata[i], axis));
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
        const char *value = value_on(cells->pdata[i], axis);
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
