/* Keeping a repository for each distro, which dnf and zypper install from. */
#pragma once

#include "publish/options.h"
#include "publish/update.h"

typedef struct {
    GPtrArray *updates;  /* of Update */
    gboolean is_refused; /* one of them has an error, so none was made */
} Publication;

/* `paths` are RPMs, and folders of them. */
Publication *publish_rpms(char *const *paths, const PublishOptions *options, GError **error);
void publication_free(Publication *publication);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Publication, publication_free)
