/* What an inventory says: the modules that a node has, and whether they would work. */
#pragma once

#include "util/json.h"

#define INVENTORY_FORMAT 1

/* From best to worst. */
typedef enum {
    MODULE_OK,
    MODULE_UNDECIDED,
    MODULE_BROKEN,
} ModuleStatus;

/* As an inventory spells them. Ends with NULL. */
extern const char *const module_status_names[];

/* Which modules are given to the module system, and so are run. */
typedef enum {
    LOAD_UNSURE,
    LOAD_NONE,
    LOAD_ALL,
} LoadChoice;

typedef struct {
    char *host;
    LoadChoice load;
    char **ignored_variables; /* whose paths are not checked */
    gboolean without_programs;
} InventoryOptions;
