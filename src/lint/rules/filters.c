/* The patterns that filter the dependencies which rpm finds by itself. */
#include <regex.h>
#include <string.h>

#include "lint/subject.h"
#include "util/pattern.h"
#include "util/text.h"

static const char *const filters[] = {"__requires_exclude", "__provides_exclude",
                                      "__requires_exclude_from", "__provides_exclude_from", NULL};

static const char *find_meant(const char *name)
{
    for (const char *const *filter = filters; *filter; filter++)
        if (text_distance(name, *filter) <= 2 && strstr(name, "exclu"))
            return *filter;
    return NULL;
}

static char *find_slip(const char *name, const char *value)
{
    g_autofree char *once = text_replace(value, "\\\\", "\\");
    g_autofree char *expression = pattern_replace("%(\\{(?:[^{}]++|(?1))*\\}|\\w+)", once, "x");
    g_autofree char *glob =
        pattern_find("(?:^|[|(])(\\^?\\*[^|]*|[^|]*?[A-Za-z]\\*(?:\\$|\\\\*\\.)[^|]*)", value);
    if (glob)
        return g_strdup_printf(
            "'%s' is written as a glob, but is a regular expression; write .* for *", glob);
    regex_t compiled;
    if (regcomp(&compiled, expression, REG_EXTENDED | REG_NOSUB) != 0)
        return g_strdup("this is no regular expression, so rpm ignores all of the filter");
    regfree(&compiled);
    if (g_str_has_suffix(name, "_from") && pattern_matches("^\\^[A-Za-z]", value))
        return g_strdup_printf("%s is matched against whole paths, which start with /", name);
    return NULL;
}

/* The last line above `line` that defines the same filter for the cell. */
static gboolean is_defined_above(const LintSubject *subject, const Cell *cell, guint index,
                                 const char *name)
{
    const SpecLine *line = subject->lines->pdata[index];
    for (const SpecLine *test = line->branch; test;
         test = test->earlier ? test->earlier : test->branch)
        if (strstr(test->text, name))
            return FALSE;
    while (index--) {
        const SpecLine *above = subject->lines->pdata[index];
        g_autofree char *defined =
            strstr(above->code, name) ? spec_line_defined_macro(above) : NULL;
        if (!g_strcmp0(defined, name) &&
            (above->is_included || !above->branch || above->branch == line->branch) &&
            subject_reaches(subject, cell, above))
            return TRUE;
    }
    return FALSE;
}

static void check_definition(LintSubject *subject, guint index, const char *name, const char *value)
{
    const SpecLine *line = subject->lines->pdata[index];
    g_autofree char *slip = find_slip(name, value);
    if (slip)
        lint_report_text(subject, line, "%s", slip);
    for (guint i = 0; !strstr(value, name) && !line->is_included && i < subject->cells->len; i++) {
        const Cell *cell = subject->cells->pdata[i];
        if (subject_reaches(subject, cell, line) && is_defined_above(subject, cell, index, name))
            lint_report(subject, cell, SEVERITY_WARNING, place_of_line(subject, line, NULL),
                        "this replaces an earlier %1$s; start it with %%{?%1$s:%%{%1$s}|}", name);
    }
}

static void check_filter_pattern(LintSubject *subject)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        g_auto(GStrv) parts =
            line->kind == LINE_PLAIN && strstr(line->code, "exclu")
                ? pattern_groups("^%(?:define|global)\\s+(\\w+)\\s+(.*)", line->code)
                : NULL;
        if (!parts)
            continue;
        const char *meant = find_meant(parts[1]);
        if (g_strv_contains(filters, parts[1]))
            check_definition(subject, i, parts[1], parts[2]);
        else if (meant && *parts[1] == '_')
            lint_report_text(subject, line, "rpm reads no %s; did you mean %s?", parts[1], meant);
    }
}

const Rule filters_rules[] = {
    {"filter-pattern", SEVERITY_WARNING, PER_SPEC(check_filter_pattern),
     "A dependency filter does not filter",
     "__requires_exclude and its like are regular expressions. One that is written as a glob, is "
     "malformed, has a misspelt name or replaces an earlier one lets dependencies through, and the "
     "package builds but does not install."},
    {NULL},
};
