#include "net/transfer.h"

#include "util/error.h"
#include "util/file.h"
#include "util/interrupt.h"

#define CONNECT_SECONDS 8L
#define USUAL_PATIENCE 120L

static long patience(void)
{
    const char *chosen = g_getenv("OHPCGEN_TIMEOUT");
    guint64 seconds = 0;
    if (chosen && g_ascii_string_to_unsigned(chosen, 10, 1, G_MAXINT, &seconds, NULL))
        return (long)seconds;
    return USUAL_PATIENCE;
}

static int stop_if_interrupted(G_GNUC_UNUSED void *data, G_GNUC_UNUSED curl_off_t expected,
                               G_GNUC_UNUSED curl_off_t received, G_GNUC_UNUSED curl_off_t to_send,
                               G_GNUC_UNUSED curl_off_t sent)
{
    return !interrupt_check(NULL);
}

static void apply_settings(Transfer *transfer, const NetSettings *settings)
{
    CURL *curl = transfer->curl;
    const struct {
        CURLoption option;
        const char *value;
    } texts[] = {
        {CURLOPT_CAINFO, settings->ca_file},
        {CURLOPT_SSLCERT, settings->client_certificate},
        {CURLOPT_SSLKEY, settings->client_key},
        {CURLOPT_PROXY, settings->proxy},
        {CURLOPT_PROXYUSERNAME, settings->proxy_user},
        {CURLOPT_PROXYPASSWORD, settings->proxy_password},
        {CURLOPT_USERNAME, settings->user},
        {CURLOPT_PASSWORD, settings->password},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        if (texts[i].value)
            curl_easy_setopt(curl, texts[i].option, texts[i].value);
    if (settings->skip_tls_check) {
        curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, 0L);
        curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, 0L);
    } else if (settings->also_trusted) {
        transfer_trust_also(transfer, settings->also_trusted);
    }
}

void transfer_begin(Transfer *transfer, const char *url, const NetSettings *settings, guint64 limit)
{
    if (transfer->curl)
        curl_easy_reset(transfer->curl);
    else if (!(transfer->curl = curl_easy_init()))
        g_error("cannot start libcurl");
    g_clear_error(&transfer->fault);
    transfer->detail[0] = '\0';
    transfer->limit = limit;
    transfer->received = 0;

    CURL *curl = transfer->curl;
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, transfer->detail);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "ohpcgen/" OHPCGEN_VERSION);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, patience());
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)MIN(limit, G_MAXINT64));
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, stop_if_interrupted);
    if (settings)
        apply_settings(transfer, settings);
}

void transfer_clear(Transfer *transfer)
{
    transfer_discard_file(transfer);
    g_clear_pointer(&transfer->curl, curl_easy_cleanup);
    g_clear_error(&transfer->fault);
}

gboolean transfer_count(Transfer *transfer, gsize size)
{
    transfer->received += size;
    return transfer->received <= transfer->limit;
}

gboolean transfer_write(Transfer *transfer, const char *data, gsize size)
{
    return part_file_write(transfer->part, data, size, &transfer->fault);
}

gboolean transfer_open_file(Transfer *transfer, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    transfer->part = file_make_dir(folder, error) ? part_file_new(path, 0666, error) : NULL;
    return transfer->part != NULL;
}

void transfer_discard_file(Transfer *transfer)
{
    g_clear_pointer(&transfer->part, part_file_free);
}

int transfer_get_status(const Transfer *transfer)
{
    long status = 0;
    curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &status);
    return (int)status;
}

gboolean transfer_never_connected(const Transfer *transfer, CURLcode code)
{
    long sent = 0;
    curl_easy_getinfo(transfer->curl, CURLINFO_REQUEST_SIZE, &sent);
    return code == CURLE_COULDNT_RESOLVE_PROXY || code == CURLE_COULDNT_RESOLVE_HOST ||
           code == CURLE_COULDNT_CONNECT ||
           (code == CURLE_OPERATION_TIMEDOUT && !sent && !transfer->received);
}

gboolean transfer_was_cut(CURLcode code)
{
    return code == CURLE_GOT_NOTHING || code == CURLE_SEND_ERROR || code == CURLE_RECV_ERROR ||
           code == CURLE_PARTIAL_FILE || code == CURLE_HTTP2 || code == CURLE_HTTP2_STREAM ||
           code == CURLE_SEND_FAIL_REWIND;
}

const char *transfer_get_detail(const Transfer *transfer, CURLcode code)
{
    /* libcurl quotes such a proxy, password and all. */
    if (g_str_has_prefix(transfer->detail, "Unsupported proxy"))
        return "the proxy's address is malformed; in a password write / ? # as %2F %3F %23";
    return *transfer->detail ? transfer->detail : curl_easy_strerror(code);
}

gboolean transfer_explain(const Transfer *transfer, const char *url, CURLcode code, GError **error)
{
    if (!interrupt_check(error))
        return FALSE;
    if (transfer->fault)
        return error_set(error, "%s", transfer->fault->message);
    g_autofree char *address = url_for_display(url);
    if (code == CURLE_FILESIZE_EXCEEDED || transfer->received > transfer->limit)
        return error_set(error, "%s is larger than the limit of %" G_GUINT64_FORMAT " KiB", address,
                         transfer->limit / KIB);
    /* libcurl's own words on a malformed address may quote it, password and all. */
    if (code == CURLE_URL_MALFORMAT || code == CURLE_UNSUPPORTED_PROTOCOL)
        return error_set(error, "cannot use %s: %s", address, curl_easy_strerror(code));
    const char *detail = transfer_get_detail(transfer, code);
    if (code == CURLE_PEER_FAILED_VERIFICATION)
        return error_set(error, "cannot trust %s: %s", address, detail);
    return error_set_code(error, ERROR_NETWORK, "%s %s: %s",
                          transfer_was_cut(code) ? "lost the connection to" : "cannot reach",
                          address, detail);
}
