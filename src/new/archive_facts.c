#include "new/archive_facts.h"

#include <string.h>

#include "source/archive.h"
#include "util/file.h"
#include "util/text.h"

#define MOST_TEXT (32 * MIB)

typedef struct {
    char *top_dir;      /* NULL when the files share none */
    GHashTable *files;  /* their paths below `top_dir` */
    GPtrArray *at_top;  /* those in no further folder, sorted */
    GPtrArray *members; /* of ArchiveMember: the few that are worth reading */
    json_t *facts;
} ArchiveFacts;

/* In order of preference: a release that ships a configure script is meant to be built with it. */
static const struct {
    const char *file;
    const char *system;
    gboolean autoreconf;
} markers[] = {
    {"configure", "autotools"},
    {"pyproject.toml", "pyproject"},
    {"setup.py", "python"},
    {"CMakeLists.txt", "cmake"},
    {"meson.build", "meson"},
    {"configure.ac", "autotools", TRUE},
    {"configure.in", "autotools", TRUE},
    {"GNUmakefile", "make"},
    {"Makefile", "make"},
    {"makefile", "make"},
};

/* Where a project states a fact outright. The first group of the first match counts. */
static const struct {
    const char *fact;
    const char *file;
    const char *pattern;
} statements[] = {
    {"version", "PKG-INFO", "^Version: *([\\w.+-]+)"},
    {"version", "configure", "^PACKAGE_VERSION='([0-9][\\w.+-]*)'"},
    {"version", "configure.ac", "^AC_INIT\\([^,()]*,\\s*\\[?([0-9][\\w.+-]*)\\]?\\s*[,)]"},
    {"version", "CMakeLists.txt",
     "^\\s*(?i:project)\\s*\\([^)]*\\bVERSION\\s+\"?([0-9][0-9.]*)[\"\\s)]"},
    {"version", "meson.build", "^project\\([^)]*\\bversion\\s*:\\s*'([0-9][\\w.+-]*)'"},
    {"summary", "PKG-INFO", "^Summary: *(?!UNKNOWN)(\\S.*)"},
    {"summary", "CMakeLists.txt",
     "^\\s*(?i:project)\\s*\\([^)]*\\bDESCRIPTION\\s+\"([^\"$\\\\\\n]+)\""},
    {"homepage", "PKG-INFO",
     "^(?:Home-page:|Project-URL: *(?i:homepage),) *(https?://[\\w./~-]+)\\s*$"},
    {"homepage", "configure", "^PACKAGE_URL='(https?://[\\w./~-]+)'"},
    {"homepage", "CMakeLists.txt",
     "^\\s*(?i:project)\\s*\\([^)]*\\bHOMEPAGE_URL\\s+\"(https?://[\\w./~-]+)\""},
    {"license", "PKG-INFO", "^License-Expression: *([\\w.+() -]+)"},
    {"license", "meson.build", "^project\\([^)]*\\blicense\\s*:\\s*'([\\w.+() -]+)'"},
};

/* Only ever a hint: a licence file may hold several, and does not say "or later". */
static const struct {
    const char *name;
    const char *pattern;
} licences[] = {
    {"the LGPL", "\\A.{0,200}GNU (LESSER|LIBRARY) GENERAL PUBLIC LICENSE"},
    {"GPL-3.0", "\\A.{0,200}GNU GENERAL PUBLIC LICENSE\\s+Version 3"},
    {"GPL-2.0", "\\A.{0,200}GNU GENERAL PUBLIC LICENSE\\s+Version 2"},
    {"Apache-2.0", "Apache License,?\\s+Version 2\\.0"},
    {"MIT", "Permission is hereby granted, free of charge"},
    {"BSD-3-Clause", "Redistribution and use in source and binary forms.*endorse\\s+or\\s+promote"},
    {"BSD-2-Clause", "Redistribution and use in source and binary forms"},
};

static void archive_facts_clear(ArchiveFacts *facts)
{
    g_free(facts->top_dir);
    g_hash_table_unref(facts->files);
    g_ptr_array_unref(facts->at_top);
    g_clear_pointer(&facts->members, g_ptr_array_unref);
    json_decref(facts->facts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ArchiveFacts, archive_facts_clear)

static char *first_group(const char *pattern, const char *text, GRegexCompileFlags flags)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, flags | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_strstrip(g_match_info_fetch(match, 1)) : NULL;
}

