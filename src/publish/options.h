/* What `publish` is asked. */
#pragma once

#include "environment/environment.h"

typedef struct {
    const Workspace *workspace;
    const char *folder;   /* gets a repository for each distro */
    char *const *distros; /* as typed; may be NULL, as may all the pointers below */
    const char *key;      /* as gpg takes it */
    const char *name;     /* of the repository, on its clients */
    const char *url;      /* at which they find `folder` */
    guint keep;           /* releases of each package; 0 for all */
    gboolean dry_run;
    Environment *environment; /* not loaded yet. Without one, no install is tried */
} PublishOptions;
