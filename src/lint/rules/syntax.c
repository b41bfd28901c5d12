/* Text that some version of rpm refuses, or reads in another way than the rest. */
#include <string.h>

#include "cells/unknown_macros.h"
#include "lint/subject.h"
#include "rpmtext/version.h"
#include "util/pattern.h"
#include "util/text.h"

#define TEST "^%(?:el)?if\\s"

typedef struct {
    const char *pattern;
    const char *rpm; /* the first that takes it, or the first that no longer does */
    const char *what;
    const char *advice;
    gboolean is_silent; /* the older rpm goes on, so that the build may even pass */
} Syntax;

static const Syntax additions[] = {
    {"^%elif", "4.15", "%elif", "takes the wrong branch with no message; nest an %if under %else",
     TRUE},
    {"%\\[", "4.16", "%[...]", "leaves it as text; use %if and %global", TRUE},
    {"%\\{expr:", "4.15", "%{expr:...}", "leaves it as text; use %if and %global", TRUE},
    {TEST ".*\\bv\"", "4.16", "v\"...\"", "stops; use rpm.vercmp() in %{lua:...}"},
    {TEST "(?:(%?\\{(?:[^{}]|(?1))*\\})|\"[^\"]*\"|%\\(.*\\)|%\\?|[^?])*+\\?.*:", "4.16",
     "a ? b : c", "stops; nest the tests"},
    {"^%bcond\\s", "4.17.1", "%bcond", "stops; use %bcond_with or %bcond_without"},
    {"%dnl\\b", "4.15", "%dnl", "takes the comment for code; use #", TRUE},
    {"^%patch(?:\\s+-[pbzFdoP]\\s+\\S+|\\s+-\\S+)*+\\s+\\d", "4.18", "%patch N",
     "looks for patch 0 too; write %patch -P N"},
    {"%\\{(?:upper|lower|len|rep|reverse|sub|gsub)[: ]", "4.19", "this string macro",
     "leaves it as text; write the result out", TRUE},
    {"^%(?:patchlist|sourcelist|generate_buildrequires)\\b", "4.15", "this section",
     "does not know it; use numbered tags and BuildRequires"},
    {"^%conf\\s*$", "4.18", "%conf", "takes it for a command; configure in %build"},
    {"(?i)^BuildSystem\\s*:", "4.20", "BuildSystem", "stops; write the sections out"},
    {"(?i)^(?:Build)?(?:Requires|Conflicts)\\s*:\\s*\\(", "4.13", "a rich dependency",
     "stops; use %if"},
    {NULL},
};

static const Syntax removals[] = {
    {"^(%\\{[?!]+\\w+:\\s*)?%patch\\d", "4.20", "%patchN", "write %patch -P N"},
    {"^%patch(?:\\s+-[pbzFdo]\\s*\\S+|\\s+-[ERZ])*\\s*$", "4.20", "%patch with no number",
     "write %patch -P 0"},
    {"^%(?:else|endif)\\s*[^\\s#]", "4.20", "text after %else or %endif",
     "move it to a comment above"},
    {TEST "(?:.*[\\s(])?%\\{(?:(?:compiler|mpi)_family|_vendor|_arch|_os|_target_cpu)\\}\\s*[=!]="
          "\\s*\"|" TEST "(?!.*%([(\\[]|(un)?defined\\s|with(out)?\\s))(?:(%\\{(?:[^{}]|\\{(?:[^{}]"
          "|\\{[^{}]*\\})*\\})*\\})|v?\"[^\"]*\"|%\\??\\w+"
          "|\\d\\w*|[^A-Za-z_#])*+[A-Za-z_]",
     "4.16", "a bare word in %if", "put it and what it is compared with in double quotes"},
    {NULL},
};

/* Why a real build may get past the line at which rpm stops here; or NULL. */
static const char *find_doubt(const Cell *cell)
{
    g_autofree char *macro = cell_find_unknown_macro(cell);
    if (macro && macro_is_of_build_root(macro))
        return "; only a build root defines that macro, so these cells are not checked";
    if (cell_is_stopped_by_host(cell))
        return "; the spec's shell found that on this machine, so these cells are not checked";
    return NULL;
}

/* What to do, where rpm's own words do not say. */
static const char *find_advice(const SpecLine *line, const Finding *error)
{
    if (spec_line_has_tag(line, "buildarch") && error->rule == RPM_FOREIGN_BUILDARCH)
        return "; to build for one architecture only, write ExclusiveArch";
    if (spec_line_has_tag(line, "buildrequires") && pattern_matches("[\\s:]-\\w", line->code))
        return "; only OBS takes -NAME, and #!BuildIgnore: NAME does the same";
    return "";
}

/* rpm gives no line with "No patch number 3" and "No source number 0". */
static const SpecLine *find_prep_line(const LintSubject *subject, const Finding *error)
{
    const char *number = error->rule == RPM_NO_SUCH_PATCH ? rpm_message_get_subject(error) : NULL;
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        g_autofree char *applied = pattern_find("^%patch(?:.*-P)?\\s*(\\d+)", line->code);
        if (line->kind != LINE_COMMENT &&
            (number ? !g_strcmp0(number, applied)
                    : pattern_matches("^%(auto)?setup\\b", line->code)))
            return line;
    }
    return NULL;
}

