/* What single requests and parallel downloads share. Only this folder includes it. */
#pragma once

/* The replacements for what newer versions deprecate are missing from the oldest supported. */
#define CURL_DISABLE_DEPRECATION
#include <curl/curl.h>
#include <stdio.h>

#include "net/settings.h"

typedef struct {
    CURL *curl;
    char detail[CURL_ERROR_SIZE];
    guint64 limit;
    guint64 received;
    GError *fault; /* from writing the file, or from loading certificates */
    const GPtrArray *also_trusted;

    /* The file being written, under a temporary name until it is whole. */
    char *path;
    char *part_path;
    FILE *part;
} Transfer;

/* Readies `transfer`, which starts out zeroed, for another address. Its connections stay open. */
void transfer_begin(Transfer *transfer, const char *url, const NetSettings *settings,
                    guint64 limit);
void transfer_clear(Transfer *transfer);
void transfer_trust_also(Transfer *transfer, const GPtrArray *paths);

/* For write callbacks, which stop the transfer on FALSE. */
gboolean transfer_count(Transfer *transfer, gsize size);
gboolean transfer_write(Transfer *transfer, const char *data, gsize size);

/* Interrupts are deferred from open to keep or discard. */
gboolean transfer_open_file(Transfer *transfer, const char *path, GError **error);
gboolean transfer_keep_file(Transfer *transfer, GError **error);
void transfer_discard_file(Transfer *transfer);

int transfer_get_status(const Transfer *transfer);
gboolean transfer_never_connected(const Transfer *transfer, CURLcode code);
gboolean transfer_was_cut(CURLcode code);
const char *transfer_get_detail(const Transfer *transfer, CURLcode code);
/* Says why `code` came about, and returns FALSE. */
gboolean transfer_explain(const Transfer *transfer, const char *url, CURLcode code, GError **error);
