#include "evaluate/staging.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/error.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/text.h"

/* A larger file is a tarball or the like. It is known by its size and times, and never read. */
#define LARGEST_READ (256 * KIB)
#define LARGEST_INCLUDE MIB
#define DEEPEST_FOLDER 8

static const char *const section_names =
    "(package|prep|build|install|check|clean|pre|post|files|changelog|description|trigger|"
    "verifyscript)";

static gboolean can_read_files(const char *text)
{
    static const char *const ways[] = {"%include", "load", "%(", "{lua", "exists", "uncompress"};
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++)
        if (strstr(text, ways[i]))
            return TRUE;
    return FALSE;
}

/* A spec may share its folder with other packages, or lie in a home folder. OBS would give it none
 * of that, so it gets another recipe or a subfolder only by naming it. */
static gboolean belongs_to_spec(const SpecInput *spec, const char *name, const char *path)
{
    struct stat status = {0};
    if (*name == '.' || g_str_equal(name, spec->file_name) || stat(path, &status) != 0)
        return FALSE;
    g_autofree char *as_folder = g_strconcat("dir}/", name, "/", NULL);
    if (S_ISDIR(status.st_mode))
        return strstr(spec->text, as_folder) != NULL;
    gboolean is_recipe = g_str_has_suffix(name, ".spec") || g_str_has_suffix(name, ".yaml");
    return !is_recipe || strstr(spec->text, name);
}

/* The paths of the files beside the spec. A package's own file wins over a shared one. */
static GPtrArray *list_files(const SpecInput *spec)
{
    GPtrArray *paths = strings_new();
    if (!can_read_files(spec->text))
        return paths;
    g_autoptr(GPtrArray) names = spec->files_dir ? file_list_dir(spec->files_dir) : strings_new();
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(spec->files_dir, names->pdata[i], NULL);
        if (belongs_to_spec(spec, names->pdata[i], path))
            g_ptr_array_add(paths, g_canonicalize_filename(path, NULL));
    }
    for (guint i = 0; spec->shared_files && i < spec->shared_files->len; i++)
        g_ptr_array_add(paths, g_canonicalize_filename(spec->shared_files->pdata[i], NULL));
    return paths;
}

static gboolean is_patch(const char *path)
{
    return g_str_has_suffix(path, ".patch") || g_str_has_suffix(path, ".diff");
}

static GBytes *read_if_small(const char *path, const struct stat *status)
{
    gboolean is_small = S_ISREG(status->st_mode) && (gsize)status->st_size <= LARGEST_READ;
    return is_small ? file_read(path, LARGEST_READ, NULL) : NULL;
}

