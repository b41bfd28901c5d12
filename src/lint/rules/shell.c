/* What bash and ShellCheck say of each script. Neither runs any of it. */
#include <string.h>

#include "lint/shared_script.h"
#include "util/cache.h"
#include "util/error.h"
#include "util/json.h"
#include "util/pattern.h"
#include "util/process.h"
#include "util/text.h"

#define CACHE_KIND "shell-2"
#define TOOL_SECONDS 60
#define DAYS_KEPT 30
#define LEFT_MACRO "(?m)^\\s*%\\{?[A-Za-z_]\\w\\w|%\\{\\w+[\\s:]"

/* ShellCheck's checks that mean a mistake whatever a macro has put in. */
static const char shellcheck_codes[] =
    "1015,1016,1018,1020,1035,1069,1100,1110,2057,2058,2077,2081,2104,2105,2107,2109,2168,2171,"
    "2216,2224,2225,2242,2261,2281,2283,2284,2285";

/* Both tools name a line whenever the script is at fault. */
static gboolean check_answer(const char *tool, const ProcessResult *result, GError **error)
{
    if (!result->status || (result->status <= 2 && (pattern_matches("(?m)^-:\\d+:", result->out) ||
                                                    pattern_matches("line \\d+: ", result->err))))
        return TRUE;
    return error_set(error, "'%s' failed with status %d%s%.*s", tool, result->status,
                     *result->err ? ": " : "", (int)strcspn(result->err, "\n"), result->err);
}

/* What the tool prints for the script. NULL with no error when it is not installed. */
static char *ask(const char *const *argv, const char *script, GError **error)
{
    g_autofree char *program = g_find_program_in_path(argv[0]);
    if (!program)
        return NULL;
    g_autofree char *command = process_quote(argv);
    g_autoptr(CacheKey) key = cache_key_new();
    cache_key_add_stamp(key, program);
    cache_key_add(key, command);
    cache_key_add(key, script);
    g_autoptr(json_t) known = cache_read_json(CACHE_KIND, cache_key_get(key));
    if (known)
        return g_strdup(json_string_value(json_array_get(known, 0)));

    const ProcessOptions options = {.env = ARGV("LC_ALL=C.UTF-8", "LANGUAGE", "BASH_ENV",
                                                "BASHOPTS", "SHELLOPTS", "SHELLCHECK_OPTS"),
                                    .input = script,
                                    .seconds = TOOL_SECONDS};
    g_autoptr(ProcessResult) result = process_run(argv, &options, error);
    if (!result || !check_answer(argv[0], result, error))
        return NULL;
    char *said = g_strconcat(result->out, result->err, NULL);
    known = json_pack("[o]", json_from_text(said));
    cache_write_json(CACHE_KIND, cache_key_get(key), known);
    return said;
}

static void prune_cache(const LintRun *run G_GNUC_UNUSED)
{
    cache_prune(CACHE_KIND, DAYS_KEPT);
}

static char *ask_bash(const SharedScript *shared)
{
    const ShellScript *script = shared->script;
    GError **failure = shared->subject->run->failure;
    if (!script->commands->len || *failure)
        return NULL;
    return ask(ARGV("bash", "-n", strstr(script->text, "extglob") ? "-O" : "+O", "extglob"),
               script->text, failure);
}

/* Quotes pair up wrongly after a missing one, so bash names the last of them. */
static guint find_odd_quote(const ShellScript *script, char quote, guint fallback)
{
    for (guint i = 0; i < script->commands->len; i++) {
        const ShellCommand *command = script->commands->pdata[i];
        for (guint line = command->line; script->lines[line]; line++) {
            g_autofree char *bare = pattern_replace(
                "\\\\.|\"(?:[^\"\\\\]|\\\\.)*\"|'[^']*'|`[^`]*`|\\s#.*", script->lines[line], "");
            if (strchr(bare, quote))
                return line;
            if (!g_str_has_suffix(script->lines[line], "\\"))
                break;
        }
    }
    return fallback;
}

static guint last_line(const ShellScript *script)
{
    return script->commands->len
               ? ((const ShellCommand *)script->commands->pdata[script->commands->len - 1])->line
               : 0;
}

/* bash reads as it goes, and a macro that is left here may open or close something there. */
static Severity severity_of(const ShellScript *script, guint line)
{
    for (guint i = 0; i < script->commands->len; i++) {
        const ShellCommand *command = script->commands->pdata[i];
        if (command->line < line && !command->is_nested && g_str_equal(command->program, "exit"))
            return SEVERITY_ERROR;
    }
    return (section_runs_in_build(script->section) || g_str_equal(script->name, "%clean")) &&
                   !pattern_matches(LEFT_MACRO, script->text)
               ? SEVERITY_FATAL
               : SEVERITY_ERROR;
}

static void report_early_end(const SharedScript *shared)
{
    const ShellScript *script = shared->script;
    if (script->unclosed_line < 0) {
        shared_script_report(shared, last_line(script), NULL, SEVERITY_ERROR,
                             "%s ends in the middle of a command", script->name);
        return;
    }
    guint line = (guint)script->unclosed_line;
    shared_script_report(shared, line, NULL, severity_of(script, line),
                         "syntax error in %s: what this line opens is never closed", script->name);
}

