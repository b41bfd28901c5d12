/* Which server to talk to and as whom, from osc's config file and its variables. */
#pragma once

#include "net/settings.h"

typedef struct {
    char *api;         /* with no slash at its end */
    char *config_path; /* the oscrc, which may not exist */
    char *user;        /* this and all the texts below may be NULL */
    char *password;
    char *keyring_service;   /* the name that osc keeps the password under, if in a keyring */
    char *keyring_backend;   /* a class of python-keyring; NULL for its default */
    GError *keyring_failure; /* so that it is asked once */
    char *ssh_key;           /* a path, or the fingerprint of a key in the agent */
    char *cookie_jar;        /* osc's; NULL when its sessions may be another user's */
    GPtrArray *trusted;      /* files and folders of certificates, beside the system's */
    GPtrArray *headers;      /* "Name: value", for every request */
    gboolean check_tls;
    gboolean allow_http;
} ObsAccount;

/* `api` is a URL or an alias; NULL leaves it to OSC_APIURL and then to oscrc. */
ObsAccount *obs_account_load(const char *api, GError **error);
void obs_account_free(ObsAccount *account);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ObsAccount, obs_account_free)

/* It borrows from `account`. */
NetSettings obs_account_net_settings(const ObsAccount *account);
gboolean obs_account_may_send_secrets(const ObsAccount *account);
