/* The values that the spec's templates see. Each function adds those of one part. */
#pragma once

#include "render/writer.h"
#include "workspace/uses.h"

void values_add_identity(Writer *writer, json_t *values);
void values_add_dependencies(Writer *writer, json_t *values);
void values_add_sources(Writer *writer, json_t *values);
void values_add_build(Writer *writer, json_t *values);
void values_add_module(Writer *writer, json_t *values);
void values_add_files(Writer *writer, json_t *values);
void values_add_system(Writer *writer, json_t *values);
void values_add_changelog(Writer *writer, json_t *values);
/* Last, since it sets up what the other parts turned out to need. */
void values_add_setup(Writer *writer, json_t *values);

/* "-%{compiler_family}-%{mpi_family}", or as much of it as `level` has. */
const char *values_family_part(Level level);
/* Summary and description, of the package or of a subpackage. */
void values_add_prose(Writer *writer, json_t *values, Text summary, Text description);
/* Requires, Provides and the like, of the package or of a subpackage. */
void values_add_relations(Writer *writer, json_t *values, const Relations *relations);

typedef enum {
    MODULES_FOR_BUILD,
    MODULES_FOR_USERS,
} ModulePurpose;

/* The modules of the packages in `uses`. */
json_t *values_used_modules(Writer *writer, ModulePurpose purpose);
