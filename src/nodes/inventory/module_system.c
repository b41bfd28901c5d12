#include "nodes/inventory/module_system.h"

#include <string.h>

#include "util/pattern.h"
#include "util/process.h"
#include "util/text.h"

#define COMMAND_SECONDS 60
#define PREREQ_LIMIT 32
#define LONGEST_COMPLAINT 300

/* What `module` does, and then the environment. The module may have spoilt PATH. */
static const char script[] =
    "code=$(\"$0\" bash \"$@\") && eval \"$code\" >&2\n"
    "status=$?\n"
    "for name in $(compgen -e); do printf '%s=%s\\0' \"$name\" \"${!name}\"; done\n"
    "exit $status";

static ModuleSystem *system_at(const char *folder, const char *name, gboolean is_lmod)
{
    g_autofree char *path = folder && name ? g_build_filename(folder, name, NULL) : NULL;
    char *program = path ? g_find_program_in_path(path) : NULL;
    return program ? g_memdup2(&(ModuleSystem){program, is_lmod}, sizeof(ModuleSystem)) : NULL;
}

ModuleSystem *module_system_find(void)
{
    const char *home = g_getenv("MODULESHOME");
    return system_at("", g_getenv("LMOD_CMD"), TRUE)
               ?: system_at("", g_getenv("MODULES_CMD"), FALSE)
               ?: system_at(home, "libexec/lmod", TRUE)
               ?: system_at(home, "bin/modulecmd", FALSE)
               ?: system_at("/opt/ohpc/admin/lmod/lmod", "libexec/lmod", TRUE)
               ?: system_at("/usr/share/lmod/lmod", "libexec/lmod", TRUE)
               ?: system_at("", "modulecmd", FALSE);
}

void module_system_free(ModuleSystem *system)
{
    g_free(system->program);
    g_free(system);
}

void module_shell_free(ModuleShell *shell)
{
    g_strfreev(shell->environment);
    g_free(shell->failure);
    g_free(shell);
}

char **module_shell_list(const ModuleShell *shell, const char *variable)
{
    return module_path_split(g_environ_getenv(shell->environment, variable) ?: "", ":");
}

gboolean module_shell_has_loaded(const ModuleShell *shell, const char *name)
{
    g_auto(GStrv) loaded = module_shell_list(shell, "LOADEDMODULES");
    return g_strv_contains((const char *const *)loaded, name);
}

/* Both systems wrap their lines, and put words around the cause that say nothing. */
static char *shorten_complaint(const char *said)
{
    g_autofree char *valid = g_utf8_make_valid(said, -1);
    g_autofree char *line = pattern_replace("\\s+", valid, " ");
    g_autofree char *cause = pattern_replace(
        "Lmod has detected the following error: |\\bLoading \\S+ (?=(Module )?ERROR)|"
        "(Module )?ERROR: |(While processing the following|Please (check the spelling|contact)|"
        "Try: \"module spider|These module\\(s\\) or extension|while executing|invoked from).*",
        line, "");
    g_strstrip(cause);
    return g_utf8_substring(cause, 0, MIN(g_utf8_strlen(cause, -1), LONGEST_COMPLAINT));
}

static GPtrArray *list_changes(char **environment, const char *module_path)
{
    GPtrArray *changes = strings_new();
    g_auto(GStrv) ours = g_listenv();
    argv_add(changes, (const char *const *)ours);
    argv_add(changes, (const char *const *)environment);
    /* Lmod's complaints are read, and Environment Modules is to see to prerequisites itself. */
    argv_add(changes, ARGV("BASH_ENV", "SHELLOPTS", "LMOD_LANG=en", "LMOD_COLORIZE=no",
                           "MODULES_COLOR=never", "MODULES_AUTO_HANDLING=1"));
    if (module_path)
        g_ptr_array_add(changes, g_strconcat("MODULEPATH=", module_path, NULL));
    g_ptr_array_add(changes, NULL);
    return changes;
}

