/* The part of a Repository that only repo/ and snapshot/ see. */
#pragma once

#include "repo/index.h"
#include "repo/source.h"

struct RepositoryData {
    RepositorySource source;
    NetSettings net_elsewhere; /* the source's, less its login */
    RepositoryOptions options; /* that it was made ready under */
    Index *index;              /* for rpm-md; NULL when it was taken from the cache unseen */
    GPtrArray *mirrors;        /* of char *: where that came from, the one that served it first */
    GBytes *image;
    char *key;               /* changes whenever its content does */
    gboolean has_file_lists; /* apart from `image` */
    GBytes *files_image;     /* those, once they have been asked for */
    GHashTable *covered;     /* of a snapshot's alone: the set of names that it knows */
};
