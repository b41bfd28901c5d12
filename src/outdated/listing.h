/* The names that an upstream offers: a repository's tags, or the links of a page or folder. */
#pragma once

#include <glib.h>

typedef enum {
    LISTING_PAGE,
    LISTING_GIT,
} ListingKind;

typedef struct {
    ListingKind kind;
    char *address;
    GPtrArray *names; /* of char *; this or `failure` is set once it has been read */
    char *failure;
    gint64 time; /* when upstream gave the names, in seconds */
} Listing;

/* An array that owns its Listings. */
GPtrArray *listings_new(void);
/* Adds it unless it is there, so that packages with one upstream share a request. */
const Listing *listings_get(GPtrArray *listings, ListingKind kind, const char *address);
/* Reads those that have not been, side by side. It fails only when it is interrupted. */
gboolean listings_read(const GPtrArray *listings, gboolean offline, gboolean no_cache,
                       GError **error);
