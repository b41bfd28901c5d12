#include "report/drift.h"

#include "report/cells.h"
#include "report/check.h"
#include "report/check_failures.h"
#include "report/output.h"
#include "util/text.h"

#define MOST_PUBLISHED_NAMED 40

static const char *const kind_names[] = {
    [DRIFT_FLIP] = "flip",
    [DRIFT_LOST] = "lost",
    [DRIFT_PUBLISHED] = "published",
    [DRIFT_VERSION] = "version",
};

static const char *side_name(const Drift *drift, int side)
{
    return drift->reports[side]->environment->name;
}

static json_t *side_to_json(const DriftChange *change, int index)
{
    const DriftSide *side = &change->sides[index];
    json_t *object =
        json_pack("{so so so}", "package", json_from_text(side->package), "version",
                  json_from_text(side->version), "repository", json_from_text(side->repository));
    if (change->kind == DRIFT_FLIP)
        json_object_set_new(object, "holds", json_boolean(side->holds));
    return object;
}

static json_t *changes_to_json(const Drift *drift, DriftKind kind)
{
    json_t *array = json_array();
    for (guint i = 0; i < drift->changes->len; i++) {
        const DriftChange *change = drift->changes->pdata[i];
        if (change->kind != kind)
            continue;
        json_t *object = change->cell
                             ? cell_to_json(change->cell)
                             : json_pack("{so ss ss}", "name", json_from_text(change->needed_by),
                                         "distro", change->distro->name, "arch", change->arch);
        json_object_set_new(object, kind == DRIFT_FLIP ? "condition" : "dependency",
                            json_from_text(change->subject));
        json_object_set_new(object, "before", side_to_json(change, 0));
        json_object_set_new(object, "after", side_to_json(change, 1));
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *fate_to_json(const Drift *drift, DriftFate fate)
{
    g_autoptr(GPtrArray) cells = drift_list_cells(drift, fate);
    return checked_cells_to_json(cells);
}

static void print_json(const Drift *drift)
{
    output_json(json_pack(
        "{so so so so so so so so so}", "before",
        environment_to_json(drift->reports[0]->environment), "after",
        environment_to_json(drift->reports[1]->environment), "versions",
        changes_to_json(drift, DRIFT_VERSION), "flips", changes_to_json(drift, DRIFT_FLIP), "lost",
        changes_to_json(drift, DRIFT_LOST), "published", changes_to_json(drift, DRIFT_PUBLISHED),
        "broken", fate_to_json(drift, FATE_BROKEN), "mended", fate_to_json(drift, FATE_MENDED),
        "outside_snapshot", fate_to_json(drift, FATE_UNJUDGED)));
}

static char *describe_side(const Drift *drift, const DriftChange *change, int index)
{
    const DriftSide *side = &change->sides[index];
    gboolean is_loss = index && (change->kind == DRIFT_LOST || change->kind == DRIFT_PUBLISHED);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "  %s: ", side_name(drift, index));
    if (change->kind == DRIFT_FLIP)
        g_string_append(text, side->holds ? "true, with " : "false, with ");
    if (is_loss)
        g_string_append(text,
                        side->package ? "nothing provides it, not even " : "nothing provides it");
    if (side->package)
        g_string_append_printf(text, "%s %s", side->package, side->version);
    else if (!is_loss)
        g_string_append(text, "no such package in the build root");
    if (side->repository)
        g_string_append_printf(text, " from '%s'", side->repository);
    return g_string_free(text, FALSE);
}

static char *describe_sides(const Drift *drift, const DriftChange *change)
{
    g_autofree char *before = describe_side(drift, change, 0);
    g_autofree char *after = describe_side(drift, change, 1);
    return g_strconcat(before, "\n", after, "\n", NULL);
}

static char *name_published(const GPtrArray *changes)
{
    g_autoptr(GPtrArray) names = strings_new();
    g_autoptr(GPtrArray) distros = strings_new();
    for (guint i = 0; i < changes->len; i++) {
        const DriftChange *change = changes->pdata[i];
        strings_add_once(names, change->needed_by);
        strings_add_once(distros, change->distro->name);
    }
    g_autofree char *packages = words_list(names, MOST_PUBLISHED_NAMED);
    g_autofree char *targets = words_list(distros, distros->len);
    return g_strdup_printf("the published %s on %s", packages, targets);
}

static char *name_cells(const Drift *drift, const GPtrArray *changes)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (guint i = 0; i < changes->len; i++)
        g_ptr_array_add(cells, (gpointer)((DriftChange *)changes->pdata[i])->cell);
    g_autofree char *packages = cells_name_packages(cells, NULL);
    g_autofree char *targets = cells_name_targets(cells, drift->reports[1]->cells);
    return g_strconcat(packages, " ", targets, NULL);
}

