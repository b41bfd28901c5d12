/* Whether the files that tell others where a package is are right: .pc and .la files, CMake's,
 * NAME-config scripts, and the RPATHs of its programs. */
#include <string.h>

#include "util/pattern.h"
#include "util/text.h"
#include "verify/subject.h"

#define MOST_VALUE_BYTES 4096

/* One file, at one of its lines. */
typedef struct {
    Subject *subject;
    const char *path;
    const char *tree; /* the prefix that the file's own place suggests */
    int line;
    GHashTable *variables; /* of a .pc file */
    gboolean is_reported;  /* one wrong prefix makes all else wrong */
} Reading;

static void report(Reading *reading, const char *what, const char *path, const char *fault)
{
    /* That has a rule of its own. */
    if (!payload_names_build_root(reading->subject->payload, path))
        subject_report(reading->subject, RULE_WRONG_PREFIX, reading->path, reading->line,
                       "%s %s, which %s", what, *path ? path : "empty", fault);
    reading->is_reported = TRUE;
}

static gboolean report_if_build_folder(Reading *reading, const char *what, const char *path)
{
    if (path_is_in_build_folder(path))
        report(reading, what, path, "is in the build folder");
    return reading->is_reported;
}

/* A folder that the package is said to be in. */
static void check_folder(Reading *reading, const char *what, const char *path)
{
    if (reading->is_reported || report_if_build_folder(reading, what, path))
        return;
    if (*path != '/') {
        report(reading, what, path, "is not an absolute path");
        return;
    }
    g_auto(Place) place = subject_locate(reading->subject, path);
    /* A package with a prefix of its own also has a licence below /usr. */
    gboolean is_systems = path_is_the_systems(place.path) && !place.through_link &&
                          !path_is_within(place.path, reading->tree) && !place.entry;
    gboolean may_be_in_usr =
        path_is_the_systems(reading->tree) &&
        pattern_matches("^/usr(?:/include)?$|^(?:/usr)?/lib(?:64|/\\w+-linux-\\w+)?$",
                        place.path) &&
        !path_is_within(reading->tree, "/usr/local");
    if (!may_be_in_usr && (place.kind != PLACE_FOLDER || is_systems) &&
        !subject_guards(reading->subject, place.path))
        report(reading, what, path,
               path_is_within(place.path, reading->tree) ? "is not in the payload"
                                                         : "is not where the package is installed");
}

static void check_prefix(Reading *reading, const char *prefix)
{
    g_autofree char *plain =
        *prefix == '/' ? g_canonicalize_filename(prefix, "/") : g_strdup(prefix);
    g_auto(Place) place = subject_locate(reading->subject, plain);
    if (g_str_equal(plain, reading->tree) || g_str_equal(place.path, reading->tree))
        return;
    /* A folder above the package is in the payload too, but has none of its lib or include. */
    if (place.kind == PLACE_FOLDER && path_is_within(reading->tree, place.path) &&
        !pattern_matches("/(?:lib|lib64|share)/", reading->tree + strlen(place.path)))
        report(reading, "its prefix is", prefix, "is not where the package is installed");
    else if (place.kind != PLACE_FOLDER || !path_is_within(reading->tree, place.path))
        check_folder(reading, "its prefix is", prefix);
}

static char *expand(const Reading *reading, const char *text)
{
    GString *result = g_string_new(NULL);
    while (*text && result->len < MOST_VALUE_BYTES) {
        const char *end = g_str_has_prefix(text, "${") ? strchr(text, '}') : NULL;
        g_autofree char *name = end ? g_strndup(text + 2, end - text - 2) : NULL;
        if (name)
            g_string_append(result, g_hash_table_lookup(reading->variables, name) ?: "");
        else if (*text != '"' && *text != '\'')
            g_string_append_c(result, *text);
        text = end ? end + 1 : text + 1;
    }
    return g_string_free(result, FALSE);
}

/* A flag may name a dependency's folder, of which nothing is known. */
static void check_flags(Reading *reading, const char *flags)
{
    g_autoptr(GPtrArray) words = pattern_find_all("(?:^|\\s)[\"']?(-[IL]\\S+)", flags);
    for (guint i = 0; i < words->len && !reading->is_reported; i++) {
        const char *word = words->pdata[i];
        g_autofree char *path = expand(reading, word + 2);
        g_autofree char *what = g_strdup_printf("its %.2s names", word);
        if (pattern_matches("^..\"?\\$\\{(?:prefix|exec_prefix|libdir|includedir)\\}", word) ||
            path_is_within(path, "/usr/local") ||
            (path_is_within(path, reading->tree) && !path_is_the_systems(reading->tree)))
            check_folder(reading, what, path);
        else
            report_if_build_folder(reading, what, path);
    }
}

