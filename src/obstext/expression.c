/* Unlike rpm, OBS gives && and || one precedence, and ignores what follows a whole expression. */
#include "obstext/macros.h"

#include <string.h>

#include "rpmtext/version.h"

#define MAX_DEPTH 64
#define MAX_LENGTH 8192

typedef enum {
    VALUE_NUMBER,
    VALUE_STRING,
    VALUE_VERSION,
} ValueKind;

typedef struct {
    ValueKind kind;
    double number;
    const char *text; /* in the parser's chunk */
} Value;

typedef struct {
    const char *at;
    GStringChunk *texts;
    guint depth;
    gboolean failed;
} Parser;

typedef enum {
    BINDS_CHOICE,
    BINDS_LOGIC,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_OPERAND,
} Binding;

typedef struct {
    const char *sign;
    Binding binding;
} Operator;

static const Operator operators[] = {
    {"&&", BINDS_LOGIC},      {"||", BINDS_LOGIC},      {"==", BINDS_COMPARISON},
    {"!=", BINDS_COMPARISON}, {"<=", BINDS_COMPARISON}, {">=", BINDS_COMPARISON},
    {"<", BINDS_COMPARISON},  {">", BINDS_COMPARISON},  {"+", BINDS_SUM},
    {"-", BINDS_SUM},         {"*", BINDS_PRODUCT},     {"/", BINDS_PRODUCT},
    {"?", BINDS_CHOICE},
};

static Value parse(Parser *parser, Binding loosest);

static Value number(double value)
{
    return (Value){VALUE_NUMBER, value, ""};
}

static Value fail(Parser *parser)
{
    parser->failed = TRUE;
    return number(0);
}

static gboolean value_is_true(Value value)
{
    return value.kind == VALUE_NUMBER ? value.number != 0
                                      : value.kind == VALUE_STRING && *value.text;
}

static gboolean accept(Parser *parser, const char *sign)
{
    parser->at += strspn(parser->at, " \t");
    gsize length = strlen(sign);
    if (*parser->at != *sign || strncmp(parser->at, sign, length) != 0)
        return FALSE;
    parser->at += length;
    return TRUE;
}

static const char *take(Parser *parser, gsize length)
{
    parser->at += length;
    return g_string_chunk_insert_len(parser->texts, parser->at - length, (gssize)length);
}

static Value parse_quoted(Parser *parser, ValueKind kind)
{
    Value value = {kind, 0, take(parser, strcspn(parser->at, "\""))};
    return accept(parser, "\"") ? value : fail(parser);
}

static Value parse_operand(Parser *parser)
{
    if (accept(parser, "(")) {
        Value inner = parse(parser, BINDS_CHOICE);
        return accept(parser, ")") ? inner : fail(parser);
    }
    if (accept(parser, "!"))
        return number(!value_is_true(parse(parser, BINDS_OPERAND)));
    if (accept(parser, "-"))
        return number(-parse(parser, BINDS_OPERAND).number);
    if (accept(parser, "v\""))
        return parse_quoted(parser, VALUE_VERSION);
    if (accept(parser, "\""))
        return parse_quoted(parser, VALUE_STRING);
    if (g_ascii_isdigit(*parser->at))
        return number(g_ascii_strtod(take(parser, strspn(parser->at, G_CSET_DIGITS)), NULL));
    if (!g_ascii_isalpha(*parser->at))
        return fail(parser);
    gsize length = strspn(parser->at, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
    return (Value){VALUE_STRING, 0, take(parser, length)};
}

static gboolean compare(const char *sign, Value left, Value right)
{
    int order = (left.number > right.number) - (left.number < right.number);
    if (left.kind == VALUE_VERSION)
        order = version_compare(left.text, right.text);
    else if (left.kind == VALUE_STRING)
        order = right.kind == VALUE_NUMBER ? -1 : strcmp(left.text, right.text);
    if (g_str_equal(sign, "!="))
        return order != 0;
    return strchr(sign, order < 0 ? '<' : order > 0 ? '>' : '=') != NULL;
}

static Value calculate(Parser *parser, char sign, Value left, Value right)
{
    if (sign == '+' && left.kind == VALUE_STRING && right.kind == VALUE_STRING) {
        g_autofree char *joined = g_strconcat(left.text, right.text, NULL);
        return (Value){VALUE_STRING, 0, g_string_chunk_insert(parser->texts, joined)};
    }
    if (sign == '/')
        return right.number != 0 ? number(left.number / right.number) : fail(parser);
    if (sign == '*')
        return number(left.number * right.number);
    return number(sign == '+' ? left.number + right.number : left.number - right.number);
}

static Value apply(Parser *parser, const Operator *infix, Value left)
{
    if (infix->binding == BINDS_CHOICE) {
        Value chosen = parse(parser, BINDS_CHOICE);
        Value otherwise = accept(parser, ":") ? parse(parser, BINDS_CHOICE) : fail(parser);
        return value_is_true(left) ? chosen : otherwise;
    }
    Value right = parse(parser, infix->binding + 1);
    if (infix->binding == BINDS_LOGIC)
        return value_is_true(left) == (*infix->sign == '&') ? right : left;
    if (infix->binding == BINDS_COMPARISON)
        return number(compare(infix->sign, left, right));
    return calculate(parser, *infix->sign, left, right);
}

static const Operator *accept_operator(Parser *parser, Binding loosest)
{
    for (gsize i = 0; i < G_N_ELEMENTS(operators); i++) {
        if (operators[i].binding >= loosest && accept(parser, operators[i].sign))
            return &operators[i];
    }
    return NULL;
}

static Value parse(Parser *parser, Binding loosest)
{
    if (parser->depth >= MAX_DEPTH)
        return fail(parser);
    parser->depth++;
    Value value = parse_operand(parser);
    const Operator *infix = NULL;
    while (!parser->failed && (infix = accept_operator(parser, loosest)))
        value = apply(parser, infix, value);
    parser->depth--;
    return value;
}

char *obs_expression_evaluate(const char *expression, gboolean *is_true)
{
    *is_true = FALSE;
    if (strlen(expression) > MAX_LENGTH)
        return NULL;
    g_autoptr(GStringChunk) texts = g_string_chunk_new(64);
    Parser parser = {.at = expression, .texts = texts};
    Value value = parse(&parser, BINDS_CHOICE);
    if (parser.failed)
        return NULL;
    *is_true = value_is_true(value);
    if (value.kind != VALUE_NUMBER)
        return g_strdup(value.text);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(digits, sizeof digits, "%.15g", value.number));
}
