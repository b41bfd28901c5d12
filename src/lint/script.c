#include "lint/script.h"

#include <string.h>

#include "modulefile/read.h"
#include "util/pattern.h"
#include "util/text.h"

/* Stands for what the shell would put in. */
#define SHELL_VALUE "SHELL_VALUE"
#define MODULE_FOLDER "/(?:modulefiles|moduledeps/+[^/\\s]+)/+"

typedef struct {
    Script *script;
    char **line;
    Section section;
    int shell_depth; /* the shell's own ifs and cases around the line */
} Reader;

static void need_free(gpointer data)
{
    ModuleNeed *need = data;
    g_free(need->module);
    g_free(need->line);
    g_free(need);
}

static void written_free(gpointer data)
{
    WrittenModule *written = data;
    g_free(written->text);
    g_strfreev(written->lines);
    modulefile_free(written->modulefile);
    g_free(written);
}

static void add_need(GPtrArray *needs, const char *module, const char *line, Section section)
{
    if (!pattern_matches("^\\w[\\w.+-]*(/|$)", module) || strstr(module, SHELL_VALUE))
        return;
    ModuleNeed *need = g_new(ModuleNeed, 1);
    *need = (ModuleNeed){g_strndup(module, strcspn(module, "/")), g_strdup(line), section};
    g_ptr_array_add(needs, need);
}

/* `line` is where to point for a need; NULL means its own line of `lines`. */
static void note_actions(Reader *reader, const Modulefile *modulefile, char **lines,
                         const char *line)
{
    guint count = lines ? g_strv_length(lines) : 0;
    for (guint i = 0; i < modulefile->actions->len; i++) {
        const ModuleAction *action = modulefile->actions->pdata[i];
        if (module_action_adds_path(action) && !g_strcmp0(action->name, "LD_LIBRARY_PATH"))
            reader->script->has_libraries = TRUE;
        if (!module_action_needs_module(action) || action->conditional || !action->value ||
            reader->shell_depth)
            continue;
        const char *own = (guint)action->line - 1 < count ? lines[action->line - 1] : "";
        add_need(reader->script->needs, action->value, line ? line : own, reader->section);
    }
}

/* What the shell makes of a here-document whose delimiter is not quoted. Continued lines stay, so
 * that lines keep their numbers. */
static char *substitute(const char *body)
{
    g_autofree char *filled = pattern_replace(
        "\\\\.(*SKIP)(*FAIL)|\\$\\{[^}]*\\}|\\$\\([^)]*\\)|\\$\\w+|`[^`]*`", body, SHELL_VALUE);
    return pattern_replace("\\\\([\\\\$`])", filled, "\\1");
}

static void read_modulefile(Reader *reader, const char *command, char **lines, gboolean is_quoted)
{
    g_autofree char *body = g_strjoinv("\n", lines);
    WrittenModule *written = g_new0(WrittenModule, 1);
    written->text = is_quoted ? g_strdup(body) : substitute(body);
    written->lines = g_strdupv(lines);
    written->is_certain = !strstr(written->text, SHELL_VALUE) && !strstr(command, ">>");
    ModulefileSyntax syntax =
        pattern_matches("\\.lua\\b", command) ? MODULEFILE_LUA : MODULEFILE_TCL;
    written->modulefile = modulefile_read(written->text, syntax, NULL);
    note_actions(reader, written->modulefile, lines, NULL);
    g_ptr_array_add(reader->script->modulefiles, written);
}

/* Moves to the document's last line, if the line starts one. */
static void read_here_document(Reader *reader, const char *command)
{
    g_auto(GStrv) opening = pattern_groups("(?<!<)<<(?!<)-?\\s*(['\"\\\\]?)(\\w+)", command);
    if (!opening)
        return;
    char **first = reader->line + 1;
    char **end = first;
    for (; *end && !g_str_equal(*end + strspn(*end, "\t"), opening[2]); end++)
        if (section_after(*end, reader->section) != reader->section)
            return;
    reader->line = end - !*end;
    g_autofree char **lines = g_new0(char *, end - first + 1);
    memcpy(lines, first, (end - first) * sizeof *lines);
    gboolean is_module = (*lines && g_str_has_prefix(*lines, "#%Module")) ||
                         pattern_matches(MODULE_FOLDER "\\S", command);
    if (is_module && section_may_be(reader->section, SECTION_INSTALL) &&
        !pattern_matches("/\\.(version|modulerc)", command))
        read_modulefile(reader, command, lines, *opening[1] != '\0');
}

