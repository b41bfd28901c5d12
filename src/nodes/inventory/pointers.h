/* Defaults, aliases and symbolic versions that stand for a module which is not there. */
#pragma once

#include "nodes/inventory/scope.h"

/* The ModulePointers of `folder` that lead nowhere, one for each target. `all_folders` has every
 * ModuleFolder of the hierarchy as its values. */
GPtrArray *pointers_find_lost(const ModuleFolder *folder, const Scope *scope,
                              GHashTable *all_folders);
