/* What a checkout of OpenHPC keeps for its packages on OBS, under misc/obs. */
#pragma once

#include "obs/files.h"
#include "workspace/workspace.h"

/* These add to `files` the `_service` of templates/_service.NAME, and the `_constraints` of
 * constraints/NAME. Each does nothing outside a checkout, without that file, or where `files` has
 * one already. */
gboolean push_add_checkout_service(const Workspace *workspace, const Package *package,
                                   gboolean download, GPtrArray *files, GError **error);
gboolean push_add_checkout_constraints(const Workspace *workspace, const char *name,
                                       GPtrArray *files, GError **error);
