/* Downloading rpm-md metadata, for many repositories at once. */
#pragma once

#include "net/download.h"
#include "repo/data.h"
#include "repo/repo.h"
#include "util/scratch.h"

#define METADATA_LIMIT ((guint64)2048 * MIB)

/* Downloads that run together, into a temporary folder that is made when first needed. */
typedef struct {
    Scratch *scratch;
    guint files_made;
    GPtrArray *downloads; /* of Download */
    GPtrArray *owners;    /* the Repository of each */
} Batch;

void batch_clear(Batch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_clear)

/* A new name in its folder. */
char *batch_new_path(Batch *batch, const char *suffix, GError **error);

/* Gives each of these remote repositories its `index` and `mirrors`. A mirror whose repomd.xml is
 * damaged, out of date or not signed as it must be gives way to the next. */
gboolean batch_get_indexes(Batch *batch, const GPtrArray *repositories, GError **error);
/* Passes when the repository has no keys. */
gboolean batch_check_local_signature(Batch *batch, const Repository *repository, GError **error);

/* Sets the `path` of a file in a repository's index, which may be NULL. A remote one is there after
 * the next batch_run(). */
gboolean batch_add_file(Batch *batch, const Repository *repository, MetadataFile *file,
                        GError **error);
gboolean batch_run(Batch *batch, GError **error);

/* Where such a file is, if it is on this machine; else NULL. */
char *metadata_local_path(const Repository *repository, const MetadataFile *file);
