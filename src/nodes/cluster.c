#include "nodes/cluster.h"

#include <stdlib.h>
#include <string.h>

#include "nodes/hostlist.h"
#include "util/error.h"
#include "util/file.h"
#include "util/text.h"

#define LEVEL_LIMIT 32

static void module_free(gpointer data)
{
    g_clear_pointer(&((ClusterModule *)data)->below, g_hash_table_unref);
    g_free(data);
}

static void node_free(gpointer data)
{
    g_clear_pointer(&((ClusterNode *)data)->holdings, g_array_unref);
    g_free(data);
}

Cluster *cluster_new(void)
{
    Cluster cluster = {
        .texts = g_string_chunk_new(64 * KIB),
        .modules = g_ptr_array_new_with_free_func(module_free),
        .nodes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, node_free),
        .unnamed = strings_new(),
    };
    return g_memdup2(&cluster, sizeof cluster);
}

void cluster_free(Cluster *cluster)
{
    g_string_chunk_free(cluster->texts);
    g_clear_pointer(&cluster->top.below, g_hash_table_unref);
    g_ptr_array_unref(cluster->modules);
    g_hash_table_unref(cluster->nodes);
    g_ptr_array_unref(cluster->unnamed);
    g_free(cluster);
}

ClusterModule *cluster_get_module(Cluster *cluster, const ClusterModule *via, const char *name)
{
    ClusterModule *above = via ? cluster->modules->pdata[via->id] : &cluster->top;
    if (!above->below)
        above->below = g_hash_table_new(g_str_hash, g_str_equal);
    ClusterModule *module = g_hash_table_lookup(above->below, name);
    if (module)
        return module;
    module = g_new(ClusterModule, 1);
    *module =
        (ClusterModule){cluster->modules->len, g_string_chunk_insert_const(cluster->texts, name),
                        via, via ? via->level + 1 : 0};
    g_hash_table_insert(above->below, (gpointer)module->name, module);
    g_ptr_array_add(cluster->modules, module);
    return module;
}

char *cluster_module_label(const ClusterModule *module)
{
    g_autofree char *above = module->via ? cluster_module_label(module->via) : NULL;
    return above ? g_strconcat(above, " ", module->name, NULL) : g_strdup(module->name);
}

ClusterNode *cluster_get_node(Cluster *cluster, const char *name)
{
    ClusterNode *node = g_hash_table_lookup(cluster->nodes, name);
    if (!node) {
        node = g_new0(ClusterNode, 1);
        node->name = g_string_chunk_insert(cluster->texts, name);
        g_hash_table_insert(cluster->nodes, (gpointer)node->name, node);
    }
    return node;
}

void cluster_fail(Cluster *cluster, const char *node, const char *why)
{
    ClusterNode *failed = cluster_get_node(cluster, node);
    if (!failed->failure)
        failed->failure = g_string_chunk_insert_const(cluster->texts, why);
}

static int compare_ids(const void *a, const void *b)
{
    return (int)((const Holding *)a)->module->id - (int)((const Holding *)b)->module->id;
}

const Holding *cluster_node_find(const ClusterNode *node, const ClusterModule *module)
{
    if (!node->holdings->len)
        return NULL;
    return bsearch(&(Holding){module}, node->holdings->data, node->holdings->len, sizeof(Holding),
                   compare_ids);
}

void holdings_settle(GArray *holdings)
{
    g_array_sort(holdings, compare_ids);
    guint kept = 0;
    for (guint i = 0; i < holdings->len; i++) {
        Holding holding = g_array_index(holdings, Holding, i);
        Holding *last = kept ? &g_array_index(holdings, Holding, kept - 1) : NULL;
        if (!last || last->module != holding.module)
            g_array_index(holdings, Holding, kept++) = holding;
        else if (holding.status > last->status)
            *last = holding;
    }
    g_array_set_size(holdings, kept);
}

static gboolean are_alike(const GArray *one, const GArray *other)
{
    for (guint i = 0; one->len == other->len && i < one->len; i++) {
        const Holding *a = &g_array_index(one, Holding, i);
        const Holding *b = &g_array_index(other, Holding, i);
        if (a->module != b->module || a->status != b->status || a->programs != b->programs)
            return FALSE;
    }
    return one->len == other->len;
}

/* A node answers more than once when srun starts several tasks on it. */
static void record(Cluster *cluster, const char *name, GArray *holdings, gboolean is_listing)
{
    holdings_settle(holdings);
    ClusterNode *node = cluster_get_node(cluster, name);
    if (!node->holdings) {
        node->holdings = g_array_ref(holdings);
        node->is_listing = is_listing;
    } else if (node->is_listing != is_listing || !are_alike(node->holdings, holdings)) {
        cluster_fail(cluster, name, "it gave two answers that differ");
    }
}

