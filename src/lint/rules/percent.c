/* Percent signs and braces that are missing, astray or too many. */
#include <string.h>

#include "lint/subject.h"
#include "util/pattern.h"
#include "util/text.h"

#define STOCK_MACRO                                                                                \
    "^(name|version|release|buildroot|optflags|SOURCE\\d+|_\\w*dir|_prefix|_arch|_smp_mflags|"     \
    "__[a-z]+\\d?|python3?_(version|site\\w+)|OHPC_[A-Z]+|PROJ_(NAME|DELIM)|compiler_family|"      \
    "mpi_family)$"

static GPtrArray *list_defined(const LintSubject *subject)
{
    GPtrArray *names = strings_new();
    for (guint i = 0; i < subject->lines->len; i++) {
        char *name = spec_line_defined_macro(subject->lines->pdata[i]);
        if (name)
            g_ptr_array_add(names, name);
    }
    return names;
}

static gboolean is_macro(const GPtrArray *defined, const char *name)
{
    return strings_contain(defined, name) || pattern_matches(STOCK_MACRO, name);
}

/* As a shell variable, or one of Tcl's. */
static gboolean is_variable(const LintSubject *subject, const char *name)
{
    g_autofree char *pattern =
        g_strdup_printf("\\b%1$s\\s*[+:?]?=|\\b(for|foreach|read|set|local)\\s.*\\b%1$s\\b", name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < subject->lines->len; i++)
        if (g_regex_match(regex, ((const SpecLine *)subject->lines->pdata[i])->text, 0, NULL))
            return TRUE;
    return FALSE;
}

/* Lines that edit or write other programs' text have braces and variables of their own. */
static char *check_braces(const LintSubject *subject, const SpecLine *line,
                          const GPtrArray *defined)
{
    if (pattern_matches("\\b(sed|awk|perl|grep|format|print)\\b|%\\{lua:", line->code))
        return NULL;
    /* The text still has its %%, which the code shows as blanks. */
    g_autoptr(GPtrArray) uses =
        pattern_find_all("(?<![%$\\\\@^])(?:\\{%?|%\\(|\\$\\{)[?]?\\w+[})]", line->text);
    for (guint i = 0; i < uses->len; i++) {
        const char *use = uses->pdata[i];
        g_autofree char *name = pattern_find("[?]?\\w+", use);
        const char *bare = name + (*name == '?');
        gboolean may_be_variable =
            *use == '$' && line->section > SECTION_PROSE && line->section != SECTION_FILES &&
            (is_variable(subject, bare) || strchr(line->code, '\'') ||
             pattern_matches("^(OHPC_|_?(exec_)?prefix$|_\\w*dir$|name$)", bare));
        if (is_macro(defined, bare) && !may_be_variable && !(*use == '%' && *bare == '_'))
            return g_strdup_printf("%s is not the macro %%{%s}", use, name);
    }
    return NULL;
}

static char *check_first_word(const SpecLine *line, const SpecLine *above)
{
    if (above && g_str_has_suffix(above->text, "\\"))
        return NULL;
    g_autofree char *word =
        pattern_find("^(?|(patch\\d+|autosetup|autopatch|ohpc_setup_\\w+|make_build|make_install)"
                     "(?:\\s+[^\\s(=]|$)|(setup)\\s+-[qnc]\\b|(ifn?arch)\\s|(if)\\s+0%\\{)",
                     line->code);
    return word ? g_strdup_printf("'%s' lacks its %%", word) : NULL;
}

static char *check_extra_brace(const SpecLine *line)
{
    int open = 0;
    for (const char *at = line->code; *at; at++)
        open += (*at == '{') - (*at == '}');
    return open < 0 && pattern_matches("%\\w+\\}|%\\{\\w+\\}\\}", line->code) &&
                   !strchr(line->code, '\n') && !g_str_has_suffix(line->code, "%{nil}}")
               ? g_strdup("a macro on this line has a } too many, or a { too few")
               : NULL;
}

