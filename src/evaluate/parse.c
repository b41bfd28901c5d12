#include "evaluate/parse.h"

#include <fnmatch.h>
#include <rpm/rpmbuild.h>
#include <rpm/rpmds.h>
#include <rpm/rpmlib.h>
#include <rpm/rpmmacro.h>
#include <string.h>

#include "evaluate/macros.h"
#include "evaluate/messages.h"
#include "evaluate/rpm_setup.h"
#include "util/pattern.h"
#include "util/text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static void add_tag(GString *record, Field field, Header header, rpmTagVal tag)
{
    g_autofree char *text = headerGetAsString(header, tag);
    record_add(record, field, text ? text : "");
}

static void add_dependencies(GString *record, Field field, Header header, rpmTagVal tag)
{
    g_autoptr(GPtrArray) texts = strings_new();
    rpmds set = rpmdsNew(header, tag, 0);
    while (rpmdsNext(set) >= 0) {
        /* Past the letter that tells its kind. */
        const char *text = rpmdsDNEVR(set) + strlen("R ");
        if (!g_str_has_prefix(text, "rpmlib("))
            strings_add_once(texts, text);
    }
    rpmdsFree(set);
    for (guint i = 0; i < texts->len; i++)
        record_add(record, field, texts->pdata[i]);
}

/* Only those that the spec states, not a scriptlet's interpreter. */
static void add_prerequires(GString *record, Header header)
{
    rpmds set = rpmdsNew(header, RPMTAG_REQUIRENAME, 0);
    while (rpmdsNext(set) >= 0) {
        rpmsenseFlags flags = rpmdsFlags(set);
        if (flags & (RPMSENSE_PREREQ | RPMSENSE_SCRIPT_PRE | RPMSENSE_SCRIPT_POST) &&
            !(flags & (RPMSENSE_INTERP | RPMSENSE_RPMLIB)))
            record_add(record, FIELD_PREREQUIRES, rpmdsDNEVR(set) + strlen("R "));
    }
    rpmdsFree(set);
}

static gboolean is_covered(const GPtrArray *patterns, const char *path)
{
    for (guint i = 0; i < patterns->len; i++)
        if (fnmatch(patterns->pdata[i], path, FNM_PATHNAME) == 0)
            return TRUE;
    return FALSE;
}

/* One line of %files. */
static void add_marked_files(GString *record, const char *line)
{
    gboolean is_bare = strstr(line, "%dir") || strstr(line, "%ghost");
    if (!is_bare && !pattern_matches("^[^#]*%(doc|license)\\s", line))
        return;
    g_autoptr(GPtrArray) words =
        pattern_find_all("%\\w+(?:\\([^)]*\\))?(*SKIP)(*FAIL)|(?|\"([^\"]+)\"|(\\S+))", line);
    for (guint i = 0; i < words->len; i++)
        if (is_bare == (*(char *)words->pdata[i] == '/'))
            record_add(record, is_bare ? FIELD_BARE_FILE : FIELD_DOCUMENT, words->pdata[i]);
}

static void add_files(GString *record, const char *section)
{
    g_auto(GStrv) lines = g_strsplit(section, "\n", -1);
    g_autoptr(GPtrArray) listed = strings_new();
    g_autoptr(GPtrArray) excluded = strings_new();
    for (char **line = lines; *line; line++) {
        add_marked_files(record, *line);
        g_auto(GStrv) words = g_strsplit_set(*line, " \t\"", -1);
        for (char **word = words; *word; word++)
            if (**word == '/')
                g_ptr_array_add(strstr(*line, "%exclude") ? excluded : listed, g_strdup(*word));
    }
    for (guint i = 0; i < listed->len; i++)
        if (!is_covered(excluded, listed->pdata[i]))
            record_add(record, FIELD_FILE, listed->pdata[i]);
}