gboolean staging_is_bypassed(const char *text)
{
    static GRegex *foreign;
    if (!strstr(text, "%include") && !strstr(text, "load") && !strstr(text, "exists") &&
        !strstr(text, " _s") && !strstr(text, "\t_s"))
        return FALSE;
    if (!foreign)
        foreign = g_regex_new("%((include|load|exists)[ \\t]++|\\{(load|exists)[: ][ \\t]*+)"
                              "(?!%\\{?(SOURCE|S:)\\d|%\\{?_(source|spec)dir\\}?/(?!.*\\.\\.))|"
                              "%\\{?(define|global)[ \\t]++_(source|spec)dir\\b",
                              G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    return g_regex_match(foreign, text, 0, NULL);
}

static gboolean digest_path(CacheKey *key, CacheKey *stamps, const char *path, int depth)
{
    struct stat status = {0};
    if (stat(path, &status) != 0)
        return TRUE;
    g_autofree char *heading =
        g_strdup_printf("%d %s %o", depth, strrchr(path, '/'), status.st_mode);
    cache_key_add(key, heading);
    cache_key_add_stamp(stamps, path);
    if (S_ISDIR(status.st_mode)) {
        g_autoptr(GPtrArray) names = file_list_dir(path);
        gboolean covered = depth < DEEPEST_FOLDER;
        for (guint i = 0; covered && i < names->len; i++) {
            g_autofree char *inner = g_build_filename(path, names->pdata[i], NULL);
            covered = digest_path(key, stamps, inner, depth + 1);
        }
        return covered;
    }
    g_autoptr(GBytes) bytes = read_if_small(path, &status);
    if (!bytes) {
        cache_key_add_stamp(key, path);
        return TRUE;
    }
    const char *data = g_bytes_get_data(bytes, NULL);
    cache_key_add_bytes(key, bytes);
    return !data || is_patch(path) || !staging_is_bypassed(data);
}

char *staging_digest(const SpecInput *spec, CacheKey *key)
{
    cache_key_add(key, spec->file_name);
    cache_key_add(key, spec->text);
    gboolean covered = !staging_is_bypassed(spec->text);
    g_autoptr(CacheKey) stamps = cache_key_new();
    g_autoptr(GPtrArray) paths = list_files(spec);
    for (guint i = 0; covered && i < paths->len; i++)
        covered = digest_path(key, stamps, paths->pdata[i], 0);
    return covered ? g_strdup(cache_key_get(stamps)) : NULL;
}

gboolean staging_is_edited(const SpecInput *spec, const char *stamps)
{
    g_autoptr(CacheKey) unused = cache_key_new();
    g_autofree char *now = staging_digest(spec, unused);
    return g_strcmp0(now, stamps) != 0;
}

char *staging_read_file(const SpecInput *spec, const char *name)
{
    g_autoptr(GPtrArray) paths = list_files(spec);
    for (guint i = 0; i < paths->len; i++)
        if (g_str_equal(strrchr(paths->pdata[i], '/') + 1, name) &&
            g_file_test(paths->pdata[i], G_FILE_TEST_IS_REGULAR))
            return file_read_text(paths->pdata[i], LARGEST_INCLUDE, NULL);
    return NULL;
}

/* Has rpm tell of each macro in an %ifarch that is not defined, and which it would take for a name.
 */
static char *mark_arch_macros(const char *line)
{
    GString *marked = g_string_new(line);
    g_autoptr(GPtrArray) macros = pattern_find_all("\\s%\\{?(\\w+)", line + strspn(line, " \t"));
    for (guint i = 0; i < macros->len; i++)
        g_string_append_printf(marked,
                               " %%{!?%1$s:%%{echo:" DIRECTIVE_MARK ARCHES_DIRECTIVE "%1$s}}",
                               (char *)macros->pdata[i]);
    return g_string_free(marked, FALSE);
}

/* OBS heeds its directives only in the preamble of a package. NULL when there are none. */
static char *mark_directives(const char *text)
{
    if (!strcasestr(text, "#!Build") && !pattern_matches("(?m)^\\s*%ifn?arch\\s.*%", text))
        return NULL;
    g_autofree char *pattern = g_strdup_printf("^(?:\\s*%%%s|\\s*%%ifn?arch\\s.*%%.*[^\\\\\\r]$|#!("
                                               "?i)Build(?:Ignore|Requires|Conflicts)\\s*:)",
                                               section_names);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    gboolean in_preamble = TRUE;
    for (char **line = lines; *line; line++) {
        if (!g_regex_match(regex, *line, 0, NULL))
            continue;
        const char *word = *line + strspn(*line, " \t");
        if (*word != '#' && !g_str_has_prefix(word, "%if")) {
            in_preamble = g_str_has_prefix(word, "%package");
        } else if (in_preamble) {
            g_autofree char *plain = *line;
            *line = *word == '#'
                        ? g_strdup_printf("%%{echo:" DIRECTIVE_MARK "%s}%s", plain + 2, plain)
                        : mark_arch_macros(plain);
        }
    }
    return g_strjoinv("\n", lines);
}

static gboolean stage_file(const char *path, const char *folder, GError **error)
{
    g_autofree char *staged = g_strconcat(folder, strrchr(path, '/'), NULL);
    struct stat status = {0};
    if (lstat(staged, &status) == 0)
        return TRUE;
    g_autoptr(GBytes) bytes =
        !is_patch(path) && stat(path, &status) == 0 ? read_if_small(path, &status) : NULL;
    const char *text = bytes ? g_bytes_get_data(bytes, NULL) : NULL;
    g_autofree char *marked = text ? mark_directives(text) : NULL;
    if (marked)
        return file_write(staged, marked, -1, error);
    if (symlink(path, staged) != 0)
        return error_set(error, "cannot make '%s': %s", staged, g_strerror(errno));
    return TRUE;
}

gboolean staging_fill(const SpecInput *spec, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, spec->file_name, NULL);
    g_autofree char *marked = mark_directives(spec->text);
    if (!file_write(path, marked ? marked : spec->text, -1, error))
        return FALSE;
    g_autoptr(GPtrArray) paths = list_files(spec);
    for (guint i = 0; i < paths->len; i++)
        if (!stage_file(paths->pdata[i], folder, error))
            return FALSE;
    return TRUE;
}
