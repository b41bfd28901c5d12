/* libcurl, opened at its first use. */
#pragma once

/* The replacements for what newer versions deprecate are missing from the oldest that we support.
 */
#define CURL_DISABLE_DEPRECATION
#include <curl/curl.h>

#include "util/late.h"

#undef curl_easy_getinfo
#undef curl_easy_setopt

#define LIBCURL "libcurl.so.4"
#define curl_easy_cleanup LATE(LIBCURL, curl_easy_cleanup)
#define curl_easy_getinfo LATE(LIBCURL, curl_easy_getinfo)
#define curl_easy_init LATE(LIBCURL, curl_easy_init)
#define curl_easy_perform LATE(LIBCURL, curl_easy_perform)
#define curl_easy_reset LATE(LIBCURL, curl_easy_reset)
#define curl_easy_setopt LATE(LIBCURL, curl_easy_setopt)
#define curl_easy_strerror LATE(LIBCURL, curl_easy_strerror)
#define curl_getdate LATE(LIBCURL, curl_getdate)
#define curl_global_init LATE(LIBCURL, curl_global_init)
#define curl_multi_add_handle LATE(LIBCURL, curl_multi_add_handle)
#define curl_multi_cleanup LATE(LIBCURL, curl_multi_cleanup)
#define curl_multi_info_read LATE(LIBCURL, curl_multi_info_read)
#define curl_multi_init LATE(LIBCURL, curl_multi_init)
#define curl_multi_perform LATE(LIBCURL, curl_multi_perform)
#define curl_multi_poll LATE(LIBCURL, curl_multi_poll)
#define curl_multi_remove_handle LATE(LIBCURL, curl_multi_remove_handle)
#define curl_slist_append LATE(LIBCURL, curl_slist_append)
#define curl_slist_free_all LATE(LIBCURL, curl_slist_free_all)
