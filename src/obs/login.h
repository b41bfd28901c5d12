/* Answering a server's 401. */
#pragma once

#include "net/http.h"
#include "obs/account.h"

/* Is a user configured, with a secret or a terminal to ask for one? */
gboolean obs_login_is_ready(ObsAccount *account);

/* The value of an Authorization header, by Basic or by Signature. On a terminal it asks for what
 * `account` lacks, and keeps the answers there. */
char *obs_login_answer(ObsAccount *account, const HttpReply *challenge, GError **error);
