#include "repo/dot_repo_file.h"

#include <string.h>

#include "document/ini.h"
#include "net/download.h"
#include "repo/cache.h"
#include "repo/index.h"
#include "util/error.h"
#include "util/scratch.h"
#include "util/text.h"

#define SEPARATORS " \t\n,"

typedef struct {
    RepoVariables variables;
    const char *folder;         /* of the file; NULL when it was downloaded */
    const IniSection *defaults; /* [main] of the dnf.conf near it; may be NULL */
    GPtrArray *repositories;
} Reader;

/* The variables that dnf and zypper keep near their .repo files, a file each. */
static GHashTable *read_node_variables(const char *folder)
{
    static const char *const places[] = {"../yum/vars", "../dnf/vars", "../vars.d"};
    GHashTable *variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (gsize i = 0; folder && i < G_N_ELEMENTS(places); i++) {
        g_autofree char *place = g_build_filename(folder, places[i], NULL);
        g_autoptr(GPtrArray) names = file_list_dir(place);
        for (guint j = 0; j < names->len; j++) {
            g_autofree char *path = g_build_filename(place, names->pdata[j], NULL);
            g_autofree char *text = file_read_text(path, 64 * KIB, NULL);
            if (text)
                g_hash_table_insert(variables, g_strdup(names->pdata[j]),
                                    g_strstrip(g_strndup(text, strcspn(text, "\n"))));
        }
    }
    return variables;
}

static gboolean fail_at(const Position *position, const GError *fault, GError **error)
{
    return position_error(error, position, "%s", fault->message);
}

/* As in dnf, any value may hold variables. Those that an address leaves unset are noted. */
static gboolean fill_in_variables(const Reader *reader, const IniSection *section,
                                  GPtrArray *unset_in_address, GError **error)
{
    static const char *const addresses[] = {"baseurl", "metalink", "mirrorlist", NULL};
    g_autoptr(GPtrArray) unset_elsewhere = strings_new();
    for (guint i = 0; i < section->entries->len; i++) {
        IniEntry *entry = section->entries->pdata[i];
        if (g_str_equal(entry->key, "name"))
            continue;
        GPtrArray *unset =
            g_strv_contains(addresses, entry->key) ? unset_in_address : unset_elsewhere;
        g_autoptr(GError) fault = NULL;
        char *value = repo_variables_expand(entry->value, &reader->variables, unset, &fault);
        if (!value)
            return fail_at(&entry->position, fault, error);
        g_free(entry->value);
        entry->value = value;
    }
    return TRUE;
}

static void add_words(const IniSection *section, const char *key, GPtrArray *words)
{
    g_auto(GStrv) parts = g_strsplit_set(ini_get(section, key, ""), SEPARATORS, -1);
    for (char **part = parts; *part; part++) {
        if (**part)
            strings_add_once(words, *part);
    }
}

static gboolean read_base_urls(const Reader *reader, const IniSection *section,
                               Repository *repository, GError **error)
{
    const IniEntry *entry = ini_find(section, "baseurl");
    g_autoptr(GPtrArray) urls = strings_new();
    add_words(section, "baseurl", urls);
    const char *below = ini_get(section, "path", "");
    below += strspn(below, "/");
    for (guint i = 0; i < urls->len; i++) {
        const char *url = urls->pdata[i];
        g_autofree char *address = *below ? address_join(url, below) : g_strdup(url);
        g_autoptr(GError) fault = NULL;
        if (!reader->folder && !address_is_remote(url))
            return position_error(error, &entry->position,
                                  "a .repo file from a server cannot name a local folder");
        if (address_is_remote(url) != address_is_remote(urls->pdata[0]))
            continue;
        if (!repository_add_address(repository, address, reader->folder, &fault))
            return fail_at(&entry->position, fault, error);
    }
    return TRUE;
}

static gboolean read_location(const Reader *reader, const IniSection *section,
                              Repository *repository, GError **error)
{
    if (!read_base_urls(reader, section, repository, error))
        return FALSE;
    if (repository->location)
        return TRUE;
    g_autoptr(GPtrArray) lists = strings_new();
    add_words(section, "metalink", lists);
    add_words(section, "mirrorlist", lists);
    if (!lists->len || !address_is_remote(lists->pdata[0]))
        return position_error(error, &section->position,
                              "repository '%s' needs a baseurl, or the http address of a metalink "
                              "or a mirrorlist",
                              section->name);
    repository_get_source(repository)->mirror_list = g_strdup(lists->pdata[0]);
    repository->location = url_for_display(lists->pdata[0]);
    return TRUE;
}

static const char *get_setting(const IniSection *section, const char *key)
{
    const char *value = ini_get(section, key, "");
    return *value ? g_intern_string(value) : NULL;
}

