/* What one run makes of one distro's repository. */
#pragma once

#include "finding/finding.h"
#include "publish/record.h"
#include "publish/release.h"
#include "target/target.h"

typedef struct {
    const Distro *distro;
    char *folder;     /* DIR/DISTRO */
    GPtrArray *given; /* of Release, until they are planned */

    Record *before;
    Record *after;
    GPtrArray *releases;     /* of Release, published and new: by name and arch, newest first */
    guint unchanged;         /* how many of those given are published already */
    gboolean has_lost_rpms;  /* files that the metadata lists are gone */
    gboolean needs_metadata; /* else clients would see no change */
    char *repo_file;         /* FOLDER/NAME.repo */
    GPtrArray *findings;     /* of Finding; an error refuses the whole run */
} Update;

Update *update_new(const Distro *distro, const char *top_folder);
void update_free(Update *update);

/* `release` may be NULL. Lends the Finding. */
Finding *update_report(Update *update, Severity severity, const char *rule, const Release *release,
                       const char *format, ...) G_GNUC_PRINTF(5, 6);
gboolean update_changes_key(const Update *update);