static ModuleShell *run(const ModuleSystem *system, char **environment, const char *module_path,
                        const char *const *words)
{
    g_autoptr(GPtrArray) argv = strings_new();
    argv_add(argv, ARGV("bash", "--norc", "-c", script, system->program));
    argv_add(argv, words);
    g_ptr_array_add(argv, NULL);
    g_autoptr(GPtrArray) changes = list_changes(environment, module_path);
    ProcessOptions options = {.env = (const char *const *)changes->pdata,
                              .seconds = COMMAND_SECONDS};
    g_autoptr(GError) error = NULL;
    g_autoptr(ProcessResult) result =
        process_run((const char *const *)argv->pdata, &options, &error);
    ModuleShell *shell = g_new0(ModuleShell, 1);
    shell->is_unsure = !result || result->timed_out;
    if (!result)
        shell->failure = g_strdup(error->message);
    else if (result->timed_out)
        shell->failure = g_strdup_printf("it did not finish in %d s", COMMAND_SECONDS);
    else
        shell->failure = shorten_complaint(result->err);
    /* Environment Modules fails so when it has had to take a later choice of a `prereq`. */
    gboolean is_harmless = pattern_matches(
        "^(Unable to locate a modulefile for \\S+ )+Loading requirement", shell->failure);
    if (!result || (result->status && !is_harmless) || !result->out_size)
        return shell;
    g_autoptr(GStrvBuilder) variables = g_strv_builder_new();
    for (gsize at = 0; at < result->out_size; at += strlen(result->out + at) + 1)
        g_strv_builder_add(variables, result->out + at);
    shell->environment = g_strv_builder_end(variables);
    return shell;
}

/* An entry that is in a search path already would not be seen to be added. */
static char **drop_absent_entries(char **environment)
{
    g_auto(GStrv) variables = g_strdupv(environment);
    for (char **variable = variables; *variable; variable++) {
        g_auto(GStrv) parts = g_strsplit(*variable, "=", 2);
        if (!g_str_has_suffix(parts[0], "PATH") || g_str_equal(parts[0], "MODULEPATH") || !parts[1])
            continue;
        g_auto(GStrv) entries = module_path_split(parts[1], ":");
        g_autoptr(GPtrArray) kept = g_ptr_array_new();
        for (char **entry = entries; *entry; entry++)
            if (**entry != '/' || g_file_test(*entry, G_FILE_TEST_EXISTS))
                g_ptr_array_add(kept, *entry);
        g_autofree char *value = strings_join(kept, ":");
        environment = g_environ_setenv(environment, parts[0], value, TRUE);
    }
    return environment;
}

ModuleShell *module_shell_new(const ModuleSystem *system)
{
    g_auto(GStrv) environment = g_get_environ();
    ModuleShell *shell = run(system, environment, NULL, ARGV("purge"));
    /* Environment Modules counts it a failure that sticky modules stay. */
    if (!shell->environment && !shell->is_unsure && !system->is_lmod) {
        module_shell_free(shell);
        shell = run(system, environment, NULL, ARGV("--force", "purge"));
    }
    if (shell->environment)
        shell->environment = drop_absent_entries(shell->environment);
    return shell;
}

ModuleShell *module_shell_unload(const ModuleSystem *system, const ModuleShell *shell,
                                 const char *name)
{
    return run(system, shell->environment, NULL, ARGV("--force", "unload", name));
}

static ModuleShell *load(const ModuleSystem *system, const ModuleShell *shell, const char *name,
                         const char *module_path, int *prereqs_left);

/* The shell with one of the modules that Lmod's complaint asks for; NULL when none loads. */
static ModuleShell *load_prereq(const ModuleSystem *system, const ModuleShell *shell,
                                const char *complaint, const char *module_path, int *prereqs_left)
{
    g_autofree char *list =
        pattern_find("these module\\(s\\) (?:must be )?loaded: (.*)", complaint);
    g_auto(GStrv) names = g_strsplit(list ?: "", " ", -1);
    for (char **name = names; *name && --*prereqs_left > 0; name++) {
        /* It may have bounds, which the load that follows holds it to. */
        g_autofree char *bare = pattern_find("^(?:\\w+\\(\")?([^\"-][^\"]*)", *name);
        g_autoptr(ModuleShell) with =
            bare ? load(system, shell, bare, module_path, prereqs_left) : NULL;
        if (with && with->environment)
            return g_steal_pointer(&with);
    }
    return NULL;
}

static ModuleShell *load(const ModuleSystem *system, const ModuleShell *shell, const char *name,
                         const char *module_path, int *prereqs_left)
{
    g_autoptr(ModuleShell) after = run(system, shell->environment, module_path, ARGV("load", name));
    g_autoptr(ModuleShell) ready =
        after->environment ? NULL
                           : load_prereq(system, shell, after->failure, module_path, prereqs_left);
    return ready ? load(system, ready, name, NULL, prereqs_left) : g_steal_pointer(&after);
}

ModuleShell *module_shell_load(const ModuleSystem *system, const ModuleShell *shell,
                               const char *name, const char *module_path)
{
    int prereqs_left = PREREQ_LIMIT;
    ModuleShell *after = load(system, shell, name, module_path, &prereqs_left);
    /* Neither system's status tells of every refusal. */
    if (after->environment && !module_shell_has_loaded(after, name))
        g_clear_pointer(&after->environment, g_strfreev);
    return after;
}
