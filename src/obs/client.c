#include "obs/client.h"

#include <string.h>

#include "obs/login.h"
#include "obs/reply.h"
#include "obs/session.h"
#include "util/error.h"
#include "util/text.h"

#define MOST_RETRIES 5
#define FIRST_PAUSE (G_USEC_PER_SEC / 4)
#define LONGEST_RETRY_AFTER 300
#define MOST_REDIRECTS 5
#define LONGEST_SUMMARY 500
#define SHORTEST_TOKEN 8

struct ObsClient {
    ObsAccount *account;
    ObsAccess access;
    Http *http;
    GPtrArray *cookies;
    char *authorization;
    gboolean is_public;
    gboolean has_answered; /* so a refused connection, or a stranger's reply, may pass */
};

/* One request, over all the times that it is sent. */
typedef struct {
    const ObsRequest *request;
    char *redirect;
    guint redirects;
    guint retries;
    gboolean logged_in;
    gboolean was_silent;
    xmlDoc *document; /* the reply, where the request names a root */
} Exchange;

ObsClient *obs_client_new(const Workspace *workspace, const char *api, ObsAccess access,
                          GError **error)
{
    if (!api && workspace)
        api = node_get_text(node_get(workspace->settings, "obs"), "api", NULL);
    ObsAccount *account = obs_account_load(api, error);
    if (!account)
        return NULL;
    if (!account->check_tls)
        g_warning("the certificate of %s is not checked, since %s has 'sslcertck = 0'",
                  account->api, account->config_path);
    const NetSettings settings = obs_account_net_settings(account);
    ObsClient *client = g_new(ObsClient, 1);
    *client = (ObsClient){account, access, http_new(&settings), obs_session_load(account)};
    return client;
}

void obs_client_free(ObsClient *client)
{
    if (client->authorization && client->cookies->len)
        obs_session_store(client->account, client->cookies);
    http_free(client->http);
    obs_account_free(client->account);
    g_ptr_array_unref(client->cookies);
    g_free(client->authorization);
    g_free(client);
}

const char *obs_client_get_api(const ObsClient *client)
{
    return client->account->api;
}

char *obs_client_url(const ObsClient *client, const char *route)
{
    return g_strconcat(client->account->api, client->is_public ? "/public" : "", route, NULL);
}

char *obs_route(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    GString *route = g_string_new(NULL);
    for (const char *mark = NULL; (mark = strstr(format, "%s")); format = mark + 2) {
        g_string_append_len(route, format, mark - format);
        g_string_append_uri_escaped(route, va_arg(args, const char *), ":", FALSE);
    }
    va_end(args);
    return g_string_free(g_string_append(route, format), FALSE);
}

static GPtrArray *make_headers(const ObsClient *client, const ObsRequest *request)
{
    GPtrArray *headers = strings_new();
    g_autoptr(GPtrArray) cookies = g_ptr_array_new();
    for (guint i = 0; i < client->account->headers->len; i++) {
        const char *line = client->account->headers->pdata[i];
        if (http_header_is(line, "Cookie"))
            g_ptr_array_add(cookies, (gpointer)http_header_get_value(line));
        else
            g_ptr_array_add(headers, g_strdup(line));
    }
    http_headers_set(headers, "Accept: application/xml");
    /* libcurl's default type would have the body read as parameters. */
    if (request->body || request->upload)
        http_headers_set(headers, "Content-Type: application/octet-stream");
    if (client->authorization) {
        g_autofree char *line = g_strconcat("Authorization: ", client->authorization, NULL);
        http_headers_set(headers, line);
    }
    g_ptr_array_extend(cookies, client->cookies, NULL, NULL);
    if (cookies->len) {
        g_autofree char *joined = strings_join(cookies, "; ");
        g_ptr_array_add(headers, g_strconcat("Cookie: ", joined, NULL));
    }
    return headers;
}

static HttpReply *send_once(ObsClient *client, const Exchange *exchange, HttpFailure *failure,
                            GError **error)
{
    const ObsRequest *request = exchange->request;
    g_autofree char *url = obs_client_url(client, request->route);
    g_autoptr(GPtrArray) headers = make_headers(client, request);
    const HttpRequest plain = {
        .method = request->method,
        .url = exchange->redirect ? exchange->redirect : url,
        .headers = headers,
        .body = request->body,
        .body_size = request->body_size,
        .upload = request->upload,
        .save_as = request->save_as,
        .limit = request->limit,
        .patience = request->long_poll,
        .once = request->check_done != NULL,
    };
    HttpReply *reply = http_send(client->http, &plain, failure, error);
    if (reply && obs_account_may_send_secrets(client->account))
        obs_session_update(client->cookies, reply);
    return reply;
}

