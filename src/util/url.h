/* Addresses, and the logins that they may hold. */
#pragma once

#include <glib.h>

/* `url` as it may be shown or stored: without a user and password in it. */
char *url_for_display(const char *url);
/* The same for each address in a message, in place; a token in a query goes too. Returns `text`. */
char *urls_hide_logins(char *text);
/* Is there a password or a token in it? Over HTTP, a user alone is taken for a token. */
gboolean url_holds_secret(const char *url);
/* FALSE when a password holds a bare / ? or #, so that its start would be taken for the host. */
gboolean url_login_is_clear(const char *url);
#define URL_LOGIN_ADVICE                                                                           \
    "it is unclear where its host begins; in a password write / ? # as %%2F %%3F %%23, and in a "  \
    "path write @ as %%40"

/* "https://example.org:443", or NULL when `url` is none. */
char *url_get_origin(const char *url);
/* Do scheme, host and port agree? */
gboolean url_same_origin(const char *a, const char *b);
