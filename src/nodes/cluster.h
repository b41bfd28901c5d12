/* What many nodes have answered: inventories, or listings of `module -t avail`. */
#pragma once

#include "nodes/inventory/inventory.h"

/* A module at its place in the hierarchy. Each exists once, so that pointers can be compared. */
typedef struct CensusModule {
    guint id;
    const char *name;
    const struct CensusModule *via; /* the module that has to be loaded first, or NULL */
    guint level;                    /* how many have */
    gboolean opens;                 /* some module is reached through it */
    GHashTable *below;              /* by name */
} CensusModule;

/* A module on one node. Equal texts are one pointer. */
typedef struct {
    const CensusModule *module;
    ModuleStatus status;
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
} CensusNode;

typedef struct {
    GStringChunk *texts;
    CensusModule top;   /* stands above the modules that need no other loaded first */
    GPtrArray *modules; /* CensusModule, by id */
    GHashTable *nodes;  /* CensusNode, by name */
    GPtrArray *unnamed; /* failures that no node can be named for: "task 3: ..." */
} Census;

Census *census_new(void);
void census_free(Census *census);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Census, census_free)

/* Reads what a file holds, in any of the forms; "-" is standard input. */
gboolean census_read(Census *census, const char *path, GError **error);

/* Makes the node, with no answer yet, if it is new. */
CensusNode *census_get_node(Census *census, const char *name);
void census_fail(Census *census, const char *node, const char *why);
/* `node` overrides the name in the inventory, and may be NULL. An inventory that is not sound is
 * recorded as its node's failure; FALSE, with the reason, when it has no name either. */
gboolean census_add_inventory(Census *census, const char *node, const char *text, GError **error);
void census_add_listing(Census *census, const char *node, const GPtrArray *modules);

CensusModule *census_get_module(Census *census, const CensusModule *via, const char *name);
/* As `module load` would be given it: "gnu14/14.2.0 fftw/3.3.10". */
char *census_module_label(const CensusModule *module);
const Holding *census_node_find(const CensusNode *node, const CensusModule *module);
/* Marks the node's modules that need one which lacks programs. Its inventory could not know. */
void census_follow_needs(Census *census, CensusNode *node);
/* By module id; of two for one module, the worse is kept. */
void holdings_settle(GArray *holdings);
