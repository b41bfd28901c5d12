#include "modulefile/modulefile.h"

#include <string.h>

#include "util/pattern.h"
#include "util/text.h"

static void action_free(gpointer data)
{
    ModuleAction *action = data;
    g_free(action->name);
    g_free(action->value);
    g_free(action);
}

Modulefile *modulefile_new(void)
{
    Modulefile *modulefile = g_new0(Modulefile, 1);
    modulefile->actions = g_ptr_array_new_with_free_func(action_free);
    return modulefile;
}

ModuleAction *modulefile_add(Modulefile *modulefile, ModuleActionKind kind, const char *name,
                             const char *value)
{
    ModuleAction *action = g_new(ModuleAction, 1);
    *action = (ModuleAction){kind, 0, g_strdup(name), g_strdup(value)};
    g_ptr_array_add(modulefile->actions, action);
    return action;
}

void modulefile_free(Modulefile *modulefile)
{
    g_ptr_array_unref(modulefile->actions);
    g_free(modulefile->syntax_error);
    g_free(modulefile);
}

ModulefileSyntax modulefile_syntax_of(const char *path)
{
    return g_str_has_suffix(path, ".lua") ? MODULEFILE_LUA : MODULEFILE_TCL;
}

char **module_path_split(const char *value, const char *separator)
{
    if (!g_str_equal(separator, ":") || !strstr(value, "://"))
        return g_strsplit(value, separator, -1);
    GPtrArray *entries =
        pattern_find_all("(?:[A-Za-z][\\w+.-]*://[^:/]*(?::\\d+)?[^:]*|[^:]+)", value);
    g_ptr_array_add(entries, NULL);
    return (char **)g_ptr_array_free(entries, FALSE);
}

gboolean module_action_adds_path(const ModuleAction *action)
{
    return action->kind == MODULE_PREPEND_PATH || action->kind == MODULE_APPEND_PATH;
}

gboolean module_action_needs_module(const ModuleAction *action)
{
    return action->kind == MODULE_DEPENDS_ON || action->kind == MODULE_LOAD ||
           action->kind == MODULE_PREREQ;
}

gboolean module_action_wants_folder(const ModuleAction *action)
{
    static const char *const variables[] = {
        "PATH",
        "MANPATH",
        "INFOPATH",
        "LD_LIBRARY_PATH",
        "LIBRARY_PATH",
        "INCLUDE",
        "CPATH",
        "C_INCLUDE_PATH",
        "CPLUS_INCLUDE_PATH",
        "PKG_CONFIG_PATH",
        "CMAKE_PREFIX_PATH",
        "ACLOCAL_PATH",
        "XDG_DATA_DIRS",
        NULL,
    };
    return module_action_adds_path(action) && action->name &&
           g_strv_contains(variables, action->name);
}

GPtrArray *module_action_paths(const ModuleAction *action)
{
    GPtrArray *paths = strings_new();
    const char *value = action->value;
    if (!value || !(module_action_adds_path(action) || action->kind == MODULE_SETENV))
        return paths;
    if (module_action_wants_folder(action)) {
        if (!g_str_equal(value, "."))
            g_ptr_array_add(paths, g_strdup(value));
        return paths;
    }
    /* Elsewhere these mark a pattern, or a command with its arguments. */
    if (*value != '/' || strpbrk(value, "*?%$;, \t\n"))
        return paths;
    g_auto(GStrv) entries = module_path_split(value, ":");
    /* In a container's mount, the second path is inside the container. */
    gboolean is_mount = action->name && pattern_matches("_(BIND(PATH)?|MOUNTS?)$", action->name);
    for (char **entry = entries; *entry && (!is_mount || entry == entries); entry++)
        if (**entry == '/')
            g_ptr_array_add(paths, g_strdup(*entry));
    return paths;
}

char *module_action_doubt(const ModuleAction *action)
{
    if (action->kind == MODULE_NOT_FOLLOWED)
        return g_strdup_printf("cannot tell what %s does without running it", action->value);
    if (action->value)
        return NULL;
    if (module_action_needs_module(action))
        return g_strdup("cannot tell which module it needs without running it");
    if (module_action_adds_path(action) && g_strcmp0(action->name, "MODULEPATH") != 0)
        return g_strdup_printf("cannot tell what it adds to %s without running it",
                               action->name ? action->name : "a search path");
    return NULL;
}

gboolean module_name_matches(const char *wanted, const char *full_name)
{
    gsize length = strlen(wanted) - (g_str_has_suffix(wanted, "/default") ? strlen("default") : 0);
    length -= length && wanted[length - 1] == '/';
    if (strncmp(wanted, full_name, length) != 0)
        return FALSE;
    char next = full_name[length];
    return !next || next == '/' || (strchr("-+_.=", next) && memchr(wanted, '/', length));
}

gboolean module_name_may_load(const char *wanted, const char *full_name)
{
    gboolean is_hidden = *full_name == '.' || strstr(full_name, "/.");
    return g_str_equal(wanted, full_name) || (!is_hidden && module_name_matches(wanted, full_name));
}

gboolean modulefile_name_is_possible(const char *base_name)
{
    return !g_str_has_prefix(base_name, ".version") && !g_str_has_prefix(base_name, ".modulerc") &&
           !g_str_has_prefix(base_name, ".modulecache") && !g_str_has_prefix(base_name, ".#") &&
           !g_str_has_prefix(base_name, "__") && *base_name != '#' &&
           !g_str_has_suffix(base_name, "~") && !g_str_has_suffix(base_name, "#") &&
           !g_str_has_suffix(base_name, ".swp") && !g_str_has_suffix(base_name, ",v") &&
           !g_strv_contains((const char *[]){".git", ".svn", ".lua", NULL}, base_name);
}
