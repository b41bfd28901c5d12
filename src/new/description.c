#include "new/description.h"

#include <string.h>

#include "document/schema.h"
#include "new/archive_facts.h"
#include "render/render.h"
#include "source/archive.h"
#include "source/fetch.h"
#include "util/error.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/scratch.h"
#include "util/text.h"
#include "util/url.h"
#include "workspace/load.h"
#include "workspace/select.h"

#define UNKNOWN "FIXME"

static gboolean matches(const char *pattern, const char *text)
{
    return text && g_utf8_validate(text, -1, NULL) &&
           g_regex_match_simple(pattern, text, G_REGEX_DOLLAR_ENDONLY, 0);
}

static gboolean fits_key(const char *key, const char *text)
{
    return matches(schema_find_field(description_fields, key)->pattern, text);
}

static gboolean check_request(const StarterRequest *request, GError **error)
{
    if (!matches(schema_type_pattern(VALUE_NAME), request->name))
        return error_set_code(error, ERROR_USAGE,
                              "'%s' cannot name a package: use ASCII letters, digits and . _ + -",
                              request->name);
    g_autofree char *shown = url_for_display(request->url);
    if (!strstr(request->url, "://"))
        return error_set_code(error, ERROR_USAGE,
                              "'%s' is not an address; for a file that you have already, give its "
                              "address and --from FILE",
                              shown);
    if (matches(request->tag ? "://[^/@]*:[^/]*@" : "://[^/]*@", request->url) ||
        !url_login_is_clear(request->url))
        return error_set_code(error, ERROR_USAGE,
                              "the address holds a login, which would end up in the description; "
                              "leave it out, and give the file with --from");
    if (request->version && !fits_key("version", request->version))
        return error_set_code(error, ERROR_USAGE, "'%s' is not a version such as 8.4 or 1.5.0rc1",
                              request->version);
    if (request->level && !g_strv_contains(level_names, request->level))
        return error_set_code(error, ERROR_USAGE, "--level takes standalone, compiler or mpi");
    if (!request->tag && g_str_has_suffix(request->url, ".git"))
        return error_set_code(error, ERROR_USAGE, "a git repository needs --tag");
    return TRUE;
}

