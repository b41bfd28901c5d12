#include "nodes/inventory/trial.h"

#include <string.h>

#include "util/pattern.h"
#include "util/text.h"

/* The shell's and the module systems' own. */
static gboolean is_bookkeeping(const char *variable)
{
    return pattern_matches("^(_|(OLD)?PWD$|LOADEDMODULES$|MODULES_LM)|_modshare$", variable);
}

/* Such as a cache, which a program makes when the user first runs it. */
static gboolean is_personal(const char *path)
{
    g_autofree char *folder = g_strconcat(path, "/", NULL);
    g_autofree char *home = g_strconcat(g_get_home_dir(), "/", NULL);
    g_autofree char *user = g_strconcat("/", g_get_user_name(), "/", NULL);
    /* A folder called root is more often the physicists' ROOT. */
    return g_str_has_prefix(folder, home) || (!g_str_equal(user, "/root/") && strstr(folder, user));
}

static void add_entry(Modulefile *seen, ModuleActionKind kind, char *variable, char *entry)
{
    /* Environment Modules leaves "~" as it is, and bash understands it in PATH alone. */
    g_autofree char *in_home = g_str_equal(variable, "PATH") && g_str_has_prefix(entry, "~/")
                                   ? g_build_filename(g_get_home_dir(), entry + 2, NULL)
                                   : NULL;
    if (module_action_wants_folder(&(ModuleAction){kind, 0, variable}) ||
        g_str_equal(variable, "MODULEPATH") || !is_personal(entry))
        modulefile_add(seen, kind, variable, in_home ?: entry);
}

static void add_variable(Modulefile *seen, char *variable, char *value, const ModuleShell *before)
{
    g_auto(GStrv) old = module_shell_list(before, variable);
    g_auto(GStrv) entries = module_path_split(value, ":");
    /* A value with blanks or commas is no list of paths, unless its name says so. */
    if (!g_str_has_suffix(variable, "PATH") && (!*old || strpbrk(value, ", \t\n"))) {
        if (g_strcmp0(value, g_environ_getenv(before->environment, variable)) != 0)
            add_entry(seen, MODULE_SETENV, variable, value);
        return;
    }
    guint first_old = 0;
    while (entries[first_old] && !g_strv_contains((const char *const *)old, entries[first_old]))
        first_old++;
    for (guint i = first_old; i--;)
        add_entry(seen, MODULE_PREPEND_PATH, variable, entries[i]);
    for (char **entry = entries + first_old; *entry; entry++)
        if (!g_strv_contains((const char *const *)old, *entry))
            add_entry(seen, MODULE_APPEND_PATH, variable, *entry);
}

static void add_changes(Modulefile *seen, const ModuleShell *before, const ModuleShell *after)
{
    for (char **variable = after->environment; *variable; variable++) {
        g_auto(GStrv) parts = g_strsplit(*variable, "=", 2);
        if (parts[0] && parts[1] && !is_bookkeeping(parts[0]))
            add_variable(seen, parts[0], parts[1], before);
    }
}

/* A comparison cannot show a value that the variable had already, and Lmod goes on when a module
 * that it loads for another breaks off. */
static void add_what_was_read(Modulefile *seen, const Modulefile *read, char **loaded)
{
    for (guint i = 0; i < read->actions->len; i++) {
        const ModuleAction *action = read->actions->pdata[i];
        if (action->conditional || !action->value)
            continue;
        if (*action->value == '/' &&
            (action->kind == MODULE_SETENV || module_action_adds_path(action)))
            modulefile_add(seen, action->kind, action->name, action->value);
        char **match = loaded;
        while (*match && !module_name_matches(action->value, *match))
            match++;
        if (module_action_needs_module(action) && !*match)
            modulefile_add(seen, MODULE_TRY_LOAD, NULL, action->value);
    }
}

static Modulefile *describe_load(const InstalledModule *module, const ModuleSystem *system,
                                 const ModuleShell *before, const ModuleShell *after,
                                 const char *module_path)
{
    g_auto(GStrv) loaded = module_shell_list(after, "LOADEDMODULES");
    g_autoptr(GPtrArray) needs = g_ptr_array_new();
    for (char **name = loaded; *name; name++)
        if (!g_str_equal(*name, module->name) && !module_shell_has_loaded(before, *name))
            g_ptr_array_add(needs, *name);

    /* What the modules that it loads do is theirs, as far as they load without it. */
    g_autoptr(ModuleShell) base = g_new0(ModuleShell, 1);
    base->environment =
        g_environ_setenv(g_strdupv(before->environment), "MODULEPATH", module_path, TRUE);
    for (guint i = 0; i < needs->len; i++) {
        g_autoptr(ModuleShell) more = module_shell_load(system, base, needs->pdata[i], NULL);
        if (!more->environment || module_shell_has_loaded(more, module->name))
            continue;
        g_strfreev(base->environment);
        base->environment = g_steal_pointer(&more->environment);
    }
    Modulefile *seen = modulefile_new();
    add_changes(seen, base, after);
    for (guint i = 0; i < needs->len; i++)
        modulefile_add(seen, MODULE_LOAD, NULL, needs->pdata[i]);
    add_what_was_read(seen, module->read, loaded);
    return seen;
}

InstalledModule *module_trial(const InstalledModule *module, const ModuleSystem *system,
                              const ModuleShell *shell, const char *module_path,
                              const InventoryOptions *options)
{
    g_autoptr(ModuleShell) without = module_shell_has_loaded(shell, module->name)
                                         ? module_shell_unload(system, shell, module->name)
                                         : NULL;
    const ModuleShell *before = without && without->environment ? without : shell;
    g_autoptr(ModuleShell) after = module_shell_load(system, before, module->name, module_path);
    InstalledModule *tried = installed_module_new(module->name, module->file);
    if (after->environment) {
        tried->read = describe_load(module, system, before, after, module_path);
        installed_module_check(tried, options);
        return tried;
    }
    health_note(&tried->health, after->is_unsure ? MODULE_UNDECIDED : MODULE_BROKEN,
                "%s does not load it%s%s", system->is_lmod ? "Lmod" : "Environment Modules",
                *after->failure ? ": " : "", after->failure);
    return tried;
}
