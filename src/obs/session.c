#include "obs/session.h"

#include <string.h>

#include "util/cache.h"
#include "util/file.h"
#include "util/part_file.h"
#include "util/text.h"

#define MOST_COOKIES 20

static char *session_path(const ObsAccount *account)
{
    g_autofree char *owner = g_strconcat(account->api, " ", account->user, NULL);
    return cache_path("sessions-1", owner);
}

static void set_cookie(GPtrArray *cookies, const char *pair)
{
    if (!g_regex_match_simple("^[\\w.-]+=[ -~]*$", pair, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0))
        return;
    gsize name_end = strcspn(pair, "=") + 1;
    for (guint i = cookies->len; i > 0; i--)
        if (strncmp(cookies->pdata[i - 1], pair, name_end) == 0)
            g_ptr_array_remove_index(cookies, i - 1);
    if (pair[name_end] && cookies->len < MOST_COOKIES)
        g_ptr_array_add(cookies, g_strdup(pair));
}

/* Python quotes a value that is not a plain word. */
static char *unquote(const char *text)
{
    return *text == '"' && text[1] && g_str_has_suffix(text, "\"") ? g_shell_unquote(text, NULL)
                                                                   : g_strdup(text);
}

static gboolean domain_covers(const char *domain, const char *host)
{
    g_autofree char *local = g_strconcat(host, strchr(host, '.') ? "" : ".local", NULL);
    if (*domain != '.')
        return g_str_equal(domain, local);
    return g_str_has_suffix(local, domain) || g_str_equal(local, domain + 1);
}

/* Set-Cookie3: NAME=VALUE; path="/"; domain=".example.org"; secure; expires="2026-01-01 ..Z" */
static void read_jar_line(GPtrArray *cookies, const char *line, GUri *api)
{
    g_auto(GStrv) fields = g_strsplit(line, "; ", -1);
    char *separator = fields[0] ? strchr(fields[0], '=') : NULL;
    g_autofree char *host = g_ascii_strdown(g_uri_get_host(api), -1);
    gboolean for_host = FALSE;
    for (char **field = fields + 1; separator && *field; field++) {
        const char *equals = strchr(*field, '=');
        g_autofree char *value = equals ? unquote(equals + 1) : NULL;
        if (g_str_equal(*field, "secure") && !g_str_equal(g_uri_get_scheme(api), "https"))
            return;
        if (value && g_str_has_prefix(*field, "domain="))
            for_host = domain_covers(value, host);
        if (value && g_str_has_prefix(*field, "expires=")) {
            g_autoptr(GDateTime) end = g_date_time_new_from_iso8601(value, NULL);
            if (!end || g_date_time_to_unix(end) <= time(NULL))
                return;
        }
    }
    if (!for_host)
        return;
    *separator = '\0';
    g_autofree char *value = unquote(separator + 1);
    g_autofree char *pair = g_strconcat(fields[0], "=", value, NULL);
    set_cookie(cookies, pair);
}

static char **read_lines(const char *path)
{
    g_autofree char *text = path ? file_read_text(path, MIB, NULL) : NULL;
    return g_strsplit(text ? text : "", "\n", -1);
}

GPtrArray *obs_session_load(const ObsAccount *account)
{
    GPtrArray *cookies = strings_new();
    if (!obs_account_may_send_secrets(account))
        return cookies;
    g_autofree char *path = session_path(account);
    g_auto(GStrv) own = read_lines(path);
    for (char **line = own; *line; line++)
        set_cookie(cookies, *line);

    static const char prefix[] = "Set-Cookie3: ";
    g_autoptr(GUri) api = g_uri_parse(account->api, G_URI_FLAGS_PARSE_RELAXED, NULL);
    g_auto(GStrv) jar = read_lines(cookies->len || !api ? NULL : account->cookie_jar);
    for (char **line = jar; *line; line++)
        if (g_str_has_prefix(*line, prefix))
            read_jar_line(cookies, g_strchomp(*line) + strlen(prefix), api);
    return cookies;
}

void obs_session_update(GPtrArray *cookies, const HttpReply *reply)
{
    g_autoptr(GPtrArray) headers = http_reply_headers(reply, "Set-Cookie");
    for (guint i = 0; i < headers->len; i++) {
        g_autofree char *pair = g_strndup(headers->pdata[i], strcspn(headers->pdata[i], ";"));
        set_cookie(cookies, pair);
    }
}

void obs_session_store(const ObsAccount *account, const GPtrArray *cookies)
{
    g_autofree char *path = session_path(account);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = strings_join(cookies, "\n");
    g_mkdir_with_parents(folder, 0700);
    g_autoptr(PartFile) file = part_file_new(path, 0600, NULL);
    if (file && part_file_write(file, text, strlen(text), NULL))
        part_file_keep(file, NULL);
}
