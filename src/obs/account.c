#include "obs/account.h"

#include <bzlib.h>
#include <string.h>

#include "document/ini.h"
#include "net/http.h"
#include "util/error.h"
#include "util/text.h"

#define LONGEST_PASSWORD 4096

static const char *variable(const char *name)
{
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}

static char *expand_home(const char *path)
{
    if (!path || !*path)
        return NULL;
    return g_str_has_prefix(path, "~/") ? g_build_filename(g_get_home_dir(), path + 2, NULL)
                                        : g_strdup(path);
}

static char *find_config(void)
{
    if (variable("OSC_CONFIG"))
        return expand_home(variable("OSC_CONFIG"));
    g_autofree char *current = g_build_filename(g_get_user_config_dir(), "osc", "oscrc", NULL);
    g_autofree char *older = expand_home("~/.oscrc");
    gboolean use_older =
        !g_file_test(current, G_FILE_TEST_EXISTS) && g_file_test(older, G_FILE_TEST_EXISTS);
    return g_strdup(use_older ? older : current);
}

/* As in osc, a bare host name means https. */
static char *normalise(const char *address)
{
    char *url = g_strconcat(strstr(address, "://") ? "" : "https://", address, NULL);
    while (g_str_has_suffix(url, "/"))
        url[strlen(url) - 1] = '\0';
    for (char *at = url; *at && *at != ':'; at++)
        *at = g_ascii_tolower(*at);
    return url;
}

static const char *path_of(const char *url)
{
    const char *host = strstr(url, "://") + 3;
    return host + strcspn(host, "/");
}

static gboolean same_api(const char *a, const char *b)
{
    return url_same_origin(a, b) && g_str_equal(path_of(a), path_of(b));
}

static char **aliases_of(const IniSection *server)
{
    return g_strsplit_set(ini_get(server, "aliases", ""), ", \t\n", -1);
}

static char *resolve_api(const GPtrArray *sections, const char *typed, GError **error)
{
    g_autoptr(GPtrArray) known = strings_new();
    for (guint i = 0; i < sections->len; i++) {
        const IniSection *section = sections->pdata[i];
        g_auto(GStrv) aliases = aliases_of(section);
        for (char **alias = aliases; *alias; alias++) {
            if (**alias && g_str_equal(*alias, typed))
                return normalise(section->name);
            if (**alias)
                strings_add_once(known, *alias);
        }
    }
    if (strpbrk(typed, ".:") || g_str_equal(typed, "localhost"))
        return normalise(typed);
    g_autofree char *hint = text_suggest(typed, known);
    g_autofree char *shown = url_for_display(typed);
    error_set(error, "'%s' is neither a URL nor an alias in oscrc%s", shown, hint);
    return NULL;
}

static gboolean check_api(const char *api, GError **error)
{
    g_autofree char *shown = url_for_display(api);
    if (strchr(api, '@'))
        return error_set(error, "the API's address must hold no user or password; put them in "
                                "oscrc, or in OSC_USERNAME and OSC_PASSWORD");
    if (!g_regex_match_simple("^https?://[^/?#\\s]+[^?#\\s]*$", api, 0, 0) ||
        !url_same_origin(api, api))
        return error_set(error, "'%s' is not an http or https address", shown);
    return TRUE;
}

static const IniSection *find_server(const GPtrArray *sections, const char *api)
{
    for (guint i = 0; i < sections->len; i++) {
        const IniSection *section = sections->pdata[i];
        g_autofree char *url = normalise(section->name);
        if (same_api(url, api))
            return section;
    }
    return NULL;
}

static gboolean read_keyring(ObsAccount *account, const IniSection *general,
                             const IniSection *server, GError **error)
{
    const char *manager = ini_get(server, "credentials_mgr_class", "");
    /* An oscrc with no manager may have a switch for the keyring. */
    gboolean is_on = FALSE;
    if (!*manager && (!ini_get_flag(general, "use_keyring", &is_on, error) ||
                      !ini_get_flag(server, "keyring", &is_on, error)))
        return FALSE;
    if (!server || !(is_on || strstr(manager, "Keyring")))
        return TRUE;
    g_autofree char *url = normalise(server->name);
    const char *host = strstr(url, "://") + 3;
    account->keyring_service = g_strndup(host, (gsize)(path_of(url) - host));
    const char *colon = strchr(manager, ':');
    account->keyring_backend = colon ? g_strdup(colon + 1) : NULL;
    return TRUE;
}

