#include "checkout/hand_written.h"

#include <string.h>

#include "checkout/flavors.h"
#include "rpmtext/bare_words.h"
#include "util/file.h"
#include "util/text.h"

static const char *const shared_names[] = {
    OHPC_MACROS,          "OHPC_setup_compiler",   "OHPC_setup_mpi",
    "OHPC_compiler_deps", "OHPC_mod_generator.sh", NULL};

char *ohpc_spec_read(const char *path)
{
    g_autoptr(GBytes) bytes = file_read(path, LARGEST_SPEC, NULL);
    return g_strdup(bytes ? g_bytes_get_data(bytes, NULL) : "");
}

char *ohpc_spec_find(const char *text, const char *pattern)
{
    g_autofree char *whole = g_strconcat("^[^#\\n]*?", pattern, NULL);
    g_autoptr(GRegex) regex = g_regex_new(whole, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

GPtrArray *ohpc_spec_list(const char *folder)
{
    GPtrArray *paths = strings_new();
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (*name != '.' && g_str_has_suffix(name, ".spec"))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
    return paths;
}

char *ohpc_spec_stem(const char *path)
{
    char *name = g_path_get_basename(path);
    if (g_str_has_suffix(name, ".spec"))
        *strrchr(name, '.') = '\0';
    return name;
}

/* Only in the main preamble, since prose and here-documents may have such a line too. */
static void number_bare_sources(GString *text)
{
    for (gsize at = 0; at < text->len; at += strcspn(text->str + at, "\n") + 1) {
        at += strspn(text->str + at, " \t");
        const char *line = text->str + at;
        if (g_str_has_prefix(line, "%description") || g_str_has_prefix(line, "%prep"))
            return;
        gsize tag = strlen("Source");
        if (!g_ascii_strncasecmp(line, "Source", tag) &&
            line[tag + strspn(line + tag, " \t")] == ':')
            g_string_insert_c(text, (gssize)(at + tag), '0');
    }
}

char *ohpc_spec_for_older_rpm(const char *text)
{
    g_autofree char *quoted = bare_words_quote(text);
    g_autoptr(GString) older = g_string_new(quoted ? quoted : text);
    number_bare_sources(older);
    return g_str_equal(older->str, text) ? NULL : g_string_free(g_steal_pointer(&older), FALSE);
}

typedef struct {
    Level level;
    gboolean mpi_is_optional; /* the flag is set only when it is undefined */
} LevelMarks;

/* Does the line give this flag the value 1? */
static gboolean sets_flag(const char *line, const char *flag)
{
    const char *definition = strstr(line, "%define");
    if (!definition && !(definition = strstr(line, "%global")))
        return FALSE;
    const char *at = definition + strlen("%define");
    at += strspn(at, " \t");
    if (!g_str_has_prefix(at, flag))
        return FALSE;
    at += strlen(flag);
    return (*at == ' ' || *at == '\t') && g_ascii_strtoull(at, NULL, 10) == 1;
}

/* Branches from before the flags, and lmod-defaults to this day, tell only by their Name. */
static void mark_line(const char *line, LevelMarks *marks)
{
    gboolean is_name = g_ascii_strncasecmp(line, "Name:", strlen("Name:")) == 0;
    if (sets_flag(line, "ohpc_mpi_dependent")) {
        marks->level = LEVEL_MPI;
        marks->mpi_is_optional = strstr(line, "!?ohpc_mpi_dependent") != NULL;
    } else if (is_name && strstr(line, "mpi_family")) {
        marks->level = LEVEL_MPI;
    } else if (sets_flag(line, "ohpc_compiler_dependent") ||
               (is_name && strstr(line, "compiler_family"))) {
        marks->level = MAX(marks->level, LEVEL_COMPILER);
    }
}

/* Takes the text apart. */
static LevelMarks read_level(char *text)
{
    LevelMarks marks = {LEVEL_STANDALONE, FALSE};
    for (char *rest = text; rest;) {
        char *line = g_strchug(strsep(&rest, "\n"));
        if (*line != '#')
            mark_line(line, &marks);
    }
    return marks;
}

static char *find_files_dir(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    if (!g_str_has_suffix(absolute, "/SPECS"))
        return g_steal_pointer(&folder);
    g_autofree char *above =
        g_path_get_dirname(g_str_has_suffix(folder, "SPECS") ? folder : absolute);
    return g_build_filename(above, "SOURCES", NULL);
}

static void share_files(Package *package, const char *text, const char *components)
{
    for (const char *const *name = shared_names; components && *name; name++) {
        if (!strstr(text, *name))
            continue;
        g_autofree char *own = g_build_filename(package->files_dir, *name, NULL);
        g_autofree char *shared = g_build_filename(components, *name, NULL);
        if (!g_file_test(own, G_FILE_TEST_EXISTS) && g_file_test(shared, G_FILE_TEST_EXISTS))
            g_ptr_array_add(package->shared_files, g_steal_pointer(&shared));
    }
}

Package *ohpc_spec_package(const char *name, const char *path, const char *components,
                           GError **error)
{
    g_autofree char *files_dir = find_files_dir(path);
    g_autoptr(Package) package = package_new(name, path, files_dir);
    package->hand_written = TRUE;
    g_autofree char *text = ohpc_spec_read(path);
    share_files(package, text, components);
    gboolean has_flavors = strstr(text, FLAVOR_MARK) != NULL;
    LevelMarks marks = read_level(text);
    package_add_variant(package, name, marks.level);
    if (marks.mpi_is_optional) {
        g_autofree char *serial_name = g_strconcat(name, "-nompi", NULL);
        Variant *serial = package_add_variant(package, serial_name, LEVEL_COMPILER);
        g_ptr_array_add(serial->defines, g_strdup("ohpc_mpi_dependent 0"));
    }
    return !has_flavors || package_add_flavors(package, error) ? g_steal_pointer(&package) : NULL;
}
