/* Many downloads at once, to files, over http, https, ftp and file. */
#pragma once

#include "net/settings.h"

typedef struct {
    /* Set by download_new(). */
    GPtrArray *urls; /* add mirrors here; each is tried when the one before it fails */
    char *path;      /* replaced whole or not at all; its folder is made */

    /* May be set before the run. */
    const NetSettings *settings; /* borrowed */
    GChecksumType digest_type;   /* SHA-256 unless set */
    char *expected_digest;       /* owned, in hex; a file that differs is not kept */
    guint64 limit;               /* in bytes; 16 GiB unless set */
    gboolean refuse_html;        /* a web page counts as a failure, whatever its status */
    /* Fails for a file whose format shows that it is cut short, and sets `is_whole` when it shows
     * the opposite. With no digest, no such sign and no length from the server, a file must come
     * twice at one length. */
    gboolean (*check_end)(const char *path, gboolean *is_whole, GError **error);

    /* Filled in by the run. */
    GError *error;       /* NULL when the file is in place; else a line for each address */
    gboolean not_found;  /* every address answered that there is no such file */
    gboolean mismatched; /* some address served other bytes than `expected_digest` */
    char *digest;        /* of the file, in hex */
    guint64 size;
    const char *url; /* which of `urls` served it */
} Download;

Download *download_new(const char *url, const char *path);
void download_free(Download *download);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Download, download_free)

/* Runs all the Downloads, with progress. Redirects are followed, though never to file:, and a
 * passing fault (429, 5xx, a cut connection) is tried again. Each has its own outcome; the result
 * is FALSE, with a copy of the first one's error, when any failed. An address that cannot be
 * reached is an ERROR_NETWORK within seconds, however many files were wanted from it. */
gboolean download_all(const GPtrArray *downloads, GError **error);
gboolean download_one(Download *download, GError **error);