static void print_group(const Drift *drift, const GPtrArray *changes)
{
    const DriftChange *first = changes->pdata[0];
    g_autofree char *who = first->cell ? name_cells(drift, changes) : name_published(changes);
    g_autofree char *sides = describe_sides(drift, first);
    output_print_coloured(first->kind == DRIFT_VERSION ? COLOUR_BOLD : COLOUR_RED, "%s:",
                          kind_names[first->kind == DRIFT_PUBLISHED ? DRIFT_LOST : first->kind]);
    output_print(" %s, %s %s\n%s\n", first->subject, first->kind == DRIFT_FLIP ? "in" : "needed by",
                 who, sides);
}

/* Changes that read the same are printed once. */
static void print_changes(const Drift *drift, DriftKind kind)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < drift->changes->len; i++) {
        DriftChange *change = drift->changes->pdata[i];
        if (change->kind != kind)
            continue;
        g_autofree char *sides = describe_sides(drift, change);
        char *key = g_strconcat(change->subject, sides, NULL);
        GPtrArray *group = g_hash_table_lookup(by_text, key);
        if (!group)
            g_ptr_array_add(groups, group = g_ptr_array_new());
        g_hash_table_insert(by_text, key, group);
        g_ptr_array_add(group, change);
    }
    for (guint i = 0; i < groups->len; i++)
        print_group(drift, groups->pdata[i]);
}

static void print_unjudged(const Drift *drift)
{
    g_autoptr(GPtrArray) cells = drift_list_cells(drift, FATE_UNJUDGED);

    if (!cells->len)
        return;
    g_autofree char *packages = cells_name_packages(cells, NULL);
    output_print_coloured(COLOUR_RED, "not compared:");
    output_print(" %s (%u %s)\n  a snapshot does not know all that is needed there\n"
                 "  fix: take the snapshot again; 'check-repos' in it shows what it lacks\n\n",
                 packages, cells->len, cells->len == 1 ? "cell" : "cells");
}

static void print_text(const Drift *drift)
{
    static const DriftKind order[] = {DRIFT_VERSION, DRIFT_FLIP, DRIFT_LOST, DRIFT_PUBLISHED};
    for (gsize i = 0; i < G_N_ELEMENTS(order); i++)
        print_changes(drift, order[i]);
    print_unjudged(drift);
    g_autoptr(GPtrArray) broken = drift_list_cells(drift, FATE_BROKEN);
    g_autofree char *failures = failures_describe(drift->reports[1], broken, FALSE);
    output_print("%s%s", failures, *failures ? "\n" : "");
    guint total = drift->reports[1]->cells->len;
    guint failing = drift_count_cells(drift, FATE_FAILING);
    gboolean is_same =
        !drift->changes->len && drift_count_cells(drift, FATE_FINE) + failing == total;
    output_print("%u %s from '%s' to '%s': %s%u newly broken, %u mended, %u failing in both\n",
                 total, total == 1 ? "cell" : "cells", side_name(drift, 0), side_name(drift, 1),
                 is_same ? "no drift, " : "", broken->len, drift_count_cells(drift, FATE_MENDED),
                 failing);
}

void drift_report_print(const Drift *drift, Format format)
{
    (format == FORMAT_JSON ? print_json : print_text)(drift);
}
