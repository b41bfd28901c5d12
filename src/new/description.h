/* A first description, from an address and what the archive there tells. */
#pragma once

#include "workspace/workspace.h"

typedef struct {
    const char *name;
    const char *url;
    /* Each of these may be NULL. */
    const char *tag;  /* makes `url` a git repository */
    const char *from; /* a local copy of what is at `url` */
    const char *version;
    const char *level;
    gboolean offline;
} StarterRequest;

/* The text of a valid description, in which FIXME marks all that is not known. */
char *starter_render(const Workspace *workspace, const StarterRequest *request, GError **error);

/* Where the workspace would keep it. */
char *starter_path(const Workspace *workspace, const char *name);

/* Fails if there is a file at `path`, or a package called `name`, which may be NULL. */
gboolean starter_check_path(const Workspace *workspace, const char *name, const char *path,
                            GError **error);