static void hide(GString *text, const char *secret)
{
    if (secret && *secret)
        g_string_replace(text, secret, "***", 0);
}

/* What the server said, less any secret of ours that it repeats. */
static char *summarise(const ObsClient *client, const xmlDoc *refusal)
{
    g_autoptr(GString) text = g_string_new(xml_text(xml_child(xml_root(refusal), "summary")));
    hide(text, client->authorization ? strchr(client->authorization, ' ') + 1 : NULL);
    hide(text, client->account->password);
    for (guint i = 0; i < client->cookies->len; i++) {
        const char *value = strchr(client->cookies->pdata[i], '=') + 1;
        hide(text, strlen(value) >= SHORTEST_TOKEN ? value : NULL);
    }
    for (guint i = 0; i < client->account->headers->len; i++) {
        const char *value = http_header_get_value(client->account->headers->pdata[i]);
        hide(text, strlen(value) >= SHORTEST_TOKEN ? value : NULL);
    }
    return g_strstrip(g_strndup(text->str, LONGEST_SUMMARY));
}

static char *explain_stranger(const ObsClient *client, const ObsRequest *request, int status)
{
    g_autofree char *expected =
        status / 100 == 2 ? obs_reply_describe_expected(request) : g_strdup("OBS's");
    return g_strdup_printf("the reply is not %s; %s", expected,
                           client->has_answered ? "is a gateway answering in its place?"
                                                : "is that the API's address, and is OBS up?");
}

static void explain_reply(ObsClient *client, const ObsRequest *request, const HttpReply *reply,
                          GError **error)
{
    g_autoptr(xmlDoc) refusal = obs_reply_parse_refusal(reply);
    client->has_answered |= refusal != NULL;
    g_autofree char *reason =
        refusal ? summarise(client, refusal) : explain_stranger(client, request, reply->status);
    g_set_error(error, refusal ? OBS_ERROR : GATEWAY_ERROR, reply->status,
                "%s answered %d to %s %.*s%s%s%s", client->account->api, reply->status,
                request->method ? request->method : "GET", (int)strcspn(request->route, "?"),
                request->route, client->is_public ? " (through /public, for want of a login)" : "",
                *reason ? ": " : "", reason);
}

static gboolean log_in(ObsClient *client, Exchange *exchange, const HttpReply *challenge,
                       GError **error)
{
    ObsAccount *account = client->account;
    if (exchange->logged_in) {
        gboolean is_signed = g_str_has_prefix(client->authorization, "Signature");
        g_set_error(error, OBS_ERROR, 401,
                    "%s refused the login of user '%s' (%.*s); check the user and the %s, which "
                    "come from %s unless OSC_ variables give them",
                    account->api, account->user, (int)strcspn(client->authorization, " "),
                    client->authorization, is_signed ? "SSH key" : "password",
                    account->config_path);
        return FALSE;
    }
    gboolean was_public = client->is_public;
    client->is_public =
        client->access == OBS_ACCESS_PUBLIC_WILL_DO && !obs_login_is_ready(account) && !was_public;
    if (client->is_public)
        return TRUE;
    g_free(client->authorization);
    client->authorization = obs_login_answer(account, challenge, error);
    g_ptr_array_set_size(client->cookies, 0);
    exchange->logged_in = TRUE;
    return client->authorization != NULL;
}

static gboolean follow(const ObsClient *client, Exchange *exchange, const HttpReply *reply,
                       GError **error)
{
    const char *api = client->account->api;
    g_autofree char *target = url_for_display(reply->redirect);
    if (!url_same_origin(api, target))
        return error_set(error,
                         "%s redirects to %s, another server, which gets no credentials; if that "
                         "is the API, give its address with --api",
                         api, target);
    if (++exchange->redirects > MOST_REDIRECTS)
        return error_set(error, "%s redirects in a circle, through %s", api, target);
    g_free(exchange->redirect);
    exchange->redirect = g_steal_pointer(&target);
    return TRUE;
}

