/* The parts of the Lua reader: tokens, expressions, statements, and Lmod's functions. */
#pragma once

#include "modulefile/reader.h"

typedef enum {
    LUA_END_OF_FILE,
    LUA_SYMBOL, /* keywords too */
    LUA_NAME,
    LUA_STRING,
    LUA_NUMBER,
} LuaTokenKind;

typedef struct {
    LuaTokenKind kind;
    int line;
    const char *text;
} LuaToken;

typedef struct LuaTable {
    GArray *items;      /* Value */
    GHashTable *fields; /* name to Value */
    guint era;          /* its contents hold while this is the reader's table_era */
} LuaTable;

typedef struct {
    Reader *reader;
    GArray *tokens;
    guint at;
    GPtrArray *locals; /* those in scope, innermost last */
    GPtrArray *tables;
    guint table_era;
    gboolean has_functions; /* of its own, which may set any variable when called */
} Lua;

/* Ends with LUA_END_OF_FILE, early after a syntax error. */
GArray *lua_tokenize(Reader *reader, const char *text);
const LuaToken *lua_peek(const Lua *lua, guint ahead);
const LuaToken *lua_next(Lua *lua);
gboolean lua_token_is(const LuaToken *token, const char *symbol);
gboolean lua_take(Lua *lua, const char *symbol);
void lua_expect(Lua *lua, const char *symbol);
const char *lua_expect_name(Lua *lua);
void lua_unexpected(Lua *lua, const char *wanted);

/* A name, an index or a call: what a statement may start with. */
typedef struct {
    Value value;
    const char *name; /* when it is a plain name */
    gboolean is_index;
    gboolean is_call;
} LuaTerm;

LuaTerm lua_term(Lua *lua);
Value lua_expression(Lua *lua);
/* One or more, as an array of Value. */
GArray *lua_expression_list(Lua *lua);
Truth lua_truth_of(Value value);
Value lua_value_of(Truth truth);
/* NULL unless it is a table whose contents are known. */
const LuaTable *lua_get_table(const Lua *lua, Value value);
Value lua_get_field(const Lua *lua, Value table, const char *name);
void lua_table_free(gpointer table);

Value lua_get_variable(Lua *lua, const char *name);
/* From the "(" of its parameters to its "end". */
void lua_function_body(Lua *lua);

Value lua_call(Lua *lua, Value function, GArray *arguments);
/* For a value that has to be text: a name that the file never set stops the load, unless the site
 * has defined it. */
void lua_check_is_set(Lua *lua, Value value);
