#include "obs/config_block.h"

#include <string.h>

const char *obs_config_closing(const char *text)
{
    const GRegexCompileFlags flags =
        G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_DOTALL | G_REGEX_RAW;
    return g_regex_match_simple("^\\s*Macros:(?!.*^\\s*:Macros)", text, flags, 0) ? ":Macros\n"
                                                                                  : "";
}

/* The last line holds a checksum of those before, by which a later push knows them for its own. */
static char *seal(const char *lines, const char *end)
{
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, lines, -1);
    return g_strdup_printf("%s%s%.8s\n", lines, end, sum);
}

static char *make_block(const char *repository, const char *text, const char *begin,
                        const char *end)
{
    g_autofree char *body = g_strchomp(g_strdup(text));
    g_autofree char *lines = g_strdup_printf("%s%%if \"%%_repository\" == \"%s\"\n%s\n%s%%endif\n",
                                             begin, repository, body, obs_config_closing(body));
    return *body ? seal(lines, end) : g_strdup("");
}

gboolean obs_config_set_block(GString *config, const char *repository, const char *text)
{
    g_autofree char *begin = g_strdup_printf("# BEGIN ohpcgen %s\n", repository);
    g_autofree char *end = g_strdup_printf("# END ohpcgen %s ", repository);
    g_autofree char *block = make_block(repository, text, begin, end);
    if (!*block && !strstr(config->str, begin))
        return TRUE;
    if (config->len && config->str[config->len - 1] != '\n')
        g_string_append_c(config, '\n');
    const char *start = g_strrstr(config->str, begin);
    const char *stop = start ? strstr(start, end) : NULL;
    if (!stop) {
        g_string_append(g_string_append(config, *block ? obs_config_closing(config->str) : ""),
                        block);
        return TRUE;
    }
    g_autofree char *old = g_strndup(start, (gsize)(strchr(stop, '\n') + 1 - start));
    g_autofree char *lines = g_strndup(start, (gsize)(stop - start));
    g_autofree char *untouched = seal(lines, end);
    gssize at = start - config->str;
    g_autofree char *above = g_strndup(config->str, (gsize)at);
    g_autofree char *whole = g_strconcat(*block ? obs_config_closing(above) : "", block, NULL);
    g_string_insert(g_string_erase(config, at, (gssize)strlen(old)), at, whole);
    return g_str_equal(old, untouched) || g_str_has_prefix(block, lines);
}