/* Replaces `part` where it is not the start or the end of a longer number. */
static void replace_number(char **text, const char *part, const char *placeholder)
{
    g_autofree char *escaped = g_regex_escape_string(part, -1);
    g_autofree char *pattern =
        g_strconcat("(?<![0-9]|[0-9]\\.|[a-uw-zA-UW-Z])", escaped, "(?![0-9]|\\.[0-9])", NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autofree char *before = *text;
    *text = g_regex_replace_literal(regex, before, -1, 0, placeholder, 0, NULL);
}

/* So that `bump` has only the version to change. An address's host is left alone. */
static char *with_placeholders(const char *text, const char *version)
{
    if (!version)
        return g_strdup(text);
    const char *host = strstr(text, "://");
    gsize kept = host ? (gsize)(host + 3 - text) + strcspn(host + 3, "/") : 0;
    g_autofree char *rest = g_strdup(text + kept);
    g_autofree char *underscored = g_strdelimit(g_strdup(version), ".", '_');
    g_autofree char *release = g_strndup(version, version_release_length(version));
    g_auto(GStrv) parts = g_strsplit(release, ".", 3);
    replace_number(&rest, version, "{{version}}");
    replace_number(&rest, underscored, "{{version_underscores}}");
    replace_number(&rest, release, "{{release_version}}");
    if (g_strv_length(parts) == 3) {
        g_autofree char *series = g_strconcat(parts[0], ".", parts[1], NULL);
        replace_number(&rest, series, "{{major_minor}}");
    }
    return g_strdup_printf("%.*s%s", (int)kept, text, rest);
}

/* As a YAML scalar: bare where that is safe, else as JSON writes it. */
static void set_scalar(json_t *values, const char *key, const char *text)
{
    g_autoptr(json_t) string = json_from_text(text);
    gboolean bare = !text || (matches("^\\w[[:print:]]*$", text) && !matches(": | #|[: ]$", text));
    g_autofree char *quoted = bare ? NULL : json_dumps(string, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    json_object_set_new(values, key, json_from_text(bare ? text : quoted));
}

static void set_general(json_t *values, const char *key, const char *text, const char *version)
{
    g_autofree char *general = text ? with_placeholders(text, version) : NULL;
    set_scalar(values, key, general);
}

static const char *get_text(const json_t *values, const char *key)
{
    return json_string_value(json_object_get(values, key));
}

static char *version_in_file_name(const char *path, const char *package)
{
    g_autofree char *stem = source_url_file_name(path);
    stem[strlen(stem) - archive_suffix_length(stem)] = '\0';
    return version_in_name(stem, package);
}

/* Names come before the build files, which upstreams forget to update. An address's folder may say
 * more than its file: v1.5.0-rc1/ucx-1.5.0.tar.gz. */
static char *version_from_names(const StarterRequest *request, const char *top_dir)
{
    g_autofree char *in_address = request->tag ? version_in_name(request->tag, request->name)
                                               : version_in_file_name(request->url, request->name);
    g_autofree char *in_copy =
        request->from ? version_in_file_name(request->from, request->name) : NULL;
    g_autofree char *in_folder = version_in_name(top_dir, request->name);
    g_autofree char *in_path =
        version_in_name(strchr(strstr(request->url, "://") + 3, '/') ?: "", "/");
    const char *longer =
        in_address && in_path && g_str_has_prefix(in_path, in_address) ? in_path : NULL;
    g_autofree char *of_release =
        pattern_find("/(?:download|archive|tags)/v?(\\d+(?:\\.\\d+)+)/[^/]+$", request->url);
    const char *candidates[] = {request->version, longer,     in_address,
                                in_copy,          of_release, in_folder};
    for (gsize i = 0; i < G_N_ELEMENTS(candidates); i++)
        if (fits_key("version", candidates[i]))
            return g_strdup(candidates[i]);
    return NULL;
}

/* A build file may leave out a patch level or a pre-release's mark, or add a zero. */
static gboolean versions_agree(const char *chosen, const char *inside)
{
    g_autofree char *shorter = pattern_replace("(?:\\.0)+$", inside, "");
    const char *start = g_str_has_prefix(chosen, inside) ? inside : shorter;
    const char *rest = g_str_has_prefix(chosen, start) ? chosen + strlen(start) : NULL;
    return rest && (start == inside ? !g_ascii_isdigit(*rest) : matches("^(?:\\.0)*$", rest));
}

/* Also sets "version_doubt". PKG-INFO is written when the archive is made, so it is not stale. */
static char *choose_version(const StarterRequest *request, json_t *values)
{
    const char *top_dir = get_text(values, "top_dir");
    const char *stated = get_text(values, "version");
    const char *inside = fits_key("version", stated) ? stated : NULL;
    const char *file = get_text(values, "version_file");
    char *named = version_from_names(request, top_dir);
    g_autofree char *in_folder = version_in_name(top_dir, request->name);
    char *doubt = NULL;
    if (!named && inside && !g_str_equal(file, "PKG-INFO"))
        doubt = g_strdup_printf("only %s says so, which may be stale", file);
    else if (named && !request->version && inside && !versions_agree(named, inside))
        doubt = g_strdup_printf("%s says %s", file, inside);
    else if (named && !request->version && in_folder && !versions_agree(named, in_folder))
        doubt = g_strdup_printf("the archive's folder says %s", in_folder);
    json_object_set_new(values, "version_doubt", json_take_text(doubt));
    return named ?: g_strdup(inside);
}

/* By its first bytes, for an address that does not say. */
static const char *suffix_by_content(const char *path)
{
    static const char *const kinds[][2] = {{"\x1f\x8b", ".tar.gz"},
                                           {"BZh", ".tar.bz2"},
                                           {"\xfd\x37zXZ", ".tar.xz"},
                                           {"\x28\xb5\x2f\xfd", ".tar.zst"},
                                           {"PK\3\4", ".zip"}};
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    for (gsize i = 0; file && g_mapped_file_get_length(file) > 8 && i < G_N_ELEMENTS(kinds); i++)
        if (!strncmp(g_mapped_file_get_contents(file), kinds[i][0], strlen(kinds[i][0])))
            return kinds[i][1];
    return ".tar";
}

/* NULL when the address's own name will do. One such as v1.2.tar.gz would clash with others. */
static char *choose_file_name(const StarterRequest *request, const char *path, const char *version)
{
    g_autofree char *own = source_url_file_name(request->url);
    gsize suffix = archive_suffix_length(own);
    gboolean misleads = version && version[version_release_length(version)] &&
                        !strstr(own, version + version_release_length(version) + 1);
    if (request->tag ||
        (file_name_is_plain(own) && suffix && !matches("^[vV]?\\d", own) && !misleads))
        return NULL;
    return g_strconcat(request->name, "-{{version}}",
                       suffix ? own + strlen(own) - suffix : suffix_by_content(path), NULL);
}

static char *forge_page(const char *url)
{
    g_autoptr(GRegex) regex = g_regex_new(
        "^https://(github\\.com|codeberg\\.org|bitbucket\\.org)/[\\w.-]+/[\\w.-]+?(?=/|(\\.git)?$)",
        G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, url, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

static void add_source(json_t *values, const StarterRequest *request, const Fetched *fetched,
                       const char *version)
{
    g_autofree char *file = choose_file_name(request, fetched->path, version);
    g_autofree char *usual_dir = g_strconcat(request->name, "-", version ? version : UNKNOWN, NULL);
    g_autofree char *general = with_placeholders(request->tag ?: request->url, version);
    const char *top_dir = get_text(values, "top_dir");
    gboolean is_usual = g_str_equal(top_dir, usual_dir);
    gboolean is_usable = fits_key("source_dir", top_dir) && !strstr(top_dir, "{{");
    set_general(values, "source_dir", is_usual ? NULL : is_usable ? top_dir : UNKNOWN, version);
    set_scalar(values, "url", request->tag ? NULL : general);
    set_scalar(values, "git", request->tag ? request->url : NULL);
    set_scalar(values, "tag", request->tag ? general : NULL);
    set_scalar(values, "commit", fetched->commit);
    set_scalar(values, "file", file);
    set_scalar(values, "sha256", fetched->sha256);
    json_object_set_new(values, "address_is_fixed", json_boolean(!strstr(general, "{{")));
}

static void add_identity(json_t *values, const StarterRequest *request, const char *version)
{
    g_autofree char *page = forge_page(request->url);
    const char *summary = get_text(values, "summary");
    gboolean is_plain =
        matches("^\\w[[:print:]]{0,200}$", summary) && !matches("[@%\\\\]", summary);
    set_scalar(values, "name", request->name);
    set_scalar(values, "version", version);
    set_scalar(values, "level", request->level);
    set_scalar(values, "summary", is_plain ? summary : NULL);
    set_scalar(values, "license", get_text(values, "license"));
    set_scalar(values, "homepage", get_text(values, "homepage") ?: page);
}

/* The archive that `fetch` will make has the description's folder in it, so that comes first. */
static Fetched *fetch_source(const StarterRequest *request, Source *source, GError **error)
{
    g_autofree char *version = version_from_names(request, ".");
    source->mirrors = strings_new();
    if (request->tag) {
        source->git = g_strdup(request->url);
        source->tag = g_strdup(request->tag);
        source->top_dir = g_strconcat(request->name, "-", version ? version : UNKNOWN, NULL);
        source->file = g_strconcat(source->top_dir, ".tar.xz", NULL);
    } else {
        source->url = g_strdup(request->url);
        source->file = source_url_file_name(request->url);
    }
    return source_fetch_unchecked(source, request->from, request->offline, error);
}

static gboolean check_valid(const Workspace *workspace, const char *name, const char *text,
                            GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, error);
    g_autofree char *path = scratch ? g_strdup_printf("%s/%s.yaml", scratch->path, name) : NULL;
    if (!path || !file_write(path, text, -1, error))
        return FALSE;
    g_autoptr(GError) failure = NULL;
    g_autoptr(Package) package = workspace_load_description(workspace, path, &failure);
    if (package)
        return TRUE;
    g_autofree char *folder = g_strconcat(scratch->path, "/", NULL);
    g_autofree char *message = text_replace(failure->message, folder, "");
    return error_set(error, "the description would not be valid:\n%s", message);
}

char *starter_render(const Workspace *workspace, const StarterRequest *request, GError **error)
{
    if (!check_request(request, error))
        return NULL;
    g_autoptr(Source) source = g_new0(Source, 1);
    g_autoptr(Fetched) fetched = fetch_source(request, source, error);
    if (!fetched)
        return NULL;
    if (!archive_is_readable(fetched->path)) {
        error_set(error, "%s is not a tar or zip archive", fetched->origin ?: request->url);
        return NULL;
    }
    g_autoptr(json_t) values = archive_survey(fetched->path, error);
    if (!values)
        return NULL;
    g_autofree char *version = choose_version(request, values);
    add_source(values, request, fetched, version);
    add_identity(values, request, version);
    g_autofree char *text = render_template(workspace, "new/description.yaml", values, error);
    return text && check_valid(workspace, request->name, text, error) ? g_steal_pointer(&text)
                                                                      : NULL;
}

char *starter_path(const Workspace *workspace, const char *name)
{
    const Node *folders = node_get(workspace->settings, "packages");
    g_autofree char *folder = workspace->is_catalogue ? g_get_current_dir()
                              : node_item_count(folders)
                                  ? setting_resolve_path(node_item(folders, 0))
                                  : g_build_filename(workspace->root, "specs", NULL);
    return g_strdup_printf("%s/%s.yaml", folder, name);
}

gboolean starter_check_path(const Workspace *workspace, const char *name, const char *path,
                            GError **error)
{
    g_autoptr(GPtrArray) names = workspace_package_names(workspace);
    if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return error_set(error, "'%s' exists already; 'ohpcgen bump' changes a version", path);
    if (name && !workspace->is_catalogue && strings_contain(names, name))
        return error_set(
            error, "the workspace has a package '%s' already; give another file with -o", name);
    if (!g_str_has_suffix(path, ".yaml") && !g_str_has_suffix(path, ".yml"))
        return error_set_code(error, ERROR_USAGE, "new writes YAML; end '%s' in .yaml", path);
    return TRUE;
}
