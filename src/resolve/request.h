/* From a spec's dependencies and a project config to what is wanted in the root. Only this folder
 * includes it. */
#pragma once

#include "resolve/build_request.h"
#include "resolve/outcome.h"

/* OBS expands a package twice, and both must succeed. */
typedef enum {
    STAGE_SCHEDULING, /* to learn what it waits for: without Preinstall, Support and prerequires */
    STAGE_BUILDING,
} Stage;

/* `config` and `preinstall` may be NULL. The latter stands in for the config's list. */
void request_list_wants(Packages *packages, const BuildRequest *request,
                        const ProjectConfig *config, const GPtrArray *preinstall, Stage stage,
                        Wants *wants);
/* Takes "a >= 1", "-ignored" and "!forbidden" as they are. */
void request_add_entries(Pool *pool, const GPtrArray *entries, Wants *wants);
