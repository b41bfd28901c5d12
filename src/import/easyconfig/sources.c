/* Sources, and the folders that the build is in. */
#include "import/easyconfig/constants.h"
#include "import/easyconfig/parts.h"

#include <string.h>

#include "description/sources.h"
#include "document/schema.h"
#include "import/easyconfig/patches.h"
#include "import/easyconfig/templates.h"
#include "source/archive.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/text.h"

#define MOST_ADDRESSES 10
#define MOST_ADDRESS_BYTES 500
#define RELATIVE_PATH "^(?![/-]|(.*/)?\\.\\.?(/|$))([\\w.+/-]|\\{\\{\\w+\\}\\})+\\z"

static const char *member_text(const json_t *map, const char *key)
{
    return text_or_empty(json_object_get(map, key));
}

/* `known` is a pattern for the keys that are carried over. */
static void leave_other_keys(Recipe *recipe, json_t *map, const char *known)
{
    for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at)) {
        g_autoptr(json_t) member =
            json_pack("{sO}", json_object_iter_key(at), json_object_iter_value(at));
        if (!pattern_matches(known, json_object_iter_key(at)))
            recipe_leave(recipe, "sources", "sources", member);
    }
}

/* `folder` has its templates still. */
static void set_source_dir(Recipe *recipe, const char *folder, gboolean is_likely)
{
    Draft *draft = recipe->draft;
    const char *general = recipe_expand(recipe, folder, AS_ADDRESS);
    const char *usual = recipe_printf(recipe, "%s-%s", member_text(draft->keys, "name"),
                                      member_text(draft->keys, "version"));
    gboolean fits = g_str_equal(folder, ".") || pattern_matches(RELATIVE_PATH, general);
    recipe->source_dir = fits ? recipe_expand(recipe, folder, AS_TEXT) : usual;
    if (!g_str_equal(recipe->source_dir, usual))
        draft_set_text(draft, "source_dir", general);
    if (!fits || !is_likely)
        draft_fixme(draft, "source_dir", "the folder that the source unpacks to is a guess: %.200s",
                    recipe->source_dir);
}

/* EasyBuild looks after unpacking. Forges name the folder by rule, and releases after their file.
 */
static void guess_source_dir(Recipe *recipe, const char *address)
{
    g_autofree char *stem = g_strndup(address, strlen(address) - archive_suffix_length(address));
    g_auto(GStrv) github = pattern_groups(
        "://(?:www\\.)?github\\.com/+[^/]+/+([^/]+)/+archive/+(?:refs/(?:tags|heads)/)?([^/]+)(/?)",
        stem);
    g_auto(GStrv) gitlab = pattern_groups("/([^/]+)/-/archive/([^/]+)/([^/]+)$", stem);
    if (github) {
        const char *tag = recipe_expand(recipe, github[2], AS_TEXT);
        gboolean loses_v = pattern_matches("^[vV]\\d", tag) && *github[2] == *tag;
        /* A short commit's folder has the whole one. */
        set_source_dir(recipe, recipe_printf(recipe, "%s-%s", github[1], github[2] + loses_v),
                       !*github[3] && !pattern_matches("^(?!\\d{8}$)[0-9a-f]{6,39}$", tag));
        return;
    }
    g_autofree char *name = source_url_file_name(stem);
    const char *plain = recipe_expand(recipe, name, AS_TEXT);
    set_source_dir(
        recipe, name,
        gitlab
            ? g_str_equal(plain, recipe_expand(recipe,
                                               recipe_printf(recipe, "%s-%s", gitlab[1], gitlab[2]),
                                               AS_TEXT))
            : pattern_matches("^[A-Za-z0-9].*-\\d[\\d.]*([a-z]{1,5}\\d*|-\\d+)?$", plain));
}

static json_t *git_source(Recipe *recipe, json_t *git, gboolean is_first)
{
    const char *repository = member_text(git, "repo_name");
    const char *base = recipe_keep(recipe, pattern_replace("/+$", member_text(git, "url"), ""));
    const char *url =
        recipe_expand(recipe, recipe_printf(recipe, "%s/%s.git", base, repository), AS_ADDRESS);
    const char *tag = recipe_expand(recipe, member_text(git, "tag"), AS_ADDRESS);
    const char *commit = recipe_expand(recipe, member_text(git, "commit"), AS_TEXT);
    if (!pattern_matches(schema_type_pattern(VALUE_URL), url) || !is_first ||
        !(*commit ? pattern_matches("^[0-9a-f]{40}\\z", commit) : *tag))
        return NULL;
    leave_other_keys(recipe, git, "^(url|repo_name|tag|commit|recursive)$");
    set_source_dir(recipe, repository, TRUE);
    return json_pack("{ss ss* ss* ss*}", "git", url, "tag", *tag ? tag : NULL, "commit",
                     *commit ? commit : NULL, "submodules",
                     json_is_true(json_object_get(git, "recursive")) ? "true" : NULL);
}

