#include "import/spec/shell.h"

#include <string.h>

#include "compare/word.h"
#include "import/spec/symbols.h"
#include "util/pattern.h"
#include "util/text.h"

#define OUTSIDE_QUOTES "(?s)(?:'[^']*'|\"(?:\\\\.|[^\"])*\"|(?<=\\s)#[^\n]*)(*SKIP)(*FAIL)|"

GPtrArray *shell_read_section(const CellReading *cell, const char *name)
{
    const ShellScript *section = cell_reading_get_section(cell, name);
    return section ? statements_read(section) : g_ptr_array_new();
}

/* With the numbers that the description gives its sources. */
static char *name_sources(const SpecReading *reading, const CellReading *cell, const char *text)
{
    g_autofree char *named = symbols_name_values(cell->cell, text);
    g_autoptr(GPtrArray) parts = pattern_find_all("(?s)%\\{_sourcedir}/[\\w.+-]+|[^%]+|%", named);
    GString *result = g_string_new(NULL);
    for (guint i = 0; i < parts->len; i++) {
        const char *part = parts->pdata[i];
        guint number = 0;
        if (g_str_has_prefix(part, "%{_sourcedir}/") &&
            g_ptr_array_find_with_equal_func(reading->sources, strchr(part, '/') + 1, g_str_equal,
                                             &number))
            g_string_append_printf(result, "%%{SOURCE%u}", number);
        else
            g_string_append(result, part);
    }
    return g_string_free(result, FALSE);
}

void shell_add_text(SpecReading *reading, const CellReading *cell, const char *key,
                    const char *text)
{
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    list_add(reading, cell, key, json_take_text(name_sources(reading, cell, line)), NULL);
}

void shell_add_comments(SpecReading *reading, const CellReading *cell, const char *key,
                        const Statement *statement)
{
    g_autoptr(GPtrArray) lines = pattern_find_all(".+", statement->comments);
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *reason = comments_to_reason(lines->pdata[i]);
        if (reason)
            shell_add_text(reading, cell, key, lines->pdata[i]);
    }
}

void shell_add_command(SpecReading *reading, const CellReading *cell, const char *key,
                       const Statement *statement)
{
    g_autofree char *words = strings_join(statement->words, " ");
    g_autofree char *filled = g_strstrip(g_strjoin(" ", words, statement->rest, NULL));
    const char *text = statement->is_filled ? filled : statement->source;
    if (strstr(text, "<<")) {
        shell_add_text(reading, cell, key, text);
        return;
    }
    g_autofree char *spaced =
        pattern_replace(OUTSIDE_QUOTES "(?:(?<=\n)|\\G(?<=\t))\t", text, "    ");
    g_autofree char *tidy =
        pattern_replace(OUTSIDE_QUOTES "[ \\t]+\\\\\n[ \\t]*", spaced,
                        statement->words->len ? " \\\\\n    " : " \\\\\n        ");
    /* Line by line, so that a loop is not repeated for the sake of one line in it. */
    g_autoptr(GPtrArray) lines = pattern_find_all("(?:\\\\\n|.)*\\S", tidy);
    for (guint i = 0; i < lines->len; i++)
        shell_add_text(reading, cell, key, lines->pdata[i]);
}

void shell_add_statement(SpecReading *reading, const CellReading *cell, const char *key,
                         const Statement *statement)
{
    shell_add_comments(reading, cell, key, statement);
    shell_add_command(reading, cell, key, statement);
}

gboolean shell_word_is_argument(const char *word)
{
    return !strchr(word, '\n') &&
           (strpbrk(word, "\"'") ||
            pattern_matches(
                "^([\\w=/.,:+@-]|%?\\{\\{?\\??\\w+}}?|\\$\\{?(" FOLDER_VARIABLE ")}?)+$", word));
}

void shell_add_argument(SpecReading *reading, const CellReading *cell, const char *key,
                        const char *word)
{
    g_autofree char *why =
        strlen(word) > strlen("--with-") ? spec_reading_find_reason(reading, word) : NULL;
    /* An item needs no quotes for a blank or a variable. */
    g_autofree char *bare = pattern_replace("^([\\w.:-]*=?)\"([^\"'`%\\\\]+)\"$", word, "\\1\\2");
    list_add(reading, cell, key, json_take_text(name_sources(reading, cell, bare)), why);
}
