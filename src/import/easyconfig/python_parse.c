#include "import/easyconfig/python_parts.h"

#include <string.h>

#include "util/pattern.h"

typedef struct {
    Python *py;
    GPtrArray *tokens;
    guint at;
} Parser;

static const char *const refused_words[] = {
    "import", "from", "def",    "class", "lambda", "while",  "with",  "try",      "raise",
    "del",    "is",   "assert", "break", "return", "global", "yield", "continue", NULL};
static const char *const own_words[] = {"if", "elif", "else", "for",  "in",
                                        "or", "and",  "not",  "pass", NULL};

static const PyToken *peek(const Parser *parser, guint ahead)
{
    guint last = parser->tokens->len - 1;
    return parser->tokens->pdata[parser->py->error ? last : MIN(parser->at + ahead, last)];
}

static gboolean token_is(const PyToken *token, const char *text)
{
    return (token->kind == PY_TOKEN_WORD || token->kind == PY_TOKEN_SIGN) &&
           g_str_equal(token->text, text);
}

static const PyToken *advance(Parser *parser)
{
    const PyToken *token = peek(parser, 0);
    parser->at++;
    parser->py->line = token->line;
    return token;
}

static gboolean skip(Parser *parser, const char *text)
{
    return token_is(peek(parser, 0), text) && advance(parser);
}

static void complain(Parser *parser, const char *wanted)
{
    const PyToken *token = advance(parser);
    g_autofree char *quoted = g_strdup_printf("'%.40s'", token->text);
    if (token->kind == PY_TOKEN_END || token->kind == PY_TOKEN_NEWLINE)
        py_fail(parser->py, "expected %s before the end of the line", wanted);
    else if (token->kind >= PY_TOKEN_STRING)
        py_fail(parser->py, "expected %s before this string", wanted);
    else if (g_strv_contains(refused_words, token->text) ||
             pattern_matches("^([-*/%|&:]=|[*/|&^~@])$", token->text))
        py_refuse(parser->py, quoted);
    else
        py_fail(parser->py, "expected %s before %s", wanted, quoted);
}

static void expect(Parser *parser, const char *text)
{
    g_autofree char *quoted = g_strdup_printf("'%s'", text);
    if (!skip(parser, text))
        complain(parser, quoted);
}

static PyNode *add(PyNode *node, PyNode *part)
{
    g_ptr_array_add(node->parts, part);
    return node;
}

/* `first` may be NULL. */
static PyNode *start(Parser *parser, PyForm form, const char *text, PyNode *first)
{
    PyNode *node = py_alloc(parser->py, sizeof *node);
    *node = (PyNode){form, parser->py->line, text, .parts = py_array(parser->py)};
    return first ? add(node, first) : node;
}

static PyNode *constant(Parser *parser, PyValue *value)
{
    PyNode *node = start(parser, PY_CONSTANT, NULL, NULL);
    node->value = value;
    return node;
}

static PyNode *none(Parser *parser)
{
    return constant(parser, py_new(parser->py, PY_NONE));
}

static PyNode *display(Parser *parser, PyType type)
{
    PyNode *node = start(parser, PY_DISPLAY, NULL, NULL);
    node->type = type;
    return node;
}

static PyNode *parse_expression(Parser *parser);
static PyNode *parse_or(Parser *parser);
static PyNode *parse_suffixed(Parser *parser);

/* One item, or a tuple without brackets. */
static PyNode *parse_several(Parser *parser, PyNode *(*parse_item)(Parser *parser))
{
    PyNode *first = parse_item(parser);
    if (!token_is(peek(parser, 0), ","))
        return first;
    PyNode *tuple = add(display(parser, PY_TUPLE), first);
    while (skip(parser, ",") && peek(parser, 0)->kind != PY_TOKEN_NEWLINE)
        add(tuple, parse_item(parser));
    return tuple;
}

static PyNode *parse_loop_head(Parser *parser)
{
    PyNode *loop = start(parser, PY_FOR, NULL, parse_several(parser, parse_suffixed));
    expect(parser, "in");
    return loop;
}

