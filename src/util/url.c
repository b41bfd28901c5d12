#include "util/url.h"

#include <string.h>

#include "util/pattern.h"

#define AUTHORITY_END "/?#"
/* A parameter with a telling name, or a long query with no name at all, as SUSE's servers take. */
#define QUERY_TOKEN                                                                                \
    "(?i)(?:[?&](?:[\\w-]*(?:token|secret|password|signature|api_?key)|auth|sig)="                 \
    "|\\?(?=[\\w-]{60}))([^&#'\"<>]*[^&#'\"<>:,;.)])"

static const char *skip_scheme(const char *url)
{
    const char *end = strstr(url, "://");
    return end ? end + strlen("://") : url;
}

static gboolean is_surely_host(const char *text)
{
    return g_regex_match_simple("^(localhost|[\\w-]+(\\.[\\w-]+)+\\.?|\\[[^]]+])(:\\d*)?([/?#]|$)",
                                text, G_REGEX_RAW, 0);
}

/* By hand, so that it also serves for an address that does not parse. An @ further on may be part
 * of the path, or end a password that has a / in it. */
static const char *skip_login(const char *start)
{
    for (const char *host = start;;) {
        const char *end = host + strcspn(host, AUTHORITY_END);
        const char *at = memrchr(host, '@', (gsize)(end - host));
        host = at ? at + 1 : host;
        const char *later = strchr(end, '@');
        if (!later || !memchr(start, ':', (gsize)(end - start)) || is_surely_host(host))
            return host;
        host = later + 1;
    }
}

char *url_for_display(const char *url)
{
    const char *start = skip_scheme(url);
    return g_strdup_printf("%.*s%s", (int)(start - url), url, skip_login(start));
}

gboolean url_login_is_clear(const char *url)
{
    const char *start = skip_scheme(url);
    return skip_login(start) <= start + strcspn(start, AUTHORITY_END);
}

/* `word` is a copy of what `text` starts with. */
static void hide_tokens(char *text, const char *word)
{
    for (char **groups = NULL; (groups = pattern_groups(QUERY_TOKEN, word)); g_strfreev(groups)) {
        gsize end = (gsize)(strstr(word, groups[0]) - word) + strlen(groups[0]);
        char *token = text + end - strlen(groups[1]);
        gsize stars = MIN(strlen(groups[1]), 3);
        memmove(token + stars, text + end, strlen(text + end) + 1);
        memset(token, '*', stars);
        text = token + stars;
        word += end;
    }
}

char *urls_hide_logins(char *text)
{
    for (char *start = strpbrk(text, "@?") ? text : NULL; start && (start = strstr(start, ":/"));) {
        /* An address that was taken for a path has lost a slash. */
        gboolean is_address = start[2] == '/' || (start > text && strchr("ps", start[-1]));
        start += start[2] == '/' ? 3 : 2;
        if (!is_address)
            continue;
        g_autofree char *word = g_strndup(start, strcspn(start, " \t\n"));
        char *next_address = strstr(word, "://");
        if (next_address)
            *next_address = '\0';
        const char *host = skip_login(word);
        const char *rest = start + (host - word);
        memmove(start, rest, strlen(rest) + 1);
        hide_tokens(start, host);
    }
    return text;
}

gboolean url_holds_secret(const char *url)
{
    g_autofree char *shown = urls_hide_logins(g_strdup(url));
    return !g_str_equal(shown, url) &&
           !pattern_matches("^(ftp://(anonymous|ftp)[:@]|(?!http)[\\w+]+://[^:/]+@)", url);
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
