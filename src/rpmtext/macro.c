#include "rpmtext/macro.h"

#include <string.h>

#include "util/text.h"

const char *macro_get_body(const char *definition, const char *name)
{
    if (!definition || !g_str_has_prefix(definition, name))
        return NULL;
    const char *rest = definition + strlen(name);
    return !*rest || g_ascii_isspace(*rest) ? rest + strspn(rest, " \t") : NULL;
}

const char *macros_find(const GPtrArray *macros, const char *name)
{
    const char *body = NULL;
    for (guint i = macros ? macros->len : 0; !body && i > 0; i--)
        body = macro_get_body(macros->pdata[i - 1], name);
    return body;
}

char *macro_body_for_pattern(const char *pattern)
{
    g_autofree char *escaped = text_replace(pattern, "\\", "\\\\");
    return text_replace(escaped, "%", "%%");
}