static PyNode *parse_comprehension(Parser *parser, PyNode *added)
{
    PyNode *whole = start(parser, PY_COMPREHENSION, NULL, NULL);
    whole->type = added->type == PY_TUPLE ? PY_LIST : added->type;
    PyNode *inner = whole;
    for (gboolean is_loop = FALSE; (is_loop = skip(parser, "for")) || skip(parser, "if");) {
        PyNode *clause = is_loop ? parse_loop_head(parser) : start(parser, PY_IF, NULL, NULL);
        add(inner, add(clause, parse_or(parser)));
        inner = clause;
    }
    add(inner, added);
    return whole;
}

/* After the opening bracket. */
static PyNode *parse_display(Parser *parser, PyType type, const char *closing)
{
    PyNode *node = display(parser, type);
    while (!parser->py->error && !skip(parser, closing)) {
        gboolean is_first = !node->parts->len;
        add(node, parse_expression(parser));
        if (type == PY_DICT && is_first && !token_is(peek(parser, 0), ":"))
            node->type = PY_SET;
        if (node->type == PY_DICT) {
            expect(parser, ":");
            add(node, parse_expression(parser));
        }
        if (skip(parser, ","))
            continue;
        if (is_first && token_is(peek(parser, 0), "for"))
            node = parse_comprehension(parser, node);
        else if (is_first && type == PY_TUPLE)
            node = node->parts->pdata[0];
        expect(parser, closing);
        break;
    }
    return node;
}

/* `at` is past the field's opening brace. Returns what follows its closing one. */
static const char *parse_field(Parser *parser, PyNode *whole, const char *at)
{
    Python *py = parser->py;
    const char *end = at;
    char quote = 0;
    for (int depth = 0; *end && (quote || depth || !strchr("}:!", *end) || end[1] == '='); end++) {
        if (*end == '}' && !quote && !depth)
            break;
        if (quote ? *end == quote : *end == '"' || *end == '\'')
            quote = (char)(quote ? 0 : *end);
        else if (!quote)
            depth += !!strchr("([{", *end) - !!strchr(")]}", *end);
    }
    if (*end != '}') {
        *end ? py_refuse(py, "a format or a conversion in an f-string")
             : py_fail(py, "a '{' in this f-string is not closed");
        return end;
    }
    Parser inner = {py, py_tokens(py, py_text(py, at, end - at)->text, TRUE)};
    add(whole, parse_expression(&inner));
    if (peek(&inner, 0)->kind != PY_TOKEN_END)
        complain(&inner, "'}'");
    return end + 1;
}

static PyNode *parse_strings(Parser *parser)
{
    PyNode *whole = start(parser, PY_JOIN, NULL, NULL);
    while (peek(parser, 0)->kind >= PY_TOKEN_STRING) {
        const PyToken *token = advance(parser);
        for (const char *at = token->text; *at && !parser->py->error;) {
            gsize length = strcspn(at, token->kind == PY_TOKEN_FORMAT ? "{}" : "");
            gboolean is_doubled = at[length] && at[length + 1] == at[length];
            add(whole, constant(parser, py_text(parser->py, at, (gssize)length + is_doubled)));
            at += length;
            if (is_doubled)
                at += 2;
            else if (*at == '{')
                at = parse_field(parser, whole, at + 1);
            else if (*at)
                py_fail(parser->py, "a single '}' cannot stand in an f-string");
        }
    }
    return whole;
}

static PyNode *parse_number(Parser *parser)
{
    const char *text = advance(parser)->text;
    if (pattern_matches("^(0|[1-9]\\d{0,14})$", text))
        return constant(parser, py_number(parser->py, PY_INT, g_ascii_strtoll(text, NULL, 10)));
    PyValue *value = py_text(parser->py, text, -1);
    value->type = PY_FLOAT;
    if (!pattern_matches("^\\d{1,15}\\.\\d*$", text))
        py_refuse(parser->py, "a number of this form");
    return constant(parser, value);
}