static gboolean read_password(ObsAccount *account, const IniSection *server, GError **error)
{
    const char *manager = ini_get(server, "credentials_mgr_class", "");
    if (strstr(manager, "Keyring") || strstr(manager, "Transient"))
        return TRUE;
    const IniEntry *obfuscated = strstr(manager, "Plaintext") ? NULL : ini_find(server, "passx");
    if (!obfuscated && strstr(manager, "Obfuscated"))
        obfuscated = ini_find(server, "pass");
    if (!obfuscated || !*obfuscated->value) {
        const char *plain = ini_get(server, "pass", "");
        account->password = *plain ? g_strdup(plain) : NULL;
        return TRUE;
    }
    gsize size = 0;
    g_autofree guchar *packed = g_base64_decode(obfuscated->value, &size);
    char text[LONGEST_PASSWORD];
    unsigned length = sizeof text;
    if (BZ2_bzBuffToBuffDecompress(text, &length, (char *)packed, (unsigned)size, 0, 0) != BZ_OK)
        return position_error(error, &obfuscated->position,
                              "'%s' is not an obfuscated password, which is base64 of bzip2",
                              obfuscated->key);
    account->password = g_strndup(text, length);
    return TRUE;
}

static char *find_ssh_key(const char *name)
{
    if (!name || !*name || g_str_has_prefix(name, "SHA256:") || strchr(name, '/'))
        return expand_home(name);
    return g_build_filename(g_get_home_dir(), ".ssh", name, NULL);
}

static char *find_cookie_jar(const IniSection *general)
{
    char *chosen = expand_home(ini_get(general, "cookiejar", NULL));
    if (chosen)
        return chosen;
    const char *state = variable("XDG_STATE_HOME");
    g_autofree char *current = state ? g_build_filename(state, "osc", "cookiejar", NULL)
                                     : expand_home("~/.local/state/osc/cookiejar");
    return g_file_test(current, G_FILE_TEST_EXISTS) ? g_steal_pointer(&current)
                                                    : expand_home("~/.osc_cookiejar");
}

