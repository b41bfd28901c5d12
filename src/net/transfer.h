/* What single requests and parallel downloads share. Only this folder includes it. */
#pragma once

/* The replacements for what newer versions deprecate are missing from the oldest supported. */
#define CURL_DISABLE_DEPRECATION
#include <curl/curl.h>

#include "net/settings.h"
#include "util/part_file.h"

typedef struct {
    CURL *curl;
    char detail[CURL_ERROR_SIZE];
    guint64 limit;
    guint64 received;
    GError *fault; /* from writing the file, or from loading certificates */
    const GPtrArray *also_trusted;
    PartFile *part; /* the file being written */
} Transfer;

/* Readies `transfer`, which starts out zeroed, for another address. Its connections stay open. */
void transfer_begin(Transfer *transfer, const char *url, const NetSettings *settings,
                    guint64 limit);
void transfer_clear(Transfer *transfer);
void transfer_trust_also(Transfer *transfer, const GPtrArray *paths);

/* For write callbacks, which stop the transfer on FALSE. */
gboolean transfer_count(Transfer *transfer, gsize size);
gboolean transfer_write(Transfer *transfer, const char *data, gsize size);

gboolean transfer_open_file(Transfer *transfer, const char *path, GError **error);
/* A file that was kept stays. */
void transfer_discard_file(Transfer *transfer);

int transfer_get_status(const Transfer *transfer);
gboolean transfer_never_connected(const Transfer *transfer, CURLcode code);
gboolean transfer_was_cut(CURLcode code);
const char *transfer_get_detail(const Transfer *transfer, CURLcode code);
/* Says why `code` came about, and returns FALSE. */
gboolean transfer_explain(const Transfer *transfer, const char *url, CURLcode code, GError **error);