void cluster_add_listing(Cluster *cluster, const char *node, const GPtrArray *modules)
{
    g_autoptr(GArray) holdings = g_array_sized_new(FALSE, FALSE, sizeof(Holding), modules->len);
    for (guint i = 0; i < modules->len; i++) {
        Holding holding = {modules->pdata[i]};
        g_array_append_val(holdings, holding);
    }
    record(cluster, node, holdings, TRUE);
}

/* NULL unless it is an array of strings. */
static const char *join_texts(Cluster *cluster, const json_t *array, const char *separator)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = json_string_value(json_array_get(array, i));
        if (!text)
            return NULL;
        g_string_append(g_string_append(joined, i ? separator : ""), text);
    }
    return json_is_array(array) ? g_string_chunk_insert_const(cluster->texts, joined->str) : NULL;
}

static gboolean read_module(Cluster *cluster, const json_t *entry, const ClusterModule *via,
                            GArray *holdings)
{
    const char *name = json_string_value(json_object_get(entry, "name"));
    const char *status = json_string_value(json_object_get(entry, "status"));
    if (!name || !status || !g_strv_contains(module_status_names, status))
        return FALSE;
    Holding holding = {cluster_get_module(cluster, via, name)};
    while (!g_str_equal(module_status_names[holding.status], status))
        holding.status++;
    holding.is_hidden = json_is_true(json_object_get(entry, "hidden"));
    holding.programs = join_texts(cluster, json_object_get(entry, "programs"), "/");
    holding.needs = join_texts(cluster, json_object_get(entry, "needs"), "\n");
    holding.may_need = join_texts(cluster, json_object_get(entry, "may_need"), "\n");
    if (holding.status != MODULE_OK) {
        holding.problem = join_texts(cluster, json_object_get(entry, "problems"), "\n");
        if (!holding.problem)
            return FALSE;
    }
    g_array_append_val(holdings, holding);
    return TRUE;
}

static gboolean read_folder(Cluster *cluster, const json_t *folder, GArray *holdings)
{
    const json_t *names = json_object_get(folder, "via");
    const json_t *modules = json_object_get(folder, "modules");
    if (!json_is_array(names) || !json_is_array(modules) || json_array_size(names) > LEVEL_LIMIT)
        return FALSE;
    ClusterModule *via = NULL;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name)
            return FALSE;
        via = cluster_get_module(cluster, via, name);
        via->opens = TRUE;
    }
    for (size_t i = 0; i < json_array_size(modules); i++)
        if (!read_module(cluster, json_array_get(modules, i), via, holdings))
            return FALSE;
    return TRUE;
}

/* Why it cannot be used, or NULL. */
static const char *read_inventory(Cluster *cluster, const json_t *document, GArray *holdings)
{
    const json_t *format = json_object_get(document, "format");
    const json_t *folders = json_object_get(document, "folders");
    if (!document)
        return "its inventory is damaged or cut short";
    if (json_integer_value(format) > INVENTORY_FORMAT)
        return "its inventory is from a newer ohpcgen";
    gboolean sound = json_integer_value(format) == INVENTORY_FORMAT && json_is_array(folders);
    for (size_t i = 0; sound && i < json_array_size(folders); i++)
        sound = read_folder(cluster, json_array_get(folders, i), holdings);
    return sound ? NULL : "its JSON is not an inventory";
}

/* The name comes early, so it can often be had from an inventory that is cut short. */
static char *find_host(const json_t *document, const char *text)
{
    static const char key[] = "\"host\":\"";
    const char *found = document ? NULL : strstr(text, key);
    const char *end = found ? strchr(found + strlen(key), '"') : NULL;
    if (end)
        return g_strndup(found + strlen(key), end - found - strlen(key));
    return g_strdup(json_string_value(json_object_get(document, "host")));
}

gboolean cluster_add_inventory(Cluster *cluster, const char *node, const char *text, GError **error)
{
    g_autoptr(json_t) document = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    g_autoptr(GArray) holdings = g_array_new(FALSE, FALSE, sizeof(Holding));
    const char *failure = read_inventory(cluster, document, holdings);
    g_autofree char *name = node ? g_strdup(node) : find_host(document, text);
    if (!name || !host_name_is_valid(name))
        return error_set(error, "%s", failure ? failure : "its inventory names no host");
    if (failure)
        cluster_fail(cluster, name, failure);
    else
        record(cluster, name, holdings, FALSE);
    return TRUE;
}
