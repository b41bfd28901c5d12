/* Tags whose values disagree with one another, or with where the spec lies. */
#include <string.h>

#include "lint/subject.h"
#include "util/pattern.h"
#include "util/text.h"

/* 2.5, 13-0-0 or 1_82_0, but not the 5 of hdf5 or the 86 of x86_64. */
#define VERSION_LIKE "(?<![A-UW-Za-uw-z\\d.]|[A-Za-z][Vv])(\\d+([._-])\\d+(?:\\2\\d+)*)"

/* As in gtk-3.0, which stays for years. */
#define API_VERSION "^\\d+\\.0$"

static void check_group(LintSubject *subject, const Cell *cell)
{
    g_autofree char *folder =
        subject->workspace->is_ohpc
            ? pattern_find("components/([^/]+)/[^/]+/SPECS/", subject->package->path)
            : NULL;
    const SpecLine *line = folder ? subject_find_tag(subject, cell, "group") : NULL;
    g_autofree char *group =
        line ? pattern_find("^(?:%\\{PROJ_NAME\\}|ohpc)/(\\S+)$", spec_line_get_value(line)) : NULL;
    if (group && !g_str_equal(group, folder) && !g_str_equal(group, subject->package->name) &&
        !strchr(group, '%') && !g_str_has_prefix(subject->package->name, group))
        lint_report(subject, cell, SEVERITY_WARNING, line->position,
                    "Group says %s, but the spec is in %s", group, folder);
}

static void check_name_has_families(LintSubject *subject, const Cell *cell)
{
    const Target *own = &cell->target;
    for (guint i = 0; own->compiler && i < subject->cells->len; i++) {
        const Cell *other = subject->cells->pdata[i];
        gboolean is_other_compiler = other->target.compiler != own->compiler;
        if (other->target.distro != own->distro ||
            (!is_other_compiler && other->target.mpi == own->mpi) ||
            g_strcmp0(other->evaluation->name, cell->evaluation->name) != 0)
            continue;
        lint_report(subject, cell, SEVERITY_ERROR,
                    place_of_line(subject, subject_find_tag(subject, cell, "name"), NULL),
                    "it is built for each %s family under the same name, so the builds replace one "
                    "another",
                    own->mpi && strstr(cell->evaluation->name, own->compiler->name) ? "MPI"
                                                                                    : "compiler");
        return;
    }
}

static Position place_of_source(LintSubject *subject, const Cell *cell, const SpecFile *file)
{
    return place_of_line(subject, subject_find_declaration(subject, cell, "source", file), NULL);
}

static void check_suffix_in_address(LintSubject *subject, const Cell *cell)
{
    for (guint i = 0; i < cell->evaluation->sources->len; i++) {
        const SpecFile *file = cell->evaluation->sources->pdata[i];
        if (pattern_matches("^\\w+://(?!.*openhpc)[^#]*-ohpc\\b", file->location))
            lint_report(subject, cell, SEVERITY_WARNING, place_of_source(subject, cell, file),
                        "the address has -ohpc in it, as %%{name} does; upstream's name has not");
    }
}

static GPtrArray *numbers_of(const char *version)
{
    return pattern_find_all("0*(\\d+)", version);
}

/* How many of their first numbers agree; G_MAXUINT when one is the start of the other. */
static guint count_agreeing(const char *a, const char *b)
{
    g_autoptr(GPtrArray) first = numbers_of(a);
    g_autoptr(GPtrArray) second = numbers_of(b);
    for (guint i = 0; i < MIN(first->len, second->len); i++)
        if (!g_str_equal(first->pdata[i], second->pdata[i]))
            return i;
    return G_MAXUINT;
}

static char *find_stale_in_address(const char *location, const char *version,
                                   gboolean is_in_another)
{
    g_autofree char *path = pattern_replace("^\\w+://[^/]*|[0-9a-f]{12,}", location, "");
    g_autoptr(GPtrArray) found = pattern_find_all(VERSION_LIKE, path);
    g_autofree char *digits = pattern_replace("\\D", version, "");
    /* What follows a # is only the name that it is saved under. */
    g_autofree char *fetched = g_strndup(path, strcspn(path, "#"));
    gboolean has_own = is_in_another || strstr(fetched, digits);
    for (guint i = 0; i < found->len; i++)
        has_own |= strstr(fetched, found->pdata[i]) &&
                   count_agreeing(found->pdata[i], version) == G_MAXUINT;
    for (guint i = 0; i < found->len; i++) {
        guint agreeing = count_agreeing(found->pdata[i], version);
        gboolean is_date = pattern_matches("^(19|20)\\d\\d", found->pdata[i]);
        if (agreeing != G_MAXUINT &&
            (has_own ? agreeing && !pattern_matches(API_VERSION, found->pdata[i])
                     : agreeing || !is_date))
            return g_strdup(found->pdata[i]);
    }
    return NULL;
}