/* With their templates still. */
static GPtrArray *list_addresses(Recipe *recipe, json_t *item, const char *served_as)
{
    GPtrArray *addresses = strings_new();
    json_t *lists[] = {json_object_get(item, "source_urls"),
                       recipe_take(recipe, "source_urls", JSON_ARRAY)};
    if (!lists[0] && !lists[1] && recipe_is_a(recipe, "PythonPackage"))
        g_ptr_array_add(addresses, g_strconcat(PYPI_SOURCE "/", served_as, NULL));
    /* The common ones are for the other sources, if this has its own. */
    json_t *list = json_array_size(lists[0]) ? lists[0] : lists[1];
    for (gsize i = 0; i < MIN(json_array_size(list), MOST_ADDRESSES); i++) {
        json_t *base = json_array_get(list, i);
        const char *text = text_or_empty(json_array_get(base, 0) ?: base);
        /* A pair stands on both sides of the file's name. */
        g_autofree char *address =
            json_array_size(base) == 2
                ? g_strjoin("/", text, served_as, text_or_empty(json_array_get(base, 1)), NULL)
                : g_strconcat(text, pattern_matches("[=/]$", text) ? "" : "/", served_as, NULL);
        if (strlen(address) <= MOST_ADDRESS_BYTES &&
            pattern_matches(schema_type_pattern(VALUE_URL),
                            recipe_expand(recipe, address, AS_ADDRESS)))
            strings_add_once(addresses, address);
        else
            recipe_leave(recipe, "sources", list == lists[0] ? "sources" : "source_urls", base);
    }
    return addresses;
}

/* EasyBuild keeps each software's files in a folder of their own, where v1.2.tar.gz is safe. */
static const char *choose_file_name(Recipe *recipe, const char *given, gboolean is_first)
{
    g_autofree char *file = source_url_file_name(given);
    const char *plain = recipe_expand(recipe, file, AS_TEXT);
    gsize ending = archive_suffix_length(plain);
    if (is_first && ending &&
        (pattern_matches("^[vV]?\\d|^[0-9a-f]{7,}\\.", plain) || !file_name_is_plain(plain)))
        return recipe_printf(recipe, "%s-%%(version)s%s", member_text(recipe->draft->keys, "name"),
                             plain + strlen(plain) - ending);
    return recipe_keep(recipe, g_steal_pointer(&file));
}

/* EasyBuild unpacks them side by side. */
static void unpack_further(Recipe *recipe, const char *file)
{
    const char *general = recipe_expand(recipe, file, AS_BUILD);
    const char *folder = g_str_equal(recipe->source_dir, ".") ? "." : "..";
    draft_add_text(recipe->draft, "build.after_prep",
                   g_str_has_suffix(file, ".zip")
                       ? recipe_printf(recipe, "unzip -qo %%{_sourcedir}/%s -d %s", general, folder)
                   : archive_suffix_length(file)
                       ? recipe_printf(recipe, "tar -xf %%{_sourcedir}/%s -C %s", general, folder)
                       : recipe_printf(recipe, "cp %%{_sourcedir}/%s %s", general, folder));
}

static json_t *remote_source(Recipe *recipe, const GPtrArray *addresses, const char *file,
                             const char *sha256)
{
    const char *url = recipe_expand(recipe, addresses->pdata[0], AS_ADDRESS);
    const char *general = recipe_expand(recipe, file, AS_ADDRESS);
    g_autofree char *served_as = source_url_file_name(url);
    json_t *mirrors = json_array();
    for (guint i = 1; i < addresses->len; i++)
        json_array_append_new(mirrors,
                              json_string(recipe_expand(recipe, addresses->pdata[i], AS_ADDRESS)));
    if (!sha256)
        draft_fixme(recipe->draft, "sources", "the easyconfig has no SHA-256 for %.200s",
                    recipe_expand(recipe, file, AS_TEXT));
    return json_pack("{ss so ss* ss*}", "url", url, "mirrors", mirrors, "sha256", sha256, "file",
                     g_str_equal(general, served_as) ? NULL : general);
}