/* echo "depends-on papi" >> MODULEFILE */
static void read_appended_line(Reader *reader, const char *command)
{
    g_auto(GStrv) parts =
        pattern_groups("^\\s*echo\\s+([\"'])(.*)\\1\\s*>>\\s*\\S*" MODULE_FOLDER "(\\S+)", command);
    if (!parts)
        return;
    g_autofree char *text =
        *parts[1] == '"' ? text_replace(parts[2], "\\\"", "\"") : g_strdup(parts[2]);
    g_autoptr(Modulefile) modulefile = modulefile_read(text, modulefile_syntax_of(parts[3]), NULL);
    note_actions(reader, modulefile, NULL, command);
}

static void read_loads(Reader *reader, const char *command)
{
    g_autoptr(GPtrArray) lists = pattern_find_all(
        "(?:^|;)\\s*(?:(?:module|ml)\\s+(?:load|add)|ml)\\s+([^;&|#<>]++)(?!\\|\\||.*\\|\\|)",
        command);
    for (guint i = 0; i < lists->len; i++) {
        g_autoptr(GPtrArray) words = pattern_find_all("[^\\s\"']+", lists->pdata[i]);
        gboolean is_short = !pattern_matches("\\b(load|add)\\s", command);
        if (is_short &&
            pattern_matches("\\bml\\s+(av|list|purge|use|unload|show|spider|swap)", command))
            return;
        for (guint j = 0; j < words->len; j++)
            add_need(reader->script->loads, words->pdata[j], command, reader->section);
    }
}

static void note_supplies(Script *script, const char *command)
{
    g_autoptr(GPtrArray) names = pattern_find_all(MODULE_FOLDER "(\\w[\\w.+-]*)", command);
    for (guint i = 0; i < names->len; i++) {
        char *name = names->pdata[i];
        if (g_str_has_suffix(name, ".lua"))
            *strrchr(name, '.') = '\0';
        strings_add_once(script->supplies, name);
    }
}

static void follow_shell(Reader *reader, const char *command)
{
    if (!strstr(command, "if") && !strstr(command, "fi") && !strstr(command, "case") &&
        !strstr(command, "esac"))
        return;
    g_autoptr(GPtrArray) words =
        pattern_find_all("(?:^|;|\\bthen|\\bdo|\\belse)\\s*(if|case|fi|esac)(?=[\\s;]|$)", command);
    for (guint i = 0; i < words->len; i++) {
        gboolean opens = g_str_equal(words->pdata[i], "if") || g_str_equal(words->pdata[i], "case");
        reader->shell_depth = MAX(0, reader->shell_depth + (opens ? 1 : -1));
    }
}

/* With the lines that continue it. */
static char *read_command(Reader *reader)
{
    GString *command = g_string_new(*reader->line);
    while (g_str_has_suffix(command->str, "\\") && reader->line[1]) {
        g_string_truncate(command, command->len - 1);
        g_string_append(command, *++reader->line);
    }
    return g_string_free(command, FALSE);
}

static void read_line(Reader *reader)
{
    g_autofree char *command = read_command(reader);
    follow_shell(reader, command);
    if (strstr(command, "/module")) {
        note_supplies(reader->script, command);
        read_appended_line(reader, command);
    }
    if (section_runs_in_build(reader->section) && !reader->shell_depth &&
        (strstr(command, "module") || strstr(command, "ml ")))
        read_loads(reader, command);
    /* A generated spec adds the folders to its modulefile by a function. */
    reader->script->has_libraries |= strstr(command, " LD_LIBRARY_PATH=lib") != NULL;
    if (strstr(command, "<<"))
        read_here_document(reader, command);
}

Script *script_read(const char *expanded)
{
    Script *script = g_new0(Script, 1);
    script->loads = g_ptr_array_new_with_free_func(need_free);
    script->needs = g_ptr_array_new_with_free_func(need_free);
    script->modulefiles = g_ptr_array_new_with_free_func(written_free);
    script->supplies = strings_new();
    g_auto(GStrv) lines = g_strsplit(expanded ? expanded : "", "\n", -1);
    for (Reader reader = {script, lines}; *reader.line; reader.line++) {
        const char *start = *reader.line + strspn(*reader.line, " \t");
        Section section = section_after(start, reader.section);
        if (section != reader.section) {
            reader.section = section;
            reader.shell_depth = 0;
        } else if (section > SECTION_PROSE && *start && *start != '#') {
            read_line(&reader);
        }
    }
    return script;
}

void script_free(Script *script)
{
    if (!script)
        return;
    g_ptr_array_unref(script->loads);
    g_ptr_array_unref(script->needs);
    g_ptr_array_unref(script->modulefiles);
    g_ptr_array_unref(script->supplies);
    g_free(script);
}