/* The package that a "%files [-n] NAME [-f LIST]" line is for. */
static char *files_owner(const char *line, const char *main_name)
{
    g_auto(GStrv) words = g_strsplit_set(line, " \t", -1);
    char option = '\0';
    for (char **word = words + 1; *word; word++) {
        if (!**word)
            continue;
        if (**word != '-' && option != 'f')
            return option == 'n' ? g_strdup(*word) : g_strconcat(main_name, "-", *word, NULL);
        if (g_str_has_prefix(*word, "-n") && (*word)[2])
            return g_strdup(*word + 2);
        option = (char)(**word == '-' && strlen(*word) == 2 ? (*word)[1] : '\0');
    }
    return g_strdup(main_name);
}

static const char *find_section(const char *text, const char *from, const char *name)
{
    for (const char *at = strcasestr(from, name); at; at = strcasestr(at + 1, name))
        if ((at == text || at[-1] == '\n') &&
            (!at[strlen(name)] || g_ascii_isspace(at[strlen(name)])))
            return at;
    return NULL;
}

/* librpm does not tell an empty %files, which makes a package, from none, which does not. */
static GHashTable *read_files_headings(const char *text, const char *main_name)
{
    GHashTable *headings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (const char *at = find_section(text, text, "%files"); at;
         at = find_section(text, at + 1, "%files")) {
        char *line = g_strndup(at, strcspn(at, "\r\n"));
        g_hash_table_insert(headings, files_owner(line, main_name), line);
    }
    return headings;
}

static void add_packages(GString *record, rpmSpec spec, const char *text)
{
    g_autoptr(GHashTable) headings =
        read_files_headings(text, headerGetString(rpmSpecSourceHeader(spec), RPMTAG_NAME));
    rpmSpecPkgIter packages = rpmSpecPkgIterInit(spec);
    for (rpmSpecPkg package = NULL; (package = rpmSpecPkgIterNext(packages));) {
        Header header = rpmSpecPkgHeader(package);
        add_prerequires(record, header);
        g_autofree char *files = rpmSpecPkgGetSection(package, RPMBUILD_FILE_LIST);
        const char *heading = g_hash_table_lookup(headings, headerGetString(header, RPMTAG_NAME));
        if (!files && !heading)
            continue;
        add_tag(record, FIELD_PACKAGE, header, RPMTAG_NAME);
        add_tag(record, FIELD_PACKAGE_EVR, header, RPMTAG_EVR);
        add_tag(record, FIELD_PACKAGE_ARCH, header, RPMTAG_ARCH);
        add_dependencies(record, FIELD_REQUIRES, header, RPMTAG_REQUIRENAME);
        add_dependencies(record, FIELD_PROVIDES, header, RPMTAG_PROVIDENAME);
        add_dependencies(record, FIELD_CONFLICTS, header, RPMTAG_CONFLICTNAME);
        add_dependencies(record, FIELD_OBSOLETES, header, RPMTAG_OBSOLETENAME);
        add_dependencies(record, FIELD_RECOMMENDS, header, RPMTAG_RECOMMENDNAME);
        add_dependencies(record, FIELD_SUPPLEMENTS, header, RPMTAG_SUPPLEMENTNAME);
        add_files(record, files ? files : "");
        if (heading && pattern_matches("\\s-f", heading))
            record_add(record, FIELD_FILE_LIST, "");
    }
    rpmSpecPkgIterFree(packages);
}

static int compare_sources(gconstpointer a, gconstpointer b)
{
    int first = rpmSpecSrcNum(*(const rpmSpecSrc *)a);
    int second = rpmSpecSrcNum(*(const rpmSpecSrc *)b);
    return (first > second) - (first < second);
}

