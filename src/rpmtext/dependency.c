#include "rpmtext/dependency.h"

#include <string.h>

#include "util/pattern.h"
#include "util/text.h"

#define SEPARATORS ", \t\r\n"
#define DEEPEST_BRACKET 64

Dependency dependency_parse(const char *text)
{
    /* A name may hold an operator inside brackets: font(:lang=en). */
    const char *end = text;
    for (int depth = 0; *end && (depth || !strchr("<>=", *end)); end++)
        depth += (*end == '(') - (*end == ')');
    gsize length = strspn(end, "<>=");
    const char *version = end + length + strspn(end + length, " \t");
    g_autofree char *symbol = g_strndup(end, *end == '=' ? 1 : length);
    char *limit = length ? g_strdup_printf(" %s %s", symbol, version) : g_strdup("");
    return (Dependency){g_strchomp(g_strndup(text, end - text)), limit,
                        relation_from_symbol(symbol), limit + strlen(limit) - strlen(version)};
}

void dependency_clear(Dependency *dependency)
{
    g_free(dependency->name);
    g_free(dependency->limit);
}

gboolean dependency_admits(const Dependency *dependency, const char *evr)
{
    return !dependency->relation ||
           relation_admits(dependency->relation, evr_compare(evr, dependency->version));
}

char *dependency_name(const char *text)
{
    return dependency_is_rich(text) ? g_strdup(text) : g_strndup(text, strcspn(text, " "));
}

/* A name has brackets of its own, as in "perl(Foo)", but they are balanced. */
static const char *skip_word(const char *text)
{
    for (int depth = 0; *text && *text != ' ' && (depth || *text != ')'); text++)
        depth += (*text == '(') - (*text == ')');
    return text;
}

/* Adds the terms of the operand at `text`, and returns its end. */
static const char *read_operand(const char *text, Terms which, int depth, GPtrArray *terms)
{
    text += strspn(text, " ");
    if (*text != '(' || depth == DEEPEST_BRACKET) {
        const char *end = skip_word(text);
        const char *sign = end + strspn(end, " ");
        if (strspn(sign, "<=>"))
            end = skip_word(sign + strspn(sign, "<=> "));
        g_ptr_array_add(terms, g_strndup(text, end - text));
        return end;
    }
    guint first = terms->len;
    gboolean is_certain = TRUE;
    text = read_operand(text + 1, which, depth + 1, terms);
    while (*(text += strspn(text, " ")) && *text != ')') {
        g_autofree char *word = g_strndup(text, skip_word(text) - text);
        guint before = terms->len;
        text = read_operand(skip_word(text), which, depth + 1, terms);
        if (g_strv_contains((const char *[]){"if", "unless", "without", NULL}, word))
            g_ptr_array_set_size(terms, (int)before);
        is_certain &= g_str_equal(word, "and") || g_str_equal(word, "with");
    }
    if (which == TERMS_CERTAIN && !is_certain)
        g_ptr_array_set_size(terms, (int)first);
    return text + (*text == ')');
}

GPtrArray *dependency_terms(const char *text, Terms which)
{
    GPtrArray *terms = strings_new();
    if (dependency_is_rich(text))
        read_operand(text, which, 0, terms);
    else
        g_ptr_array_add(terms, g_strdup(text));
    return terms;
}

GPtrArray *dependency_names(const char *text, Terms which)
{
    GPtrArray *names = dependency_terms(text, which);
    for (guint i = 0; i < names->len; i++)
        ((char *)names->pdata[i])[strcspn(names->pdata[i], " ")] = '\0';
    return names;
}

static const char *skip_rich(const char *text)
{
    for (int depth = 0; *text && (depth > 0 || !g_ascii_isspace(*text)); text++)
        depth += (*text == '(') - (*text == ')');
    return text;
}

static const char *skip_plain(const char *text)
{
    const char *end = text + strcspn(text, SEPARATORS);
    const char *sign = end + strspn(end, " \t");
    const char *version = sign + strspn(sign, "<=>");
    if (version == sign || !g_ascii_isspace(*version))
        return end;
    version += strspn(version, " \t");
    return version + strcspn(version, SEPARATORS);
}

GPtrArray *dependencies_in_tag(const char *text)
{
    GPtrArray *list = strings_new();
    while (*(text += strspn(text, SEPARATORS))) {
        const char *end = dependency_is_rich(text) ? skip_rich(text) : skip_plain(text);
        g_autofree char *typed = g_strndup(text, (gsize)(end - text));
        g_ptr_array_add(list, g_strchomp(pattern_replace("\\s+", typed, " ")));
        text = end;
    }
    return list;
}

gboolean name_is_found_by_build(const char *name)
{
    return strchr(name, '(') || strstr(name, ".so") || *name == '/';
}

gboolean provide_meets(const char *provide, const char *dependency)
{
    g_auto(Dependency) offer = dependency_parse(provide);
    g_auto(Dependency) need = dependency_parse(dependency);
    return g_str_equal(offer.name, need.name) &&
           (offer.relation != RELATION_EQUAL || dependency_admits(&need, offer.version));
}

gboolean version_limits_admit(const char *limits, const char *version)
{
    g_autofree char *have = version_for_rpm(version);
    g_auto(GStrv) each = g_strsplit(limits, ",", -1);
    for (char **limit = each; *limit; limit++) {
        g_auto(Dependency) comparison = dependency_parse(*limit);
        g_autofree char *wanted = version_for_rpm(comparison.version);
        if (!relation_holds(comparison.relation, have, g_strchomp(wanted)))
            return FALSE;
    }
    return TRUE;
}
