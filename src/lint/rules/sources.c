/* Sources, and the files beside a spec. */
#include <string.h>

#include "checkout/hand_written.h"
#include "description/sources.h"
#include "lint/subject.h"
#include "rpmtext/version.h"
#include "util/pattern.h"
#include "util/text.h"
#include "util/url.h"

#define NO_SUCH_FILE                                                                               \
    "%s has no address, and is not among the package's files; add the file or its address"

/* rpm takes what follows the last slash, which is how #/NAME works. */
static char *local_path(const LintSubject *subject, const char *name)
{
    return package_find_file(subject->package, name);
}

static gboolean has_file(const LintSubject *subject, const char *name)
{
    g_autofree char *path = local_path(subject, name);
    g_autofree char *ending = g_strconcat("/", name, NULL);
    for (guint i = 0; i < subject->package->shared_files->len; i++)
        if (g_str_has_suffix(subject->package->shared_files->pdata[i], ending))
            return TRUE;
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static gboolean file_mentions(const LintSubject *subject, const char *name, const char *text)
{
    g_autofree char *path = local_path(subject, name);
    g_autofree char *content = ohpc_spec_read(path);
    return strstr(content, text) != NULL;
}

static Position place_of_file(const LintSubject *subject, const Cell *cell, const char *kind,
                              const SpecFile *file)
{
    return place_of_line(subject, subject_find_declaration(subject, cell, kind, file), NULL);
}

static gboolean has_service(const LintSubject *subject)
{
    g_autofree char *template = g_strdup_printf("%s/misc/obs/templates/_service.%s",
                                                subject->workspace->root, subject->package->name);
    return has_file(subject, "_service") || has_file(subject, "../_service") ||
           (subject->workspace->is_ohpc && g_file_test(template, G_FILE_TEST_EXISTS));
}

/* An archive may be made by a script or a source service, or lie in Fedora's lookaside cache. */
static gboolean comes_from_elsewhere(const LintSubject *subject, const char *name)
{
    if (file_mentions(subject, "sources", name))
        return TRUE;
    return pattern_matches("\\.(tar(\\.\\w+)?|tgz|zip)$", name) &&
           (has_file(subject, "get_source.sh") || has_service(subject));
}

static void find_missing(LintSubject *subject, const Cell *cell, const char *kind,
                         const GPtrArray *files)
{
    for (guint i = 0; i < files->len; i++) {
        const SpecFile *file = files->pdata[i];
        const char *name = spec_file_name(file);
        if (!spec_file_has_address(file) && !has_file(subject, name) &&
            !comes_from_elsewhere(subject, name))
            lint_report(subject, cell, SEVERITY_FATAL, place_of_file(subject, cell, kind, file),
                        NO_SUCH_FILE, name);
    }
}

static void find_missing_in_description(LintSubject *subject, const Cell *cell)
{
    g_autoptr(GPtrArray) names = description_local_files(subject->variant);
    for (guint i = 0; i < names->len; i++) {
        const Node *name = names->pdata[i];
        if (!has_file(subject, name->text))
            lint_report(subject, cell, SEVERITY_FATAL, name->position, NO_SUCH_FILE, name->text);
    }
}

/* A file may be copied from among the package's without any tag for it. */
static void find_missing_copied(LintSubject *subject, const Cell *cell)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        g_autofree char *name =
            section_runs_in_build(line->section) && strstr(line->code, "_sourcedir")
                ? pattern_find("^(?:cp|install)\\s[^|]*%\\{_sourcedir\\}/([\\w.+-]+)\\s[^|]+$",
                               line->code)
                : NULL;
        if (name && !has_file(subject, name) && !evaluation_find_file(cell->evaluation, name) &&
            subject_reaches(subject, cell, line))
            lint_report(subject, cell, SEVERITY_ERROR, line->position,
                        "%s is not among the package's files", name);
    }
}

static void check_missing_source(LintSubject *subject, const Cell *cell)
{
    if (!subject->package->hand_written) {
        find_missing_in_description(subject, cell);
        return;
    }
    find_missing(subject, cell, "source", cell->evaluation->sources);
    find_missing(subject, cell, "patch", cell->evaluation->patches);
    find_missing_copied(subject, cell);
}

