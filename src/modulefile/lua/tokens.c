/* Lua's tokens. */
#include <string.h>

#include "modulefile/lua/lua.h"

static const char *const keywords[] = {
    "and",      "break",  "do",   "else", "elseif", "end",   "false", "for",
    "function", "goto",   "if",   "in",   "local",  "nil",   "not",   "or",
    "repeat",   "return", "then", "true", "until",  "while", NULL,
};

/* A symbol comes before any that it starts with. */
static const char *const symbols[] = {
    "...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::", "+", "-", "*", "/", "%", "^", "#",
    "&",   "~",  "|",  "<",  ">",  "=",  "(",  ")",  "{",  "}",  "[", "]", ";", ":", ",", ".", NULL,
};

typedef struct {
    Reader *reader;
    const char *at;
    GString *text; /* of the token in hand */
} Scanner;

static char advance(Scanner *scanner)
{
    scanner->reader->line += *scanner->at == '\n';
    return *scanner->at++;
}

static gboolean opens_long_bracket(const char *at)
{
    return *at == '[' && at[1 + strspn(at + 1, "=")] == '[';
}

static void scan_long_bracket(Scanner *scanner)
{
    gsize level = strspn(scanner->at + 1, "=");
    g_autofree char *closer = g_strnfill(level + 2, '=');
    closer[0] = closer[level + 1] = ']';
    scanner->at += level + 2;
    const char *end = strstr(scanner->at, closer);
    if (!end) {
        reader_syntax_error(scanner->reader, "a long string or comment has no '%s'", closer);
        return;
    }
    if (*scanner->at == '\n')
        advance(scanner);
    while (scanner->at < end)
        g_string_append_c(scanner->text, advance(scanner));
    scanner->at += level + 2;
}

static guint scan_digits(Scanner *scanner, int base, int most)
{
    guint number = 0;
    for (int digit = 0; most-- && (digit = g_ascii_xdigit_value(*scanner->at)) >= 0 && digit < base;
         scanner->at++)
        number = number * base + digit;
    return number;
}

static void scan_escape(Scanner *scanner)
{
    static const char letters[] = "abfnrtv\\\"'\n";
    const char *letter = *scanner->at ? strchr(letters, *scanner->at) : NULL;
    if (letter) {
        g_string_append_c(scanner->text, "\a\b\f\n\r\t\v\\\"'\n"[letter - letters]);
        advance(scanner);
    } else if (g_ascii_isdigit(*scanner->at)) {
        g_string_append_c(scanner->text, (char)scan_digits(scanner, 10, 3));
    } else if (*scanner->at == 'x') {
        scanner->at++;
        g_string_append_c(scanner->text, (char)scan_digits(scanner, 16, 2));
    } else if (g_str_has_prefix(scanner->at, "u{")) {
        scanner->at += 2;
        g_string_append_unichar(scanner->text, scan_digits(scanner, 16, 7));
        scanner->at += *scanner->at == '}';
    } else if (*scanner->at == 'z') {
        for (scanner->at++; g_ascii_isspace(*scanner->at);)
            advance(scanner);
    } else {
        reader_syntax_error(scanner->reader, "a string has the unknown escape '\\%.1s'",
                            scanner->at);
    }
}

static void scan_string(Scanner *scanner)
{
    char quote = *scanner->at++;
    while (*scanner->at && *scanner->at != quote && *scanner->at != '\n') {
        char next = *scanner->at++;
        if (next == '\\')
            scan_escape(scanner);
        else
            g_string_append_c(scanner->text, next);
    }
    if (*scanner->at == quote)
        scanner->at++;
    else
        reader_syntax_error(scanner->reader, "a string is not closed on its line");
}

static void scan_number(Scanner *scanner)
{
    GString *text = scanner->text;
    const char *exponents = g_ascii_strncasecmp(scanner->at, "0x", 2) ? "eE" : "pP";
    while (g_ascii_isalnum(*scanner->at) || *scanner->at == '.' ||
           ((*scanner->at == '-' || *scanner->at == '+') && strchr(exponents, scanner->at[-1])))
        g_string_append_c(text, *scanner->at++);
    char *end = NULL;
    g_ascii_strtod(text->str, &end);
    if (*end)
        reader_syntax_error(scanner->reader, "'%s' is not a number; quote it", text->str);
}

