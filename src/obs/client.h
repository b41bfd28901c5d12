/* One OBS server: its address, logging in, retries, and what its errors mean. */
#pragma once

#include "workspace/workspace.h"

/* A status that the server answered with. The code is that status: 404. */
#define OBS_ERROR (g_quark_from_static_string("ohpcgen-obs"))

typedef struct ObsClient ObsClient;

typedef enum {
    OBS_ACCESS_LOGIN,
    /* For reading: when the server wants a login and none is configured, go through /public. */
    OBS_ACCESS_PUBLIC_WILL_DO,
} ObsAccess;

/* `api` is a URL or an oscrc alias. For NULL it comes from the workspace's `obs.api`, OSC_APIURL or
 * oscrc, in that order; there is no default. `workspace` may be NULL. Nothing is sent yet. */
ObsClient *obs_client_new(const Workspace *workspace, const char *api, ObsAccess access,
                          GError **error);
void obs_client_free(ObsClient *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ObsClient, obs_client_free)

/* With no secret in it and no slash at its end, so it suits messages and cache keys. */
const char *obs_client_get_api(const ObsClient *client);

/* A route, with each %s of `format` escaped: obs_route("/source/%s/_meta", project). */
char *obs_route(const char *format, ...) G_GNUC_PRINTF(1, 2);

typedef struct {
    const char *method; /* NULL is GET */
    const char *route;
    const char *body; /* to send: this, */
    gsize body_size;
    const char *upload;  /* or this file */
    const char *save_as; /* streams the reply to this file, whole or not at all */
    guint64 limit;       /* on the reply; 0 is 64 MiB */
    /* For a request that the server holds until something changes: the seconds to wait. If nothing
     * comes, or a proxy gives up first, the reply is empty. */
    int long_poll;
    /* For a request that must not be done twice. After a fault that leaves its outcome open, this
     * is asked before the request is repeated; if it sets `done`, the reply is empty. */
    gboolean (*check_done)(ObsClient *client, gconstpointer data, gboolean *done, GError **error);
    gconstpointer data;
} ObsRequest;

/* The body of a 2xx reply, followed by a NUL. Passing faults are retried. The error is an
 * OBS_ERROR for any other status, and an ERROR_NETWORK for no reply. */
GBytes *obs_send(ObsClient *client, const ObsRequest *request, GError **error);
GBytes *obs_get(ObsClient *client, const char *route, GError **error);
/* The same, but a 404 gives TRUE and a NULL `body`. */
gboolean obs_get_optional(ObsClient *client, const char *route, GBytes **body, GError **error);
/* GETs a document whose root must be `root`. */
struct _xmlDoc *obs_get_xml(ObsClient *client, const char *route, const char *root, GError **error);

/* As valid UTF-8; "" for NULL. */
char *obs_body_to_text(GBytes *body);
