#include "report/nodes.h"

#include "report/output.h"
#include "util/text.h"

static void print_failures(const Comparison *comparison, void (*print)(const char *format, ...))
{
    for (guint i = 0; i < comparison->failures->len; i++) {
        const NodeGroup *group = comparison->failures->pdata[i];
        print("no usable answer from %s%s%s\n", group->nodes, *group->nodes ? ": " : "",
              group->problem);
    }
}

static void note_listings(const Comparison *comparison)
{
    if (*comparison->listed)
        g_message("%s gave only a listing, which cannot show that a module is broken",
                  comparison->listed);
}

static void print_group(const NodeGroup *group, guint below)
{
    gboolean is_doubt = g_str_equal(group->status, module_status_names[MODULE_UNDECIDED]);
    output_print_coloured(is_doubt ? COLOUR_YELLOW : COLOUR_RED, "  %s", group->status);
    output_print(" on %s", group->nodes);
    if (below)
        output_print(", and with it %u module%s below it", below, plural(below));
    output_print("\n");
    g_auto(GStrv) lines = g_strsplit(group->problem ? group->problem : "", "\n", -1);
    for (char **line = lines; *line; line++)
        output_print("    %s\n", *line);
}

/* Counts, for each group, the modules that are missing only because its own is. Those get none. */
static GHashTable *count_consequences(const GPtrArray *faults)
{
    GHashTable *counts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) causes = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < faults->len; i++) {
        NodeGroup *group = faults->pdata[i];
        NodeGroup *cause = group->problem ? NULL : g_hash_table_lookup(causes, group->module->via);
        if (!cause || !g_str_equal(cause->nodes, group->nodes))
            cause = group;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, cause)) + (cause != group);
        g_hash_table_insert(counts, cause, GUINT_TO_POINTER(count));
        if (!group->problem)
            g_hash_table_insert(causes, (gpointer)group->module, cause);
    }
    return counts;
}

void node_report_print_faults(const Comparison *comparison, const GPtrArray *faults, guint modules)
{
    g_autoptr(GHashTable) counts = count_consequences(faults);
    const ClusterModule *shown = NULL;
    guint faulty = 0;
    for (guint i = 0; i < faults->len; i++) {
        const NodeGroup *group = faults->pdata[i];
        faulty += !i || group->module != ((NodeGroup *)faults->pdata[i - 1])->module;
        if (!g_hash_table_contains(counts, group))
            continue;
        g_autofree char *label = cluster_module_label(group->module);
        if (group->module != shown)
            output_print_coloured(COLOUR_BOLD, "%s\n", label);
        shown = group->module;
        print_group(group, GPOINTER_TO_UINT(g_hash_table_lookup(counts, group)));
    }
    print_failures(comparison, output_print);
    output_print("%u of %u module%s %s on %s\n", modules - faulty, modules, plural(modules),
                 *comparison->listed ? "present" : "fine", comparison->answered);
    note_listings(comparison);
}

static json_t *lines_to_json(const char *text)
{
    json_t *array = json_array();
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++)
        json_array_append_new(array, json_from_text(*line));
    return array;
}

static json_t *reasons_to_json(const GPtrArray *groups)
{
    json_t *array = json_array();
    for (guint i = 0; i < groups->len; i++) {
        const NodeGroup *group = groups->pdata[i];
        json_array_append_new(array, json_pack("{ss so}", "nodes", group->nodes, "reason",
                                               json_from_text(group->problem)));
    }
    return array;
}

static json_t *nodes_to_json(const Comparison *comparison)
{
    return json_pack("{ss ss so}", "answered", comparison->answered, "listed", comparison->listed,
                     "unusable", reasons_to_json(comparison->failures));
}

json_t *node_report_faults_to_json(const Comparison *comparison, const GPtrArray *faults,
                                   guint modules)
{
    json_t *array = json_array();
    for (guint i = 0; i < faults->len; i++) {
        const NodeGroup *group = faults->pdata[i];
        json_t *via = json_array();
        for (const ClusterModule *above = group->module->via; above; above = above->via)
            json_array_insert_new(via, 0, json_from_text(above->name));
        json_array_append_new(array, json_pack("{so so ss ss so}", "module",
                                               json_from_text(group->module->name), "via", via,
                                               "status", group->status, "nodes", group->nodes,
                                               "problems", lines_to_json(group->problem)));
    }
    json_t *report = nodes_to_json(comparison);
    json_object_update_new(report, json_pack("{si so}", "modules", modules, "faults", array));
    return report;
}

void node_report_print_qualified(const Comparison *comparison, const Qualified *qualified)
{
    for (guint i = 0; i < qualified->refusals->len; i++) {
        const NodeGroup *group = qualified->refusals->pdata[i];
        output_aside("%s: %s\n", group->nodes, group->problem);
    }
    print_failures(comparison, output_aside);
    note_listings(comparison);
    if (qualified->count)
        output_print("%s\n", qualified->nodes);
    else
        output_aside("no node qualifies\n");
}

json_t *node_report_qualified_to_json(const Comparison *comparison, const Qualified *qualified,
                                      const GPtrArray *required)
{
    json_t *report = nodes_to_json(comparison);
    json_object_update_new(report,
                           json_pack("{so ss si so}", "required", json_from_strings(required),
                                     "qualified", qualified->nodes, "count", qualified->count,
                                     "refused", reasons_to_json(qualified->refusals)));
    return report;
}
