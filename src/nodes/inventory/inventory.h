/* What modules this node has, and whether they would work. No modulefile is run. */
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

typedef struct {
    char *host;
    char **ignored_variables; /* whose paths are not checked */
    gboolean without_programs;
} InventoryOptions;

/* The inventory as one line of JSON without a blank in it, so that it can be put together again
 * wherever a fan-out tool has cut it. The first two are MODULEPATH and LOADEDMODULES, which may be
 * NULL. */
char *inventory_take(const char *module_path, const char *loaded_modules,
                     const InventoryOptions *options, GError **error);
