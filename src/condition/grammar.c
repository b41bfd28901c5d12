/* The grammar of conditions:
 *
 *   any   = all {"or" all}
 *   all   = unary {"and" unary}
 *   unary = "not" unary | "(" any ")" | term
 *   term  = WORD ["(" WORD ")"] [RELATION WORD | ["not"] "in" "[" WORD {"," WORD} "]"]
 */
#include <string.h>

#include "condition/words.h"
#include "util/error.h"

#define MOST_DEPTH 32
#define MOST_TERMS 200
#define WORD_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.+~^-"

/* What a condition shares with the named ones that it expands. */
typedef struct {
    const ConditionScope *scope;
    Findings *findings;
    GPtrArray *expanding;
    int depth;
    int terms;
    gboolean stopped; /* by a mistake after which nothing more can be read */
} Expansion;

typedef struct {
    Expansion *expansion;
    const Node *node;
    const char *at;
} Parser;

static Condition *parse_any(Parser *parser);
static Condition *parse_node(Expansion *expansion, const Node *node);

static Position position_at(const Parser *parser, const char *at)
{
    const Node *node = parser->node;
    Position position = node->position;
    if (position.line && node->end_line == position.line) {
        gboolean quoted = node->end_column - position.column > g_utf8_strlen(node->text, -1);
        position.column += quoted + (int)g_utf8_pointer_to_offset(node->text, at);
    }
    return position;
}

static Condition *stop(Parser *parser, const char *at, const char *message)
{
    Position position = position_at(parser, at);
    if (!parser->expansion->stopped)
        findings_add_mistake(parser->expansion->findings, &position, "%s", message);
    parser->expansion->stopped = TRUE;
    return condition_constant(TRUE);
}

static Condition *expected(Parser *parser, const char *what)
{
    const char *hint = strchr("&|!", *parser->at) && *parser->at
                           ? "; conditions use the words 'and', 'or' and 'not'"
                           : "";
    g_autofree char *message =
        *parser->at ? g_strdup_printf("expected %s at '%.20s'%s", what, parser->at, hint)
                    : g_strdup_printf("expected %s, but the condition ends", what);
    return stop(parser, parser->at, message);
}

static void advance(Parser *parser, gsize length)
{
    parser->at += length;
    parser->at += strspn(parser->at, " \t\n");
}

/* Moves past `token`, a keyword or a bracket, if it is next. */
static gboolean take(Parser *parser, const char *token)
{
    gsize length = g_ascii_isalpha(*token) ? strspn(parser->at, WORD_CHARACTERS) : 1;
    if (parser->expansion->stopped || length != strlen(token) ||
        strncmp(parser->at, token, length) != 0)
        return FALSE;
    advance(parser, length);
    return TRUE;
}

static char *take_word(Parser *parser)
{
    gboolean quoted = *parser->at == '"' || *parser->at == '\'';
    const char *start = parser->at + quoted;
    gsize length = strspn(start, WORD_CHARACTERS);
    if (!g_ascii_isalnum(*start) && *start != '_')
        return NULL;
    if (quoted && start[length] != *parser->at)
        return NULL;
    advance(parser, length + 2 * (gsize)quoted);
    return g_strndup(start, length);
}

static unsigned take_relation(Parser *parser)
{
    g_autofree char *symbol = g_strndup(parser->at, strspn(parser->at, "<>=!"));
    unsigned relation = relation_from_symbol(symbol);
    if (relation)
        advance(parser, strlen(symbol));
    return relation;
}

/* Reads the term's value if it has a relation. An unknown word does not stop the parse. */
static Condition *finish_term(Parser *parser, Term term, const char *start)
{
    if (++parser->expansion->terms > MOST_TERMS)
        return stop(parser, start,
                    "the condition is past the limit of " G_STRINGIFY(MOST_TERMS) " terms");
    const char *value_start = parser->at;
    g_autofree char *value = term.relation ? take_word(parser) : NULL;
    if (term.relation && !value)
        return expected(parser, "a value");
    term.value = value;
    g_autoptr(GError) error = NULL;
    Condition *condition = term_resolve(&term, parser->expansion->scope, &error);
    if (condition)
        return condition;
    Position position = position_at(parser, error->code == TERM_BAD_VALUE ? value_start : start);
    findings_add_mistake(parser->expansion->findings, &position, "%s", error->message);
    return condition_constant(TRUE);
}

