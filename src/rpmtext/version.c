#include "rpmtext/version.h"

/* The one use of librpm outside evaluate/: the function is pure, and every stage needs it. */
#include <rpm/rpmlib.h>
#include <string.h>

int version_compare(const char *a, const char *b)
{
    return rpmvercmp(a, b);
}

int evr_compare(const char *a, const char *b)
{
    g_autofree char *full_a = g_strconcat(strchr(a, ':') ? "" : "0:", a, NULL);
    g_autofree char *full_b = g_strconcat(strchr(b, ':') ? "" : "0:", b, NULL);
    g_auto(GStrv) left = g_strsplit_set(full_a, ":-", 3);
    g_auto(GStrv) right = g_strsplit_set(full_b, ":-", 3);
    int order = 0;
    for (guint i = 0; !order && left[i] && right[i]; i++)
        order = version_compare(left[i], right[i]);
    return order;
}

char *evr_version(const char *evr)
{
    const char *start = strchr(evr, ':') ? strchr(evr, ':') + 1 : evr;
    return g_strndup(start, strcspn(start, "-"));
}

gsize version_release_length(const char *upstream)
{
    static GRegex *mark;
    /* A lone letter marks a pre-release only before a number: 4.0b2, but not 1.0.2a. */
    if (!mark)
        mark = g_regex_new("(?<=\\d)[._~-]?((alpha|beta|rc|pre|preview|dev)(?![a-z])|[ab]\\d+$)",
                           G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = (int)strlen(upstream);
    if (g_regex_match(mark, upstream, 0, &match))
        g_match_info_fetch_pos(match, 0, &start, NULL);
    return (gsize)start;
}

char *version_for_rpm(const char *upstream)
{
    gsize length = version_release_length(upstream);
    const char *rest = upstream + length;
    return g_strdelimit(g_strdup_printf("%.*s%s%s", (int)length, upstream, *rest ? "~" : "",
                                        rest + strspn(rest, "._~-")),
                        "-", '.');
}

static const char *const relation_symbols[] = {"", "<", "==", "<=", ">", "!=", ">="};

const char *relation_symbol(unsigned relation)
{
    return relation_symbols[relation];
}

unsigned relation_from_symbol(const char *symbol)
{
    for (unsigned relation = 1; relation < G_N_ELEMENTS(relation_symbols); relation++)
        if (g_str_equal(symbol, relation_symbols[relation]))
            return relation;
    return g_str_equal(symbol, "=") ? RELATION_EQUAL : RELATION_NONE;
}

gboolean relation_admits(unsigned relation, int order)
{
    return (relation & (order < 0 ? RELATION_LESS
                        : order   ? RELATION_GREATER
                                  : RELATION_EQUAL)) != 0;
}

gboolean relation_holds(unsigned relation, const char *have, const char *wanted)
{
    return relation_admits(relation, version_compare(have, wanted));
}