static const SpecLine *find_refused_line(const LintSubject *subject, const Cell *cell,
                                         const Finding *error)
{
    if (error->rule == RPM_FOREIGN_BUILDARCH)
        return subject_find_tag(subject, cell, "buildarch");
    if (error->rule == RPM_NO_SUCH_PATCH || error->rule == RPM_NO_SUCH_SOURCE)
        return find_prep_line(subject, error);
    const SpecLine *found = NULL;
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        gboolean in_file = error->position.file
                               ? g_str_has_suffix(line->position.file, error->position.file)
                               : !line->is_included;
        if (in_file && line->position.line <= evaluation_get_error_line(cell->evaluation, error))
            found = line;
    }
    return found;
}

static void check_parse_error(LintSubject *subject)
{
    g_autoptr(GHashTable) messages = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < subject->cells->len; i++) {
        const Cell *cell = subject->cells->pdata[i];
        const Finding *error = evaluation_get_fatal_error(cell->evaluation);
        if (!error || cell->evaluation->status == EVALUATION_EXCLUDED)
            continue;
        /* unnumbered-source tells the cause. */
        const SpecLine *bare = subject_find_tag(subject, cell, "source");
        if (error->rule == RPM_NO_SUCH_SOURCE && bare && g_str_has_suffix(error->message, " 0"))
            continue;
        const SpecLine *at = find_refused_line(subject, cell, error);
        const char *doubt = at ? find_doubt(cell) : NULL;
        g_autofree char *macro = cell_find_unknown_macro(cell);
        /* One line is one mistake, though rpm quotes it as each cell has expanded it. */
        if (!g_hash_table_contains(messages, at) || !at)
            g_hash_table_insert(messages, (gpointer)at, g_strstrip(g_strdup(error->message)));
        Severity severity = doubt ? SEVERITY_WARNING : macro ? SEVERITY_ERROR : SEVERITY_FATAL;
        const char *advice = at ? find_advice(at, error) : "";
        lint_report(subject, cell, severity, place_of_line(subject, at, NULL), "%s%s",
                    (char *)g_hash_table_lookup(messages, at), doubt ?: advice);
    }
}

typedef void (*SyntaxFound)(LintSubject *subject, const Cell *cell, Position position,
                            const Syntax *syntax);

static void find_syntax(LintSubject *subject, const Syntax *table, SyntaxFound found)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (line->kind == LINE_COMMENT || (!line->tag && !strchr(line->code, '%')))
            continue;
        for (const Syntax *syntax = table; syntax->pattern; syntax++) {
            if (!pattern_matches(syntax->pattern, line->code))
                continue;
            Position position = place_of_line(subject, line, NULL);
            for (guint j = 0; j < subject->cells->len; j++)
                if (subject_reaches(subject, subject->cells->pdata[j], line))
                    found(subject, subject->cells->pdata[j], position, syntax);
        }
    }
}

static gboolean has_rpm(const Cell *cell, const Syntax *syntax)
{
    return version_compare(cell->target.distro->rpm_version, syntax->rpm) >= 0;
}

static void report_addition(LintSubject *subject, const Cell *cell, Position position,
                            const Syntax *syntax)
{
    if (!has_rpm(cell, syntax))
        lint_report(subject, cell, syntax->is_silent ? SEVERITY_ERROR : SEVERITY_FATAL, position,
                    "%s needs rpm %s, and an older one %s", syntax->what, syntax->rpm,
                    syntax->advice);
}

static void report_removal(LintSubject *subject, const Cell *cell, Position position,
                           const Syntax *syntax)
{
    /* Where a chosen distro refuses it, a warning for the others would say nothing more. */
    gboolean is_refused = FALSE;
    for (guint i = 0; !is_refused && i < subject->cells->len; i++)
        is_refused = has_rpm(subject->cells->pdata[i], syntax);
    if (has_rpm(cell, syntax) == is_refused)
        lint_report(subject, cell, is_refused ? SEVERITY_FATAL : SEVERITY_WARNING, position,
                    "rpm %s and later refuse %s; %s", syntax->rpm, syntax->what, syntax->advice);
}

static void check_syntax_too_new(LintSubject *subject)
{
    find_syntax(subject, additions, report_addition);
}

static void check_syntax_too_old(LintSubject *subject)
{
    find_syntax(subject, removals, report_removal);
}

const Rule syntax_rules[] = {
    {"parse-error", SEVERITY_ERROR, PER_SPEC(check_parse_error), "rpm cannot parse the spec",
     "rpm refused the spec in these cells, or a %setup or %patch in it, or hung or crashed. The "
     "message is rpm's own. "
     "Rules that need the cell's dependencies are silent until it parses. If the spec relies on "
     "a macro that only the build root has, it is a warning: define the macro in the distro's "
     "'macros' or with --define. So is an %{error:...} that the spec's own shell sets off on "
     "this machine."},
    {"syntax-too-new", SEVERITY_ERROR, PER_SPEC(check_syntax_too_new),
     "A chosen distro's rpm is too old for this syntax",
     "The rpm on this machine accepts more than a target's may. rpm 4.14, as on Leap 15 and EL8, "
     "ignores %elif after a false %if and takes the wrong branch with no message; it leaves "
     "%[...] as text; and it stops at v\"1.2\", a ? b : c, %bcond, %dnl and %patch N. Syntax in "
     "a branch that the distro never takes is not reported."},
    {"syntax-too-old", SEVERITY_ERROR, PER_SPEC(check_syntax_too_old),
     "Newer rpm refuses this syntax",
     "rpm 4.16 refuses bare words in %if, and 4.20 refuses %patchN, %patch with no number, and "
     "text after %else or "
     "%endif. It is an error when a chosen distro has such an rpm, and otherwise a warning. "
     "%patch -P N and quoted strings work everywhere."},
    {NULL},
};
