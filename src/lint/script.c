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
    const ShellScript *shell;
    const ShellCommand *command;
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
static void note_actions(const Reader *reader, const Modulefile *modulefile, char **lines,
                         const char *line)
{
    guint count = lines ? g_strv_length(lines) : 0;
    for (guint i = 0; i < modulefile->actions->len; i++) {
        const ModuleAction *action = modulefile->actions->pdata[i];
        if (module_action_adds_path(action) && !g_strcmp0(action->name, "LD_LIBRARY_PATH"))
            reader->script->has_libraries = TRUE;
        if (!module_action_needs_module(action) || action->conditional || !action->value ||
            reader->command->is_conditional)
            continue;
        const char *own = (guint)action->line - 1 < count ? lines[action->line - 1] : "";
        add_need(reader->script->needs, action->value, line ? line : own, reader->shell->section);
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

static const char *output_of(const ShellCommand *command)
{
    return command->outputs->len ? command->outputs->pdata[0] : "";
}

static void read_modulefile(const Reader *reader)
{
    const ShellCommand *command = reader->command;
    char **lines = command->document->lines;
    const char *file = output_of(command);
    if (!lines || pattern_matches("/\\.(version|modulerc)", file) ||
        !((*lines && g_str_has_prefix(*lines, MODULEFILE_TCL_MARK)) ||
          pattern_matches(MODULE_FOLDER "\\S", file)))
        return;
    g_autofree char *body = g_strjoinv("\n", lines);
    WrittenModule *written = g_new0(WrittenModule, 1);
    written->text = command->document->is_quoted ? g_strdup(body) : substitute(body);
    written->command = command;
    written->is_certain = !strstr(written->text, SHELL_VALUE) && !command->appends;
    ModulefileSyntax syntax = pattern_matches("\\.lua\\b", file) ? MODULEFILE_LUA : MODULEFILE_TCL;
    written->modulefile = modulefile_read(written->text, syntax, NULL);
    note_actions(reader, written->modulefile, lines, NULL);
    g_ptr_array_add(reader->script->modulefiles, written);
}

/* echo "depends-on papi" >> MODULEFILE */
static void read_appended_line(const Reader *reader)
{
    const ShellCommand *command = reader->command;
    g_autofree char *file = pattern_find(MODULE_FOLDER "([^\\s\"]+)", output_of(command));
    g_autofree char *text =
        file && command->words->len == 2 ? g_shell_unquote(command->words->pdata[1], NULL) : NULL;
    if (!text)
        return;
    g_autoptr(Modulefile) modulefile = modulefile_read(text, modulefile_syntax_of(file), NULL);
    note_actions(reader, modulefile, NULL, reader->shell->lines[command->line]);
}

static void read_loads(const Reader *reader)
{
    const ShellCommand *command = reader->command;
    g_autoptr(GPtrArray) operands = shell_command_operands(command);
    const char *verb = operands->len ? operands->pdata[0] : "";
    gboolean has_verb = g_str_equal(verb, "load") || g_str_equal(verb, "add");
    if (!has_verb && (!g_str_equal(command->program, "ml") ||
                      pattern_matches("^(av|list|purge|use|unload|show|spider|swap)", verb)))
        return;
    for (guint i = has_verb; i < operands->len; i++) {
        g_autofree char *module = pattern_replace("[\"']", operands->pdata[i], "");
        add_need(reader->script->loads, module, reader->shell->lines[command->line],
                 reader->shell->section);
    }
}

static void note_supplies(gpointer text, gpointer script)
{
    if (!strstr(text, "/module"))
        return;
    g_autoptr(GPtrArray) names = pattern_find_all(MODULE_FOLDER "(\\w[\\w.+-]*)", text);
    for (guint i = 0; i < names->len; i++) {
        char *name = names->pdata[i];
        if (g_str_has_suffix(name, ".lua"))
            *strrchr(name, '.') = '\0';
        strings_add_once(((Script *)script)->supplies, name);
    }
}

static void read_command(const Reader *reader)
{
    const ShellCommand *command = reader->command;
    Section section = reader->shell->section;
    g_ptr_array_foreach(command->assignments, note_supplies, reader->script);
    g_ptr_array_foreach(command->words, note_supplies, reader->script);
    g_ptr_array_foreach(command->outputs, note_supplies, reader->script);
    if (command->appends && g_str_equal(command->program, "echo"))
        read_appended_line(reader);
    if (command->document && section == SECTION_INSTALL)
        read_modulefile(reader);
    if (section_runs_in_build(section) && !command->is_conditional && !command->is_tested &&
        (g_str_equal(command->program, "module") || g_str_equal(command->program, "ml")))
        read_loads(reader);
}

Script *script_read(const char *expanded)
{
    Script *script = g_new0(Script, 1);
    script->sections = shell_scripts_read(expanded ? expanded : "");
    script->loads = g_ptr_array_new_with_free_func(need_free);
    script->needs = g_ptr_array_new_with_free_func(need_free);
    script->modulefiles = g_ptr_array_new_with_free_func(written_free);
    script->supplies = strings_new();
    for (guint i = 0; i < script->sections->len; i++) {
        const ShellScript *shell = script->sections->pdata[i];
        for (guint j = 0; j < shell->commands->len; j++)
            read_command(&(Reader){script, shell, shell->commands->pdata[j]});
        for (char **line = shell->lines; shell->section == SECTION_FILES && *line; line++)
            if (**line != '#')
                note_supplies(*line, script);
        /* A generated spec adds the folders to its modulefile by a function. */
        script->has_libraries |= strstr(shell->text, " LD_LIBRARY_PATH=lib") != NULL;
    }
    return script;
}

void script_shrink(Script *script)
{
    g_clear_pointer(&script->loads, g_ptr_array_unref);
    g_clear_pointer(&script->needs, g_ptr_array_unref);
    g_clear_pointer(&script->modulefiles, g_ptr_array_unref);
    g_clear_pointer(&script->sections, g_ptr_array_unref);
}

void script_free(Script *script)
{
    if (!script)
        return;
    script_shrink(script);
    g_ptr_array_unref(script->supplies);
    g_free(script);
}
