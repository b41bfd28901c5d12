/* Tarjan's algorithm. */
#include "util/graph.h"

#define FINISHED G_MAXUINT

typedef struct {
    GraphEdges edges;
    GHashTable *numbers; /* a node to its place in the walk, from 1, or to FINISHED */
    GPtrArray *pending;
    GPtrArray *components;
} Walk;

/* Returns the lowest number among the unfinished nodes that `node` reaches. */
static guint visit(Walk *walk, gpointer node)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(walk->numbers, node));
    if (number)
        return number;
    number = g_hash_table_size(walk->numbers) + 1;
    g_hash_table_insert(walk->numbers, node, GUINT_TO_POINTER(number));
    guint start = walk->pending->len;
    g_ptr_array_add(walk->pending, node);

    guint lowest = number;
    const GPtrArray *edges = walk->edges(node);
    for (guint i = 0; i < edges->len; i++) {
        guint reached = visit(walk, edges->pdata[i]);
        lowest = MIN(lowest, reached);
    }
    if (lowest < number)
        return lowest;

    GPtrArray *component = g_ptr_array_new();
    for (guint i = start; i < walk->pending->len; i++) {
        g_ptr_array_add(component, walk->pending->pdata[i]);
        g_hash_table_insert(walk->numbers, walk->pending->pdata[i], GUINT_TO_POINTER(FINISHED));
    }
    g_ptr_array_set_size(walk->pending, (gint)start);
    g_ptr_array_add(walk->components, component);
    return FINISHED;
}

GPtrArray *graph_components(const GPtrArray *nodes, GraphEdges edges)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    Walk walk = {edges, numbers, pending,
                 g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
    for (guint i = 0; i < nodes->len; i++)
        visit(&walk, nodes->pdata[i]);
    return walk.components;
}

gboolean graph_is_cycle(const GPtrArray *component, GraphEdges edges)
{
    gpointer first = component->pdata[0];
    return component->len > 1 || g_ptr_array_find((GPtrArray *)edges(first), first, NULL);
}

void graph_add_edge(GPtrArray *edges, gpointer node)
{
    if (!g_ptr_array_find(edges, node, NULL))
        g_ptr_array_add(edges, node);
}

void graph_drop_repeats(GPtrArray *edges)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    guint kept = 0;
    for (guint i = 0; i < edges->len; i++)
        if (g_hash_table_add(seen, edges->pdata[i]))
            edges->pdata[kept++] = edges->pdata[i];
    g_ptr_array_set_size(edges, (gint)kept);
}
