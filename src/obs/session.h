/* The session cookie, which spares a login on each run. Ours are kept apart from osc's, which are
 * only read. */
#pragma once

#include "net/http.h"
#include "obs/account.h"

/* Of "NAME=VALUE": the cookies of our last run as this account, or else those of osc. */
GPtrArray *obs_session_load(const ObsAccount *account);
/* Takes the reply's Set-Cookie headers into `cookies`. */
void obs_session_update(GPtrArray *cookies, const HttpReply *reply);
/* A session that cannot be stored only costs a login, so this never fails. */
void obs_session_store(const ObsAccount *account, const GPtrArray *cookies);
