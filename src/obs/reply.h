/* Telling OBS's replies from what a gateway, a proxy or a login page sends in their place. */
#pragma once

#include "net/http.h"
#include "obs/request.h"
#include "obs/xml.h"

/* Is this 2xx reply what the route returns? Sets `document` if that is XML. */
gboolean obs_reply_is_expected(const ObsRequest *request, const HttpReply *reply,
                               xmlDoc **document);
/* What is expected, for a message: "OBS's <directory> document". */
char *obs_reply_describe_expected(const ObsRequest *request);

/* The <status> document in which OBS words each refusal; NULL when the reply is another's. */
xmlDoc *obs_reply_parse_refusal(const HttpReply *reply);
