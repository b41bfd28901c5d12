#include "fix/lines.h"

#include "rpmtext/bare_words.h"

static const struct {
    const char *rule;
    const char *pattern;
    const char *replacement;
} fixes[] = {
    {"syntax-too-old", "^(\\s*|%\\{[?!]+\\w+:\\s*)%patch(\\d+)", "\\1%patch -P \\2"},
    {"syntax-too-old", "^(\\s*)%patch(?=(?:\\s+-[pbzFdo]\\s*\\S+|\\s+-[ERZ])*\\s*$)",
     "\\1%patch -P 0"},
    {"syntax-too-old", "^(\\s*%(?:else|endif)[ \\t]+)(?![#\\s]|%?if)(?=.)", "\\1# "},
    {"syntax-too-new",
     "^(\\s*%patch(?:\\s+-[pbzFdoP]\\s+\\S+|\\s+-\\S+)*+\\s+)(?=\\d+(?!.*\\s\\d+(\\s|$)))",
     "\\1-P "},
    {"unexpanded-macro",
     "%\\{(dir|doc|docdir|license|config|ghost|exclude|attr|defattr|verify|lang|caps)\\}(?=[\\s(])",
     "%\\1"},
    {"unnumbered-source", "^(?i)(\\s*source)(?=\\s*:)", "\\g<1>0"},
};

char *fix_line(const char *rule, const char *line)
{
    static GRegex *compiled[G_N_ELEMENTS(fixes)];
    for (gsize i = 0; i < G_N_ELEMENTS(fixes); i++) {
        if (!compiled[i])
            compiled[i] = g_regex_new(fixes[i].pattern, G_REGEX_RAW, 0, NULL);
        if ((!rule || g_str_equal(rule, fixes[i].rule)) &&
            g_regex_match(compiled[i], line, 0, NULL))
            return g_regex_replace(compiled[i], line, -1, 0, fixes[i].replacement, 0, NULL);
    }
    return !g_strcmp0(rule, "syntax-too-old") ? bare_words_quote(line) : NULL;
}

char *fix_line_anyhow(const char *line)
{
    return fix_line(NULL, line) ?: g_strdup(line);
}