static gboolean uses_source(const SpecLine *line, guint64 number, const char *name)
{
    if (line->tag && g_str_has_prefix(line->tag, "source"))
        return FALSE;
    if (pattern_matches("%\\{?sources\\b", line->code) ||
        (!line->tag && line->section != SECTION_PROSE && strstr(line->code, name)))
        return TRUE;
    gboolean unpacks = pattern_matches("%\\{?(forge)?(auto)?setup\\b", line->code);
    g_autoptr(GPtrArray) numbers = pattern_find_all("%\\{?(?:SOURCE|S:)(\\d+)", line->code);
    if (unpacks)
        g_ptr_array_extend_and_steal(
            numbers, pattern_find_all("[\\s:]-[a-zA-Z]*[ab]\\s*(\\d+)", line->code));
    for (guint i = 0; i < numbers->len; i++)
        if (g_ascii_strtoull(numbers->pdata[i], NULL, 10) == number)
            return TRUE;
    return unpacks && number == 0;
}

static gboolean is_used(const LintSubject *subject, guint64 number, const char *name)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (line->kind != LINE_COMMENT && uses_source(line, number, name))
            return TRUE;
    }
    return FALSE;
}

static void check_unused_source(LintSubject *subject)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (line->is_included || !line->tag || !pattern_matches("^source\\d+$", line->tag))
            continue;
        const char *location = spec_line_get_value(line);
        const char *name = spec_file_name(&(SpecFile){0, (char *)location});
        /* OBS reads these, not the spec. */
        if (pattern_matches("rpmlintrc$|\\.(sign?|asc|keyring)$|^baselibs", name))
            continue;
        if (!is_used(subject, g_ascii_strtoull(line->tag + strlen("source"), NULL, 10), name))
            lint_report(subject, NULL, SEVERITY_WARNING, place_of_line(subject, line, NULL),
                        "nothing unpacks or reads the source %s", name);
    }
}

static gboolean is_named(const LintSubject *subject, const char *name)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (line->kind != LINE_COMMENT && strstr(line->text, name))
            return TRUE;
        if (!line->tag || !pattern_matches("^(source|patch)\\d*$", line->tag))
            continue;
        if (spec_text_likeness(spec_file_name(&(SpecFile){0, (char *)spec_line_get_value(line)}),
                               name))
            return TRUE;
    }
    return FALSE;
}

/* Only a SOURCES folder of the package's own is sure to be meant for sources alone. */
static void check_stray_file(LintSubject *subject)
{
    g_autofree char *own = g_strconcat("/", subject->package->name, "/SOURCES", NULL);
    if (!subject->package->hand_written || !g_str_has_suffix(subject->package->files_dir, own))
        return;
    g_autoptr(GPtrArray) names = file_list_dir(subject->package->files_dir);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (!pattern_matches("^[._]|rpmlintrc$|\\.changes$|^(README|LICENSE)|^(empty|get_source\\."
                             "sh|ohpc\\.checksums)$",
                             name) &&
            !is_named(subject, name))
            lint_report(subject, NULL, SEVERITY_WARNING, place_of_package(subject),
                        "SOURCES holds %s, which the spec does not name", name);
    }
}

static gboolean has_new_rpm(const LintSubject *subject)
{
    for (guint i = 0; i < subject->cells->len; i++)
        if (version_compare(((const Cell *)subject->cells->pdata[i])->target.distro->rpm_version,
                            "4.15") >= 0)
            return TRUE;
    return FALSE;
}

/* Up to rpm 4.14 a bare Source is always number 0. */
static void report_numbering(LintSubject *subject, const Cell *cell, const SpecLine *line,
                             gboolean breaks)
{
    gboolean is_new = version_compare(cell->target.distro->rpm_version, "4.15") >= 0;
    if ((is_new || (breaks && !has_new_rpm(subject))) && subject_reaches(subject, cell, line))
        lint_report(
            subject, cell, breaks && is_new ? SEVERITY_FATAL : SEVERITY_WARNING, line->position,
            "rpm 4.15 and later number this after the highest Source so far, and older ones 0; "
            "give it a number");
}