static void read_pkgconfig_line(Reading *reading, const char *line)
{
    g_auto(GStrv) parts = pattern_groups("^\\s*([\\w.]+)\\s*([=:])\\s*([^#]*?)\\s*(?:#|$)", line);
    if (!parts)
        return;
    if (*parts[2] == ':') {
        if (pattern_matches("(?i)^(?:cflags|libs)", parts[1]))
            check_flags(reading, parts[3]);
        return;
    }
    char *value = expand(reading, parts[3]);
    g_hash_table_insert(reading->variables, g_strdup(parts[1]), value);
    if (g_str_equal(parts[1], "prefix"))
        check_prefix(reading, value);
}

static void read_libtool_line(Reading *reading, const char *line)
{
    g_autofree char *folder = pattern_find("^libdir='(/[^']*)'", line);
    if (folder)
        check_folder(reading, "its libdir is", folder);
    g_autoptr(GPtrArray) paths = pattern_find_all("[' ](?:-[LR])?(/[^' ]+)", line);
    for (guint i = 0; g_str_has_prefix(line, "dependency_libs=") && i < paths->len; i++)
        if (report_if_build_folder(reading, "it links with", paths->pdata[i]))
            return;
}

static void read_cmake_line(Reading *reading, const char *line)
{
    g_autofree char *prefix = pattern_find("^\\s*set\\(_IMPORT_PREFIX \"(/[^\"$]*)\"", line);
    if (prefix)
        check_prefix(reading, prefix);
    if (!pattern_matches("^[^#\"]*(?:INTERFACE_|IMPORTED_|_INCLUDE_DIR|_LIBRAR)", line))
        return;
    g_autoptr(GPtrArray) paths = pattern_find_all("[\"; ](/[^\"; )]+)", line);
    for (guint i = 0; i < paths->len && !reading->is_reported; i++)
        if (path_is_within(paths->pdata[i], "/usr/local"))
            check_folder(reading, "it names", paths->pdata[i]);
        else
            report_if_build_folder(reading, "it names", paths->pdata[i]);
}

static void read_script_line(Reading *reading, const char *line)
{
    g_autofree char *prefix = pattern_find("^prefix=[\"']?(/[^\"'$`\\s;]*)[\"']?\\s*$", line);
    if (prefix)
        check_prefix(reading, prefix);
}

static void check_file(Subject *subject, const PayloadText *file)
{
    const char *path = file->entry->path;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *tree = pattern_find("^(.*)/(?:bin|lib|lib64|share)/", path);
    g_autoptr(GHashTable) variables =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(variables, g_strdup("pcfiledir"), g_strdup(folder));
    if (!tree)
        tree = g_path_get_dirname(folder);
    Reading reading = {subject, path, *tree ? tree : "/usr", .variables = variables};
    void (*read_line)(Reading *, const char *) = g_str_has_suffix(path, ".pc") ? read_pkgconfig_line
                                                 : g_str_has_suffix(path, ".la") ? read_libtool_line
                                                 : g_str_has_suffix(path, ".cmake")
                                                     ? read_cmake_line
                                                     : read_script_line;
    g_auto(GStrv) lines = g_strsplit(file->text, "\n", -1);
    for (char **line = lines; *line && !reading.is_reported; line++) {
        reading.line++;
        read_line(&reading, *line);
    }
}

static void check_run_path(Subject *subject, const PayloadText *file)
{
    Reading reading = {subject, file->entry->path};
    g_auto(GStrv) folders = g_strsplit(file->text, ":", -1);
    for (char **folder = folders; *folder && !reading.is_reported; folder++)
        report_if_build_folder(&reading, "its RPATH has", *folder);
}

void check_build_files(Subject *subject)
{
    const Payload *payload = subject->payload;
    for (guint i = 0; i < payload->build_files->len; i++)
        check_file(subject, payload->build_files->pdata[i]);
    for (guint i = 0; i < payload->run_paths->len; i++)
        check_run_path(subject, payload->run_paths->pdata[i]);
}