static json_t *file_source(Recipe *recipe, json_t *item, json_t *checksum, gboolean is_first)
{
    const char *given = json_string_value(item) ?: member_text(item, "filename");
    const char *served_as = json_string_value(json_object_get(item, "download_filename")) ?: given;
    const char *sha256 =
        recipe_find_checksum(recipe, checksum, recipe_expand(recipe, given, AS_TEXT));
    g_autoptr(GPtrArray) addresses = list_addresses(recipe, item, served_as);
    const char *file = addresses->len ? choose_file_name(recipe, given, is_first) : given;
    const char *plain = recipe_expand(recipe, file, AS_TEXT);
    if (!file_name_is_plain(plain))
        return NULL;
    if (!addresses->len) {
        G_GNUC_UNUSED g_autoptr(GBytes) bytes = recipe_bring_file(recipe, "sources", plain, sha256);
    }
    json_t *source = addresses->len
                         ? remote_source(recipe, addresses, file, sha256)
                         : json_pack("{ssss*}", "file", recipe_expand(recipe, file, AS_ADDRESS),
                                     "sha256", sha256);
    if (g_str_has_suffix(plain, ".zip"))
        recipe_add_once(recipe, "build_requires", json_string("unzip"));
    if (is_first && archive_suffix_length(plain)) {
        guess_source_dir(recipe, addresses->len && archive_suffix_length(addresses->pdata[0])
                                     ? addresses->pdata[0]
                                     : given);
        return source;
    }
    if (is_first) {
        json_object_set_new(source, "unpack", json_string("false"));
        set_source_dir(recipe, ".", TRUE);
    }
    if (!archive_suffix_length(plain) && pattern_matches("\\.(gz|bz2|xz|Z|iso|rpm|deb|7z)$", plain))
        draft_fixme(recipe->draft, "sources", "%s is copied, but not unpacked", plain);
    unpack_further(recipe, file);
    return source;
}

static void carry_start_dir(Recipe *recipe)
{
    const char *given = recipe_take_text(recipe, "start_dir");
    const char *plain = recipe_keep(recipe, pattern_replace("^\\./+|/+$|^\\.$", given, ""));
    const char *below = recipe_printf(recipe, "%%(builddir)s/%s/", recipe->source_dir);
    const char *literal = recipe_keep(recipe, text_replace(plain, "%(builddir)s", "%%(builddir)s"));
    literal = recipe_printf(recipe, "%s/", recipe_expand(recipe, literal, AS_TEXT));
    if (!*plain || g_str_equal(literal, below) || g_str_equal(literal, strchr(below, '/') + 1))
        return;
    const char *dir = g_str_has_prefix(literal, below)
                          ? recipe_keep(recipe, g_strndup(literal + strlen(below),
                                                          strlen(literal) - strlen(below) - 1))
                      : strstr(plain, "%(builddir)s") ? ""
                                                      : recipe_expand(recipe, plain, AS_ADDRESS);
    if (pattern_matches(RELATIVE_PATH, dir))
        draft_set_text(recipe->draft, "build.dir", dir);
    else
        recipe_leave(recipe, "build", "start_dir", recipe_peek(recipe, "start_dir"));
}

void recipe_carry_sources(Recipe *recipe)
{
    json_t *sources = recipe_take(recipe, "sources", JSON_ARRAY);
    json_t *checksums = recipe_take(recipe, "checksums", JSON_ARRAY);
    for (gsize i = 0; i < json_array_size(sources); i++) {
        json_t *item = json_array_get(sources, i);
        json_t *git = json_object_get(item, "git_config");
        recipe_take(recipe, "source_urls", JSON_ARRAY);
        leave_other_keys(recipe, item, "^(filename|download_filename|source_urls|git_config)$");
        json_t *source = git ? git_source(recipe, git, !i)
                             : file_source(recipe, item, json_array_get(checksums, i), !i);
        if (source)
            draft_add(recipe->draft, "sources", source);
        else
            recipe_leave(recipe, "sources", "sources", git ?: item);
    }
    recipe_carry_patches(recipe, checksums, json_array_size(sources));
    carry_start_dir(recipe);
}
