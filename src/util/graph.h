/* Strongly connected components, for build orders and build cycles. */
#pragma once

#include <glib.h>

/* Lends the nodes that `node` points at. */
typedef const GPtrArray *(*GraphEdges)(gconstpointer node);

/* Arrays of nodes, covering all that `nodes` reach. Each comes after those that it points at. */
GPtrArray *graph_components(const GPtrArray *nodes, GraphEdges edges);
gboolean graph_is_cycle(const GPtrArray *component, GraphEdges edges);

/* Adds `node` unless it is there already. */
void graph_add_edge(GPtrArray *edges, gpointer node);
/* For many edges: add them all, and then keep the first of each. */
void graph_drop_repeats(GPtrArray *edges);
