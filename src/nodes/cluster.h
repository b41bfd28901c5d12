/* What many nodes have answered: inventories, or listings of `module -t avail`. */
#pragma once

#include "nodes/inventory/inventory.h"

/* A module at its place in the hierarchy. Each exists once, so that pointers can be compared. */
typedef struct ClusterModule {
    guint id;
    const char *name;
    const struct ClusterModule *via; /* the module that has to be loaded first, or NULL */
    guint level;                     /* how many have */
    gboolean opens;                  /* some module is reached through it */
    GHashTable *below;               /* by name */
} ClusterModule;

/* A module on one node. Equal texts are one pointer. */
typedef struct {
    const ClusterModule *module;
    ModuleStatus status;
    gboolean is_hidden;      /* then only its full name loads it */
    gboolean lacks_programs; /* which it has on other nodes, and is broken for that alone */
    const char *problem;     /* NULL when it is ok */
    const char *programs;    /* sorted, with "/" between them; NULL when they were not listed */
    const char *needs;       /* names of modules, one a line; NULL when there are none */
    const char *may_need;
} Holding;

typedef struct {
    const char *name;
    GArray *holdings;    /* Holding, by module id; NULL until it has answered */
    gboolean is_listing; /* then it says only which names there are */
    const char *failure; /* why its answer cannot be used, or NULL */
} ClusterNode;

typedef struct {
    GStringChunk *texts;
    ClusterModule top;  /* stands above the modules that need no other loaded first */
    GPtrArray *modules; /* ClusterModule, by id */
    GHashTable *nodes;  /* ClusterNode, by name */
    GPtrArray *unnamed; /* failures that no node can be named for: "task 3: ..." */
} Cluster;

Cluster *cluster_new(void);
void cluster_free(Cluster *cluster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cluster, cluster_free)

/* Reads what a file holds, in any of the forms; "-" is standard input. */
gboolean cluster_read(Cluster *cluster, const char *path, GError **error);

/* Makes the node, with no answer yet, if it is new. */
ClusterNode *cluster_get_node(Cluster *cluster, const char *name);
void cluster_fail(Cluster *cluster, const char *node, const char *why);
/* `node` overrides the name in the inventory, and may be NULL. An inventory that is not sound is
 * recorded as its node's failure; FALSE, with the reason, when it has no name either. */
gboolean cluster_add_inventory(Cluster *cluster, const char *node, const char *text,
                               GError **error);
void cluster_add_listing(Cluster *cluster, const char *node, const GPtrArray *modules);

ClusterModule *cluster_get_module(Cluster *cluster, const ClusterModule *via, const char *name);
/* As `module load` would be given it: "gnu14/14.2.0 fftw/3.3.10". */
char *cluster_module_label(const ClusterModule *module);
const Holding *cluster_node_find(const ClusterNode *node, const ClusterModule *module);
/* Marks the node's modules that need one which lacks programs. Its inventory could not know. */
void cluster_follow_needs(Cluster *cluster, ClusterNode *node);
/* By module id; of two for one module, the worse is kept. */
void holdings_settle(GArray *holdings);
