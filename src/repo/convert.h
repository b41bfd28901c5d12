/* Turning metadata of any kind into an image. */
#pragma once

#include "repo/repo.h"
#include "util/scratch.h"

typedef struct {
    Repository *repository;
    char *key; /* says what its content is */
    /* Of char *: RPMs, or one .solv file or archive of headers. Empty for rpm-md, whose files the
     * repository's index has. */
    GPtrArray *paths;
    GBytes *image; /* the result */
} Conversion;

Conversion *conversion_new(Repository *repository);
void conversion_free(Conversion *conversion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Conversion, conversion_free)

/* Each runs in a child of its own, `jobs` at a time. That uses all cores, gives the parser's memory
 * back, and makes an error of a file that crashes it. */
gboolean conversions_run(const GPtrArray *conversions, const Scratch *scratch, int jobs,
                         GError **error);

/* The image of a ready repository's filelists.xml, which must be on this machine. */
GBytes *convert_file_lists(const Repository *repository, GError **error);