char *version_in_name(const char *name, const char *package)
{
    gsize length = strlen(package);
    if (g_ascii_strncasecmp(name, package, length) == 0 && name[length] != '.')
        name += length;
    char *version = first_group("(?:^|[-_/=]|(?<!\\d)\\.)[vV]?(\\d+(?:[._]\\d+)+(?:[a-z]\\d*\\b)?"
                                "(?:[-.]?(?:rc|alpha|beta|pre|dev|post)\\.?\\d*)?|\\d{1,8}$)",
                                name, 0);
    version = version ?: first_group("^[A-Za-z]+(\\d+(?:\\.\\d+)+)$", name, 0);
    return version ? g_strdelimit(version, "_", '.') : NULL;
}

static void state(const ArchiveFacts *facts, const char *fact, const char *value)
{
    if (!json_is_string(json_object_get(facts->facts, fact)))
        json_object_set_new(facts->facts, fact, json_from_text(value));
}

static const char *below_top(const ArchiveFacts *facts, const char *path)
{
    return facts->top_dir ? path + strlen(facts->top_dir) + 1 : path;
}

/* macOS leaves a ._ twin beside each file. */
static gboolean is_litter(const char *path)
{
    return g_str_has_prefix(path, "._") || g_str_has_prefix(path, "__MACOSX/");
}

static char *common_folder(const GPtrArray *paths)
{
    g_autofree char *folder = NULL;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (is_litter(path))
            continue;
        gsize length = strcspn(path, "/");
        folder = folder ? folder : g_strndup(path, length);
        if (!path[length] || length != strlen(folder) || !g_str_has_prefix(path, folder))
            return NULL;
    }
    return g_steal_pointer(&folder);
}

static gboolean read_archive(ArchiveFacts *facts, const char *path, GError **error)
{
    g_autoptr(GPtrArray) paths = archive_list(path, error);
    if (!paths)
        return FALSE;
    facts->top_dir = common_folder(paths);
    for (guint i = 0; i < paths->len; i++) {
        if (is_litter(paths->pdata[i]))
            continue;
        const char *name = below_top(facts, paths->pdata[i]);
        g_hash_table_add(facts->files, g_strdup(name));
        if (!strchr(name, '/'))
            g_ptr_array_add(facts->at_top, g_strdup(name));
    }
    strings_sort(facts->at_top);

    const char *const *patterns = (const char *const[]){
        "*/configure",   "*/configure.ac",   "*/CMakeLists.txt", "*/meson.build",   "*/PKG-INFO",
        "*/LICEN[CS]E*", "*/pyproject.toml", "*/COPY*",          "*/src/configure", NULL};
    const char *const *flat_patterns = (const char *const[]){
        "configure",      "configure.ac", "CMakeLists.txt", "meson.build", "PKG-INFO",
        "pyproject.toml", "LICEN[CS]E*",  "COPY*",          NULL};
    facts->members =
        archive_read_members(path, facts->top_dir ? patterns : flat_patterns, MOST_TEXT, error);
    return facts->members != NULL;
}

/* "" when there is no such file. */
static const char *text_of(const ArchiveFacts *facts, const char *name)
{
    for (guint i = 0; i < facts->members->len; i++) {
        const ArchiveMember *member = facts->members->pdata[i];
        if (!is_litter(member->path) && g_str_equal(below_top(facts, member->path), name))
            return g_bytes_get_data(member->data, NULL);
    }
    return "";
}

static gboolean is_marker(const ArchiveFacts *facts, const char *path, const char *system)
{
    /* Many a C project has a pyproject.toml for its linters alone. */
    return g_hash_table_contains(facts->files, path) &&
           (!g_str_equal(system, "pyproject") || strstr(text_of(facts, path), "[build-system]"));
}

