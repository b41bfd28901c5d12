/* Lua's statements and scopes. All code is parsed, since Lua refuses a file with any syntax error
 * in it; only code that may run has effects. */
#include "modulefile/lua/lua.h"

typedef struct {
    const char *name;
    Variable variable;
} Local;

static void read_statements(Lua *lua);

static Variable *find_local(Lua *lua, const char *name)
{
    reader_spend(lua->reader, lua->locals->len / 8);
    for (guint i = lua->locals->len; i--;) {
        Local *local = lua->locals->pdata[i];
        if (g_str_equal(local->name, name))
            return &local->variable;
    }
    return NULL;
}

Value lua_get_variable(Lua *lua, const char *name)
{
    Variable *variable = find_local(lua, name);
    if (!variable)
        variable = g_hash_table_lookup(lua->reader->globals, name);
    return variable ? reader_get(lua->reader, variable) : (Value){VALUE_GLOBAL, name};
}

static void declare(Lua *lua, const char *name, Value value)
{
    Local *local = g_new0(Local, 1);
    local->name = name;
    reader_set(lua->reader, &local->variable, value);
    g_ptr_array_add(lua->locals, local);
}

/* `name` is NULL for a member of a table, which other names may share. */
static void assign(Lua *lua, const char *name, Value value)
{
    if (lua->reader->skipping)
        return;
    if (!name) {
        lua->table_era++;
        return;
    }
    Variable *local = find_local(lua, name);
    reader_set(lua->reader, local ? local : reader_find_variable(lua->reader->globals, name),
               value);
}

static Value value_at(const GArray *values, guint index)
{
    return index < values->len ? g_array_index(values, Value, index) : UNDECIDED;
}

static void close_scope(Lua *lua, guint outer)
{
    g_ptr_array_set_size(lua->locals, (int)outer);
}

static void read_block(Lua *lua, Truth taken, Value condition)
{
    guint outer = lua->locals->len;
    Branch branch = reader_enter(lua->reader, taken, condition);
    read_statements(lua);
    reader_leave(lua->reader, branch);
    close_scope(lua, outer);
}

void lua_function_body(Lua *lua)
{
    lua->has_functions = TRUE;
    lua_expect(lua, "(");
    if (!lua_take(lua, ")")) {
        while (!lua_take(lua, "...") && *lua_expect_name(lua) && lua_take(lua, ","))
            continue;
        lua_expect(lua, ")");
    }
    read_block(lua, TRUTH_NO, UNDECIDED);
    lua_expect(lua, "end");
}

static void read_function(Lua *lua)
{
    const char *name = lua_expect_name(lua);
    while (lua_take(lua, ".") || lua_take(lua, ":")) {
        lua_expect_name(lua);
        name = NULL;
    }
    assign(lua, name, UNDECIDED);
    lua_function_body(lua);
}

static GPtrArray *read_names(Lua *lua)
{
    GPtrArray *names = g_ptr_array_new();
    do {
        g_ptr_array_add(names, (gpointer)lua_expect_name(lua));
        if (lua_take(lua, "<")) {
            lua_expect_name(lua);
            lua_expect(lua, ">");
        }
    } while (lua_take(lua, ","));
    return names;
}

static void read_local(Lua *lua)
{
    if (lua_take(lua, "function")) {
        declare(lua, lua_expect_name(lua), UNDECIDED);
        lua_function_body(lua);
        return;
    }
    g_autoptr(GPtrArray) names = read_names(lua);
    g_autoptr(GArray) values = lua_take(lua, "=") ? lua_expression_list(lua) : NULL;
    for (guint i = 0; i < names->len; i++)
        declare(lua, names->pdata[i], values ? value_at(values, i) : (Value){VALUE_NIL});
}

static void read_if(Lua *lua)
{
    Truth reached = TRUTH_YES;
    do {
        Branch branch = reader_enter(lua->reader, reached, UNDECIDED);
        Value condition = lua_expression(lua);
        reader_leave(lua->reader, branch);
        lua_expect(lua, "then");
        read_block(lua, truth_and(reached, lua_truth_of(condition)),
                   reached == TRUTH_YES ? condition : UNDECIDED);
        reached = truth_and(reached, truth_not(lua_truth_of(condition)));
    } while (lua_take(lua, "elseif"));
    if (lua_take(lua, "else"))
        read_block(lua, reached, UNDECIDED);
    lua_expect(lua, "end");
}

typedef struct {
    Lua *lua;
    guint start;
    const GPtrArray *names; /* of a `for` */
    Value element;
} Loop;

static void read_for_round(gpointer data)
{
    const Loop *loop = data;
    Lua *lua = loop->lua;
    guint outer = lua->locals->len;
    lua->at = loop->start;
    for (guint i = 0; i < loop->names->len; i++)
        declare(lua, loop->names->pdata[i], i == 1 ? loop->element : UNDECIDED);
    read_statements(lua);
    close_scope(lua, outer);
}

static void read_while_round(gpointer data)
{
    Lua *lua = ((Loop *)data)->lua;
    lua->at = ((Loop *)data)->start;
    lua_expression(lua);
    lua_expect(lua, "do");
    read_block(lua, TRUTH_UNDECIDED, UNDECIDED);
    lua_expect(lua, "end");
}

