#include "lint/rpm_conditionals.h"

#include <string.h>

#include "util/pattern.h"

#define DEEPEST_TEST 32
#define OPERATOR_CHARACTERS "<>=!"

const char *const obs_distro_macros[] = {"rhel_version", "centos_version", "sles_version", NULL};

/* Each step gives a value's text, or NULL when it is undecided. */
typedef struct {
    const RpmConditionals *reach;
    const char *at;
    int depth;
} Parser;

static gboolean names_a_distro(const Targets *targets, const char *name)
{
    for (guint i = 0; i < targets->distro_classes->len; i++) {
        const DistroClass *class = targets->distro_classes->pdata[i];
        if (g_str_equal(class->macro, name) || g_str_equal(class->version_macro, name))
            return TRUE;
    }
    return g_strv_contains(obs_distro_macros, name) || pattern_matches("^(fedora|el\\d+)$", name);
}

/* "" for one that is sure to be undefined. */
static const char *macro_body(const RpmConditionals *reach, const char *name)
{
    const Target *target = &reach->cell->target;
    if (g_str_equal(name, "compiler_family"))
        return target->compiler ? target->compiler->name : NULL;
    if (g_str_equal(name, "mpi_family"))
        return target->mpi ? target->mpi->name : NULL;
    if (g_str_equal(name, "ohpc_mpi_dependent"))
        return target->mpi ? "1" : "0";
    const char *body = macro_get_body(reach->assumed, name);
    if (body || (body = macros_find(target->distro->macros, name)))
        return strchr(body, '%') ? NULL : body;
    return names_a_distro(reach->targets, name) ? "" : NULL;
}

static char *expand_word(const RpmConditionals *reach, const char *word)
{
    g_auto(GStrv) parts = pattern_groups("^([^%]*)(?:%(?|\\{[?]?(\\w+)\\}|(\\w+)))?$", word);
    const char *body = !parts ? NULL : *parts[2] ? macro_body(reach, parts[2]) : "";
    return body ? g_strconcat(parts[1], body, NULL) : NULL;
}

static gboolean accept(Parser *parser, const char *token)
{
    parser->at += strspn(parser->at, " \t\n\\");
    if (!g_str_has_prefix(parser->at, token))
        return FALSE;
    parser->at += strlen(token);
    return TRUE;
}

static gboolean is_number(const char *text)
{
    return *text && !text[strspn(text, G_CSET_DIGITS)];
}

/* Takes the value. */
static Truth truth_of(char *value)
{
    g_autofree char *text = value;
    return !text ? TRUTH_UNDECIDED : text[strspn(text, "0")] ? TRUTH_YES : TRUTH_NO;
}

static char *value_of(Truth truth)
{
    return truth == TRUTH_UNDECIDED ? NULL : g_strdup(truth == TRUTH_YES ? "1" : "0");
}

static Truth negate(Truth truth)
{
    return truth == TRUTH_UNDECIDED ? truth : truth == TRUTH_YES ? TRUTH_NO : TRUTH_YES;
}

static char *parse_logic(Parser *parser);

static char *parse_operand(Parser *parser)
{
    if (parser->depth++ > DEEPEST_TEST)
        return NULL;
    char *value = NULL;
    if (accept(parser, "!")) {
        value = value_of(negate(truth_of(parse_operand(parser))));
    } else if (accept(parser, "(")) {
        value = parse_logic(parser);
        accept(parser, ")");
    } else {
        g_auto(GStrv) word =
            pattern_groups("^(?|\"([^\"]*)\"|((?:%\\{[^{}]*\\}|[\\w%.])+))", parser->at);
        parser->at += word ? strlen(word[0]) : 0;
        value = word ? expand_word(parser->reach, word[1]) : NULL;
    }
    parser->depth--;
    return value;
}

static char *parse_comparison(Parser *parser)
{
    g_autofree char *left = parse_operand(parser);
    accept(parser, "");
    g_autofree char *symbol = g_strndup(parser->at, strspn(parser->at, OPERATOR_CHARACTERS));
    unsigned relation = relation_from_symbol(symbol);
    if (!relation)
        return g_steal_pointer(&left);
    parser->at += strlen(symbol);
    g_autofree char *right = parse_operand(parser);
    if (!left || !right)
        return NULL;
    int order = strcmp(left, right);
    unsigned found = order < 0 ? RELATION_LESS : order ? RELATION_GREATER : RELATION_EQUAL;
    gboolean holds = is_number(left) && is_number(right) ? relation_holds(relation, left, right)
                                                         : (relation & found) != 0;
    return value_of(holds ? TRUTH_YES : TRUTH_NO);
}

/* rpm gives && and || one rank, from the left. */
static char *parse_logic(Parser *parser)
{
    Truth truth = truth_of(parse_comparison(parser));
    for (;;) {
        Truth decisive = accept(parser, "||") ? TRUTH_YES : TRUTH_NO;
        if (decisive == TRUTH_NO && !accept(parser, "&&"))
            return value_of(truth);
        Truth next = truth_of(parse_comparison(parser));
        if (truth != decisive && next != negate(decisive))
            truth = next;
    }
}

static Truth test_arch(const char *arch, const char *list)
{
    g_auto(GStrv) names = g_strsplit_set(list, " \t,", -1);
    if (g_strv_contains((const char *const *)names, arch))
        return TRUTH_YES;
    g_autofree char *rest = pattern_replace("%\\{?(ix86|arm|sparc|mips\\w*)\\b", list, "");
    return strchr(rest, '%') ? TRUTH_UNDECIDED : TRUTH_NO;
}

Truth rpm_conditional_holds(const RpmConditionals *reach, const SpecLine *line)
{
    g_auto(GStrv) parts = pattern_groups("(?s)^%(?:el)?if(n?)(arch|os|)(.*)", line->text);
    if (g_str_equal(parts[2], "os"))
        return TRUTH_UNDECIDED;
    if (g_str_equal(parts[2], "arch")) {
        Truth listed = test_arch(reach->cell->target.arch, parts[3]);
        return *parts[1] ? negate(listed) : listed;
    }
    Parser parser = {reach, parts[3]};
    Truth truth = truth_of(parse_logic(&parser));
    return *parser.at ? TRUTH_UNDECIDED : truth;
}

static gboolean may_take(const RpmConditionals *reach, const SpecLine *branch)
{
    if (spec_line_is_test(branch) && rpm_conditional_holds(reach, branch) == TRUTH_NO)
        return FALSE;
    for (const SpecLine *earlier = branch->earlier; earlier; earlier = earlier->earlier)
        if (spec_line_is_test(earlier) && rpm_conditional_holds(reach, earlier) == TRUTH_YES)
            return FALSE;
    return TRUE;
}

gboolean rpm_reaches_line(const RpmConditionals *reach, const SpecLine *line)
{
    for (const SpecLine *branch = line->branch; branch; branch = branch->branch)
        if (!may_take(reach, branch))
            return FALSE;
    return TRUE;
}
