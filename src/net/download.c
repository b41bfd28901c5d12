#include "net/download.h"

#include <string.h>

#include "net/transfer.h"
#include "util/error.h"
#include "util/file.h"
#include "util/interrupt.h"
#include "util/progress.h"
#include "util/text.h"

#define USUAL_LIMIT (G_GUINT64_CONSTANT(16) << 30)
#define MOST_AT_ONCE 32
#define MOST_FOR_ONE_HOST 6
#define MOST_REDIRECTS 10L
#define MOST_RETRIES 2
#define LONGEST_RETRY_AFTER 30
#define FIRST_PAUSE (G_USEC_PER_SEC / 4)
#define TICK_MS 100

typedef struct {
    guint running;
    gint64 not_before;   /* it has asked us to slow down */
    GError *unreachable; /* so that each further file does not wait for the same timeout */
} Host;

typedef struct {
    Download *download;
    guint url_index;
    guint retries;
    gint64 not_before;
    Host *host; /* while it runs */
    gboolean finished;
    Transfer transfer;
    GChecksum *checksum;
    char head[256]; /* the file's start, to tell a web page by */
    gboolean is_chunked;
    gboolean may_be_cut; /* the connection ended well, but the file is in doubt */
    gint64 longest;      /* of what this address has sent with no length; -1 at first */
    guint absences;      /* addresses that have no such file */
    GError *failures;
} Job;

typedef struct {
    CURLM *multi;
    GHashTable *hosts; /* origin and proxy to Host */
    Job *jobs;
    guint count;
    guint running;
    guint finished;
    guint64 bytes; /* of the finished ones */
} Batch;

Download *download_new(const char *url, const char *path)
{
    Download *download = g_new(Download, 1);
    *download = (Download){strings_new(), g_strdup(path), .digest_type = G_CHECKSUM_SHA256,
                           .limit = USUAL_LIMIT};
    g_ptr_array_add(download->urls, g_strdup(url));
    return download;
}

void download_free(Download *download)
{
    g_ptr_array_unref(download->urls);
    g_free(download->path);
    g_free(download->expected_digest);
    g_clear_error(&download->error);
    g_free(download->digest);
    g_free(download);
}

static void host_free(gpointer host)
{
    g_clear_error(&((Host *)host)->unreachable);
    g_free(host);
}

static const char *job_url(const Job *job)
{
    return job->download->urls->pdata[job->url_index];
}

static Host *find_host(Batch *batch, const Job *job)
{
    const NetSettings *settings = job->download->settings;
    g_autofree char *origin = url_get_origin(job_url(job));
    g_autofree char *key = g_strconcat(origin ? origin : "", settings && settings->proxy ? " " : "",
                                       settings ? settings->proxy : NULL, NULL);
    if (!g_hash_table_contains(batch->hosts, key))
        g_hash_table_insert(batch->hosts, g_strdup(key), g_new0(Host, 1));
    return g_hash_table_lookup(batch->hosts, key);
}

static size_t take_data(char *data, G_GNUC_UNUSED size_t unit, size_t size, void *user)
{
    Job *job = user;
    gsize room = sizeof job->head - 1;
    if (job->transfer.received < room)
        memcpy(job->head + job->transfer.received, data, MIN(size, room - job->transfer.received));
    g_checksum_update(job->checksum, (guchar *)data, (gssize)size);
    return transfer_count(&job->transfer, size) && transfer_write(&job->transfer, data, size) ? size
                                                                                              : 0;
}

static size_t take_header(char *data, G_GNUC_UNUSED size_t unit, size_t size, void *user)
{
    Job *job = user;
    g_autofree char *line = g_ascii_strdown(data, (gssize)size);
    if (g_str_has_prefix(line, "http/"))
        job->is_chunked = FALSE;
    job->is_chunked |= g_str_has_prefix(line, "transfer-encoding:") && strstr(line, "chunked");
    return size;
}

