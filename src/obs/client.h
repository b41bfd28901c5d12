/* One OBS server: its address, logging in, retries, and what its errors mean. */
#pragma once

#include "obs/request.h"
#include "workspace/workspace.h"

/* A refusal in OBS's own words. The code is its status: 404. */
#define OBS_ERROR (g_quark_from_static_string("ohpcgen-obs"))
/* A reply from something in front of OBS, which says nothing of what OBS has or did. The code is
 * its status too. */
#define GATEWAY_ERROR (g_quark_from_static_string("ohpcgen-gateway"))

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

/* Where it would ask for `route`. That has no secret in it either. */
char *obs_client_url(const ObsClient *client, const char *route);

/* A route, with each %s of `format` escaped: obs_route("/source/%s/_meta", project). */
char *obs_route(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The body of the route's own reply, followed by a NUL. Passing faults are retried. The error is an
 * OBS_ERROR or a GATEWAY_ERROR for any other reply, and an ERROR_NETWORK for none. */
GBytes *obs_send(ObsClient *client, const ObsRequest *request, GError **error);
/* GETs a document whose root must be `root`. */
struct _xmlDoc *obs_get_xml(ObsClient *client, const char *route, const char *root, GError **error);

/* Takes `failure`, which may be NULL. It is passed on, with FALSE, unless OBS has said that there
 * is no such thing. */
gboolean obs_allow_absent(GError *failure, GError **error);
/* Adds what to do next, if `error` is OBS's 404 to a request about the user's own project. */
void obs_advise_on_absent_project(GError **error);

/* As valid UTF-8; "" for NULL. */
char *obs_body_to_text(GBytes *body);
