/* Shell that parses, and does not do what was meant. */
#include <string.h>

#include "lint/shared_script.h"
#include "util/pattern.h"
#include "util/text.h"

#define SYSTEM_PATH "^\"?/+(opt|usr|etc|var|srv|lib|lib64)/(?!src/packages|tmp)"

static gboolean is_in_document(const ShellScript *script, guint line)
{
    for (guint i = 0; i < script->commands->len; i++) {
        const HereDocument *document = ((const ShellCommand *)script->commands->pdata[i])->document;
        if (document && document->lines && line - document->line < g_strv_length(document->lines))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_comment(const char *line)
{
    return line[strspn(line, " \t")] == '#';
}

/* Why the line above does not lead on to this one. */
static const char *explain_break(const ShellScript *script, guint *line)
{
    guint above = *line - 1;
    if (!*line || is_comment(script->lines[above]) || !*script->lines[above])
        return "a comment or an empty line ends the command above";
    *line = above;
    return pattern_matches("\\\\[ \t]+$", script->lines[above]) ? "a blank follows this backslash"
                                                                : "this line lacks a backslash";
}

static void check_option_as_command(const SharedScript *shared, const ShellCommand *command)
{
    const char *word = command->words->len ? command->words->pdata[0] : "";
    if (*word != '-' || !pattern_matches("^\\s*-", shared->script->lines[command->line]))
        return;
    guint line = command->line;
    /* A macro that is not known here may end in a backslash. */
    if (line && pattern_matches("%\\{?[A-Za-z_]\\w\\w", shared->script->lines[line - 1]))
        return;
    const char *reason = explain_break(shared->script, &line);
    g_autofree char *option = g_strndup(word, strcspn(word, "="));
    gboolean fails = section_runs_in_build(shared->script->section) && !command->is_nested &&
                     !command->is_tested;
    shared_script_report(shared, line, NULL, fails ? SEVERITY_FATAL : SEVERITY_ERROR,
                         "%s, so '%s' is run as a command and does not continue one", reason,
                         option);
}

/* Where an option follows, that is reported. */
static void check_backslashes(const SharedScript *shared)
{
    char **lines = shared->script->lines;
    for (guint i = 0; lines[i] && lines[i + 1]; i++)
        if (strchr(lines[i], '\\') && pattern_matches("^[^#]*\\s\\\\[ \t]+$", lines[i]) &&
            pattern_matches("^\\s*[^-\\s]", lines[i + 1]) && !is_in_document(shared->script, i)) {
            const SpecLine *written = shared_script_find_line(shared, i);
            if (written && g_str_has_suffix(written->text, "\\"))
                shared_script_report(shared, i, NULL, SEVERITY_ERROR,
                                     "a blank follows this backslash, so the command does not "
                                     "continue on the next line");
        }
}

static void check_broken_continuation(LintSubject *subject)
{
    subject_visit_commands(subject, check_option_as_command);
    subject_visit_scripts(subject, check_backslashes);
}

/* With two quotes missing the rest pair up, and the test is of one word, which is always true. */
static void check_test_compares(const SharedScript *shared, const ShellCommand *command)
{
    if (!command->words->len || *(char *)command->words->pdata[0] != '[')
        return;
    g_autofree char *test = strings_join(command->words, " ");
    if (pattern_matches("(?:\\[|&&|\\|\\||-[ao]|!) +\"[^\"]* (?:==?|!=|-eq|-ne) ", test))
        shared_script_report(
            shared, command->line, NULL, SEVERITY_ERROR,
            "a quote is missing, so the comparison is inside a string and the test is always true");
}

static void check_quoted_comparison(LintSubject *subject)
{
    subject_visit_commands(subject, check_test_compares);
}

static void check_word_is_expanded(const SharedScript *shared, const ShellCommand *command)
{
    const char *word = command->words->len ? command->words->pdata[0] : "";
    const ShellScript *script = shared->script;
    if (*word != '%' || word[1] == '{' || !section_runs_in_build(script->section))
        return;
    const char *meant = macro_find_meant(word + 1);
    gboolean is_astray = pattern_matches("^%(setup|patch\\d*)$", word) &&
                         (script->section != SECTION_PREP || *script->lines[command->line] != '%');
    Severity severity =
        command->is_conditional || command->is_tested ? SEVERITY_ERROR : SEVERITY_FATAL;
    if (is_astray)
        shared_script_report(
            shared, command->line, NULL, severity,
            "before 4.20, rpm acts on %s only in %%prep, and at the very start of a line", word);
    else if (meant)
        shared_script_report(shared, command->line, word, severity,
                             "%s is no macro; did you mean %%%s?", word, meant);
}

static void check_macro_as_command(LintSubject *subject)
{
    subject_visit_commands(subject, check_word_is_expanded);
}

static void check_code_in_comment(LintSubject *subject)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        g_autofree char *code =
            line->kind == LINE_COMMENT && line->section > SECTION_PROSE
                ? pattern_find("^#\\s*\\w+ \\w+ [^=]*?\\w[ \t]{8,}((?:export )?\\w+)=\\S",
                               line->text)
                : NULL;
        if (code)
            lint_report_text(subject, line,
                             "this is code in a comment: '%s=' seems to have lost its own line",
                             code);
    }
}

