/* A repository's packages in the form that loads fastest, which is also what the cache holds. */
#pragma once

#include <solv/repo.h>

#include "util/json.h"

/* Change it with the layout, so that no older image is read. */
#define IMAGE_FORMAT "5"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

/* A pool that follows rpm's rules. */
Pool *image_new_pool(void);

typedef enum {
    IMAGE_PACKAGES, /* names, dependencies, and the files that came with them */
    IMAGE_IDS,      /* locations, and the checksums by which filelists.xml refers to packages */
    IMAGE_FILES,    /* whole file lists; an image with these has nothing else */
} ImageContent;

/* `header` is any JSON object. */
GBytes *image_from_packages(const json_t *header, Repo *repo);
GBytes *image_from_files(const json_t *header, Repodata *files);

json_t *image_read_header(GBytes *image);
/* All but IMAGE_PACKAGES extend the packages that `repo` already has. */
gboolean image_load(GBytes *image, ImageContent content, Repo *repo, GError **error);