static void finish(Batch *batch, Job *job)
{
    job->finished = TRUE;
    batch->finished++;
    batch->bytes += job->download->size;
    transfer_clear(&job->transfer);
}

/* Takes `failure`, and goes on to the next mirror if there is one. */
static void give_up_address(Batch *batch, Job *job, GError *failure)
{
    if (job->failures) {
        /* It is the network's fault only if it is so for every address. */
        g_prefix_error(&failure, "%s\n", job->failures->message);
        if (job->failures->code != ERROR_NETWORK)
            failure->code = ERROR_FAILED;
        g_error_free(job->failures);
    }
    job->failures = failure;
    job->retries = 0;
    job->longest = -1;
    if (++job->url_index < job->download->urls->len)
        return;
    job->download->error = g_steal_pointer(&job->failures);
    job->download->not_found = job->absences == job->download->urls->len;
    finish(batch, job);
}

/* libcurl would take a folder for an empty file, and wait for ever on a pipe. */
static gboolean check_local_file(Job *job, GError **error)
{
    g_autofree char *path = g_filename_from_uri(job_url(job), NULL, NULL);
    if (!path || g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return TRUE;
    gboolean exists = g_file_test(path, G_FILE_TEST_EXISTS);
    job->absences += !exists;
    return error_set(error, "cannot read '%s': %s", path, exists ? "not a file" : "no such file");
}

static gboolean start(Batch *batch, Job *job, Host *host, GError **error)
{
    const Download *download = job->download;
    g_autofree char *address = url_for_display(job_url(job));
    if (!url_login_is_clear(job_url(job)))
        return error_set(error, "cannot use %s: " URL_LOGIN_ADVICE, address);
    if (host->unreachable)
        return error_set_code(error, ERROR_NETWORK, "cannot reach %s: %s", address,
                              host->unreachable->message);
    if (!check_local_file(job, error) || !transfer_open_file(&job->transfer, download->path, error))
        return FALSE;
    transfer_begin(&job->transfer, job_url(job), download->settings, download->limit);
    CURL *curl = job->transfer.curl;
    const long remote = CURLPROTO_HTTP | CURLPROTO_HTTPS | CURLPROTO_FTP;
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS, remote | CURLPROTO_FILE);
    curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS, remote);
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, MOST_REDIRECTS);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_data);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, job);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, take_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, job);
    curl_easy_setopt(curl, CURLOPT_PRIVATE, job);
    curl_multi_add_handle(batch->multi, curl);

    job->checksum = g_checksum_new(download->digest_type);
    memset(job->head, 0, sizeof job->head);
    job->may_be_cut = FALSE;
    job->host = host;
    host->running++;
    batch->running++;
    return TRUE;
}

static void start_what_can(Batch *batch)
{
    gint64 now = g_get_monotonic_time();
    for (Job *job = batch->jobs; job < batch->jobs + batch->count; job++) {
        while (!job->finished && !job->host && job->not_before <= now &&
               batch->running < MOST_AT_ONCE) {
            Host *host = find_host(batch, job);
            GError *failure = NULL;
            if (host->running >= MOST_FOR_ONE_HOST || host->not_before > now)
                break;
            if (!start(batch, job, host, &failure))
                give_up_address(batch, job, failure);
        }
    }
}

