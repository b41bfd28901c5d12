/* One request to OBS, and how its reply is known. */
#pragma once

#include <glib.h>

typedef struct ObsClient ObsClient;

typedef struct {
    const char *method; /* NULL is GET */
    const char *route;
    const char *body; /* to send: this, */
    gsize body_size;
    const char *upload;  /* or this file */
    const char *save_as; /* streams the reply to this file, whole or not at all */
    guint64 limit;       /* on the reply; 0 is 64 MiB */
    /* How the route's own reply is known: by one of these. With none, a write must get a receipt,
     * and a read anything but a web page. */
    const char *root; /* of its XML */
    const char *md5;
    const char *start;
    gsize size;
    /* For a request that the server holds until something changes: the seconds to wait. If nothing
     * comes, or a proxy gives up first, the reply is empty. */
    int long_poll;
    /* For a request that must not be done twice. After a fault that leaves its outcome open, this
     * is asked before the request is repeated; if it sets `done`, the reply is empty. */
    gboolean (*check_done)(ObsClient *client, gconstpointer data, gboolean *done, GError **error);
    gconstpointer data;
} ObsRequest;