static gboolean read_net_settings(const IniSection *section, NetSettings *net, GError **error)
{
    gboolean verify = TRUE;
    if (!ini_get_flag(section, "sslverify", &verify, error))
        return FALSE;
    const char *proxy = ini_get(section, "proxy", NULL);
    *net = (NetSettings){
        .skip_tls_check = !verify,
        .ca_file = get_setting(section, "sslcacert"),
        .client_certificate = get_setting(section, "sslclientcert"),
        .client_key = get_setting(section, "sslclientkey"),
        .proxy = g_strcmp0(proxy, "_none_") ? g_intern_string(proxy) : "",
        .proxy_user = get_setting(section, "proxy_username"),
        .proxy_password = get_setting(section, "proxy_password"),
        .user = get_setting(section, "username"),
        .password = get_setting(section, "password"),
    };
    return TRUE;
}

static gboolean read_priority(const IniSection *section, int *priority, GError **error)
{
    const IniEntry *entry = ini_find(section, "priority");
    gint64 number = *priority;
    if (entry && !g_ascii_string_to_signed(entry->value, 10, -9999, 9999, &number, NULL))
        return position_error(error, &entry->position, "a priority is a whole number, not '%s'",
                              entry->value);
    *priority = (int)number;
    return TRUE;
}

/* In a copy of a node's /etc, a key below /etc is looked for in the copy first. */
static char *find_key(const Reader *reader, const char *address)
{
    char *path = address_to_path(address);
    if (!path || !reader->folder || !g_str_has_prefix(path, "/etc/"))
        return path;
    gboolean is_zypp = g_str_has_suffix(reader->folder, "/zypp/repos.d");
    g_autofree char *etc = g_canonicalize_filename(is_zypp ? "../.." : "..", reader->folder);
    g_autofree char *copy = g_build_filename(etc, path + strlen("/etc/"), NULL);
    if (!g_file_test(copy, G_FILE_TEST_EXISTS))
        return path;
    g_free(path);
    return g_steal_pointer(&copy);
}

static gboolean read_keys(const Reader *reader, const IniSection *section, GPtrArray *keys,
                          GError **error)
{
    gboolean is_checked = FALSE;
    if (!ini_get_flag(reader->defaults, "repo_gpgcheck", &is_checked, error) ||
        !ini_get_flag(section, "repo_gpgcheck", &is_checked, error))
        return FALSE;
    if (!is_checked)
        return TRUE;
    g_autoptr(GPtrArray) addresses = strings_new();
    add_words(section, "gpgkey", addresses);
    for (guint i = 0; i < addresses->len; i++) {
        const char *address = addresses->pdata[i];
        char *key = address_is_remote(address) ? g_strdup(address) : find_key(reader, address);
        if (!key)
            return position_error(error, &ini_find(section, "gpgkey")->position,
                                  "a gpgkey is an http, https, ftp or file address");
        g_ptr_array_add(keys, key);
    }
    return keys->len || position_error(error, &section->position,
                                       "repository '%s' needs a gpgkey, since repo_gpgcheck is on",
                                       section->name);
}

static void read_filters(const IniSection *section, RepositorySource *source)
{
    add_words(section, "exclude", source->excludes);
    add_words(section, "excludepkgs", source->excludes);
    add_words(section, "includepkgs", source->includes);
}

static gboolean read_section(const Reader *reader, const IniSection *section, GError **error)
{
    g_autoptr(GPtrArray) unset = strings_new();
    g_autoptr(GError) fault = NULL;
    gboolean is_filled = fill_in_variables(reader, section, unset, &fault);
    gboolean enabled = !g_str_equal(section->name, "main");
    if (enabled && !ini_get_flag(section, "enabled", &enabled, error))
        return FALSE;
    if (!enabled)
        return TRUE;
    if (!is_filled) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return FALSE;
    }
    g_autofree char *name = repo_variables_expand(section->name, &reader->variables, unset, NULL);
    Repository *repository = repository_new(name ? name : section->name, NULL);
    g_ptr_array_add(reader->repositories, repository);
    RepositorySource *source = repository_get_source(repository);
    source->unset_variable = unset->len ? g_intern_string(unset->pdata[0]) : NULL;
    read_filters(reader->defaults, source);
    read_filters(section, source);
    return read_location(reader, section, repository, error) &&
           read_keys(reader, section, source->keys, error) &&
           read_priority(section, &repository->priority, error) &&
           ini_get_flag(section, "module_hotfixes", &repository->module_hotfixes, error) &&
           read_net_settings(section, &source->net, error);
}

