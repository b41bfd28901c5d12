/* Where the parser with which OBS chooses a build root reads a spec differently from rpm. */
#include <string.h>

#include "lint/subject.h"
#include "util/pattern.h"

/* Something that OBS cannot work out. It is a warning when only some servers are misled. */
typedef struct {
    Severity severity;
    const char *what;
    const char *pattern; /* for a line's code */
} BlindSpot;

static const BlindSpot in_a_line[] = {
    {SEVERITY_ERROR, "%(...), which OBS does not run", "%\\("},
    {SEVERITY_ERROR, "%{lua:...}, which OBS does not run", "%\\{lua:"},
    {SEVERITY_ERROR, "%{getenv:}, %{exists:} or %{url2path:}, which OBS lacks",
     "%\\{(?:getenv|exists|url2path|u2p)[: ]"},
    {SEVERITY_ERROR, "a test of several lines, of which OBS reads the first",
     "^%(?:el)?if\\s.*\\\\\\n"},
    {SEVERITY_WARNING, "a string macro, which an older OBS lacks",
     "%\\{(?:shrink|basename|dirname|suffix|upper|lower|len|rep|reverse|g?sub)[: ]"},
    {SEVERITY_WARNING, "%bcond, which an older OBS lacks", "^%bcond\\s"},
    {SEVERITY_WARNING, "a macro of several lines, which an older OBS misreads",
     "^(?:%(?:define|global)\\s|%\\{[?!]+\\w+:)(?i)[^\\n]*\\n(?s:.*)BuildRequires\\s*:"},
    {0},
};

static const BlindSpot in_comment = {SEVERITY_ERROR,
                                     "a definition in a comment, which rpm obeys and OBS does not"};
static const BlindSpot undefined = {SEVERITY_ERROR, "%undefine, which OBS ignores"};
static const BlindSpot of_rpm = {
    SEVERITY_WARNING, "one of rpm's own macros, which OBS has only from a project config"};
static const BlindSpot arch_of_noarch = {
    SEVERITY_WARNING, "%ifarch in a noarch package, where only OBS sees the architecture"};
static const BlindSpot included = {SEVERITY_WARNING, "%include, which an older OBS ignores"};

static const char *const rpm_macros[] = {"_arch",    "_host_cpu",   "_build_arch", "_lib",
                                         "_libdir",  "_bindir",     "_sbindir",    "_prefix",
                                         "_datadir", "_includedir", "_libexecdir", NULL};

typedef struct {
    LintSubject *subject;
    GHashTable *macros; /* each that has been defined, to its BlindSpot or NULL */
    GHashTable *tests;  /* each %if, %elif and %else, likewise */
    gboolean is_noarch;
} Reading;

static const BlindSpot *worse(const BlindSpot *first, const BlindSpot *second)
{
    return second && (!first || second->severity > first->severity) ? second : first;
}

static const BlindSpot *find_in_line(const Reading *reading, const SpecLine *line)
{
    if (line->kind == LINE_COMMENT || !strchr(line->code, '%'))
        return NULL;
    const BlindSpot *found = NULL;
    for (const BlindSpot *spot = in_a_line; spot->pattern; spot++)
        found = worse(found, pattern_matches(spot->pattern, line->code) ? spot : NULL);
    if (reading->is_noarch && pattern_matches("^%(?:el)?ifn?arch\\b", line->code))
        found = worse(found, &arch_of_noarch);
    g_autoptr(GPtrArray) used = spec_line_macros(line);
    for (guint i = 0; i < used->len; i++)
        found = worse(found, g_hash_table_lookup(reading->macros, used->pdata[i]));
    return found;
}

/* The same, counting the tests that the line stands under. */
static const BlindSpot *find_blind_spot(const Reading *reading, const SpecLine *line)
{
    return worse(find_in_line(reading, line),
                 worse(g_hash_table_lookup(reading->tests, line->earlier),
                       g_hash_table_lookup(reading->tests, line->branch)));
}

/* The tag in the line that OBS schedules by, or NULL. */
static char *scheduled_tag(const SpecLine *line)
{
    if (line->section != SECTION_PREAMBLE)
        return NULL;
    if (line->kind == LINE_COMMENT)
        return pattern_find("^(#!BuildIgnore):", line->text);
    return pattern_find(
        "(?i)(?:^Name|(?:^|^%(?s:.*)\\b)(BuildRequires|ExclusiveArch|ExcludeArch))(?=\\s*:)",
        line->code);
}

