#include "rpmtext/dependency.h"

#include <string.h>

Dependency dependency_split(const char *text)
{
    /* A name may hold an operator inside brackets: font(:lang=en). */
    const char *end = text;
    for (int depth = 0; *end && (depth || !strchr("<>=", *end)); end++)
        depth += (*end == '(') - (*end == ')');
    Dependency dependency = {g_strchomp(g_strndup(text, end - text))};
    gsize length = strspn(end, "<>=");
    const char *version = end + length + strspn(end + length, " \t");
    dependency.limit =
        !length ? g_strdup("")
                : g_strdup_printf(" %.*s %s", *end == '=' ? 1 : (int)length, end, version);
    return dependency;
}

void dependency_clear(Dependency *dependency)
{
    g_free(dependency->name);
    g_free(dependency->limit);
}
