#include "net/http.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "net/transfer.h"
#include "util/error.h"
#include "util/file.h"
#include "util/text.h"

#define USUAL_LIMIT (64 * MIB)
#define MOST_HEADERS 1000
#define LONGEST_ERROR_PAGE (64 * KIB)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)
typedef struct curl_slist HeaderList;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HeaderList, curl_slist_free_all)

struct Http {
    NetSettings settings;
    GStringChunk *texts; /* of the settings */
    Transfer transfer;
    HttpReply *reply; /* the one coming in */
};

Http *http_new(const NetSettings *settings)
{
    Http *http = g_new0(Http, 1);
    http->texts = g_string_chunk_new(256);
    NetSettings *own = &http->settings;
    if (settings)
        *own = *settings;
    const char **texts[] = {
        &own->ca_file,    &own->client_certificate, &own->client_key, &own->proxy,
        &own->proxy_user, &own->proxy_password,     &own->user,       &own->password};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        if (*texts[i])
            *texts[i] = g_string_chunk_insert(http->texts, *texts[i]);
    return http;
}

void http_free(Http *http)
{
    transfer_clear(&http->transfer);
    g_string_chunk_free(http->texts);
    g_free(http);
}

void http_reply_free(HttpReply *reply)
{
    if (reply->body)
        g_string_free(reply->body, TRUE);
    g_ptr_array_unref(reply->headers);
    g_free(reply->redirect);
    g_free(reply);
}

static size_t take_header(char *data, G_GNUC_UNUSED size_t unit, size_t size, void *user)
{
    GPtrArray *headers = ((Http *)user)->reply->headers;
    g_ptr_array_add(headers, g_strchomp(g_strndup(data, size)));
    return headers->len <= MOST_HEADERS ? size : 0;
}

static gboolean is_success(const Transfer *transfer)
{
    return transfer_get_status(transfer) / 100 == 2;
}

static size_t take_body(char *data, G_GNUC_UNUSED size_t unit, size_t size, void *user)
{
    Http *http = user;
    if (!transfer_count(&http->transfer, size))
        return 0;
    gboolean success = is_success(&http->transfer);
    if (success && http->transfer.part)
        return transfer_write(&http->transfer, data, size) ? size : 0;
    if (success || http->reply->body->len < LONGEST_ERROR_PAGE)
        g_string_append_len(http->reply->body, data, (gssize)size);
    return size;
}

static FILE *attach_upload(CURL *curl, const char *path, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "rbe");
    struct stat status;
    if (!file || fstat(fileno(file), &status) != 0) {
        error_set(error, "cannot read '%s': %s", path, g_strerror(errno));
        return NULL;
    }
    curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(curl, CURLOPT_READDATA, file);
    curl_easy_setopt(curl, CURLOPT_INFILESIZE_LARGE, (curl_off_t)status.st_size);
    return g_steal_pointer(&file);
}

static HeaderList *configure(Http *http, const HttpRequest *request)
{
    transfer_begin(&http->transfer, request->url, &http->settings,
                   request->limit ? request->limit : USUAL_LIMIT);
    CURL *curl = http->transfer.curl;
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, take_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, http);
    curl_easy_setopt(curl, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, http);
    /* When a reused connection breaks, libcurl sends the request again without a word. */
    curl_easy_setopt(curl, CURLOPT_FRESH_CONNECT, (long)request->once);
    if (request->patience)
        curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)request->patience);
    if (request->body) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body_size);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request->body);
    }
    HeaderList *headers = curl_slist_append(NULL, "Expect:");
    for (guint i = 0; request->headers && i < request->headers->len; i++) {
        g_autofree char *line = g_strdup(request->headers->pdata[i]);
        /* To libcurl, "Name:" removes a header, and "Name;" is one without a value. */
        char *colon = strchr(line, ':');
        if (!colon[1])
            *colon = ';';
        headers = curl_slist_append(headers, line);
    }
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    return headers;
}

static HttpFailure classify(const Transfer *transfer, CURLcode code)
{
    if (code == CURLE_OPERATION_TIMEDOUT && !transfer_never_connected(transfer, code))
        return HTTP_SILENT;
    return transfer_was_cut(code) ? HTTP_CUT : HTTP_REFUSED;
}

static HttpReply *perform(Http *http, const HttpRequest *request, HttpFailure *failure,
                          GError **error)
{
    Transfer *transfer = &http->transfer;
    g_autoptr(HttpReply) reply = g_new(HttpReply, 1);
    *reply = (HttpReply){0, g_string_new(NULL), strings_new()};
    http->reply = reply;
    CURLcode code = curl_easy_perform(transfer->curl);
    reply->status = transfer_get_status(transfer);

    g_autofree char *address = url_for_display(request->url);
    g_autofree char *status = g_strdup_printf("%d", reply->status);
    g_info("%s %s: %s", request->method ? request->method : "GET", address,
           code == CURLE_OK ? status : curl_easy_strerror(code));
    if (code != CURLE_OK) {
        *failure = classify(transfer, code);
        transfer_explain(transfer, request->url, code, error);
        return NULL;
    }
    if (transfer->part && is_success(transfer) && !part_file_keep(transfer->part, error))
        return NULL;
    const char *redirect = NULL;
    curl_easy_getinfo(transfer->curl, CURLINFO_REDIRECT_URL, &redirect);
    reply->redirect = g_strdup(redirect);
    return g_steal_pointer(&reply);
}

HttpReply *http_send(Http *http, const HttpRequest *request, HttpFailure *failure, GError **error)
{
    HttpFailure unwanted = HTTP_REFUSED;
    failure = failure ? failure : &unwanted;
    *failure = HTTP_REFUSED;

    G_GNUC_UNUSED g_autoptr(HeaderList) headers = configure(http, request);
    g_autoptr(FILE) upload = NULL;
    if (request->upload && !(upload = attach_upload(http->transfer.curl, request->upload, error)))
        return NULL;
    if (request->save_as && !transfer_open_file(&http->transfer, request->save_as, error))
        return NULL;
    HttpReply *reply = perform(http, request, failure, error);
    transfer_discard_file(&http->transfer);
    return reply;
}

gboolean http_header_is(const char *line, const char *name)
{
    gsize length = strcspn(name, ":");
    return g_ascii_strncasecmp(line, name, length) == 0 && line[length] == ':';
}

const char *http_header_get_value(const char *line)
{
    const char *value = strchr(line, ':') + 1;
    return value + strspn(value, " \t");
}

void http_headers_set(GPtrArray *headers, const char *line)
{
    for (guint i = headers->len; i--;)
        if (http_header_is(headers->pdata[i], line))
            g_ptr_array_remove_index(headers, i);
    g_ptr_array_add(headers, g_strdup(line));
}

GPtrArray *http_reply_headers(const HttpReply *reply, const char *name)
{
    GPtrArray *values = g_ptr_array_new();
    for (guint i = 0; i < reply->headers->len; i++)
        if (http_header_is(reply->headers->pdata[i], name))
            g_ptr_array_add(values, (gpointer)http_header_get_value(reply->headers->pdata[i]));
    return values;
}

int http_reply_retry_after(const HttpReply *reply)
{
    g_autoptr(GPtrArray) values = http_reply_headers(reply, "Retry-After");
    if (!values->len)
        return -1;
    guint64 seconds = 0;
    if (g_ascii_string_to_unsigned(values->pdata[0], 10, 0, G_MAXINT, &seconds, NULL))
        return (int)seconds;
    time_t date = curl_getdate(values->pdata[0], NULL);
    return date < 0 ? -1 : (int)CLAMP(date - time(NULL), 0, G_MAXINT);
}
