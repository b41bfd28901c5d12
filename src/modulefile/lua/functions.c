/* The functions that Lmod gives a Lua modulefile. */
#include <string.h>

#include "modulefile/lua/lua.h"

typedef struct {
    Lua *lua;
    Reader *reader;
    const GArray *arguments;
    Value options; /* the table of a call like prepend_path{"PATH", dir, priority = 10} */
    int detail;    /* from the function's entry below */
} Call;

/* These change nothing that is followed, and their results are undecided. */
static const char *const harmless[] = {
    "whatis",
    "help",
    "conflict",
    "extensions",
    "add_property",
    "remove_property",
    "set_alias",
    "unset_alias",
    "set_shell_function",
    "unset_shell_function",
    "complete",
    "uncomplete",
    "LmodMessage",
    "LmodMsgRaw",
    "LmodWarning",
    "LmodVersion",
    "convertToCanonical",
    "hierarchyA",
    "isPending",
    "isAvail",
    "loaded_modules",
    "myModuleUsrName",
    "myShellName",
    "myShellType",
    "requireFullName",
    "userInGroup",
    "userInGroups",
    "colorize",
    "subprocess",
    "capture",
    "atleast",
    "between",
    "latest",
    "dirname",
    "barefilename",
    "abspath",
    "tonumber",
    "tostring",
    "type",
    "next",
    "print",
    "table.concat",
    NULL,
};

static Value argument(const Call *call, guint index)
{
    return index < call->arguments->len ? g_array_index(call->arguments, Value, index)
                                        : (Value){VALUE_NIL};
}

static const char *text_argument(const Call *call, guint index)
{
    return value_get_text(argument(call, index));
}

static gboolean has_name_and_value(const Call *call)
{
    if (argument(call, 0).kind == VALUE_UNDECIDED || argument(call, 1).kind != VALUE_NIL)
        return TRUE;
    reader_refuse(call->reader, "a variable is given no value");
    return FALSE;
}

static Value call_path(const Call *call)
{
    Value separator = call->options.kind == VALUE_TABLE
                          ? lua_get_field(call->lua, call->options, "delim")
                          : (Value){VALUE_NIL};
    if (separator.kind == VALUE_NIL)
        separator = argument(call, 2);
    if (has_name_and_value(call))
        reader_add_paths(call->reader, call->detail, text_argument(call, 0), text_argument(call, 1),
                         separator.kind == VALUE_NIL ? ":" : value_get_text(separator));
    return UNDECIDED;
}

static Value call_setenv(const Call *call)
{
    if (argument(call, 1).kind == VALUE_FALSE)
        reader_forget_env(call->reader, text_argument(call, 0));
    else if (has_name_and_value(call))
        reader_setenv(call->reader, text_argument(call, 0), argument(call, 1));
    return UNDECIDED;
}

static Value call_removal(const Call *call)
{
    reader_forget_env(call->reader, call->detail ? NULL : text_argument(call, 0));
    return UNDECIDED;
}

static Value call_getenv(const Call *call)
{
    const char *name = text_argument(call, 0);
    call->reader->result->may_fail = TRUE;
    return name ? reader_get(call->reader, reader_find_variable(call->reader->environment, name))
                : UNDECIDED;
}

static Value call_need(const Call *call)
{
    for (guint i = 0; i < call->arguments->len; i++)
        reader_add_module(call->reader, call->detail, text_argument(call, i), FALSE);
    return UNDECIDED;
}

static Value call_need_any(const Call *call)
{
    for (guint i = 0; i < call->arguments->len; i++)
        reader_add_module(call->reader, call->detail, text_argument(call, i),
                          call->arguments->len > 1);
    return UNDECIDED;
}

static Value call_family(const Call *call)
{
    reader_add(call->reader, MODULE_FAMILY, NULL, text_argument(call, 0));
    return UNDECIDED;
}

