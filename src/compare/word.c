#include "compare/word.h"

#include <string.h>

#include "lint/shell_text.h"
#include "util/pattern.h"

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"
#define LONGEST_BRACES 1000
#define SPECIAL_CHARACTERS " \t\n|&;()<>*?[]{}$`\\\"'#"

typedef struct {
    GString *text;
    GString *run; /* what has come since the last part that must stay unquoted */
    gboolean needs_quotes;
    gsize bare_length; /* how much of the run, up to its first =, needs none */
} Spelling;

static void end_run(Spelling *spelling)
{
    const char *run = spelling->run->str;
    if (spelling->needs_quotes)
        g_string_append_printf(spelling->text, "%.*s\"%s\"", (int)spelling->bare_length, run,
                               run + spelling->bare_length);
    else
        g_string_append(spelling->text, run);
    g_string_truncate(spelling->run, 0);
    spelling->needs_quotes = FALSE;
    spelling->bare_length = 0;
}

static void add_character(Spelling *spelling, char character, gboolean is_quoted)
{
    gboolean is_first = !spelling->text->len && !spelling->run->len;
    const GString *last = spelling->run->len ? spelling->run : spelling->text;
    gboolean is_special = character == '#'   ? is_first
                          : character == '~' ? is_first || strchr("=:", last->str[last->len - 1])
                          : character == ','
                              ? g_strrstr_len(spelling->text->str, LONGEST_BRACES, "{") != NULL
                              : strchr(SPECIAL_CHARACTERS, character) != NULL;
    if (is_special && !is_quoted) {
        end_run(spelling);
        g_string_append_c(spelling->text, character);
        return;
    }
    if (strchr("$`\\\"", character))
        g_string_append_c(spelling->run, '\\');
    g_string_append_c(spelling->run, character);
    spelling->needs_quotes |= is_special;
    if (character == '=' && !spelling->needs_quotes && !spelling->bare_length)
        spelling->bare_length = spelling->run->len;
}

/* Returns where it ends. */
static const char *add_expansion(Spelling *spelling, const char *at, gboolean is_quoted)
{
    gsize name = strspn(at + 1, NAME_CHARACTERS);
    const char *end = *at == '`' || strchr("({'", at[1]) ? shell_skip_part(at)
                      : name && !g_ascii_isdigit(at[1])  ? at + 1 + name
                                                         : at + 2;
    g_autofree char *written = g_strndup(at, end - at);
    g_autofree char *modern = pattern_replace("^`([^`\\\\]*)`$", written, "$(\\1)");
    g_autofree char *squeezed =
        g_str_has_prefix(modern, "$(")
            ? pattern_replace("(?:'[^']*'|\"[^\"]*\"|\\\\.)(*SKIP)(*FAIL)|[ \\t]+", modern, " ")
            : g_strdup(modern);
    g_autofree char *braced = pattern_replace("^\\$(\\w+)$", squeezed, "${\\1}");
    gboolean is_one_word =
        pattern_matches("^\\$\\{(?:" FOLDER_VARIABLE "|RPM_BUILD_ROOT)}$", braced);
    if (is_one_word || is_quoted) {
        g_string_append(spelling->run, braced);
        spelling->needs_quotes |= !is_one_word;
    } else {
        end_run(spelling);
        g_string_append(spelling->text, braced);
    }
    return end;
}

char *word_spell(const char *word, gboolean is_assignment)
{
    /* There quotes tell text from a pattern. */
    if (g_str_has_prefix(word, "[[ ") && strstr(word, " =~ "))
        return g_strdup(word);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) run = g_string_new(NULL);
    Spelling spelling = {text, run};
    char quote = '\0';
    for (const char *at = word; *at;) {
        gboolean expands =
            *at == '`' ||
            (*at == '$' && at[1] &&
             (strchr(NAME_CHARACTERS "({@*#?$!-", at[1]) || (at[1] == '\'' && !quote)));
        /* A placeholder stands for a plain word. */
        gsize name = !strncmp(at, "{{", 2) ? strspn(at + 2, NAME_CHARACTERS) : 0;
        if (name && !strncmp(at + 2 + name, "}}", 2)) {
            g_string_append_len(run, at, (gssize)(name + strlen("{{}}")));
            at += name + strlen("{{}}");
        } else if (quote ? *at == quote : *at == '"' || *at == '\'') {
            quote = (char)(quote ? '\0' : *at);
            at++;
        } else if (quote != '\'' && expands) {
            at = add_expansion(&spelling, at, (quote || is_assignment) && at[1] != '\'');
        } else {
            gboolean escapes =
                *at == '\\' && at[1] && (!quote || (quote == '"' && strchr("$`\\\"", at[1])));
            at += escapes;
            add_character(&spelling, *at++, quote || escapes);
        }
    }
    end_run(&spelling);
    return pattern_replace("\\\\.(*SKIP)(*FAIL)|\\$\\{([A-Za-z_]\\w*|\\d)}(?!\\w)",
                           text->len ? text->str : "\"\"", "$\\1");
}

const char *word_plain_program(const char *word)
{
    return pattern_matches("^(/usr)?/bin/(cat|chmod|chown|cp|find|grep|g?awk|install|ln|make|mkdir|"
                           "mv|patch|rm|sed|tar)$",
                           word)
               ? strrchr(word, '/') + 1
               : word;
}