static void check_document_goes_somewhere(const SharedScript *shared, const ShellCommand *command)
{
    char **lines = command->document ? command->document->lines : NULL;
    if (!lines || !*lines || command->outputs->len || command->is_piped || command->is_nested ||
        !g_str_equal(command->program, "cat"))
        return;
    if (pattern_matches("^#(%Module|!/)|^\\s*(\\w+\\s*)?>\\s*\"?[/$]", *lines))
        shared_script_report(shared, command->line, NULL, SEVERITY_ERROR,
                             "this here-document is only printed: the line has no redirection");
}

static void check_lost_here_document(LintSubject *subject)
{
    subject_visit_commands(subject, check_document_goes_somewhere);
}

static const char *find_system_path(const ShellCommand *command)
{
    g_autoptr(GPtrArray) written = shell_command_operands(command);
    if (!pattern_matches("^(mkdir|touch|install|cp|mv|ln)$", command->program) ||
        strings_contain(command->words, "-t") || (written->len == 1 && *command->program == 'l'))
        g_ptr_array_set_size(written, 0);
    else if (written->len && !pattern_matches("^(mkdir|touch)$", command->program))
        g_ptr_array_remove_range(written, 0, written->len - 1);
    g_ptr_array_extend(written, command->outputs, NULL, NULL);
    for (guint i = 0; i < written->len; i++)
        if (pattern_matches(SYSTEM_PATH, written->pdata[i]))
            return written->pdata[i];
    return NULL;
}

static void check_writes_inside(const SharedScript *shared, const ShellCommand *command)
{
    if (shared->script->section == SECTION_INSTALL && !command->is_tested &&
        find_system_path(command))
        shared_script_report(shared, command->line, NULL, SEVERITY_WARNING,
                             "%s writes outside the build root; put %%{buildroot} before the path",
                             *command->program ? command->program : "this");
}

static void check_outside_build_root(LintSubject *subject)
{
    subject_visit_commands(subject, check_writes_inside);
}

const Rule slips_rules[] = {
    {"broken-continuation", SEVERITY_ERROR, PER_SPEC(check_broken_continuation),
     "A command does not continue on the next line",
     "A backslash is missing, a blank follows it, or a comment or an empty macro stands between "
     "two lines of one command. The first part then runs without its options, and the rest as a "
     "command of its own."},
    {"quoted-comparison", SEVERITY_ERROR, PER_SPEC(check_quoted_comparison),
     "A test has its comparison inside quotes",
     "In [ \"$a == \"b\" ] a quote is missing. Where two are, bash parses the line, and tests only "
     "that a word is not empty."},
    {"macro-as-command", SEVERITY_ERROR, PER_SPEC(check_macro_as_command),
     "A macro reaches the shell as it is",
     "A command is one letter away from a common macro or a section, as %make_biuld is. Or %setup "
     "or %patch is indented, or outside %prep. The shell then stops with 'fg: no job control'."},
    {"code-in-comment", SEVERITY_WARNING, PER_SPEC(check_code_in_comment),
     "A line of code was joined to a comment",
     "An assignment stands at the end of a sentence, after a long run of blanks. Pasting from a "
     "terminal does that."},
    {"lost-here-document", SEVERITY_ERROR, PER_SPEC(check_lost_here_document),
     "A here-document is written nowhere",
     "cat is given a modulefile or a script and no file to write it to, often because the "
     "redirection has slipped to the next line."},
    {"outside-build-root", SEVERITY_WARNING, PER_SPEC(check_outside_build_root),
     "%install writes outside the build root",
     "A command makes a file under /opt, /usr or the like. That works for root on one's own "
     "machine. OBS builds as a user who may not write there, and the file is not packaged."},
    {NULL},
};