static gboolean find_build_system(const ArchiveFacts *facts, const char *dir)
{
    g_autoptr(GPtrArray) systems = strings_new();
    for (gsize i = 0; i < G_N_ELEMENTS(markers); i++) {
        g_autofree char *path = g_build_filename(dir, markers[i].file, NULL);
        if (!is_marker(facts, path, markers[i].system))
            continue;
        if (!systems->len) {
            state(facts, "system", markers[i].system);
            state(facts, "dir", *dir ? dir : NULL);
            gboolean home_made = g_str_equal(markers[i].file, "configure") &&
                                 !strstr(text_of(facts, path), "GNU Autoconf");
            json_object_set_new(facts->facts, "autoreconf", json_boolean(markers[i].autoreconf));
            json_object_set_new(facts->facts, "home_made_configure", json_boolean(home_made));
        }
        strings_add_once(systems, markers[i].system);
    }
    if (!systems->len)
        return FALSE;
    g_ptr_array_remove_index(systems, 0);
    g_autofree char *others = strings_join(systems, ", ");
    state(facts, "other_systems", *others ? others : NULL);
    return TRUE;
}

static void read_statements(const ArchiveFacts *facts)
{
    for (gsize i = 0; i < G_N_ELEMENTS(statements); i++) {
        g_autofree char *value = first_group(statements[i].pattern,
                                             text_of(facts, statements[i].file), G_REGEX_MULTILINE);
        state(facts, statements[i].fact, value);
        if (g_str_equal(statements[i].fact, "version"))
            state(facts, "version_file", value ? statements[i].file : NULL);
    }
    gboolean mpi = FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(markers) && !mpi; i++)
        mpi = g_regex_match_simple("\\bMPICC\\b|--with-mpi\\b|find_package *\\( *MPI\\b|'mpi'",
                                   text_of(facts, markers[i].file), G_REGEX_RAW, 0);
    json_object_set_new(facts->facts, "mentions_mpi", json_boolean(mpi));
}

static void read_licence(const ArchiveFacts *facts, const char *name)
{
    const char *text = text_of(facts, name);
    g_autofree char *stated =
        first_group("\\A.{0,200}SPDX-License-Identifier: *([\\w.+() -]+)", text, G_REGEX_DOTALL);
    state(facts, "license", stated);
    state(facts, "license_file", name);
    const char *guess = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(licences) && !guess; i++)
        if (g_regex_match_simple(licences[i].pattern, text, G_REGEX_DOTALL | G_REGEX_RAW, 0))
            guess = licences[i].name;
    state(facts, "license_guess", guess);
}

static void find_docs(const ArchiveFacts *facts)
{
    g_autoptr(GPtrArray) docs = strings_new();
    guint licence_files = 0;
    for (guint i = 0; i < facts->at_top->len; i++) {
        const char *name = facts->at_top->pdata[i];
        if (!g_regex_match_simple(
                "^(AUTHORS|CHANGE(S|LOG)|COPYING|COPYRIGHT|LICEN[CS]E|NEWS|NOTICE|"
                "README)(\\.(md|rst|txt|lesser|lib))?\\z",
                name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
            continue;
        g_ptr_array_add(docs, g_strdup(name));
        if ((g_str_has_prefix(name, "COPY") || g_str_has_prefix(name, "LICEN")) && !licence_files++)
            read_licence(facts, name);
    }
    g_autofree char *list = strings_join(docs, ", ");
    state(facts, "docs", *list ? list : NULL);
}

json_t *archive_survey(const char *path, GError **error)
{
    g_auto(ArchiveFacts)
        facts = {.files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 .at_top = strings_new(),
                 .facts = json_object()};
    if (!read_archive(&facts, path, error))
        return NULL;
    static const char *const unknown[] = {
        "system",        "dir",          "autoreconf",         "other_systems",
        "license_guess", "license_file", "home_made_configure"};
    for (gsize i = 0; i < G_N_ELEMENTS(unknown); i++)
        state(&facts, unknown[i], NULL);
    state(&facts, "top_dir", facts.top_dir ? facts.top_dir : ".");
    if (!find_build_system(&facts, ""))
        find_build_system(&facts, "src");
    read_statements(&facts);
    find_docs(&facts);
    return json_incref(facts.facts);
}
