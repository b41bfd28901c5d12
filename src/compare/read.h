/* From an evaluated cell to its traits. */
#pragma once

#include "compare/traits.h"
#include "workspace/cell.h"

#define BUILD_ROOT_VARIABLE "\\$(RPM_BUILD_ROOT\\b|\\{RPM_BUILD_ROOT})"

/* The cell must have its text and macros. Folders of the build are named by placeholders, and
 * `prefix`, which may be NULL, is {{prefix}}. Its sources are all that it declares. */
Traits *traits_read(const Cell *cell, const char *prefix);