/* The arguments with `separator` between them; NULL when one is undecided. */
static char *join_arguments(const Call *call, const char *separator)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < call->arguments->len; i++) {
        const char *part = text_argument(call, i);
        if (!part && argument(call, i).kind != VALUE_NIL)
            return NULL;
        if (part && *part)
            g_string_append_printf(text, "%s%s", text->len ? separator : "", part);
        reader_spend(call->reader, part ? strlen(part) : 0);
        if (call->reader->stopped)
            return NULL;
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

static Value call_refuse(const Call *call)
{
    g_autofree char *message = join_arguments(call, "");
    reader_refuse(call->reader, call->detail ? message : NULL);
    return UNDECIDED;
}

static Value call_path_join(const Call *call)
{
    g_autofree char *path = join_arguments(call, "/");
    if (!path || !*path || *path == '~')
        return UNDECIDED;
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    g_autoptr(GString) tidy = g_string_new(NULL);
    for (char **name = names; *name; name++)
        if (**name && !g_str_equal(*name, "."))
            g_string_append_printf(tidy, "%s%s", tidy->len || *path == '/' ? "/" : "", *name);
    return reader_text(call->reader, tidy->len ? tidy->str : NULL);
}

static Value call_test_path(const Call *call)
{
    return lua_value_of(reader_test_path(call->reader, text_argument(call, 0), call->detail));
}

static Value call_mode(G_GNUC_UNUSED const Call *call)
{
    return (Value){VALUE_TEXT, "load"};
}

static Value call_is_loaded(const Call *call)
{
    return text_argument(call, 0) ? (Value){VALUE_IF_LOADED, text_argument(call, 0)} : UNDECIDED;
}

enum {
    MY_FILE,
    MY_FULL_NAME,
    MY_NAME,
    MY_VERSION
};

static Value call_my(const Call *call)
{
    const ModuleSurroundings *surroundings = &call->reader->surroundings;
    const char *full_name = surroundings->full_name;
    if (call->detail == MY_FILE || call->detail == MY_FULL_NAME)
        return reader_text(call->reader, call->detail == MY_FILE ? surroundings->file : full_name);
    /* With two slashes, where the name ends depends on the files around it. */
    const char *slash = full_name ? strchr(full_name, '/') : NULL;
    if (!slash || strchr(slash + 1, '/'))
        return UNDECIDED;
    return reader_take_text(call->reader, call->detail == MY_NAME
                                              ? g_strndup(full_name, slash - full_name)
                                              : g_strdup(slash + 1));
}

static Value call_change_case(const Call *call)
{
    const char *text = text_argument(call, 0);
    if (!text)
        return UNDECIDED;
    return reader_take_text(call->reader,
                            call->detail ? g_ascii_strup(text, -1) : g_ascii_strdown(text, -1));
}

/* A `for` takes the list itself for its iterator. */
static Value call_pairs(const Call *call)
{
    const LuaTable *table = lua_get_table(call->lua, argument(call, 0));
    for (guint i = 0; table && i < table->items->len; i++)
        if (lua_truth_of(g_array_index(table->items, Value, i)) != TRUTH_YES)
            return UNDECIDED;
    return table && !g_hash_table_size(table->fields) ? argument(call, 0) : UNDECIDED;
}

static const struct {
    const char *name;
    Value (*call)(const Call *call);
    int detail;
} functions[] = {
    {"prepend_path", call_path, MODULE_PREPEND_PATH},
    {"append_path", call_path, MODULE_APPEND_PATH},
    {"pathJoin", call_path_join},
    {"setenv", call_setenv},
    {"pushenv", call_setenv},
    {"unsetenv", call_removal},
    {"remove_path", call_removal},
    {"unload", call_removal, TRUE},
    {"always_unload", call_removal, TRUE},
    {"os.getenv", call_getenv},
    {"depends_on", call_need, MODULE_DEPENDS_ON},
    {"depends_on_any", call_need_any, MODULE_DEPENDS_ON},
    {"load", call_need, MODULE_LOAD},
    {"always_load", call_need, MODULE_LOAD},
    {"load_any", call_need_any, MODULE_LOAD},
    {"try_load", call_need, MODULE_TRY_LOAD},
    {"try_add", call_need, MODULE_TRY_LOAD},
    {"prereq", call_need, MODULE_PREREQ},
    {"prereq_any", call_need_any, MODULE_PREREQ},
    {"family", call_family},
    {"LmodError", call_refuse, TRUE},
    {"LmodBreak", call_refuse, TRUE},
    {"error", call_refuse, TRUE},
    {"os.exit", call_refuse},
    {"isDir", call_test_path, PATH_IS_FOLDER},
    {"isFile", call_test_path, PATH_IS_FILE},
    {"mode", call_mode},
    {"isloaded", call_is_loaded},
    {"myFileName", call_my, MY_FILE},
    {"myModuleFullName", call_my, MY_FULL_NAME},
    {"myModuleName", call_my, MY_NAME},
    {"myModuleVersion", call_my, MY_VERSION},
    {"string.upper", call_change_case, TRUE},
    {"string.lower", call_change_case},
    {"ipairs", call_pairs},
    {"pairs", call_pairs},
};

static gboolean is_harmless(const Lua *lua, const char *name)
{
    /* string.gsub may be handed one of the file's own functions. */
    return g_strv_contains(harmless, name) || g_str_has_prefix(name, "math.") ||
           g_str_has_prefix(name, "io.") ||
           (g_str_has_prefix(name, "string.") && !lua->has_functions);
}

void lua_check_is_set(Lua *lua, Value value)
{
    if (value.kind != VALUE_GLOBAL || strchr(value.text, '.'))
        return;
    g_autofree char *what = g_strdup_printf("'%s', which it never sets,", value.text);
    reader_add(lua->reader, MODULE_NOT_FOLLOWED, NULL, what);
}

Value lua_call(Lua *lua, Value function, GArray *arguments)
{
    Call call = {lua, lua->reader, arguments};
    if (lua->reader->skipping || lua->reader->stopped)
        return UNDECIDED;
    const char *name = function.kind == VALUE_GLOBAL ? function.text : "a function of its own";
    if (g_str_equal(name, "whatis") && arguments->len && argument(&call, 0).kind == VALUE_NIL)
        reader_refuse(lua->reader, "whatis is given nil");
    if (g_strv_contains((const char *[]){"setenv", "pushenv", "whatis", NULL}, name))
        for (guint i = 0; i < arguments->len; i++)
            lua_check_is_set(lua, argument(&call, i));
    for (gsize i = 0; i < G_N_ELEMENTS(functions); i++) {
        if (!g_str_equal(functions[i].name, name))
            continue;
        if (argument(&call, 0).kind == VALUE_TABLE && functions[i].call != call_pairs) {
            call.options = argument(&call, 0);
            if (!lua_get_table(lua, call.options))
                break;
            call.arguments = call.options.table->items;
        }
        call.detail = functions[i].detail;
        return functions[i].call(&call);
    }
    if (is_harmless(lua, name))
        return UNDECIDED;
    lua->table_era++;
    if (lua->has_functions)
        reader_forget(lua->reader);
    if (!g_str_has_prefix(name, "table.")) {
        reader_forget_env(lua->reader, NULL);
        reader_add(lua->reader, MODULE_NOT_FOLLOWED, NULL, name);
    }
    return UNDECIDED;
}
