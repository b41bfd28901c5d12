/* Gathering answers: from this node, and from what others have printed. */
#pragma once

#include "nodes/cluster.h"

/* As inventory_take(), from this process's variables. Fills in `options->host` if need be. */
char *inventory_of_this_node(InventoryOptions *options, GError **error);

/* Adds the nodes of these host lists, which may be NULL, as ones that should answer. */
gboolean cluster_expect(Cluster *cluster, char *const *host_lists, GError **error);

/* Reads files and folders of them, or standard input when there are none. */
gboolean cluster_read_all(Cluster *cluster, char *const *paths, GError **error);
