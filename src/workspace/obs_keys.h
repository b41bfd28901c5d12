/* The choices in a workspace file's `obs` record. The first of each is the default. */
#pragma once

#include "document/schema.h"

extern const Field obs_fields[];

typedef enum {
    LAYOUT_LINK,
    LAYOUT_MULTIBUILD,
    LAYOUT_SERVICE,
} ObsLayout;

typedef enum {
    TARBALLS_UPLOAD,
    TARBALLS_DOWNLOAD,
} ObsTarballs;

/* In the order of those, and ending with NULL. */
extern const char *const obs_layout_names[];
extern const char *const obs_tarball_routes[];