static gboolean is_reached(const LintSubject *subject, const SpecLine *line)
{
    for (guint i = 0; i < subject->cells->len; i++)
        if (subject_reaches(subject, subject->cells->pdata[i], line))
            return TRUE;
    return FALSE;
}

/* The macro that the line changes, or NULL. How it does so may make `spot` worse. */
static char *changed_macro(const Reading *reading, const SpecLine *line, const BlindSpot **spot)
{
    if (spec_line_has_tag(line, "version") || spec_line_has_tag(line, "release"))
        return g_strdup(line->tag);
    if (line->kind == LINE_COMMENT) {
        *spot = &in_comment;
        return pattern_find("%(?:define|global)\\s+(\\w+)\\s+\\S", line->code);
    }
    g_autofree char *removed = pattern_find("^%undefine\\s+(\\w+)", line->code);
    if (removed && g_hash_table_contains(reading->macros, removed)) {
        *spot = &undefined;
        return g_steal_pointer(&removed);
    }
    g_autofree char *with = pattern_find("^%bcond(?:_with|_without)?\\s+(\\w+)", line->code);
    return with ? g_strconcat("with_", with, NULL) : spec_line_defined_macro(line);
}

static void note_definition(Reading *reading, const SpecLine *line, const BlindSpot *spot)
{
    g_autofree char *name =
        line->tag || strchr(line->code, '%') ? changed_macro(reading, line, &spot) : NULL;
    if (!name || !is_reached(reading->subject, line))
        return;
    /* A definition that may be skipped does not clear what an earlier one did. */
    if (line->branch || g_str_has_prefix(line->code, "%{"))
        spot = worse(spot, g_hash_table_lookup(reading->macros, name));
    g_hash_table_insert(reading->macros, g_steal_pointer(&name), (gpointer)spot);
}

static void check_obs_parser(LintSubject *subject)
{
    g_autoptr(GHashTable) macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) tests = g_hash_table_new(NULL, NULL);
    const SpecLine *arch = subject_find_tag(subject, NULL, "buildarch");
    Reading reading = {subject, macros, tests,
                       arch && !arch->part && g_str_equal(spec_line_get_value(arch), "noarch")};
    for (const char *const *name = rpm_macros; *name; name++)
        g_hash_table_insert(macros, g_strdup(*name), (gpointer)&of_rpm);
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        const BlindSpot *spot = find_blind_spot(&reading, line);
        if (line->kind >= LINE_IF) {
            g_hash_table_insert(tests, (gpointer)line, (gpointer)spot);
            continue;
        }
        note_definition(&reading, line, spot);
        g_autofree char *tag = scheduled_tag(line);
        if (line->is_included && !g_str_has_suffix(line->position.file, "/OHPC_macros"))
            spot = worse(spot, &included);
        if (tag && spot)
            lint_report_line(subject, line, spot->severity,
                             "OBS %s this %s differently from rpm: it hangs on %s",
                             spot->severity == SEVERITY_ERROR ? "reads" : "may read", tag,
                             spot->what);
    }
}

const Rule obs_rules[] = {
    {"obs-parser", SEVERITY_ERROR, PER_SPEC(check_obs_parser),
     "OBS reads a dependency differently from rpm",
     "OBS chooses the build root with a parser of its own. It runs no %(...) and no %{lua:...}: "
     "the first becomes the word MACRO, which %if takes as true, and the second stays as it is. "
     "It also ignores %undefine and definitions in comments, reads only the first line of a "
     "continued %if, and lacks %{getenv:} and %{exists:}. A Name, BuildRequires, ExclusiveArch, "
     "ExcludeArch or #!BuildIgnore that depends on one of these, directly or through macros and "
     "tests, is an error. It is a warning when only some servers go wrong: for %bcond, string "
     "macros such as %{shrink:}, tags in a macro of several lines or in an included file other "
     "than OHPC_macros, rpm's own macros such as %{_arch} and %{_bindir}, and %ifarch in a "
     "noarch package."},
    {NULL},
};
