/* Fetching all the sources of some packages. */
#pragma once

#include "cells/sources.h"

typedef struct {
    GPtrArray *sources;  /* of Source, each once */
    GPtrArray *variants; /* the Variant that has each */
    GPtrArray *results;  /* a Fetched for each, after downloads_fetch() */
    GPtrArray *broken;   /* the names of specs that rpm refuses */
    GHashTable *seen;
} Downloads;

Downloads *downloads_list(const GPtrArray *variants, const MatrixFilter *filter,
                          const CellOptions *options, GError **error);
void downloads_free(Downloads *downloads);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Downloads, downloads_free)

/* Also copies each file to FOLDER/NAME/, unless `folder` is NULL. */
void downloads_fetch(Downloads *downloads, const FetchOptions *options, const char *folder);
