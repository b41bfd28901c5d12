/* Requests over http and https, one after another on a connection that stays open. */
#pragma once

#include "net/settings.h"

typedef struct Http Http;

typedef struct {
    const char *method; /* NULL is GET */
    const char *url;
    const GPtrArray *headers; /* "Name: value"; may be NULL. They are never logged */
    const char *body;         /* to send: this, */
    gsize body_size;
    const char *upload; /* or this file, streamed */
    /* The body of a 2xx reply is streamed to this file, which is replaced whole or not at all. */
    const char *save_as;
    guint64 limit; /* on the reply's body, in bytes; 0 is 64 MiB */
    int patience;  /* seconds that the server may stay silent; 0 is the usual time */
    gboolean once; /* it must never be sent twice */
} HttpRequest;

typedef struct {
    int status;
    GString *body;      /* empty when it went to `save_as` */
    GPtrArray *headers; /* "Name: value" */
    char *redirect;     /* where a 3xx points, as a whole URL; it is never followed */
} HttpReply;

/* The texts of `settings` are copied, and its list is borrowed. */
Http *http_new(const NetSettings *settings);
void http_free(Http *http);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Http, http_free)

typedef enum {
    HTTP_REFUSED, /* asking again is of no use: no such host, a bad certificate, a limit */
    HTTP_CUT,     /* the connection broke, and the server may have acted on the request */
    HTTP_SILENT,  /* the server took the request, and `patience` ran out */
} HttpFailure;

/* Any status is a reply. With none, the error names the address, and is an ERROR_NETWORK unless the
 * fault is on this side. `failure` may be NULL. */
HttpReply *http_send(Http *http, const HttpRequest *request, HttpFailure *failure, GError **error);
void http_reply_free(HttpReply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpReply, http_reply_free)

/* `line` is "Name: value". */
gboolean http_header_is(const char *line, const char *name);
const char *http_header_get_value(const char *line);
/* Adds a copy of `line`, in place of any header of its name. */
void http_headers_set(GPtrArray *headers, const char *line);

/* The borrowed values of every header of that name. */
GPtrArray *http_reply_headers(const HttpReply *reply, const char *name);
/* The seconds that Retry-After asks for, as a number or a date; -1 without it. */
int http_reply_retry_after(const HttpReply *reply);