static void add_sources(GString *record, rpmSpec spec)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    rpmSpecSrcIter sources = rpmSpecSrcIterInit(spec);
    for (rpmSpecSrc source = NULL; (source = rpmSpecSrcIterNext(sources));)
        if (rpmSpecSrcFlags(source) & (RPMBUILD_ISSOURCE | RPMBUILD_ISPATCH))
            g_ptr_array_add(sorted, source);
    rpmSpecSrcIterFree(sources);
    g_ptr_array_sort(sorted, compare_sources);
    for (guint i = 0; i < sorted->len; i++) {
        rpmSpecSrc source = sorted->pdata[i];
        /* A line of %patchlist may be indented. */
        const char *location = rpmSpecSrcFilename(source, TRUE);
        g_autofree char *text =
            g_strdup_printf("%d %s", rpmSpecSrcNum(source), location + strspn(location, " \t"));
        record_add(record, rpmSpecSrcFlags(source) & RPMBUILD_ISPATCH ? FIELD_PATCH : FIELD_SOURCE,
                   text);
    }
}

/* rpm 4.18 leaves out the heading that follows %prep, so it is taken from the spec as written. */
static char *expanded_text(rpmSpec spec, const char *written)
{
    const char *text = rpmSpecGetSection(spec, RPMBUILD_NONE);
    const char *prep = rpmSpecGetSection(spec, RPMBUILD_PREP);
    const char *start = find_section(text, text, "%prep");
    start = start ? strchr(start, '\n') : NULL;
    if (!prep || !start || !g_str_has_prefix(start + 1, prep))
        return g_strdup(text);
    const char *rest = start + 1 + strlen(prep);
    g_autofree char *heading = pattern_find(
        "(?ms)^%prep\\b.*?^(%(?:conf|generate_buildrequires|build|install|check|clean|files|"
        "package|"
        "description|changelog|(?:pre|post)(?:un)?(?:trans)?)(?:[ \\t][^\\r\\n]*)?)\\r?$",
        written);
    if (!heading || !g_str_has_prefix(RPMVERSION, "4.18"))
        return g_strdup(text);
    g_autofree char *expanded = rpmExpand(heading, NULL);
    return g_strdup_printf("%.*s%s\n%s", (int)(rest - text), text, expanded, rest);
}

static void add_spec(GString *record, rpmSpec spec, const char *written, gboolean want_text)
{
    Header header = rpmSpecSourceHeader(spec);
    g_autofree char *text = expanded_text(spec, written);
    add_tag(record, FIELD_NAME, header, RPMTAG_NAME);
    add_tag(record, FIELD_VERSION, header, RPMTAG_VERSION);
    add_tag(record, FIELD_RELEASE, header, RPMTAG_RELEASE);
    add_tag(record, FIELD_EVR, header, RPMTAG_EVR);
    add_tag(record, FIELD_SUMMARY, header, RPMTAG_SUMMARY);
    add_tag(record, FIELD_LICENSE, header, RPMTAG_LICENSE);
    add_tag(record, FIELD_URL, header, RPMTAG_URL);
    add_dependencies(record, FIELD_BUILD_REQUIRES, header, RPMTAG_REQUIRENAME);
    add_dependencies(record, FIELD_BUILD_CONFLICTS, header, RPMTAG_CONFLICTNAME);
    if (find_section(text, text, "%generate_buildrequires"))
        record_add(record, FIELD_GENERATES, "");
    add_sources(record, spec);
    add_packages(record, spec, text);
    if (want_text)
        record_add(record, FIELD_TEXT, text);
}

static gboolean lists(Header header, rpmTagVal tag, const char *word)
{
    struct rpmtd_s values;
    gboolean found = FALSE;
    headerGet(header, tag, &values, HEADERGET_MINMEM);
    for (const char *value = NULL; !found && (value = rpmtdNextString(&values));)
        found = g_ascii_strcasecmp(value, word) == 0;
    rpmtdFreeData(&values);
    return found;
}

static gboolean rules_out(Header header, rpmTagVal exclude, rpmTagVal exclusive, const char *word)
{
    return lists(header, exclude, word) ||
           (headerIsEntry(header, exclusive) && !lists(header, exclusive, word));
}