static void find_trusted(ObsAccount *account, const IniSection *server)
{
    char *file = expand_home(ini_get(server, "cafile", NULL));
    if (file)
        g_ptr_array_add(account->trusted, file);
    g_autofree char *folder = expand_home(ini_get(server, "capath", NULL));
    if (folder && g_file_test(folder, G_FILE_TEST_IS_DIR))
        g_ptr_array_add(account->trusted, g_steal_pointer(&folder));

    /* What osc has stored when its user chose to trust the server permanently. */
    g_autofree char *origin = url_get_origin(account->api);
    *strrchr(origin, ':') = '_';
    g_autofree char *stored = g_strdup_printf("%s/osc/trusted-certs/%s.pem",
                                              g_get_user_config_dir(), strstr(origin, "://") + 3);
    if (g_file_test(stored, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add(account->trusted, g_steal_pointer(&stored));
}

static gboolean read_headers(ObsAccount *account, const IniSection *server, GError **error)
{
    const IniEntry *entry = ini_find(server, "http_headers");
    g_auto(GStrv) lines = g_strsplit(entry ? entry->value : "", "\n", -1);
    for (char **line = lines; entry && *line; line++) {
        if (!g_regex_match_simple("^[-\\w!#$%&'*+.^`|~]+:[^\\r]*$", *line, G_REGEX_RAW, 0))
            return position_error(error, &entry->position,
                                  "each line of 'http_headers' must be 'Name: value'");
        if (!obs_account_may_send_secrets(account) &&
            (http_header_is(*line, "Authorization") || http_header_is(*line, "Cookie")))
            return position_error(error, &entry->position,
                                  "'http_headers' holds a login, which plain http would expose; "
                                  "use https, or add 'allow_http = 1'");
        if (!http_header_is(*line, "Content-Length") && !http_header_is(*line, "User-Agent"))
            http_headers_set(account->headers, *line);
    }
    return TRUE;
}

static gboolean read_config(ObsAccount *account, const GPtrArray *sections, GError **error)
{
    const IniSection *general = ini_find_section(sections, "general");
    const IniSection *server = find_server(sections, account->api);
    const char *user = ini_get(server, "user", ini_get(server, "username", ""));
    account->user = *user ? g_strdup(user) : NULL;
    account->ssh_key = find_ssh_key(ini_get(server, "sshkey", ini_get(general, "sshkey", NULL)));
    find_trusted(account, server);
    account->cookie_jar = find_cookie_jar(general);
    account->check_tls = TRUE;
    return ini_get_flag(server, "sslcertck", &account->check_tls, error) &&
           ini_get_flag(server, "allow_http", &account->allow_http, error) &&
           read_headers(account, server, error) && read_keyring(account, general, server, error) &&
           read_password(account, server, error);
}

static void replace(char **field, char *value)
{
    g_free(*field);
    *field = value;
}

/* OSC_OPTION is meant for the server that OSC_APIURL names, not for one that a workspace picks.
 * OSC_HOST_ALIAS_OPTION names its own. */
static const char *option_variable(const GPtrArray *sections, const char *api, const char *option)
{
    const char *named = variable("OSC_APIURL");
    g_autofree char *meant = named ? resolve_api(sections, named, NULL) : g_strdup(api);
    g_autofree char *plain = g_strconcat("OSC_", option, NULL);
    const char *value = meant && same_api(meant, api) ? variable(plain) : NULL;
    g_auto(GStrv) aliases = aliases_of(find_server(sections, api));
    for (char **alias = aliases; !value && *alias; alias++) {
        g_autofree char *word = g_strdelimit(g_ascii_strup(*alias, -1), "-", '_');
        g_autofree char *name = g_strconcat("OSC_HOST_", word, "_", option, NULL);
        value = variable(name);
    }
    return value;
}

static void read_variables(ObsAccount *account, const GPtrArray *sections)
{
    const char *user = option_variable(sections, account->api, "USERNAME");
    const char *password = option_variable(sections, account->api, "PASSWORD");
    const char *ssh_key = option_variable(sections, account->api, "SSHKEY");
    if (user && g_strcmp0(user, account->user) != 0) {
        if (account->user)
            replace(&account->password, NULL);
        replace(&account->user, g_strdup(user));
        replace(&account->cookie_jar, NULL);
    }
    if (password)
        replace(&account->password, g_strdup(password));
    if (ssh_key)
        replace(&account->ssh_key, find_ssh_key(ssh_key));
}

ObsAccount *obs_account_load(const char *api, GError **error)
{
    g_autoptr(ObsAccount) account = g_new0(ObsAccount, 1);
    account->trusted = strings_new();
    account->headers = strings_new();
    account->config_path = find_config();
    g_autoptr(GPtrArray) sections = g_file_test(account->config_path, G_FILE_TEST_EXISTS)
                                        ? ini_load_oscrc(account->config_path, error)
                                        : g_ptr_array_new();
    if (!sections)
        return NULL;
    const char *typed = api ? api : variable("OSC_APIURL");
    typed = typed ? typed : ini_get(ini_find_section(sections, "general"), "apiurl", "");
    if (!*typed) {
        error_set(error, "no OBS server is configured; give --api URL, or set 'obs: {api: URL}' in "
                         "ohpcgen.yaml, OSC_APIURL, or apiurl in oscrc");
        return NULL;
    }
    account->api = resolve_api(sections, typed, error);
    if (!account->api || !check_api(account->api, error) || !read_config(account, sections, error))
        return NULL;
    read_variables(account, sections);
    return g_steal_pointer(&account);
}

void obs_account_free(ObsAccount *account)
{
    char *texts[] = {account->api,
                     account->config_path,
                     account->user,
                     account->password,
                     account->ssh_key,
                     account->keyring_service,
                     account->keyring_backend,
                     account->cookie_jar};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_clear_error(&account->keyring_failure);
    g_ptr_array_unref(account->trusted);
    g_ptr_array_unref(account->headers);
    g_free(account);
}

NetSettings obs_account_net_settings(const ObsAccount *account)
{
    return (NetSettings){.also_trusted = account->trusted, .skip_tls_check = !account->check_tls};
}

gboolean obs_account_may_send_secrets(const ObsAccount *account)
{
    return account->allow_http || g_str_has_prefix(account->api, "https://");
}