static void check_unnumbered_source(LintSubject *subject)
{
    gboolean after_number = FALSE;
    gboolean has_zero = FALSE;
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (!line->tag || !pattern_matches("^source\\d*$", line->tag))
            continue;
        if (g_str_equal(line->tag, "source") && after_number) {
            gboolean breaks = !has_zero && is_used(subject, 0, "%{SOURCE0}");
            for (guint j = 0; j < subject->cells->len; j++)
                report_numbering(subject, subject->cells->pdata[j], line, breaks);
        }
        has_zero |= pattern_matches("^source0+$", line->tag);
        after_number |= !g_str_equal(line->tag, "source");
    }
}

static void find_unpinned(LintSubject *subject)
{
    g_autoptr(GPtrArray) sources = description_sources(subject->variant);
    for (guint i = 0; i < sources->len; i++) {
        const Source *source = sources->pdata[i];
        if (source->url && !source->sha256)
            lint_report(subject, NULL, SEVERITY_WARNING, source->node->position,
                        "%s has no sha256, so a changed download goes unnoticed", source->file);
        else if (source->git && !source->commit)
            lint_report(subject, NULL, SEVERITY_WARNING, source->node->position,
                        "%s has a tag but no commit, so a moved tag goes unnoticed", source->file);
    }
}

static void find_unlisted(LintSubject *subject, const Cell *cell, const char *checksums)
{
    for (guint i = 0; i < cell->evaluation->sources->len; i++) {
        const SpecFile *file = cell->evaluation->sources->pdata[i];
        g_autofree char *entry = g_strdup_printf("(%s) = ", spec_file_name(file));
        if (spec_file_has_address(file) && !strstr(checksums, entry))
            lint_report(subject, cell, *checksums ? SEVERITY_ERROR : SEVERITY_WARNING,
                        place_of_file(subject, cell, "source", file),
                        "SOURCES/" OHPC_CHECKSUMS " has no line for %s", spec_file_name(file));
    }
}

/* OpenHPC lists local sources too, and an edit to one then fails the build. */
static void find_outdated(LintSubject *subject, const char *path, const char *checksums)
{
    g_auto(GStrv) lines = g_strsplit(checksums, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        const Position position = {g_intern_string(path), i + 1};
        g_auto(GStrv) parts =
            pattern_groups("^SHA512 \\(([^/]+)\\) = ([0-9a-fA-F]{128})\\r?$", lines[i]);
        if (!parts && pattern_matches("^\\s*[^#\\s]", lines[i]))
            lint_report(subject, NULL, SEVERITY_ERROR, position,
                        "expected 'SHA512 (FILE) = HEX', as 'sha512sum --tag' writes it");
        g_autofree char *local = parts ? local_path(subject, parts[1]) : NULL;
        g_autofree char *sum =
            local && g_file_test(local, G_FILE_TEST_IS_REGULAR) ? file_sha512(local) : NULL;
        if (sum && g_ascii_strcasecmp(sum, parts[2]) != 0)
            lint_report(subject, NULL, SEVERITY_ERROR, position,
                        "SOURCES/%s has changed since this checksum was taken", parts[1]);
    }
}

/* Older branches of OpenHPC keep no checksums at all. */
static void check_missing_checksum(LintSubject *subject)
{
    if (!subject->package->hand_written) {
        find_unpinned(subject);
        return;
    }
    if (!has_file(subject, OHPC_CHECKSUMS) && !subject_mentions(subject, OHPC_CHECKSUMS, TRUE))
        return;
    g_autofree char *path = local_path(subject, OHPC_CHECKSUMS);
    g_autofree char *checksums = ohpc_spec_read(path);
    for (guint i = 0; i < subject->cells->len; i++)
        find_unlisted(subject, subject->cells->pdata[i], checksums);
    find_outdated(subject, path, checksums);
}