static void check_stale_address(LintSubject *subject, const Cell *cell)
{
    const Evaluation *evaluation = cell->evaluation;
    const SpecFile *first = evaluation->sources->len ? evaluation->sources->pdata[0] : NULL;
    if (!first || first->number > 0 || !pattern_matches("^\\d+\\.\\d", evaluation->version))
        return;
    gboolean is_in_another = FALSE;
    for (guint i = 1; i < evaluation->sources->len; i++)
        is_in_another |= strstr(((const SpecFile *)evaluation->sources->pdata[i])->location,
                                evaluation->version) != NULL;
    g_autofree char *stale =
        find_stale_in_address(first->location, evaluation->version, is_in_another);
    if (stale)
        lint_report(subject, cell, SEVERITY_WARNING, place_of_source(subject, cell, first),
                    "the source has %s in its address, but the version is %s", stale,
                    evaluation->version);
}

/* fftw-3.3.8 or fftw/3.3.8, written out in a script or in %files. */
static void check_stale_paths(LintSubject *subject)
{
    const char *name = subject->package->name;
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (line->kind != LINE_PLAIN || line->section == SECTION_PROSE || line->tag ||
            line->is_included)
            continue;
        g_auto(GStrv) parts =
            pattern_groups("(%\\{p?name\\}|[\\w+]+)[-/]v?(\\d+(?:\\.\\d+)+)", line->code);
        if (!parts || (*parts[1] != '%' && g_ascii_strcasecmp(parts[1], name) != 0) ||
            pattern_matches(API_VERSION, parts[2]) ||
            pattern_matches("://|\\.(patch|diff)\\b", line->code))
            continue;
        for (guint j = 0; j < subject->cells->len; j++) {
            const Cell *cell = subject->cells->pdata[j];
            const char *version = cell->evaluation->version;
            if (version && count_agreeing(parts[2], version) != G_MAXUINT &&
                count_agreeing(parts[2], version) && subject_reaches(subject, cell, line))
                lint_report(subject, cell, SEVERITY_WARNING, place_of_line(subject, line, parts[2]),
                            "this path has %s in it, but the version is %s", parts[2], version);
        }
    }
}

static void check_arch_name(LintSubject *subject)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        g_autofree char *name =
            pattern_find("^(?:%(?:el)?ifn?arch|(?i:exclu(?:sive|de)arch\\s*:))(?!.*\\b(?:x86_64|"
                         "aarch64)\\b).*?(?<![\\w{%])(x86-64|x86_46|x8664|x64|amd64|arm64|aarch|"
                         "arch64|aarch_64|aarch46)(?![\\w}])",
                         line->code);
        if (name)
            lint_report_text(subject, line, "rpm calls no machine %s; write %s", name,
                             strchr(name, 'r') ? "aarch64" : "x86_64");
    }
}

const Rule tags_rules[] = {
    {"stale-version", SEVERITY_WARNING, check_stale_paths, check_stale_address,
     "An address or a path has another version",
     "The first source's address, or a path that starts with the package's name, holds a version "
     "that is neither Version nor its series. An update has missed it, and the old archive may "
     "still download under the new name."},
    {"suffix-in-address", SEVERITY_WARNING, PER_CELL(check_suffix_in_address),
     "A source's address has the stack's suffix",
     "%{name} ends in -ohpc and may hold a family, so the download fails. Use %{pname}."},
    {"name-without-family", SEVERITY_ERROR, PER_CELL(check_name_has_families),
     "Builds for different families have one name",
     "The package is built for each compiler or MPI, but Name lacks %{compiler_family} or "
     "%{mpi_family}. A repository keeps only one of the builds."},
    {"unknown-arch", SEVERITY_WARNING, PER_SPEC(check_arch_name), "An architecture is misspelt",
     "%ifarch, ExclusiveArch or ExcludeArch has a name such as x86-64 or arm64, which never "
     "matches."},
    {"group-mismatch", SEVERITY_WARNING, PER_CELL(check_group),
     "Group is not the component's folder",
     "OpenHPC's package lists are sorted by Group, which is the folder under components/."},
    {NULL},
};
