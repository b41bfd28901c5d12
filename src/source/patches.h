/* Do a description's patches still apply to its source? */
#pragma once

#include "source/fetch.h"
#include "workspace/workspace.h"

typedef enum {
    PATCH_NOT_TRIED,
    PATCH_LEFT_OUT, /* its `versions` exclude the version */
    PATCH_APPLIES,
    PATCH_UPSTREAM, /* the source has the change already */
    PATCH_FAILS,
} PatchStatus;

typedef struct {
    char *file;
    PatchStatus status;
    char *details; /* what patch said of a failure, or why it was not tried; else NULL */
} PatchTrial;

/* An array of PatchTrial. */
GPtrArray *patch_trials_new(void);
/* Adds the outcome, unless `file` has a worse one already. */
void patch_trials_add(GPtrArray *trials, const char *file, PatchStatus status, const char *details);

/* Tries the variant's patches as %prep would apply them: in order, with no fuzz, and once for each
 * set of them that some cell of the matrix has. Fetches what it has to unpack. */
gboolean patches_try(const Workspace *workspace, const Variant *variant,
                     const FetchOptions *options, GPtrArray *trials, GError **error);

/* "applies", "already-upstream", "fails", "left-out" or "not-tried". */
const char *patch_status_name(PatchStatus status);

/* Applies one patch in `folder`. If it does not apply, `failure` gets patch's first complaint. */
gboolean patch_apply(const char *folder, const char *path, const GPtrArray *options, char **failure,
                     GError **error);
