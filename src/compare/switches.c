#include "compare/switches.h"

#include "util/pattern.h"
#include "util/text.h"

GPtrArray *switches_find_turns(const char *text)
{
    g_autoptr(GPtrArray) lines = pattern_find_all("(?m)^\\s*%bcond.*", text);
    g_autoptr(GPtrArray) names = strings_new();
    GPtrArray *turns = strings_new();
    for (guint i = 0; i < lines->len; i++) {
        g_auto(GStrv) parts =
            pattern_groups("%bcond(_without|_with)?\\s+(\\w+)\\s*(1?)", lines->pdata[i]);
        if (!parts || strings_contain(names, parts[2]))
            continue;
        const char *turn = *parts[3] || g_str_equal(parts[1], "_without") ? "without" : "with";
        g_ptr_array_add(names, g_strdup(parts[2]));
        g_ptr_array_add(turns, g_strdup_printf("_%s_%s --%s-%s", turn, parts[2], turn, parts[2]));
    }
    return turns;
}

char *turn_get_switch(const char *turn)
{
    return pattern_find("^_with(?:out)?_(\\w+)", turn);
}

char *turn_describe(const char *turn)
{
    return pattern_replace("^\\S+ (--\\w+)-", turn, "\\1 ");
}
