/* Taking this node's inventory. */
#pragma once

#include "nodes/inventory/inventory.h"

/* The inventory as one line of JSON without a blank in it, so that it can be put together again
 * wherever a fan-out tool has cut it. The first two are MODULEPATH and LOADEDMODULES, which may be
 * NULL. */
char *inventory_take(const char *module_path, const char *loaded_modules,
                     const InventoryOptions *options, GError **error);