static gboolean read_sections(const GPtrArray *sections, const char *folder,
                              const RepoVariables *given, GPtrArray *repositories, GError **error)
{
    g_autoptr(GHashTable) on_node = read_node_variables(folder);
    g_autofree char *config_path =
        folder ? g_canonicalize_filename("../dnf/dnf.conf", folder) : NULL;
    g_autoptr(GPtrArray) config = NULL;
    if (folder && g_str_has_suffix(folder, "/yum.repos.d") &&
        g_file_test(config_path, G_FILE_TEST_EXISTS) && !(config = ini_load(config_path, error)))
        return FALSE;
    const Reader reader = {{given->chosen, on_node, given->standard},
                           folder,
                           ini_find_section(config, "main"),
                           repositories};
    for (guint i = 0; i < sections->len; i++) {
        if (!read_section(&reader, sections->pdata[i], error))
            return FALSE;
    }
    return TRUE;
}

static GPtrArray *list_repo_files(const char *path)
{
    GPtrArray *files = strings_new();
    g_autoptr(GPtrArray) names = file_list_dir(path);
    for (guint i = 0; i < names->len; i++) {
        if (g_str_has_suffix(names->pdata[i], ".repo"))
            g_ptr_array_add(files, g_build_filename(path, names->pdata[i], NULL));
    }
    if (g_str_has_suffix(path, ".repo") && !g_file_test(path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add(files, g_strdup(path));
    return files;
}

static gboolean read_local(const char *address, const RepoVariables *variables,
                           GPtrArray *repositories, GError **error)
{
    g_autofree char *path = address_to_path(address);
    g_autoptr(GPtrArray) files = list_repo_files(path);
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *whole = g_canonicalize_filename(files->pdata[i], NULL);
        g_autofree char *folder = g_path_get_dirname(whole);
        g_autoptr(GPtrArray) sections = ini_load(files->pdata[i], error);
        if (!sections || !read_sections(sections, folder, variables, repositories, error))
            return FALSE;
    }
    return TRUE;
}

static char *download_text(const char *url, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, error);
    if (!scratch)
        return NULL;
    g_autofree char *path = g_build_filename(scratch->path, "file.repo", NULL);
    g_autoptr(Download) download = download_new(url, path);
    download->limit = MIB;
    download->refuse_html = TRUE;
    return download_one(download, error) ? file_read_text(path, MIB, error) : NULL;
}

static char *get_remote_text(const char *url, const char *shown, const RepositoryOptions *options,
                             GError **error)
{
    if (options->offline) {
        g_autoptr(json_t) cached = repo_cache_get_json(shown);
        if (!cached)
            repo_cache_miss(shown, error);
        return g_strdup(json_string_value(json_object_get(cached, "text")));
    }
    /* Nothing marks the end of such a file, and half of one is a valid one. */
    g_autofree char *text = download_text(url, error);
    g_autofree char *again = text ? download_text(url, error) : NULL;
    if (again && g_str_equal(text, again))
        return g_steal_pointer(&text);
    if (again)
        error_set(error, "%s gave two different replies; one may have been cut short", shown);
    return NULL;
}

static gboolean read_remote(const char *url, const RepoVariables *variables,
                            const RepositoryOptions *options, GPtrArray *repositories,
                            GError **error)
{
    g_autofree char *shown = url_for_display(url);
    g_autofree char *text = get_remote_text(url, shown, options, error);
    g_autoptr(GPtrArray) sections = text ? ini_parse_text(shown, text, error) : NULL;
    if (!sections || !read_sections(sections, NULL, variables, repositories, error))
        return FALSE;
    if (repositories->len && !options->offline && !options->no_cache) {
        g_autoptr(json_t) entry = json_pack("{ss}", "text", text);
        repo_cache_put_json(shown, entry);
    }
    return TRUE;
}

gboolean repo_file_is_at(const char *address)
{
    if (address_is_remote(address))
        return g_str_has_suffix(address, ".repo");
    g_autofree char *path = address_to_path(address);
    if (!path)
        return FALSE;
    g_autofree char *metadata = g_build_filename(path, "repodata", NULL);
    g_autoptr(GPtrArray) files = list_repo_files(path);
    return files->len && !g_file_test(metadata, G_FILE_TEST_IS_DIR);
}

static int compare_priorities(gconstpointer a, gconstpointer b)
{
    return (*(Repository *const *)a)->priority - (*(Repository *const *)b)->priority;
}

GPtrArray *repo_file_load(const char *address, const RepoVariables *variables,
                          const RepositoryOptions *options, GError **error)
{
    g_autoptr(GPtrArray) repositories =
        g_ptr_array_new_with_free_func((GDestroyNotify)repository_free);
    if (address_is_remote(address) ? !read_remote(address, variables, options, repositories, error)
                                   : !read_local(address, variables, repositories, error))
        return NULL;
    if (!repositories->len) {
        g_autofree char *shown = url_for_display(address);
        error_set(error, "'%s' enables no repository", shown);
        return NULL;
    }
    g_ptr_array_sort(repositories, compare_priorities);
    return g_steal_pointer(&repositories);
}
