/* What a module does, found by loading it and comparing the environment before and after. */
#pragma once

#include "nodes/inventory/installed.h"
#include "nodes/inventory/module_system.h"

/* A second record of `module`, checked by what the load did. When it does not load, the record
 * says why, and has no `read`. */
InstalledModule *module_trial(const InstalledModule *module, const ModuleSystem *system,
                              const ModuleShell *shell, const char *module_path,
                              const InventoryOptions *options);
