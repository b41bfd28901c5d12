/* The newest upstream release of each package. */
#pragma once

#include "list/list.h"

typedef enum {
    CURRENCY_CURRENT, /* upstream lists its version, and no later release */
    CURRENCY_OUTDATED,
    CURRENCY_UNKNOWN,
    CURRENCY_SKIPPED,
} Currency;

typedef struct {
    const PackageRow *row;
    Currency status;
    char *newest;  /* the newest release that was found and counts, or NULL */
    char *address; /* the first that was asked, or NULL */
    char *reason;  /* why it is unknown or skipped, or why there may be one newer still; or NULL */
    gint64 time;   /* of upstream's oldest answer, in seconds; 0 without one */
} ReleaseCheck;

/* A ReleaseCheck for each row, less further variants of the same version and upstream. */
GPtrArray *releases_check(const PackageTable *table, gboolean offline, gboolean no_cache,
                          GError **error);
const char *currency_name(Currency status);