static PyNode *parse_atom(Parser *parser)
{
    const PyToken *token = peek(parser, 0);
    if (token->kind >= PY_TOKEN_STRING)
        return parse_strings(parser);
    if (token->kind == PY_TOKEN_NUMBER)
        return parse_number(parser);
    if (skip(parser, "("))
        return parse_display(parser, PY_TUPLE, ")");
    if (skip(parser, "["))
        return parse_display(parser, PY_LIST, "]");
    if (skip(parser, "{"))
        return parse_display(parser, PY_DICT, "}");
    if (skip(parser, "True") || skip(parser, "False"))
        return constant(parser, py_number(parser->py, PY_BOOL, *token->text == 'T'));
    if (skip(parser, "None"))
        return none(parser);
    if (token->kind == PY_TOKEN_WORD && !g_strv_contains(refused_words, token->text) &&
        !g_strv_contains(own_words, token->text))
        return start(parser, PY_NAME, advance(parser)->text, NULL);
    complain(parser, "a value");
    return none(parser);
}

/* After the opening bracket. */
static PyNode *parse_call(Parser *parser, const char *name)
{
    PyNode *arguments = display(parser, PY_TUPLE);
    PyNode *named = display(parser, PY_DICT);
    PyNode *call = add(start(parser, PY_CALL, name, arguments), named);
    while (!parser->py->error && !token_is(peek(parser, 0), ")")) {
        if (peek(parser, 0)->kind == PY_TOKEN_WORD && token_is(peek(parser, 1), "=")) {
            add(named, constant(parser, py_text(parser->py, advance(parser)->text, -1)));
            advance(parser);
            add(named, parse_expression(parser));
        } else {
            PyNode *argument = parse_expression(parser);
            if (token_is(peek(parser, 0), "for"))
                argument = parse_comprehension(parser, add(display(parser, PY_LIST), argument));
            add(arguments, argument);
        }
        if (!skip(parser, ","))
            break;
    }
    expect(parser, ")");
    return call;
}

static PyNode *parse_subscript(Parser *parser, PyNode *container)
{
    PyNode *node = start(parser, PY_INDEX, NULL, container);
    add(node, token_is(peek(parser, 0), ":") ? none(parser) : parse_expression(parser));
    if (skip(parser, ":")) {
        node->form = PY_SLICE;
        add(node, token_is(peek(parser, 0), "]") || token_is(peek(parser, 0), ":")
                      ? none(parser)
                      : parse_expression(parser));
    }
    if (skip(parser, ":"))
        py_refuse(parser->py, "a slice with a step");
    expect(parser, "]");
    return node;
}

static PyNode *parse_suffixed(Parser *parser)
{
    if (!py_enter(parser->py, PYTHON_MOST_DEPTH))
        return none(parser);
    PyNode *node = parse_atom(parser);
    for (;;) {
        if (skip(parser, "[")) {
            node = parse_subscript(parser, node);
        } else if (node->form == PY_NAME && skip(parser, "(")) {
            node = parse_call(parser, node->text);
        } else if (skip(parser, ".")) {
            const PyToken *name = advance(parser);
            if (name->kind != PY_TOKEN_WORD || !skip(parser, "("))
                py_refuse(parser->py, "an attribute");
            node = add(parse_call(parser, name->text), node);
        } else {
            parser->py->depth--;
            return node;
        }
    }
}

static PyNode *parse_signed(Parser *parser)
{
    if (!skip(parser, "-"))
        return parse_suffixed(parser);
    PyNode *zero = constant(parser, py_number(parser->py, PY_INT, 0));
    return add(start(parser, PY_OPERATION, "-", zero), parse_suffixed(parser));
}

static PyNode *parse_chain(Parser *parser, const char *one, const char *other,
                           PyNode *(*parse_side)(Parser *parser))
{
    PyNode *node = parse_side(parser);
    while (token_is(peek(parser, 0), one) || token_is(peek(parser, 0), other)) {
        node = start(parser, PY_OPERATION, advance(parser)->text, node);
        add(node, parse_side(parser));
    }
    return node;
}

static PyNode *parse_product(Parser *parser)
{
    return parse_chain(parser, "*", "%", parse_signed);
}

static PyNode *parse_comparison(Parser *parser)
{
    static const char *const signs[] = {"==", "!=", "<", "<=", ">", ">=", "in", NULL};
    PyNode *node = parse_chain(parser, "+", "-", parse_product);
    gboolean is_negated = token_is(peek(parser, 1), "in") && skip(parser, "not");
    for (const char *const *sign = signs; *sign; sign++) {
        if (!skip(parser, *sign))
            continue;
        node = start(parser, PY_OPERATION, *sign, node);
        add(node, parse_chain(parser, "+", "-", parse_product));
        break;
    }
    return is_negated ? start(parser, PY_OPERATION, "not", node) : node;
}

