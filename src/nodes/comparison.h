/* Which nodes lack or have broken which module, and which can run a job. Nodes are given as host
 * lists, which are "" when there is none. */
#pragma once

#include "nodes/cluster.h"
#include "nodes/hostlist.h"

/* Nodes that share one thing. */
typedef struct {
    const ClusterModule *module; /* NULL when it is about no one module */
    const char *status;          /* "missing", "broken" or "undecided"; NULL for a failed node */
    char *problem;               /* lines; NULL for a missing module */
    char *nodes;
} NodeGroup;

typedef struct {
    Cluster *cluster;
    GPtrArray *nodes; /* ClusterNode: those whose answers can be used, in order */
    GPtrArray *names;
    HostIndex *index;
    char *answered;
    char *listed;        /* those of them that gave only a listing */
    GPtrArray *failures; /* NodeGroup */
    guint failed;
} Comparison;

/* Ends the cluster. A module that lacks programs which it has on other nodes becomes broken, and so
 * do those that need it. */
Comparison *comparison_new(Cluster *cluster);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

/* Fails when no node has given a usable answer. */
gboolean comparison_check_answered(const Comparison *comparison, GError **error);

/* NodeGroups, by module. Also counts the modules that any node has. */
GPtrArray *comparison_find_faults(const Comparison *comparison, guint *modules);

typedef struct {
    char *nodes;
    guint count;
    GPtrArray *refusals; /* NodeGroup, with the reason as its problem */
} Qualified;

/* The nodes on which all of `required` can be loaded together, and work. */
Qualified *comparison_qualify(const Comparison *comparison, const GPtrArray *required,
                              gboolean allow_undecided);
void qualified_free(Qualified *qualified);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Qualified, qualified_free)

/* Sorts nodes by a text, in the order in which the texts first come. */
typedef struct {
    GHashTable *members; /* a text to its nodes' positions */
    GPtrArray *texts;
} NodeSorter;

void node_sorter_add(NodeSorter *sorter, const char *text, guint position);
/* Adds a copy of `pattern` to `groups` for each text, and empties the sorter. */
void node_sorter_finish(NodeSorter *sorter, const HostIndex *index, NodeGroup pattern,
                        GPtrArray *groups);
GPtrArray *node_groups_new(void);