static Condition *parse_list(Parser *parser, Term term, const char *start)
{
    if (!take(parser, "["))
        return expected(parser, "'['");
    term.relation = RELATION_EQUAL;
    g_autoptr(Condition) any = condition_constant(FALSE);
    do {
        g_autoptr(Condition) next = finish_term(parser, term, start);
        condition_widen(&any, next);
    } while (take(parser, ",") && *parser->at != ']');
    return take(parser, "]") ? g_steal_pointer(&any) : expected(parser, "',' or ']'");
}

static Condition *expand_named(Parser *parser, const Node *named, const char *start)
{
    Expansion *expansion = parser->expansion;
    if (g_ptr_array_find(expansion->expanding, named, NULL)) {
        g_autofree char *message =
            g_strdup_printf("the condition '%s' is defined in terms of itself", named->key);
        return stop(parser, start, message);
    }
    return parse_node(expansion, named);
}

static Condition *parse_term(Parser *parser)
{
    const char *start = parser->at;
    g_autofree char *subject = take_word(parser);
    if (!subject)
        return expected(parser, "a condition");
    const Node *named = scope_find_named(parser->expansion->scope, subject);
    if (named)
        return expand_named(parser, named, start);
    g_autofree char *argument = NULL;
    if (take(parser, "(")) {
        argument = take_word(parser);
        if (!argument || !take(parser, ")"))
            return expected(parser, argument ? "')'" : "a name");
    }
    Term term = {subject, argument};
    gboolean negated = take(parser, "not");
    if (take(parser, "in")) {
        g_autoptr(Condition) list = parse_list(parser, term, start);
        return negated ? condition_not(list) : condition_ref(list);
    }
    if (negated)
        return expected(parser, "'in'");
    term.relation = take_relation(parser);
    return finish_term(parser, term, start);
}

static Condition *parse_unary(Parser *parser)
{
    if (parser->expansion->depth >= MOST_DEPTH)
        return stop(parser, parser->at,
                    "the condition is nested past the limit of " G_STRINGIFY(MOST_DEPTH));
    parser->expansion->depth++;
    Condition *condition = NULL;
    if (take(parser, "not")) {
        g_autoptr(Condition) operand = parse_unary(parser);
        condition = condition_not(operand);
    } else if (take(parser, "(")) {
        g_autoptr(Condition) inner = parse_any(parser);
        condition = take(parser, ")") ? condition_ref(inner) : expected(parser, "')'");
    } else {
        condition = parse_term(parser);
    }
    parser->expansion->depth--;
    return condition;
}

static Condition *parse_all(Parser *parser)
{
    Condition *all = parse_unary(parser);
    while (take(parser, "and")) {
        g_autoptr(Condition) next = parse_unary(parser);
        condition_narrow(&all, next);
    }
    return all;
}

static Condition *parse_any(Parser *parser)
{
    Condition *any = parse_all(parser);
    while (take(parser, "or")) {
        g_autoptr(Condition) next = parse_all(parser);
        condition_widen(&any, next);
    }
    return any;
}

static Condition *parse_node(Expansion *expansion, const Node *node)
{
    Parser parser = {expansion, node, node->text};
    g_ptr_array_add(expansion->expanding, (gpointer)node);
    advance(&parser, 0);
    g_autoptr(Condition) condition = parse_any(&parser);
    g_ptr_array_remove(expansion->expanding, (gpointer)node);
    return *parser.at ? expected(&parser, "'and', 'or' or the end") : g_steal_pointer(&condition);
}

Condition *condition_parse(const Node *node, const ConditionScope *scope, Findings *findings)
{
    g_autoptr(GPtrArray) expanding = g_ptr_array_new();
    return parse_node(&(Expansion){scope, findings, expanding}, node);
}
