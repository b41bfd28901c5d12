/* Tcl's `expr`: logic and equality are decided, arithmetic and order are not. */
#include <string.h>

#include "modulefile/tcl/tcl.h"

typedef struct {
    Tcl *tcl;
    TclText text;
    gboolean lost; /* it is not an expression that this reader knows */
} Expression;

typedef struct {
    const char *symbol;
    int strength;
} Operator;

/* A symbol comes before any that it starts with. */
static const Operator operators[] = {
    {"||", 1}, {"&&", 2}, {"eq", 4}, {"ne", 4}, {"==", 4}, {"!=", 4}, {"in", 4}, {"ni", 4},
    {"<<", 6}, {">>", 6}, {"<=", 5}, {">=", 5}, {"**", 6}, {"<", 5},  {">", 5},  {"+", 6},
    {"-", 6},  {"*", 6},  {"/", 6},  {"%", 6},  {"&", 3},  {"|", 3},  {"^", 3},
};

static Value read_choice(Expression *expression);

Value tcl_value_of(Truth truth)
{
    return truth == TRUTH_UNDECIDED ? UNDECIDED : (Value){VALUE_TEXT, truth ? "1" : "0"};
}

Truth tcl_truth_of(Value value)
{
    static const char *const words[][2] = {
        {"0", "1"}, {"false", "true"}, {"no", "yes"}, {"off", "on"}};
    for (gsize i = 0; value.kind == VALUE_TEXT && i < G_N_ELEMENTS(words); i++)
        for (Truth truth = TRUTH_NO; truth <= TRUTH_YES; truth++)
            if (g_ascii_strcasecmp(value.text, words[i][truth]) == 0)
                return truth;
    return TRUTH_UNDECIDED;
}

static gboolean looks_at(Expression *expression, const char *symbol)
{
    TclText *text = &expression->text;
    while (text->at < text->end && (g_ascii_isspace(*text->at) || *text->at == '\\'))
        text->at++;
    return (gsize)(text->end - text->at) >= strlen(symbol) &&
           strncmp(text->at, symbol, strlen(symbol)) == 0;
}

static gboolean take(Expression *expression, const char *symbol)
{
    gboolean found = looks_at(expression, symbol);
    expression->text.at += found ? strlen(symbol) : 0;
    return found;
}

static Value read_bare_word(Expression *expression)
{
    TclText *text = &expression->text;
    const char *start = text->at;
    while (text->at < text->end && (g_ascii_isalnum(*text->at) || *text->at == '.'))
        text->at++;
    Value value = reader_take_text(expression->tcl->reader, g_strndup(start, text->at - start));
    gboolean plain =
        text->at > start && (g_ascii_isdigit(*start) || tcl_truth_of(value) != TRUTH_UNDECIDED);
    expression->lost |= !plain;
    return plain ? value : UNDECIDED;
}

static Value read_operand(Expression *expression)
{
    Tcl *tcl = expression->tcl;
    if (expression->lost || tcl->fault || !reader_descend(tcl->reader))
        return UNDECIDED;
    Value value = UNDECIDED;
    if (take(expression, "!")) {
        value = read_operand(expression);
        value = value.kind == VALUE_TEXT ? tcl_value_of(truth_not(tcl_truth_of(value)))
                                         : value_negate_undecided(value);
    } else if (take(expression, "-") || take(expression, "+") || take(expression, "~")) {
        read_operand(expression);
    } else if (take(expression, "(")) {
        value = read_choice(expression);
        expression->lost |= !take(expression, ")");
    } else if (expression->text.at < expression->text.end &&
               strchr("$[{\"", *expression->text.at)) {
        value = tcl_operand(tcl, &expression->text);
    } else {
        value = read_bare_word(expression);
    }
    reader_ascend(tcl->reader);
    return value;
}

/* To `==`, two spellings may be one number: 1.0 and 1, 010 and 8. */
static gboolean may_be_odd_number(const char *text)
{
    char *end = NULL;
    g_ascii_strtod(text, &end);
    gboolean plain = text[strspn(text, "0123456789")] == '\0' && (*text != '0' || !text[1]);
    return end != text && !plain && (!end[strspn(end, " \t\n")] || strchr("bBoO", *end));
}

static Value compare(const char *symbol, const char *left, const char *right)
{
    gboolean equal = g_str_equal(symbol, "eq") || g_str_equal(symbol, "==");
    if (!left || !right || !(equal || g_str_equal(symbol, "ne") || g_str_equal(symbol, "!=")))
        return UNDECIDED;
    gboolean same = g_str_equal(left, right);
    if (!same && symbol[1] == '=' && (may_be_odd_number(left) || may_be_odd_number(right)))
        return UNDECIDED;
    return tcl_value_of(same == equal ? TRUTH_YES : TRUTH_NO);
}

static Value read_binary(Expression *expression, int least_strength);

static Value read_logic(Expression *expression, const Operator *found, Value left)
{
    Reader *reader = expression->tcl->reader;
    Truth settles = *found->symbol == '|' ? TRUTH_YES : TRUTH_NO;
    Truth first = tcl_truth_of(left);
    Branch branch = reader_enter(reader, settles ? truth_not(first) : first, UNDECIDED);
    Value right = read_binary(expression, found->strength + 1);
    reader_leave(reader, branch);
    Truth second = tcl_truth_of(right);
    if (first == settles || second == settles)
        return tcl_value_of(settles);
    if (first == TRUTH_UNDECIDED && second == TRUTH_UNDECIDED)
        return UNDECIDED;
    Value other = first == TRUTH_UNDECIDED ? left : right;
    return other.kind == VALUE_TEXT ? tcl_value_of(tcl_truth_of(other)) : other;
}

static Value read_binary(Expression *expression, int least_strength)
{
    Value left = read_operand(expression);
    while (!expression->lost && !expression->tcl->fault && !expression->tcl->reader->stopped) {
        const Operator *found = NULL;
        for (gsize i = 0; !found && i < G_N_ELEMENTS(operators); i++)
            found = looks_at(expression, operators[i].symbol) ? &operators[i] : NULL;
        if (!found || found->strength < least_strength)
            break;
        take(expression, found->symbol);
        if (found->strength <= 2)
            left = read_logic(expression, found, left);
        else
            left = compare(found->symbol, value_get_text(left),
                           value_get_text(read_binary(expression, found->strength + 1)));
    }
    return left;
}

static Value read_choice(Expression *expression)
{
    Reader *reader = expression->tcl->reader;
    Value condition = read_binary(expression, 1);
    if (!take(expression, "?") || !reader_descend(reader))
        return condition;
    Truth truth = tcl_truth_of(condition);
    Value result = UNDECIDED;
    for (int side = 0; side < 2; side++, truth = truth_not(truth)) {
        expression->lost |= side && !take(expression, ":");
        Branch branch = reader_enter(reader, truth, UNDECIDED);
        Value value = read_choice(expression);
        reader_leave(reader, branch);
        if (truth == TRUTH_YES)
            result = value;
    }
    reader_ascend(reader);
    return result;
}

Value tcl_expression(Tcl *tcl, TclText text)
{
    Expression expression = {tcl, text};
    Value value = read_choice(&expression);
    looks_at(&expression, "");
    if (tcl->fault) {
        tcl_fail(tcl, g_steal_pointer(&tcl->fault));
        return UNDECIDED;
    }
    if (!expression.lost && expression.text.at == text.end)
        return value;
    reader_add(tcl->reader, MODULE_NOT_FOLLOWED, NULL, "expr");
    return UNDECIDED;
}
