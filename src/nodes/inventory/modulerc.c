#include "nodes/inventory/modulerc.h"

#include <string.h>

#include "modulefile/modulefile.h"
#include "util/pattern.h"
#include "util/text.h"

/* A command's name, and then its arguments. */
#define TCL_COMMAND                                                                                \
    "(?m)(?:^|[;{])[ \\t]*((?:(?:module|hide)-\\w+|set[ "                                          \
    "\\t]+ModulesVersion\\b)(?:\"[^\"]*\"|\\{[^}]*\\}|\\\\\\n|[^;}\\n])*)"
#define LUA_COMMAND                                                                                \
    "\\b((?:module_\\w+|hide\\w*|forbid)\\s*([({](?:\"[^\"]*\"|[^(){}]|(?2))*+[)}]))"
#define TCL_WORD "(?|\"([^\"]*)\"|\\{([^}]*)\\}|([^\\s\\\\]+))"
#define LUA_WORD "(?|^(\\w+)|\"([^\"]*)\"|'([^']*)')"

struct ModuleRc {
    GHashTable *aliases;
    GHashTable *symbols;
    GHashTable *hidden;    /* by a name, a folder of names or a path, to a ModuleStatus */
    GHashTable *forbidden; /* likewise */
    GPtrArray *pointers;
};

/* "/1.0" and "./1.0" are in the file's own folder. */
static char *full_name(const char *name, const char *within)
{
    const char *rest = name + g_str_has_prefix(name, "./");
    return g_strconcat(*rest == '/' ? within : "", rest, NULL);
}

static void pointer_free(gpointer data)
{
    ModulePointer *pointer = data;
    g_free(pointer->file);
    g_free(pointer->name);
    g_free(pointer->target);
    g_free(pointer);
}

/* Takes `name` and `target`. */
static void add_pointer(ModuleRc *rc, GHashTable *table, ModulePointer from, char *name,
                        char *target)
{
    from.file = g_strdup(from.file);
    from.name = name;
    from.target = target;
    if (g_str_has_suffix(target, ".lua"))
        *strrchr(target, '.') = '\0';
    g_hash_table_insert(table, g_strdup(name), g_strdup(target));
    g_ptr_array_add(rc->pointers, g_memdup2(&from, sizeof from));
}

static void add_symbol(ModuleRc *rc, ModulePointer from, const char *target, const char *symbol)
{
    g_autofree char *name = g_path_get_dirname(target);
    add_pointer(rc, rc->symbols, from, g_build_filename(name, symbol, NULL), g_strdup(target));
}

static void add_symbols(ModuleRc *rc, ModulePointer from, const GPtrArray *words,
                        const char *within)
{
    const char *given = words->pdata[1];
    g_autofree char *target = strchr(given, '/') || g_str_equal(given, within)
                                  ? full_name(given, within)
                                  : g_build_filename(within, given, NULL);
    for (guint i = 2; i < words->len; i++)
        add_symbol(rc, from, target, words->pdata[i]);
}

static void add_default(ModuleRc *rc, ModulePointer from, const char *version, const char *within)
{
    if (*within && *version)
        add_pointer(rc, rc->symbols, from, g_build_filename(within, "default", NULL),
                    g_build_filename(within, version, NULL));
}

void modulerc_read_default_link(ModuleRc *rc, const char *path, const char *within)
{
    g_autofree char *target = g_file_read_link(path, NULL);
    g_autofree char *version = target ? g_path_get_basename(target) : NULL;
    if (version && !g_file_test(path, G_FILE_TEST_EXISTS))
        add_default(rc, (ModulePointer){(char *)path, .is_local = TRUE}, version, within);
}

/* The modules that a command to hide or forbid is about. */
static GPtrArray *list_subjects(const char *command, const GPtrArray *words)
{
    g_autofree char *table =
        pattern_find("^\\w+[\\s(]*\\{(?s:.*?)\\bname\\s*(=\\s*(?:\\{[^}]*\\}|[^,}]*))", command);
    if (table)
        return pattern_find_all(LUA_WORD, table);
    GPtrArray *names = strings_new();
    for (guint i = 1; i < words->len; i++) {
        if (*(char *)words->pdata[i] != '-')
            g_ptr_array_add(names, g_strdup(words->pdata[i]));
        else if (!pattern_matches("^--(hard|soft|hidden-loaded)$|=", words->pdata[i]))
            i++;
    }
    return names;
}

static void restrict_modules(ModuleRc *rc, const char *command, const GPtrArray *words,
                             gboolean may_be_skipped)
{
    gboolean forbids = strstr(words->pdata[0], "forbid") ||
                       pattern_matches("\\s--hard\\b|\\bkind\\s*=\\s*.hard", command);
    gboolean depends =
        may_be_skipped || pattern_matches("\\s--(not-)?(after|before|user|group)\\b|"
                                          "(?i)\\b(after|before|(not)?(user|group)A)\\s*=",
                                          command);
    if (!forbids && (depends || pattern_matches("\\s--soft\\b|\\bkind\\s*=\\s*.soft", command)))
        return;
    g_autoptr(GPtrArray) names = list_subjects(command, words);
    for (guint i = 0; i < names->len; i++)
        g_hash_table_insert(forbids ? rc->forbidden : rc->hidden, g_strdup(names->pdata[i]),
                            GINT_TO_POINTER(depends ? MODULE_UNDECIDED : MODULE_BROKEN));
}