static gboolean is_passing(const ObsClient *client, Exchange *exchange, const HttpReply *reply,
                           HttpFailure failure, const GError *fault)
{
    if (exchange->retries == MOST_RETRIES)
        return FALSE;
    if (reply && http_reply_retry_after(reply) > LONGEST_RETRY_AFTER)
        return FALSE;
    /* A gateway that has lost sight of OBS sends a page of its own. */
    if (reply && fault->domain == GATEWAY_ERROR && (reply->status < 300 || reply->status == 404))
        return client->has_answered;
    if (reply)
        return reply->status == 408 || reply->status == 429 || reply->status >= 500;
    if (failure != HTTP_SILENT)
        return failure == HTTP_CUT || (client->has_answered && fault->code == ERROR_NETWORK);
    /* Each of these has taken a whole timeout. */
    gboolean is_first = !exchange->was_silent;
    exchange->was_silent = TRUE;
    return is_first;
}

static void pause_for_retry(Exchange *exchange, const HttpReply *reply, const GError *fault)
{
    gint64 asked = reply ? (gint64)http_reply_retry_after(reply) * G_USEC_PER_SEC : 0;
    gint64 pause = (gint64)FIRST_PAUSE << exchange->retries++;
    pause = MAX(pause, asked);
    g_log(NULL, pause > G_USEC_PER_SEC ? G_LOG_LEVEL_MESSAGE : G_LOG_LEVEL_INFO,
          "%s; trying again in %g s", fault->message, (double)pause / G_USEC_PER_SEC);
    g_usleep((gulong)pause);
    exchange->logged_in = FALSE;
}

/* Sends it once. Returns FALSE for good, or TRUE with `body` set unless it must be sent again. */
static gboolean advance(ObsClient *client, Exchange *exchange, GBytes **body, GError **error)
{
    const ObsRequest *request = exchange->request;
    HttpFailure failure = HTTP_REFUSED;
    g_autoptr(GError) fault = NULL;
    g_autoptr(HttpReply) reply = send_once(client, exchange, &failure, &fault);
    int status = reply ? reply->status : 0;
    if (status / 100 == 2 && obs_reply_is_expected(request, reply, &exchange->document)) {
        client->has_answered = TRUE;
        *body = g_string_free_to_bytes(g_steal_pointer(&reply->body));
        return TRUE;
    }
    if (status == 401)
        return log_in(client, exchange, reply, error);
    if (reply && reply->redirect)
        return follow(client, exchange, reply, error);
    if (reply)
        explain_reply(client, request, reply, &fault);

    gboolean done = request->long_poll && (reply ? status == 502 || status == 504 || status == 408
                                                 : failure != HTTP_REFUSED);
    if (!done && !is_passing(client, exchange, reply, failure, fault)) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return FALSE;
    }
    if (!done)
        pause_for_retry(exchange, reply, fault);
    if (request->check_done && !request->check_done(client, request->data, &done, error))
        return FALSE;
    if (done)
        *body = g_bytes_new_static("", 0);
    return TRUE;
}

static GBytes *complete(ObsClient *client, Exchange *exchange, GError **error)
{
    GBytes *body = NULL;
    while (advance(client, exchange, &body, error) && !body)
        continue;
    g_free(exchange->redirect);
    return body;
}

GBytes *obs_send(ObsClient *client, const ObsRequest *request, GError **error)
{
    Exchange exchange = {request};
    GBytes *body = complete(client, &exchange, error);
    xmlFreeDoc(exchange.document);
    return body;
}

xmlDoc *obs_get_xml(ObsClient *client, const char *route, const char *root, GError **error)
{
    Exchange exchange = {&(ObsRequest){.route = route, .root = root}};
    G_GNUC_UNUSED g_autoptr(GBytes) body = complete(client, &exchange, error);
    return exchange.document;
}

gboolean obs_allow_absent(GError *failure, GError **error)
{
    if (g_error_matches(failure, OBS_ERROR, 404))
        g_clear_error(&failure);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

void obs_advise_on_absent_project(GError **error)
{
    if (!error || !g_error_matches(*error, OBS_ERROR, 404))
        return;
    g_autofree char *said = (*error)->message;
    (*error)->message = g_strconcat(
        said, "; check the name, or make the project with 'ohpcgen push --create-project'", NULL);
}

char *obs_body_to_text(GBytes *body)
{
    gsize size = 0;
    const char *data = body ? g_bytes_get_data(body, &size) : NULL;
    return g_utf8_make_valid(size ? data : "", (gssize)size);
}