/* Notes the macros that are left in a list of architectures, and tells whether there are any. */
static gboolean add_unknown_arches(GString *record, Header header, rpmTagVal tag)
{
    struct rpmtd_s values;
    gboolean found = FALSE;
    headerGet(header, tag, &values, HEADERGET_MINMEM);
    for (const char *value = NULL; (value = rpmtdNextString(&values));) {
        g_autofree char *macro = pattern_find("%\\{?(\\w+)", value);
        if (macro)
            record_add(record, FIELD_UNKNOWN_ARCHES, macro);
        found |= macro != NULL;
    }
    rpmtdFreeData(&values);
    return found;
}

/* Only what is written out can rule an architecture out. */
static gboolean excludes_arch(GString *record, Header header, const char *arch)
{
    if (lists(header, RPMTAG_EXCLUDEARCH, arch))
        return TRUE;
    if (headerIsEntry(header, RPMTAG_EXCLUSIVEARCH) && !lists(header, RPMTAG_EXCLUSIVEARCH, arch) &&
        !add_unknown_arches(record, header, RPMTAG_EXCLUSIVEARCH))
        return TRUE;
    add_unknown_arches(record, header, RPMTAG_EXCLUDEARCH);
    return FALSE;
}

/* A spec need not parse for an architecture that it excludes. */
static gboolean is_refused_for_arch(const char *path, const char *folder, const char *file_name)
{
    g_autoptr(GString) ignored = g_string_new(NULL);
    messages_collect(ignored, folder, file_name);
    rpmSpecFree(rpmSpecParse(path, RPMSPEC_FORCE, NULL));
    return messages_say_excluded();
}

/* librpm judges BuildArch by the host, so it passes the host's own for any target. */
static gboolean has_foreign_build_arch(Header header, const char *arch)
{
    const char *built = headerGetString(header, RPMTAG_ARCH);
    return built && !g_str_equal(built, "noarch") && !g_str_equal(built, arch);
}

EvaluationStatus parse_spec(const EvaluateRequest *request, const char *folder, gboolean want_text,
                            GString *record)
{
    const char *file_name = request->spec->file_name;
    messages_collect(record, folder, file_name);
    rpm_setup_define(request->defines);
    rpm_setup_define_path("_sourcedir", folder);
    rpm_setup_define_path("_specdir", folder);
    g_autofree char *path = g_build_filename(folder, file_name, NULL);

    g_autoptr(GPtrArray) macros = request->wants_macros ? macros_watch(request->spec) : NULL;

    /* Sources need not be there. rpm's own test for UTF-8 is slow to start. */
    gboolean is_utf8 = g_utf8_validate(request->spec->text, -1, NULL);
    rpmSpec spec =
        rpmSpecParse(path, RPMSPEC_FORCE | RPMSPEC_ANYARCH | (is_utf8 ? RPMSPEC_NOUTF8 : 0), NULL);
    if (!spec) {
        if (!messages_have_error())
            record_add_message(record, TRUE, NULL, 0, "rpm cannot parse it, and gives no reason");
        if (g_str_has_prefix(request->spec->text, BYTE_ORDER_MARK))
            record_add_message(record, FALSE, NULL, 1,
                               "rpm cannot read a byte-order mark; save the spec without it");
        return is_refused_for_arch(path, folder, file_name) ? EVALUATION_EXCLUDED
                                                            : EVALUATION_BROKEN;
    }
    Header header = rpmSpecSourceHeader(spec);
    gboolean excluded = excludes_arch(record, header, request->arch);
    if (!excluded && has_foreign_build_arch(header, request->arch)) {
        record_add_message(record, TRUE, NULL, 0, RPM_FOREIGN_BUILDARCH_TEXT);
        return EVALUATION_BROKEN;
    }
    if (!excluded && rules_out(header, RPMTAG_EXCLUDEOS, RPMTAG_EXCLUSIVEOS, "linux")) {
        record_add_message(record, TRUE, NULL, 0, "ExcludeOS or ExclusiveOS rules out Linux");
        return EVALUATION_BROKEN;
    }
    add_spec(record, spec, request->spec->text, want_text);
    if (macros)
        macros_record_changes(record, macros);
    return excluded ? EVALUATION_EXCLUDED : EVALUATION_OK;
}
