/* ohpcgen as an OBS source service. On a server the input is a stranger's: it is only rendered. */
#pragma once

#include <glib.h>

typedef struct {
    const char *outdir;
    const char *description; /* these three may be NULL */
    const char *variant;
    const char *obs_package;
} ServiceRequest;

/* Works on the current folder. After a failure, `outdir` has nothing new. */
gboolean service_run(const ServiceRequest *request, GError **error);
