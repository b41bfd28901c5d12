/* libcurl's options can only replace the system's certificates, so OpenSSL itself is asked to add
 * to them. It is looked up and not linked, since it must be the very one that libcurl uses, and
 * distros ship two. */
#include <dlfcn.h>

#include "net/transfer.h"
#include "util/error.h"

static CURLcode load_certificates(G_GNUC_UNUSED CURL *curl, void *context, void *user)
{
    Transfer *transfer = user;
    int (*load_system)(void *) = dlsym(RTLD_DEFAULT, "SSL_CTX_set_default_verify_paths");
    int (*load)(void *, const char *file, const char *folder) =
        dlsym(RTLD_DEFAULT, "SSL_CTX_load_verify_locations");
    load_system(context);
    for (guint i = 0; i < transfer->also_trusted->len; i++) {
        const char *path = transfer->also_trusted->pdata[i];
        gboolean is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        if (!load(context, is_folder ? NULL : path, is_folder ? path : NULL)) {
            error_set(&transfer->fault, "cannot read a PEM certificate from '%s'", path);
            return CURLE_SSL_CACERT_BADFILE;
        }
    }
    return CURLE_OK;
}

void transfer_trust_also(Transfer *transfer, const GPtrArray *paths)
{
    CURL *curl = transfer->curl;
    const char *library = curl_version_info(CURLVERSION_NOW)->ssl_version;
    if (library && g_str_has_prefix(library, "OpenSSL")) {
        transfer->also_trusted = paths;
        curl_easy_setopt(curl, CURLOPT_CAINFO, NULL);
        curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
        curl_easy_setopt(curl, CURLOPT_SSL_CTX_FUNCTION, load_certificates);
        curl_easy_setopt(curl, CURLOPT_SSL_CTX_DATA, transfer);
        return;
    }
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        CURLoption option = g_file_test(path, G_FILE_TEST_IS_DIR) ? CURLOPT_CAPATH : CURLOPT_CAINFO;
        curl_easy_setopt(curl, option, path);
    }
}