static void find_clashes(LintSubject *subject, const Cell *cell, const char *kind,
                         const GPtrArray *files, GHashTable *locations)
{
    for (guint i = 0; i < files->len; i++) {
        SpecFile *file = files->pdata[i];
        const char *earlier = g_hash_table_lookup(locations, spec_file_name(file));
        if (!earlier)
            g_hash_table_insert(locations, (gpointer)spec_file_name(file), file->location);
        else if (!g_str_equal(earlier, file->location))
            lint_report(subject, cell, SEVERITY_ERROR, place_of_file(subject, cell, kind, file),
                        "this and %s are both saved as %s; %s", earlier, spec_file_name(file),
                        subject->package->hand_written ? "end one with #/OTHER-NAME"
                                                       : "give one a 'file'");
    }
}

/* All cells share one folder of sources, on OBS too. */
static void check_source_name_clash(LintSubject *subject)
{
    g_autoptr(GHashTable) locations = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < subject->cells->len; i++) {
        const Cell *cell = subject->cells->pdata[i];
        find_clashes(subject, cell, "source", cell->evaluation->sources, locations);
        find_clashes(subject, cell, "patch", cell->evaluation->patches, locations);
    }
}

#define HOLDS_SECRET "%s holds a password or a token, which everyone who gets the package can read"

static void find_secrets(LintSubject *subject, const Cell *cell, const char *kind,
                         const GPtrArray *files)
{
    for (guint i = 0; i < files->len; i++) {
        const SpecFile *file = files->pdata[i];
        if (url_holds_secret(file->location))
            lint_report(subject, cell, SEVERITY_ERROR, place_of_file(subject, cell, kind, file),
                        HOLDS_SECRET, file->location);
    }
}

static void check_secret_in_address(LintSubject *subject, const Cell *cell)
{
    find_secrets(subject, cell, "source", cell->evaluation->sources);
    find_secrets(subject, cell, "patch", cell->evaluation->patches);
    const SpecLine *home = subject_find_tag(subject, cell, "url");
    if (home && url_holds_secret(spec_line_get_value(home)))
        lint_report(subject, cell, SEVERITY_ERROR, place_of_line(subject, home, NULL), HOLDS_SECRET,
                    spec_line_get_value(home));
}

const Rule sources_rules[] = {
    {"missing-source", SEVERITY_ERROR, PER_CELL(check_missing_source),
     "A local source or patch is missing",
     "A Source or Patch has no address, and no file of its name is among the package's. An archive "
     "passes when a get_source.sh or a _service may make it, and so does any file that a Fedora "
     "'sources' file lists."},
    {"unused-source", SEVERITY_WARNING, PER_SPEC(check_unused_source), "A source is never used",
     "No %setup unpacks the source, and no line names it, as %{SOURCEn} or by its file name."},
    {"stray-file", SEVERITY_WARNING, PER_SPEC(check_stray_file),
     "SOURCES holds a file that is not named",
     "The file is uploaded with the package, but no Source or Patch declares it. It is usually a "
     "patch that an update made needless, or one whose tag was forgotten."},
    {"unnumbered-source", SEVERITY_ERROR, PER_SPEC(check_unnumbered_source),
     "A Source has no number",
     "From rpm 4.15 on, a bare Source gets the number after the highest so far. OHPC_macros "
     "takes 42, so it becomes 43. It is an error when the spec then looks for source 0. Write "
     "Source0."},
    {"missing-checksum", SEVERITY_ERROR, PER_SPEC(check_missing_checksum),
     "A checksum is missing or out of date",
     "In a description, a source with no sha256, or a git tag with no commit, is a warning. A "
     "hand-written spec is checked when it has a SOURCES/ohpc.checksums, or its macros read one: "
     "a download that the file lacks, a line that is malformed, or a local source that no "
     "longer has its sum is an error, and a missing file a warning."},
    {"source-name-clash", SEVERITY_ERROR, PER_SPEC(check_source_name_clash),
     "Two sources are saved under one name",
     "rpm and OBS keep a package's sources in one folder, under the last part of their "
     "addresses. Of two called v1.0.tar.gz, one replaces the other, also when they are for "
     "different cells."},
    {"secret-in-address", SEVERITY_ERROR, PER_CELL(check_secret_in_address),
     "An address holds a password or a token",
     "A Source, a Patch and the URL go to OBS, whose history keeps them, and into the source RPM, "
     "so push stops at this. Leave the secret out, and give it to 'fetch --mirror', which puts "
     "the file in the cache that push uploads from."},
    {NULL},
};