static void skip_blanks_and_comments(Scanner *scanner)
{
    while (!scanner->reader->stopped) {
        if (g_ascii_isspace(*scanner->at)) {
            advance(scanner);
        } else if (strncmp(scanner->at, "--", 2) != 0) {
            break;
        } else if (opens_long_bracket(scanner->at += 2)) {
            scan_long_bracket(scanner);
        } else {
            scanner->at += strcspn(scanner->at, "\n");
        }
    }
}

static LuaTokenKind scan_token(Scanner *scanner)
{
    const char *at = scanner->at;
    if (*at == '"' || *at == '\'') {
        scan_string(scanner);
        return LUA_STRING;
    }
    if (opens_long_bracket(at)) {
        scan_long_bracket(scanner);
        return LUA_STRING;
    }
    if (g_ascii_isdigit(*at) || (*at == '.' && g_ascii_isdigit(at[1]))) {
        scan_number(scanner);
        return LUA_NUMBER;
    }
    while (g_ascii_isalnum(*scanner->at) || *scanner->at == '_')
        g_string_append_c(scanner->text, *scanner->at++);
    if (scanner->text->len)
        return g_strv_contains(keywords, scanner->text->str) ? LUA_SYMBOL : LUA_NAME;
    for (const char *const *symbol = symbols; *symbol; symbol++) {
        if (strncmp(at, *symbol, strlen(*symbol)) == 0) {
            g_string_assign(scanner->text, *symbol);
            scanner->at += scanner->text->len;
            return LUA_SYMBOL;
        }
    }
    if (g_ascii_isgraph(*at))
        reader_syntax_error(scanner->reader, "unexpected '%c'", *at);
    else if (*at)
        reader_syntax_error(scanner->reader, "unexpected byte 0x%02x", (guchar)*at);
    return LUA_END_OF_FILE;
}

GArray *lua_tokenize(Reader *reader, const char *text)
{
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(LuaToken));
    g_autoptr(GString) scanned = g_string_new(NULL);
    Scanner scanner = {reader, text, scanned};
    for (LuaToken token = {LUA_SYMBOL}; token.kind != LUA_END_OF_FILE;) {
        skip_blanks_and_comments(&scanner);
        g_string_truncate(scanned, 0);
        token.line = reader->line;
        token.kind = reader->stopped ? LUA_END_OF_FILE : scan_token(&scanner);
        token.text = g_string_chunk_insert(reader->texts, scanned->str);
        g_array_append_val(tokens, token);
    }
    return tokens;
}

/* Once the reader has stopped there is only the end, so every loop over tokens ends too. */
const LuaToken *lua_peek(const Lua *lua, guint ahead)
{
    guint last = lua->tokens->len - 1;
    return &g_array_index(lua->tokens, LuaToken,
                          lua->reader->stopped ? last : MIN(lua->at + ahead, last));
}

const LuaToken *lua_next(Lua *lua)
{
    const LuaToken *token = lua_peek(lua, 0);
    lua->at++;
    lua->reader->line = token->line;
    reader_spend(lua->reader, strlen(token->text) + 8);
    return token;
}

gboolean lua_token_is(const LuaToken *token, const char *symbol)
{
    return token->kind == LUA_SYMBOL && g_str_equal(token->text, symbol);
}

gboolean lua_take(Lua *lua, const char *symbol)
{
    return lua_token_is(lua_peek(lua, 0), symbol) && lua_next(lua);
}

void lua_unexpected(Lua *lua, const char *wanted)
{
    const LuaToken *token = lua_next(lua);
    if (token->kind == LUA_END_OF_FILE)
        reader_syntax_error(lua->reader, "expected %s before the end of the file", wanted);
    else
        reader_syntax_error(lua->reader, "expected %s before '%.40s'", wanted, token->text);
}

void lua_expect(Lua *lua, const char *symbol)
{
    if (lua_take(lua, symbol))
        return;
    g_autofree char *quoted = g_strdup_printf("'%s'", symbol);
    lua_unexpected(lua, quoted);
}

const char *lua_expect_name(Lua *lua)
{
    if (lua_peek(lua, 0)->kind == LUA_NAME)
        return lua_next(lua)->text;
    lua_unexpected(lua, "a name");
    return "";
}