static char *check_stray_percent(const SpecLine *line)
{
    g_autofree char *word = pattern_find(
        "\\$\\{[^}]*\\}(*SKIP)(*FAIL)|(?:[A-Za-z]{2,}|\\})%(?=\\s+[%/\\w-]|$)", line->code);
    return word && !pattern_matches("\\b(s%|printf|date)|^[\\w./%-]+\\s*:\\s.*\\$", line->code) &&
                   !spec_line_has_tag(line, "summary")
               ? g_strdup_printf("the stray %% in '%s' stays in the text", word)
               : NULL;
}

/* rpm's tags are macros too, in either case. */
static char *check_query_format(const SpecLine *line)
{
    g_autofree char *use =
        pattern_find("--(?:qf|queryformat)[ =]*(?:'[^']*?|\"[^\"]*?|[^\\s'\"]*?)"
                     "(%\\{(?i:name|version|release|epoch|summary|license|url|group)\\})",
                     line->code);
    return use ? g_strdup_printf("%s in a query format becomes this package's own; write %%%s", use,
                                 use)
               : NULL;
}

static char *check_definition(const SpecLine *line)
{
    g_autofree char *start = pattern_find("%(?:define|global)\\s+\\w+(?=\\s*=)", line->code);
    return start ? g_strdup_printf(
                       "'%s' takes a blank before its value, and keeps the = as part of it", start)
                 : NULL;
}

/* dependency-spelling reports these. */
static gboolean is_dependency_slip(const SpecLine *line)
{
    return line->tag && g_str_has_suffix(line->tag, "requires") &&
           pattern_matches("(?<![%$])\\{%?\\w+\\}", line->text);
}

static void check_misplaced_percent(LintSubject *subject)
{
    g_autoptr(GPtrArray) defined = list_defined(subject);
    gboolean in_changelog = FALSE;
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (section_starts_at(line->text))
            in_changelog = g_str_has_prefix(line->text, "%changelog");
        if (line->kind == LINE_COMMENT || in_changelog || is_dependency_slip(line))
            continue;
        gboolean is_prose = line->section == SECTION_PROSE;
        char *message = strpbrk(line->code, "{(") ? check_braces(subject, line, defined) : NULL;
        if (!message && !is_prose && line->section != SECTION_PREAMBLE &&
            line->section != SECTION_FILES)
            message = check_first_word(line, i ? subject->lines->pdata[i - 1] : NULL);
        if (!message && strchr(line->code, '%'))
            message = check_extra_brace(line);
        if (!message && !is_prose && strchr(line->code, '%'))
            message = check_stray_percent(line);
        if (!message && strstr(line->code, "--q"))
            message = check_query_format(line);
        if (!message && strchr(line->code, '='))
            message = check_definition(line);
        if (message)
            lint_report_text(subject, line, "%s", message);
        g_free(message);
    }
}

static void check_macro_in_comment(LintSubject *subject)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        g_autofree char *macro =
            line->kind == LINE_COMMENT && strchr(line->code, '%')
                ? pattern_find(
                      "%\\{?((?:define|global|undefine)(?=\\s+\\w)|(?:configure|cmake|meson|"
                      "autosetup|ohpc_setup_compiler|systemd_p\\w+|bcond_without)\\b)",
                      line->code)
                : NULL;
        if (macro)
            lint_report_text(subject, line,
                             "rpm expands %%%s in a comment too, and it takes effect; write %%%%%s",
                             macro, macro);
    }
}

const Rule percent_rules[] = {
    {"misplaced-percent", SEVERITY_WARNING, PER_SPEC(check_misplaced_percent),
     "A % or a brace is missing or misplaced",
     "A macro is written {name}, {%name}, ${name} or %(name), or has a brace too many. Or a "
     "directive such as %patch1 has lost its %, a % trails a word, or the format of an rpm "
     "query has %{VERSION} where it needs %%{VERSION}. A definition has an = in it. rpm takes each "
     "of these without a word."},
    {"macro-in-comment", SEVERITY_WARNING, PER_SPEC(check_macro_in_comment),
     "A macro acts from inside a comment",
     "rpm expands macros before it looks for comments. A %define there still defines, and of a "
     "macro with several lines only the first is commented out."},
    {NULL},
};