static gboolean is_web_page(const Job *job)
{
    const char *type = NULL;
    curl_easy_getinfo(job->transfer.curl, CURLINFO_CONTENT_TYPE, &type);
    /* The type alone will not do: some servers give it to every file. */
    gboolean labelled = type && g_ascii_strncasecmp(type, "text/html", 9) == 0;
    return g_regex_match_simple(labelled ? "^(\\xef\\xbb\\xbf)?\\s*<"
                                         : "^(\\xef\\xbb\\xbf)?\\s*<(!doctype\\s+)?html",
                                job->head, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Then nothing but the end of the connection marks the end of the file. */
static gboolean came_without_length(const Job *job)
{
    curl_off_t length = -1;
    long version = 0;
    curl_easy_getinfo(job->transfer.curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
    curl_easy_getinfo(job->transfer.curl, CURLINFO_HTTP_VERSION, &version);
    return length < 0 && !job->is_chunked &&
           (version == CURL_HTTP_VERSION_1_0 || version == CURL_HTTP_VERSION_1_1);
}

static gboolean check_whole(Job *job, const char *address, GError **error)
{
    const Download *download = job->download;
    job->may_be_cut = came_without_length(job);
    if (download->expected_digest && !job->may_be_cut)
        return TRUE;
    gboolean is_whole = FALSE;
    if (download->check_end &&
        !download->check_end(job->transfer.part->part_path, &is_whole, error)) {
        g_prefix_error(error, "%s is cut short or damaged: ", address);
        return FALSE;
    }
    gint64 size = (gint64)job->transfer.received;
    job->may_be_cut &= !is_whole && !download->expected_digest && size != job->longest;
    if (!job->may_be_cut)
        return TRUE;
    job->longest = MAX(job->longest, size);
    return error_set(
        error, "%s may be cut short: it states no length, and did not come twice alike", address);
}

static gboolean accept_file(Job *job, const char *address, GError **error)
{
    Download *download = job->download;
    const char *digest = g_checksum_get_string(job->checksum);
    const char *expected = download->expected_digest;
    gboolean matches = expected && g_ascii_strcasecmp(expected, digest) == 0;
    if (!matches && download->refuse_html && is_web_page(job))
        return error_set(error, "%s gave a web page, not the file", address);
    if (!matches && !check_whole(job, address, error))
        return FALSE;
    if (!matches && expected) {
        download->mismatched = TRUE;
        return error_set(error, "%s has the wrong checksum\n  expected %s\n  received %s", address,
                         expected, digest);
    }
    if (!part_file_keep(job->transfer.part, error))
        return FALSE;
    download->digest = g_strdup(digest);
    download->size = job->transfer.received;
    download->url = job_url(job);
    return TRUE;
}

static gboolean judge(Job *job, CURLcode code, GError **error)
{
    g_autofree char *address = url_for_display(job_url(job));
    int status = transfer_get_status(&job->transfer);
    g_info("GET %s: %s", address, code == CURLE_OK ? "done" : curl_easy_strerror(code));
    /* A redirect with nowhere to go is no failure to libcurl. */
    if (code == CURLE_HTTP_RETURNED_ERROR || (code == CURLE_OK && status / 100 == 3)) {
        job->absences += status == 404 || status == 410;
        return error_set(error, "%s answered with status %d", address, status);
    }
    if (code == CURLE_OK)
        return accept_file(job, address, error);
    if (code == CURLE_FILE_COULDNT_READ_FILE)
        return error_set(error, "cannot read %s", address);
    if (code == CURLE_REMOTE_FILE_NOT_FOUND || code == CURLE_REMOTE_ACCESS_DENIED) {
        job->absences++;
        return error_set(error, "%s: no such file", address);
    }
    if (transfer_never_connected(&job->transfer, code) && !job->host->unreachable) {
        long redirects = 0;
        curl_easy_getinfo(job->transfer.curl, CURLINFO_REDIRECT_COUNT, &redirects);
        if (!redirects)
            error_set(&job->host->unreachable, "%s", transfer_get_detail(&job->transfer, code));
    }
    return transfer_explain(&job->transfer, job_url(job), code, error);
}

static gboolean schedule_retry(Job *job, CURLcode code)
{
    int status = transfer_get_status(&job->transfer);
    gboolean busy = code == CURLE_HTTP_RETURNED_ERROR && (status == 429 || status >= 500);
    curl_off_t asked = 0;
    curl_easy_getinfo(job->transfer.curl, CURLINFO_RETRY_AFTER, &asked);
    if (status == 429 && asked > LONGEST_RETRY_AFTER && !job->host->unreachable)
        error_set(&job->host->unreachable, "it asks for no request in the next %ld seconds",
                  (long)asked);
    guint most = MOST_RETRIES + (job->longest >= 0);
    if (!(busy || transfer_was_cut(code) || job->may_be_cut) || job->retries >= most ||
        asked > LONGEST_RETRY_AFTER)
        return FALSE;
    gint64 pause = (gint64)FIRST_PAUSE << job->retries++;
    job->not_before = g_get_monotonic_time() + MAX(pause, MAX(asked, 0) * G_USEC_PER_SEC);
    if (status == 429)
        job->host->not_before = MAX(job->host->not_before, job->not_before);
    return TRUE;
}

static void stop(Batch *batch, Job *job)
{
    curl_multi_remove_handle(batch->multi, job->transfer.curl);
    transfer_discard_file(&job->transfer);
    g_clear_pointer(&job->checksum, g_checksum_free);
    job->host->running--;
    job->host = NULL;
    batch->running--;
}

/* Returns whether any transfer ended. */
static gboolean collect(Batch *batch)
{
    guint running = batch->running;
    int left = 0;
    for (CURLMsg *message = NULL; (message = curl_multi_info_read(batch->multi, &left));) {
        CURLcode code = message->data.result;
        Job *job = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, (char **)&job);
        g_autoptr(GError) failure = NULL;
        gboolean kept = judge(job, code, &failure);
        gboolean again = !kept && schedule_retry(job, code);
        stop(batch, job);
        if (kept)
            finish(batch, job);
        else if (!again)
            give_up_address(batch, job, g_steal_pointer(&failure));
    }
    return batch->running < running;
}

static void show_progress(const Batch *batch)
{
    guint64 bytes = batch->bytes;
    const char *path = NULL;
    for (const Job *job = batch->jobs; job < batch->jobs + batch->count; job++) {
        bytes += job->host ? job->transfer.received : 0;
        path = job->host && !path ? job->download->urls->pdata[0] : path;
    }
    g_autofree char *address = url_for_display(path ? path : "");
    const char *name = strrchr(address, '/');
    progress_show("downloading: %u of %u files, %.1f MiB  %s", batch->finished, batch->count,
                  (double)bytes / MIB, name ? name + 1 : "");
}

static void run(Batch *batch)
{
    while (interrupt_check(NULL)) {
        start_what_can(batch);
        if (batch->finished == batch->count)
            break;
        int running = 0;
        curl_multi_perform(batch->multi, &running);
        if (collect(batch))
            continue;
        show_progress(batch);
        curl_multi_poll(batch->multi, NULL, 0, TICK_MS, NULL);
    }
    progress_clear();
}

gboolean download_all(const GPtrArray *downloads, GError **error)
{
    if (!downloads->len)
        return TRUE;
    g_autoptr(GHashTable) hosts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, host_free);
    g_autofree Job *jobs = g_new0(Job, downloads->len);
    for (guint i = 0; i < downloads->len; i++)
        jobs[i] = (Job){downloads->pdata[i], .longest = -1};
    curl_global_init(CURL_GLOBAL_DEFAULT);
    Batch batch = {curl_multi_init(), hosts, jobs, downloads->len};

    interrupt_defer();
    run(&batch);
    const GError *first = NULL;
    for (Job *job = jobs; job < jobs + batch.count; job++) {
        if (job->host)
            stop(&batch, job);
        if (!job->finished)
            interrupt_check(&job->download->error);
        transfer_clear(&job->transfer);
        g_clear_error(&job->failures);
        first = first ? first : job->download->error;
    }
    curl_multi_cleanup(batch.multi);
    interrupt_resume();
    if (first)
        g_propagate_error(error, g_error_copy(first));
    return !first;
}

gboolean download_one(Download *download, GError **error)
{
    g_autoptr(GPtrArray) downloads = g_ptr_array_new();
    g_ptr_array_add(downloads, download);
    return download_all(downloads, error);
}
