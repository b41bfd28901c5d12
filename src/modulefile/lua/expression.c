/* Lua's expressions: logic, equality, concatenation and tables are decided, arithmetic is not. */
#include <string.h>

#include "modulefile/lua/lua.h"

#define UNARY_STRENGTH 7
#define WORK_PER_TABLE 256

typedef struct {
    const char *symbol;
    int strength;
} Operator;

/* Operators whose result is always undecided need no order among themselves. */
static const Operator operators[] = {
    {"or", 1}, {"and", 2}, {"==", 3}, {"~=", 3}, {"<", 3},  {">", 3},  {"<=", 3},
    {">=", 3}, {"|", 4},   {"~", 4},  {"&", 4},  {"<<", 4}, {">>", 4}, {"..", 5},
    {"+", 6},  {"-", 6},   {"*", 6},  {"/", 6},  {"//", 6}, {"%", 6},  {"^", 8},
};

Truth lua_truth_of(Value value)
{
    switch (value.kind) {
    case VALUE_NIL:
    case VALUE_FALSE:
        return TRUTH_NO;
    case VALUE_TRUE:
    case VALUE_TEXT:
    case VALUE_NUMBER:
    case VALUE_TABLE:
        return TRUTH_YES;
    default:
        return TRUTH_UNDECIDED;
    }
}

Value lua_value_of(Truth truth)
{
    return truth == TRUTH_UNDECIDED ? UNDECIDED : (Value){truth ? VALUE_TRUE : VALUE_FALSE};
}

void lua_table_free(gpointer table)
{
    g_array_unref(((LuaTable *)table)->items);
    g_hash_table_unref(((LuaTable *)table)->fields);
    g_free(table);
}

const LuaTable *lua_get_table(const Lua *lua, Value value)
{
    return value.kind == VALUE_TABLE && value.table->era == lua->table_era ? value.table : NULL;
}

Value lua_get_field(const Lua *lua, Value table, const char *name)
{
    if (table.kind == VALUE_GLOBAL) {
        Value path = reader_take_text(lua->reader, g_strconcat(table.text, ".", name, NULL));
        return path.text ? (Value){VALUE_GLOBAL, path.text} : UNDECIDED;
    }
    const LuaTable *known = lua_get_table(lua, table);
    if (!known)
        return UNDECIDED;
    const Value *field = g_hash_table_lookup(known->fields, name);
    return field ? *field : (Value){VALUE_NIL};
}

static Value read_table(Lua *lua)
{
    reader_spend(lua->reader, WORK_PER_TABLE);
    LuaTable *table = g_new(LuaTable, 1);
    *table =
        (LuaTable){g_array_new(FALSE, FALSE, sizeof(Value)),
                   g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free), lua->table_era};
    g_ptr_array_add(lua->tables, table);
    gboolean decided = TRUE;
    while (!lua_token_is(lua_peek(lua, 0), "}")) {
        const char *name = NULL;
        if (lua_take(lua, "[")) {
            Value key = lua_expression(lua);
            decided &= key.kind == VALUE_TEXT;
            name = key.kind == VALUE_TEXT ? key.text : "";
            lua_expect(lua, "]");
        } else if (lua_token_is(lua_peek(lua, 1), "=")) {
            name = lua_expect_name(lua);
        }
        if (name)
            lua_expect(lua, "=");
        Value value = lua_expression(lua);
        if (name)
            g_hash_table_insert(table->fields, (gpointer)name, g_memdup2(&value, sizeof value));
        else
            g_array_append_val(table->items, value);
        if (!lua_take(lua, ",") && !lua_take(lua, ";"))
            break;
    }
    lua_expect(lua, "}");
    return decided ? (Value){VALUE_TABLE, NULL, table} : UNDECIDED;
}

GArray *lua_expression_list(Lua *lua)
{
    GArray *values = g_array_new(FALSE, FALSE, sizeof(Value));
    do {
        Value value = lua_expression(lua);
        g_array_append_val(values, value);
    } while (lua_take(lua, ","));
    return values;
}

static gboolean starts_arguments(const LuaToken *token)
{
    return token->kind == LUA_STRING || lua_token_is(token, "(") || lua_token_is(token, "{");
}

static GArray *read_arguments(Lua *lua)
{
    if (lua_take(lua, "(")) {
        GArray *list = lua_token_is(lua_peek(lua, 0), ")")
                           ? g_array_new(FALSE, FALSE, sizeof(Value))
                           : lua_expression_list(lua);
        lua_expect(lua, ")");
        return list;
    }
    Value only = UNDECIDED;
    if (lua_peek(lua, 0)->kind == LUA_STRING)
        only = (Value){VALUE_TEXT, lua_next(lua)->text};
    else if (lua_take(lua, "{"))
        only = read_table(lua);
    else
        lua_unexpected(lua, "arguments");
    return g_array_append_val(g_array_new(FALSE, FALSE, sizeof(Value)), only);
}

/* `self` is the object of a method, or NULL. */
static LuaTerm read_call(Lua *lua, Value function, const Value *self)
{
    int line = lua->reader->line;
    g_autoptr(GArray) arguments = read_arguments(lua);
    if (self)
        g_array_prepend_vals(arguments, self, 1);
    lua->reader->line = line;
    return (LuaTerm){lua_call(lua, function, arguments), .is_call = TRUE};
}

static Value read_index(Lua *lua, Value base)
{
    Value key = lua_expression(lua);
    lua_expect(lua, "]");
    if (key.kind == VALUE_TEXT)
        return lua_get_field(lua, base, key.text);
    const LuaTable *table = lua_get_table(lua, base);
    guint64 number = 0;
    if (table && table->items->len && key.kind == VALUE_NUMBER &&
        g_ascii_string_to_unsigned(key.text, 10, 1, table->items->len, &number, NULL))
        return g_array_index(table->items, Value, number - 1);
    return UNDECIDED;
}