void modulerc_read(ModuleRc *rc, const char *path, const char *within)
{
    g_autoptr(GBytes) bytes = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                  ? file_read(path, MODULEFILE_SIZE_LIMIT, NULL)
                                  : NULL;
    if (!bytes || !g_bytes_get_size(bytes))
        return;
    gboolean is_lua = modulefile_syntax_of(path) == MODULEFILE_LUA;
    g_autofree char *text =
        pattern_replace(is_lua ? "(?m)--\\[\\[(?s:.*?)\\]\\]|^[ \\t]*--.*" : "(?m)^[ \\t]*#.*",
                        g_bytes_get_data(bytes, NULL), "");
    gboolean has_conditions = pattern_matches("(?m)^\\s*(if|switch)\\b", text);
    ModulePointer from = {(char *)path, .is_local = *within, .is_a_choice = has_conditions};
    g_autoptr(GPtrArray) commands = pattern_find_all(is_lua ? LUA_COMMAND : TCL_COMMAND, text);
    for (guint i = 0; i < commands->len; i++) {
        g_autoptr(GPtrArray) words =
            pattern_find_all(is_lua ? LUA_WORD : TCL_WORD, commands->pdata[i]);
        const char *verb = g_strdelimit(words->pdata[0], "_", '-');
        gboolean names_two = words->len > 2 && !pattern_matches("[$[]|\\.\\.", commands->pdata[i]);
        if (g_str_equal(verb, "module-alias") && names_two)
            add_pointer(rc, rc->aliases, from, full_name(words->pdata[1], within),
                        full_name(words->pdata[2], within));
        else if (g_str_equal(verb, "module-version") && names_two)
            add_symbols(rc, from, words, within);
        else if (g_str_equal(verb, "set") && names_two)
            add_default(rc, from, words->pdata[2], within);
        else if (g_str_equal(verb, "module-virtual") && words->len > 2)
            g_hash_table_insert(rc->aliases, full_name(words->pdata[1], within),
                                full_name(words->pdata[1], within));
        else if (pattern_matches("^(module-)?(hide|forbid)(-version|-modulefile)?$", verb))
            restrict_modules(rc, commands->pdata[i], words, has_conditions);
    }
}

/* Lmod takes the first of these that is set. Each is a list of files, or of folders of them. */
static char **list_site_paths(void)
{
    static const char *const variables[] = {"LMOD_MODULERC", "LMOD_MODULERCFILE", "MODULERCFILE"};
    for (gsize i = 0; i < G_N_ELEMENTS(variables); i++)
        if (g_getenv(variables[i]))
            return g_strsplit(g_getenv(variables[i]), ":", -1);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    if (g_getenv("LMOD_ROOT")) {
        g_autofree char *lua = g_build_filename(g_getenv("LMOD_ROOT"), "etc", "rc.lua", NULL);
        g_autofree char *tcl = g_build_filename(g_getenv("LMOD_ROOT"), "etc", "rc", NULL);
        g_strv_builder_add(paths, g_file_test(lua, G_FILE_TEST_EXISTS) ? lua : tcl);
    }
    return g_strv_builder_end(paths);
}

ModuleRc *modulerc_new(void)
{
    ModuleRc *rc = g_new(ModuleRc, 1);
    *rc = (ModuleRc){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_ptr_array_new_with_free_func(pointer_free)};
    g_auto(GStrv) paths = list_site_paths();
    for (char **path = paths; *path; path++) {
        modulerc_read(rc, *path, "");
        g_autoptr(GPtrArray) names = file_list_dir(*path);
        for (guint i = 0; i < names->len; i++) {
            g_autofree char *file = g_build_filename(*path, names->pdata[i], NULL);
            if (!g_str_has_suffix(file, "~"))
                modulerc_read(rc, file, "");
        }
    }
    for (guint i = 0; i < rc->pointers->len; i++)
        ((ModulePointer *)rc->pointers->pdata[i])->is_sites = TRUE;
    return rc;
}

void modulerc_free(ModuleRc *rc)
{
    g_hash_table_unref(rc->aliases);
    g_hash_table_unref(rc->symbols);
    g_hash_table_unref(rc->hidden);
    g_hash_table_unref(rc->forbidden);
    g_ptr_array_unref(rc->pointers);
    g_free(rc);
}

const GPtrArray *modulerc_get_pointers(const ModuleRc *rc)
{
    return rc->pointers;
}

const char *modulerc_get_alias(const ModuleRc *rc, const char *name)
{
    return g_hash_table_lookup(rc->aliases, name);
}

const char *modulerc_get_symbol(const ModuleRc *rc, const char *name)
{
    return g_hash_table_lookup(rc->symbols, name);
}

static ModuleStatus find_restriction(GHashTable *table, const char *name, const char *file)
{
    int worst = GPOINTER_TO_INT(g_hash_table_lookup(table, file));
    g_autofree char *start = g_strdup(name);
    for (char *end = start + strlen(start); end; end = strrchr(start, '/')) {
        *end = '\0';
        worst = MAX(worst, GPOINTER_TO_INT(g_hash_table_lookup(table, start)));
    }
    return worst;
}

gboolean modulerc_hides(const ModuleRc *rc, const char *name, const char *file)
{
    return find_restriction(rc->hidden, name, file) != MODULE_OK;
}

ModuleStatus modulerc_forbids(const ModuleRc *rc, const char *name, const char *file)
{
    return find_restriction(rc->forbidden, name, file);
}