static PyNode *parse_not(Parser *parser)
{
    return skip(parser, "not") ? start(parser, PY_OPERATION, "not", parse_comparison(parser))
                               : parse_comparison(parser);
}

static PyNode *parse_and(Parser *parser)
{
    return parse_chain(parser, "and", "and", parse_not);
}

static PyNode *parse_or(Parser *parser)
{
    return parse_chain(parser, "or", "or", parse_and);
}

static PyNode *parse_expression(Parser *parser)
{
    PyNode *node = parse_or(parser);
    if (!skip(parser, "if") || !py_enter(parser->py, PYTHON_MOST_DEPTH))
        return node;
    node = add(start(parser, PY_IF, NULL, parse_or(parser)), node);
    expect(parser, "else");
    add(node, parse_expression(parser));
    parser->py->depth--;
    return node;
}

static PyNode *parse_simple_statement(Parser *parser)
{
    if (skip(parser, "pass"))
        return none(parser);
    PyNode *node = parse_several(parser, parse_expression);
    if (!token_is(peek(parser, 0), "=") && !token_is(peek(parser, 0), "+="))
        return node;
    node = start(parser, PY_ASSIGN, advance(parser)->text, node);
    add(node, parse_several(parser, parse_expression));
    /* In a = b = 1, all but the last are targets. */
    while (*node->text == '=' && skip(parser, "="))
        add(node, parse_several(parser, parse_expression));
    return node;
}

static PyNode *parse_line(Parser *parser)
{
    PyNode *line = start(parser, PY_BLOCK, NULL, parse_simple_statement(parser));
    while (skip(parser, ";") && peek(parser, 0)->kind != PY_TOKEN_NEWLINE)
        add(line, parse_simple_statement(parser));
    if (peek(parser, 0)->kind == PY_TOKEN_NEWLINE)
        advance(parser);
    else
        complain(parser, "the end of the line");
    return line;
}

static PyNode *parse_block(Parser *parser, int column);

/* From the colon on, for a statement that starts in `column`. */
static PyNode *parse_body(Parser *parser, int column)
{
    expect(parser, ":");
    if (peek(parser, 0)->kind != PY_TOKEN_NEWLINE)
        return parse_line(parser);
    advance(parser);
    if (peek(parser, 0)->column <= column)
        py_fail(parser->py, "expected an indented line after this one");
    return parse_block(parser, MAX(peek(parser, 0)->column, 0));
}

static PyNode *parse_if(Parser *parser, int column)
{
    PyNode *whole = start(parser, PY_BLOCK, NULL, NULL);
    PyNode *last = whole;
    do {
        PyNode *branch = start(parser, PY_IF, NULL, parse_expression(parser));
        add(last, add(branch, parse_body(parser, column)));
        last = branch;
    } while (peek(parser, 0)->column == column && skip(parser, "elif"));
    if (peek(parser, 0)->column == column && skip(parser, "else"))
        add(last, parse_body(parser, column));
    return whole;
}

static PyNode *parse_block(Parser *parser, int column)
{
    PyNode *block = start(parser, PY_BLOCK, NULL, NULL);
    if (!py_enter(parser->py, PYTHON_MOST_DEPTH))
        return block;
    while (peek(parser, 0)->column >= column) {
        if (peek(parser, 0)->column > column) {
            advance(parser);
            py_fail(parser->py, "this line's indentation fits no line above it");
        } else if (skip(parser, "if")) {
            add(block, parse_if(parser, column));
        } else if (skip(parser, "for")) {
            PyNode *loop = parse_loop_head(parser);
            add(loop, parse_several(parser, parse_expression));
            add(block, add(loop, parse_body(parser, column)));
        } else {
            add(block, parse_line(parser));
        }
    }
    parser->py->depth--;
    return block;
}

PyNode *py_parse(Python *py, const char *text)
{
    Parser parser = {py, py_tokens(py, text, FALSE)};
    return parse_block(&parser, 0);
}
