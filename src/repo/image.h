/* A repository's packages in the form that loads fastest, which is also what the cache holds. */
#pragma once

#include "repo/table.h"
#include "util/json.h"

/* Change it with the layout, so that no older image is read. */
#define IMAGE_FORMAT "6"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

/* A pool that follows rpm's rules. */
Pool *image_new_pool(void);

/* In libsolv's own format. */
typedef enum {
    IMAGE_IDS,   /* locations, and the checksums by which filelists.xml refers to packages */
    IMAGE_FILES, /* file lists */
} ImageContent;

/* `header` is any JSON object. With `lists_files` the packages' file lists are all that there is,
 * and become its IMAGE_FILES. */
GBytes *image_from_packages(const json_t *header, Repo *repo, gboolean lists_files);
/* Its dependencies keep their order, and it has no IMAGE_IDS. */
GBytes *image_from_snapshot(const json_t *header, Repo *repo);
/* An image with nothing but IMAGE_FILES. */
GBytes *image_from_files(const json_t *header, Repodata *files);

json_t *image_read_header(GBytes *image);
RepoTable *image_open_table(GBytes *image, Repo *repo);
/* Extends the packages that the table has put into `repo`. */
gboolean image_load(GBytes *image, ImageContent content, Repo *repo, GError **error);
