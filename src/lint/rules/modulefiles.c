/* Slips in the modulefiles that a spec writes. */
#include <string.h>

#include "lint/shared_script.h"
#include "util/pattern.h"
#include "util/text.h"

static const char *const search_paths[] = {
    "PATH",       "MANPATH",  "LD_LIBRARY_PATH", "LIBRARY_PATH", "PKG_CONFIG_PATH",   "INCLUDE",
    "PYTHONPATH", "INFOPATH", "MODULEPATH",      "CPATH",        "CMAKE_PREFIX_PATH", NULL};

static const char *const tcl_commands[] = {
    "prepend-path", "append-path", "remove-path", "depends-on", "module-whatis", "setenv",
    "unsetenv",     "conflict",    "prereq",      "family",     "set-alias",     NULL};

/* Folders that are for another variable. */
static const struct {
    const char *variable;
    const char *folder;
} misfits[] = {
    {"^PATH$|_BIN$", "/(lib|lib64|include|man|pkgconfig)/?$"},
    {"LIBRARY_PATH$|_LIB$", "/(s?bin|include|man|pkgconfig)/?$"},
    {"^(INCLUDE|CPATH)$|_INC$", "/(s?bin|man|pkgconfig)/?$|(?<!/include)/lib(64)?/?$"},
    {"^MANPATH$", "/(s?bin|lib|lib64|include|pkgconfig|man\\d)/?$"},
    {"^PKG_CONFIG_PATH$", "/(s?bin|lib|lib64|include|man)/?$"},
};

static const char *find_meant(const char *typed, const char *const *known)
{
    if (strlen(typed) < strlen("prereq") || g_strv_contains(known, typed))
        return NULL;
    for (; *known; known++)
        if (strlen(*known) > strlen("CPATH") && text_distance(typed, *known) <= 1)
            return *known;
    return NULL;
}

static char *find_slip_in_action(const ModuleAction *action)
{
    if (!action->name || !action->value)
        return NULL;
    const char *meant = find_meant(action->name, search_paths);
    if (meant)
        return g_strdup_printf("the modulefile sets %s; did you mean %s?", action->name, meant);
    if (action->kind == MODULE_SETENV && g_strv_contains(search_paths, action->name))
        return g_strdup_printf("the modulefile replaces all of %s; use prepend-path", action->name);
    if (strstr(action->value, "/BUILDROOT/"))
        return g_strdup_printf("the modulefile puts the build root into %s", action->name);
    for (gsize i = 0; i < G_N_ELEMENTS(misfits); i++) {
        g_autofree char *folder = pattern_matches(misfits[i].variable, action->name) &&
                                          pattern_matches(misfits[i].folder, action->value)
                                      ? g_path_get_basename(action->value)
                                      : NULL;
        if (folder)
            return g_strdup_printf("the modulefile puts the folder '%s' into %s", folder,
                                   action->name);
    }
    return NULL;
}

static char *find_slip_in_tcl(const SharedScript *shared, const WrittenModule *written,
                              const char *line)
{
    g_autofree char *word = pattern_find("^\\s*([a-z_-]+)\\s+\\S", line);
    const char *meant = word ? find_meant(word, tcl_commands) : NULL;
    if (meant)
        return g_strdup_printf("a Tcl modulefile has no command '%s'; did you mean '%s'?", word,
                               meant);
    g_autofree char *name = written->command->document->is_quoted || !strchr(line, '$')
                                ? NULL
                                : pattern_find("^[^#]*?(?<!\\\\)\\$\\{?(\\w+)", line);
    if (!name)
        return NULL;
    g_autofree char *in_shell = g_strconcat(name, "=", NULL);
    g_autoptr(GPtrArray) in_tcl = pattern_find_all("(?m)^\\s*set\\s+(\\w+)", written->text);
    return (strings_contain(in_tcl, name) || g_str_equal(name, "env")) &&
                   !strstr(shared->script->text, in_shell)
               ? g_strdup_printf("the shell empties $%s before the modulefile has it; write \\$%s",
                                 name, name)
               : NULL;
}

static void report_slip(const SharedScript *shared, guint line, char *message)
{
    if (message)
        shared_script_report(shared, line, NULL, SEVERITY_WARNING, "%s", message);
    g_free(message);
}

static void check_written(const SharedScript *shared, const WrittenModule *written)
{
    const ShellCommand *command = written->command;
    const HereDocument *document = command->document;
    for (guint i = 0; i < written->modulefile->actions->len; i++) {
        const ModuleAction *action = written->modulefile->actions->pdata[i];
        report_slip(shared, document->line + action->line - 1, find_slip_in_action(action));
    }
    if (!command->outputs->len || pattern_matches("\\.lua\\b", command->outputs->pdata[0]))
        return;
    if (!command->appends && !g_str_has_prefix(written->text, MODULEFILE_TCL_MARK))
        report_slip(shared, document->line,
                    g_strdup("a Tcl modulefile is ignored unless it starts with #%Module"));
    for (guint i = 0; document->lines[i]; i++)
        report_slip(shared, document->line + i,
                    find_slip_in_tcl(shared, written, document->lines[i]));
}

/* .version names the default among the modulefiles beside it. */
static void check_default(const SharedScript *shared, const ShellCommand *command,
                          const GPtrArray *modulefiles)
{
    g_autofree char *body = g_strjoinv("\n", command->document->lines);
    g_autofree char *version = pattern_find("ModulesVersion\\s+\"([^\"$`]+)\"", body);
    g_autofree char *module = pattern_find("/([^/]+)/+\\.version", command->outputs->pdata[0]);
    if (!version || !module)
        return;
    gboolean has_other = FALSE;
    for (guint i = 0; i < modulefiles->len; i++) {
        const GPtrArray *outputs = ((const WrittenModule *)modulefiles->pdata[i])->command->outputs;
        g_auto(GStrv) parts =
            outputs->len ? pattern_groups("/([^/]+)/+([^/]+?)(?:\\.lua)?\"?$", outputs->pdata[0])
                         : NULL;
        if (!parts || !g_str_equal(parts[1], module))
            continue;
        if (g_str_equal(parts[2], version) || strchr(parts[2], '$'))
            return;
        has_other = TRUE;
    }
    if (has_other)
        report_slip(
            shared, shared_script_find_word(shared, command->line, "ModulesVersion"),
            g_strdup_printf("the default version is %s, and no modulefile has that name", version));
}

static void check_command(const SharedScript *shared, const ShellCommand *command)
{
    const GPtrArray *modulefiles = lint_cell_get_script(shared->cell)->modulefiles;
    for (guint i = 0; i < modulefiles->len; i++)
        if (((const WrittenModule *)modulefiles->pdata[i])->command == command)
            check_written(shared, modulefiles->pdata[i]);
    if (command->document && command->document->lines && command->outputs->len)
        check_default(shared, command, modulefiles);
}

static void check_modulefile_slip(LintSubject *subject)
{
    subject_visit_commands(subject, check_command);
}

const Rule modulefiles_rules[] = {
    {"modulefile-slip", SEVERITY_WARNING, PER_SPEC(check_modulefile_slip),
     "A modulefile does not say what was meant",
     "A folder goes into the wrong variable, as pkgconfig into LD_LIBRARY_PATH. A search path is "
     "replaced or misspelt, or holds the build root. A command is misspelt, the #%Module line is "
     "missing, the shell takes a Tcl variable for its own, or .version names a modulefile that is "
     "not there. The package builds all the same."},
    {NULL},
};