static void read_repeat_round(gpointer data)
{
    Lua *lua = ((Loop *)data)->lua;
    guint outer = lua->locals->len;
    lua->at = ((Loop *)data)->start;
    read_statements(lua);
    lua_expect(lua, "until");
    lua_expression(lua);
    close_scope(lua, outer);
}

/* Parses the body once without running it, to see whether it may leave early. */
static gboolean runs_every_round(Loop *loop)
{
    Lua *lua = loop->lua;
    Branch branch = reader_enter(lua->reader, TRUTH_NO, UNDECIDED);
    read_for_round(loop);
    reader_leave(lua->reader, branch);
    for (guint i = loop->start; i < MIN(lua->at, lua->tokens->len); i++)
        if (lua_token_is(&g_array_index(lua->tokens, LuaToken, i), "break"))
            return FALSE;
    return TRUE;
}

static void read_for(Lua *lua)
{
    g_autoptr(GPtrArray) names = read_names(lua);
    gboolean counts = lua_take(lua, "=");
    if (!counts)
        lua_expect(lua, "in");
    g_autoptr(GArray) values = lua_expression_list(lua);
    lua_expect(lua, "do");
    Loop loop = {lua, lua->at, names};
    const LuaTable *table = counts ? NULL : lua_get_table(lua, value_at(values, 0));
    if (table && !lua->reader->skipping && runs_every_round(&loop)) {
        for (guint i = 0; i < table->items->len && !lua->reader->stopped; i++) {
            loop.element = table->era == lua->table_era ? value_at(table->items, i) : UNDECIDED;
            read_for_round(&loop);
        }
    } else {
        reader_loop(lua->reader, read_for_round, &loop);
    }
    lua_expect(lua, "end");
}

static void read_while(Lua *lua)
{
    reader_loop(lua->reader, read_while_round, &(Loop){lua, lua->at});
}

static void read_repeat(Lua *lua)
{
    reader_loop(lua->reader, read_repeat_round, &(Loop){lua, lua->at});
}

static void read_do(Lua *lua)
{
    read_block(lua, TRUTH_YES, UNDECIDED);
    lua_expect(lua, "end");
}

static void read_break(Lua *lua)
{
    lua->reader->skipping = TRUE;
}

static void read_goto(Lua *lua)
{
    lua_expect_name(lua);
    reader_add(lua->reader, MODULE_NOT_FOLLOWED, NULL, "goto");
    reader_forget(lua->reader);
    lua->reader->maybe_ended |= !lua->reader->skipping;
}

static void read_label(Lua *lua)
{
    lua_expect_name(lua);
    lua_expect(lua, "::");
    reader_forget(lua->reader);
}

static gboolean at_block_end(const Lua *lua)
{
    const LuaToken *token = lua_peek(lua, 0);
    return token->kind == LUA_END_OF_FILE || lua_token_is(token, "end") ||
           lua_token_is(token, "else") || lua_token_is(token, "elseif") ||
           lua_token_is(token, "until");
}

static void read_return(Lua *lua)
{
    if (!at_block_end(lua) && !lua_token_is(lua_peek(lua, 0), ";"))
        g_array_unref(lua_expression_list(lua));
    lua_take(lua, ";");
    if (!at_block_end(lua))
        lua_unexpected(lua, "'end'");
    reader_return(lua->reader);
}

static void read_call_or_assignment(Lua *lua)
{
    if (lua_peek(lua, 0)->kind != LUA_NAME && !lua_token_is(lua_peek(lua, 0), "(")) {
        lua_unexpected(lua, "a statement");
        return;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    do {
        LuaTerm term = lua_term(lua);
        if (term.is_call && !names->len)
            return;
        if (!term.name && !term.is_index)
            lua_unexpected(lua, "a variable");
        g_ptr_array_add(names, (gpointer)term.name);
    } while (lua_take(lua, ","));
    lua_expect(lua, "=");
    g_autoptr(GArray) values = lua_expression_list(lua);
    for (guint i = 0; i < names->len; i++)
        assign(lua, names->pdata[i], value_at(values, i));
}

static void read_statement(Lua *lua)
{
    static const struct {
        const char *keyword;
        void (*read)(Lua *lua);
    } statements[] = {
        {"local", read_local},       {"if", read_if},         {"for", read_for},
        {"while", read_while},       {"repeat", read_repeat}, {"do", read_do},
        {"function", read_function}, {"return", read_return}, {"break", read_break},
        {"goto", read_goto},         {"::", read_label},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(statements); i++) {
        if (lua_take(lua, statements[i].keyword)) {
            statements[i].read(lua);
            return;
        }
    }
    if (!lua_take(lua, ";"))
        read_call_or_assignment(lua);
}

static void read_statements(Lua *lua)
{
    if (!reader_descend(lua->reader))
        return;
    while (!at_block_end(lua))
        read_statement(lua);
    reader_ascend(lua->reader);
}

void lua_read(Reader *reader, const char *text)
{
    g_autoptr(GArray) tokens = lua_tokenize(reader, text);
    g_autoptr(GPtrArray) locals = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func(lua_table_free);
    Lua lua = {reader, tokens, 0, locals, tables};
    read_statements(&lua);
    if (lua_peek(&lua, 0)->kind != LUA_END_OF_FILE)
        lua_unexpected(&lua, "a statement");
}