LuaTerm lua_term(Lua *lua)
{
    LuaTerm term = {UNDECIDED};
    if (lua_take(lua, "(")) {
        term.value = lua_expression(lua);
        lua_expect(lua, ")");
    } else {
        term.name = lua_expect_name(lua);
        term.value = lua_get_variable(lua, term.name);
    }
    for (;;) {
        if (lua_take(lua, ".")) {
            term =
                (LuaTerm){lua_get_field(lua, term.value, lua_expect_name(lua)), .is_index = TRUE};
        } else if (lua_take(lua, "[")) {
            term = (LuaTerm){read_index(lua, term.value), .is_index = TRUE};
        } else if (lua_take(lua, ":")) {
            Value method =
                lua_get_field(lua, (Value){VALUE_GLOBAL, "string"}, lua_expect_name(lua));
            term = read_call(lua, term.value.kind == VALUE_TABLE ? UNDECIDED : method, &term.value);
        } else if (starts_arguments(lua_peek(lua, 0))) {
            term = read_call(lua, term.value, NULL);
        } else {
            return term;
        }
    }
}

static Value read_binary(Lua *lua, int least_strength);

static Value read_operand(Lua *lua)
{
    const LuaToken *token = lua_peek(lua, 0);
    if (token->kind == LUA_STRING)
        return (Value){VALUE_TEXT, lua_next(lua)->text};
    if (token->kind == LUA_NUMBER) {
        /* How any other number is spelled as text depends on Lua's version. */
        const char *text = lua_next(lua)->text;
        gsize digits = strspn(text, "0123456789");
        gboolean plain = !text[digits] && digits < 10 && (*text != '0' || digits == 1);
        return plain ? (Value){VALUE_NUMBER, text} : UNDECIDED;
    }
    if (lua_take(lua, "nil"))
        return (Value){VALUE_NIL};
    if (lua_take(lua, "true") || lua_take(lua, "false"))
        return (Value){lua_token_is(token, "true") ? VALUE_TRUE : VALUE_FALSE};
    if (lua_take(lua, "{"))
        return read_table(lua);
    if (lua_take(lua, "not")) {
        Value value = read_binary(lua, UNARY_STRENGTH);
        Truth truth = truth_not(lua_truth_of(value));
        return truth == TRUTH_UNDECIDED ? value_negate_undecided(value) : lua_value_of(truth);
    }
    if (lua_take(lua, "-") || lua_take(lua, "#") || lua_take(lua, "~"))
        read_binary(lua, UNARY_STRENGTH);
    else if (lua_take(lua, "function"))
        lua_function_body(lua);
    else if (token->kind == LUA_NAME || lua_token_is(token, "("))
        return lua_term(lua).value;
    else if (!lua_take(lua, "..."))
        lua_unexpected(lua, "a value");
    return UNDECIDED;
}

static Value read_logic(Lua *lua, const Operator *found, Value left)
{
    gboolean is_or = g_str_equal(found->symbol, "or");
    Truth goes_on = is_or ? truth_not(lua_truth_of(left)) : lua_truth_of(left);
    Branch branch = reader_enter(lua->reader, goes_on, UNDECIDED);
    Value right = read_binary(lua, found->strength + 1);
    reader_leave(lua->reader, branch);
    if (goes_on != TRUTH_UNDECIDED)
        return goes_on ? right : left;
    /* These are exact only as conditions, which is all that true and false are followed for. */
    if (right.kind == (is_or ? VALUE_TRUE : VALUE_FALSE))
        return right;
    return right.kind == (is_or ? VALUE_FALSE : VALUE_TRUE) && left.kind == VALUE_UNLESS_LOADED
               ? left
               : UNDECIDED;
}

static Value combine(Lua *lua, const char *symbol, Value left, Value right)
{
    if (g_str_equal(symbol, "..") && value_get_text(left) && value_get_text(right))
        return reader_take_text(lua->reader, g_strconcat(left.text, right.text, NULL));
    if (g_str_equal(symbol, "..")) {
        if (left.kind == VALUE_NIL || right.kind == VALUE_NIL)
            reader_refuse(lua->reader, "nil is joined to text");
        lua_check_is_set(lua, left);
        lua_check_is_set(lua, right);
    }
    gboolean equal = g_str_equal(symbol, "==");
    if (!(equal || g_str_equal(symbol, "~=")) || lua_truth_of(left) == TRUTH_UNDECIDED ||
        lua_truth_of(right) == TRUTH_UNDECIDED)
        return UNDECIDED;
    gboolean same = left.kind == right.kind && left.table == right.table &&
                    g_strcmp0(left.text, right.text) == 0;
    return lua_value_of(same == equal ? TRUTH_YES : TRUTH_NO);
}

static Value read_binary(Lua *lua, int least_strength)
{
    if (!reader_descend(lua->reader))
        return UNDECIDED;
    Value left = read_operand(lua);
    for (;;) {
        const Operator *found = NULL;
        for (gsize i = 0; !found && i < G_N_ELEMENTS(operators); i++)
            found = lua_token_is(lua_peek(lua, 0), operators[i].symbol) ? &operators[i] : NULL;
        if (!found || found->strength < least_strength)
            break;
        lua_next(lua);
        left = found->strength <= 2
                   ? read_logic(lua, found, left)
                   : combine(lua, found->symbol, left, read_binary(lua, found->strength + 1));
    }
    reader_ascend(lua->reader);
    return left;
}

Value lua_expression(Lua *lua)
{
    return read_binary(lua, 1);
}
