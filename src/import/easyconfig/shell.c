#include "import/easyconfig/shell.h"

#include <string.h>

#include "util/pattern.h"
#include "util/text.h"

#define WIDTH 90

/* A copy with _ for all that is quoted, escaped or in brackets. If one of those does not end, so
 * that the text is only a part of something, it is all semicolons. */
static char *top_level(const char *text)
{
    char *mask = g_strdup(text);
    char quote = 0;
    int depth = 0;
    for (char *at = mask; *at; at++) {
        gboolean was_inside = quote || depth;
        if (*at == '\\' && quote != '\'' && at[1]) {
            at[0] = was_inside ? '_' : '\\';
            *++at = '_';
            continue;
        }
        if (quote ? *at == quote : strchr("'\"`", *at) != NULL)
            quote = (char)(quote ? 0 : *at);
        else if (!quote)
            depth += (*at == '(') - (*at == ')');
        if (was_inside && (quote || depth))
            *at = '_';
    }
    return quote || depth ? memset(mask, ';', strlen(mask)) : mask;
}

GPtrArray *command_split_chain(const char *text)
{
    g_autofree char *mask = top_level(text);
    GPtrArray *commands = strings_new();
    const char *at = mask;
    for (const char *end = NULL; !strpbrk(mask, "\n#") && (end = strstr(at, "&&")); at = end + 2)
        g_ptr_array_add(commands, g_strstrip(g_strndup(text + (at - mask), end - at)));
    g_ptr_array_add(commands, g_strstrip(g_strdup(text + (at - mask))));
    return commands;
}

gsize command_first_length(const char *text)
{
    g_autofree char *mask = top_level(text);
    return strcspn(mask, "&;|\n");
}

GPtrArray *command_to_arguments(const char *text)
{
    g_autofree char *mask = top_level(text);
    /* An item is quoted, so it is neither split nor taken for a pattern. */
    if (strchr(text, '\n') || pattern_matches("[][&;|<>()`#\\\\*?~]|(^|\\s)\\$|\\{[^}]*,", mask))
        return NULL;
    GPtrArray *words = strings_new();
    for (const char *at = mask + strspn(mask, " \t"); *at; at += strspn(at, " \t")) {
        g_ptr_array_add(words, g_strndup(text + (at - mask), strcspn(at, " \t")));
        at += strcspn(at, " \t");
    }
    return words;
}

gboolean command_is_simple(const char *text)
{
    g_autofree char *mask = top_level(text);
    return !pattern_matches("[;\\n#]|(?<!>)&|\\|\\||^\\s*(\\w+\\+?=\\S*\\s*)+$|"
                            "^\\s*(cd|pushd|popd|export|unset|set|shopt|source|\\.|eval|exec|exit|"
                            "ulimit|umask|module|ml|alias|declare|!)(\\s|$)",
                            mask);
}

char *command_isolate(const char *text)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    if (command_is_simple(trimmed))
        return g_steal_pointer(&trimmed);
    if (strpbrk(trimmed, "\n#") || *trimmed == '(')
        return g_strdup_printf("(\n%s\n)", trimmed);
    g_autoptr(GPtrArray) commands = command_split_chain(trimmed);
    g_autofree char *chain = strings_join(commands, strlen(trimmed) > WIDTH ? " &&\n  " : " && ");
    return g_strdup_printf("(%s)", chain);
}

char *command_wrap(const char *start, const GPtrArray *words, const char *end)
{
    GString *out = g_string_new(NULL);
    gsize line = 0;
    for (guint i = 0; i < words->len; i++) {
        if (!i || out->len - line + strlen(words->pdata[i]) > WIDTH) {
            line = out->len;
            g_string_append_printf(out, "%s%s%s", i ? end : "", i ? "\n" : "", start);
        }
        g_string_append_printf(out, " %s", (char *)words->pdata[i]);
    }
    return g_string_free(g_string_append(out, end), FALSE);
}
