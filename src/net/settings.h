/* How to reach a server. All zero, or a NULL pointer to it, means the system's certificates and the
 * proxy of http_proxy, https_proxy, ftp_proxy, all_proxy and no_proxy. */
#pragma once

#include "util/url.h"

typedef struct {
    const char *ca_file; /* trusted in place of the system's certificates, as dnf has it */
    /* Files and hashed folders that are trusted beside the system's, as osc has it. */
    const GPtrArray *also_trusted;
    gboolean skip_tls_check;
    const char *client_certificate;
    const char *client_key;
    const char *proxy; /* "" for none at all */
    const char *proxy_user;
    const char *proxy_password;
    const char *user; /* Basic or FTP; it does not follow a redirect to another host */
    const char *password;
} NetSettings;