static void check_with_bash(const SharedScript *shared)
{
    const ShellScript *script = shared->script;
    g_autofree char *said = ask_bash(shared);
    g_auto(GStrv) parts = said ? pattern_groups("line (\\d+): (.*)", said) : NULL;
    if (!parts)
        return;
    guint line = MIN((guint)g_ascii_strtoull(parts[1], NULL, 10), g_strv_length(script->lines)) - 1;
    g_auto(GStrv) document = pattern_groups("at line (\\d+) delimited.*wanted `(.*)'", parts[2]);
    g_autofree char *quote = pattern_find("matching `([\"'`])", parts[2]);
    if (document) {
        shared_script_report(shared, (guint)g_ascii_strtoull(document[1], NULL, 10) - 1, NULL,
                             SEVERITY_ERROR,
                             "no line is just '%s', so this here-document takes in the rest of %s",
                             document[2], script->name);
    } else if (quote) {
        line = find_odd_quote(script, *quote, line);
        shared_script_report(shared, line, NULL, severity_of(script, line),
                             "syntax error: the quote %s is never closed", quote);
    } else if (strstr(parts[2], "unexpected end of file")) {
        report_early_end(shared);
    } else if (!pattern_matches("%\\{?[A-Za-z_]\\w\\w", script->lines[line]) &&
               !pattern_matches("%\\{\\w+[\\s:]", script->text)) {
        shared_script_report(shared, line, NULL, severity_of(script, line), "%s, in %s", parts[2],
                             script->name);
    }
}

/* rpm hands the carriage returns on, and the shell takes them for part of each command. */
static gboolean check_line_ends(LintSubject *subject)
{
    gboolean has_any = FALSE;
    for (guint i = 0; strchr(subject->spec->text, '\r') && i < subject->cells->len; i++) {
        const GPtrArray *scripts = lint_cell_get_script(subject->cells->pdata[i])->sections;
        for (guint j = 0; j < scripts->len; j++) {
            const ShellScript *script = scripts->pdata[j];
            if (!section_runs_in_build(script->section) ||
                !pattern_matches("(?m)^[^#]*\r$", script->text))
                continue;
            has_any = TRUE;
            lint_report(
                subject, subject->cells->pdata[i],
                pattern_matches("^[^\n]*\r\n", subject->spec->text) ? SEVERITY_FATAL
                                                                    : SEVERITY_WARNING,
                place_of_package(subject),
                "lines end in CR LF, which breaks the shell's commands; save the spec with LF");
        }
    }
    return has_any;
}

static void check_shell_syntax(LintSubject *subject)
{
    if (!check_line_ends(subject))
        subject_visit_scripts(subject, check_with_bash);
}

static void check_with_shellcheck(const SharedScript *shared)
{
    const ShellScript *script = shared->script;
    g_autofree char *syntax = ask_bash(shared);
    if (!syntax || *syntax)
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *said = ask(ARGV("shellcheck", "--norc", "--shell=bash", "--format=gcc",
                                     "--include", shellcheck_codes, "-"),
                                script->text, &error);
    if (error) {
        g_autofree char *note =
            g_strconcat("ShellCheck did not read every script: ", error->message, NULL);
        strings_add_once(shared->subject->run->mishaps, note);
    }
    g_auto(GStrv) lines = g_strsplit(said ? said : "", "\n", -1);
    guint previous = G_MAXUINT;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) parts =
            pattern_groups("^-:(\\d+):\\d+: \\w+: (.*?)\\.? \\[(SC\\d+)\\]$", *line);
        guint index = parts ? (guint)g_ascii_strtoull(parts[1], NULL, 10) - 1 : previous;
        if (index != previous && shared_script_find_line(shared, index) &&
            !pattern_matches("%\\{?[A-Za-z_]\\w\\w", script->lines[index]))
            shared_script_report(shared, index, NULL, SEVERITY_WARNING, "%s (%s)", parts[2],
                                 parts[3]);
        previous = index;
    }
}

static void check_shellcheck(LintSubject *subject)
{
    subject_visit_scripts(subject, check_with_shellcheck);
}

const Rule shell_rules[] = {
    {"shell-syntax", SEVERITY_ERROR, PER_SPEC(check_shell_syntax), "bash cannot parse a script",
     "Each section and scriptlet goes through 'bash -n', as every cell expands it. A quote or an "
     "if that is not closed often hides in the branch of one distro or family. A here-document "
     "that never ends is reported too: it swallows the commands after it without a failure. "
     "Commands inside $(...) are parsed, but the other rules do not look at them.",
     prune_cache},
    {"shellcheck", SEVERITY_WARNING, PER_SPEC(check_shellcheck), "ShellCheck finds a mistake",
     "Where ShellCheck is installed, a few of its checks are used: blanks that are missing in a "
     "test or surround an =, typographic quotes and dashes, && inside [ ], a cp or mv with no "
     "destination, and the like. Its advice on style and quoting is not."},
    {NULL},
};
