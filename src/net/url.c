#include <string.h>

#include "net/settings.h"

char *url_for_display(const char *url)
{
    /* By hand, so that it also serves for an address that does not parse. */
    const char *scheme_end = strstr(url, "://");
    const char *host = scheme_end ? scheme_end + 3 : url;
    const char *at = g_strrstr_len(host, (gssize)strcspn(host, "/"), "@");
    return at ? g_strdup_printf("%.*s%s", (int)(host - url), url, at + 1) : g_strdup(url);
}

char *url_get_origin(const char *url)
{
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL);
    if (!uri || !g_uri_get_host(uri))
        return NULL;
    const char *scheme = g_uri_get_scheme(uri);
    int port = g_uri_get_port(uri);
    if (port < 0)
        port = g_str_equal(scheme, "https") ? 443 : g_str_equal(scheme, "http") ? 80 : 0;
    g_autofree char *host = g_ascii_strdown(g_uri_get_host(uri), -1);
    return g_strdup_printf("%s://%s:%d", scheme, host, port);
}

gboolean url_same_origin(const char *a, const char *b)
{
    g_autofree char *first = url_get_origin(a);
    g_autofree char *second = url_get_origin(b);
    return first && g_strcmp0(first, second) == 0;
}
