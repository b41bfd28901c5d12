#include "compare/statements.h"

#include <string.h>

#include "compare/variables.h"
#include "compare/word.h"
#include "util/pattern.h"
#include "util/text.h"

/* After these a statement goes on, and a newline means nothing. */
#define LEAVES_OPEN "(^|\\s)(&&|\\|\\|?|\\(\\))$"
#define NEEDS_NO_SEPARATOR "(^|\\s)(&&?|\\|\\|?|;;?|\\(\\)?|\\{|do|then|else|in)$"

static void statement_free(gpointer data)
{
    Statement *statement = data;
    g_ptr_array_unref(statement->words);
    g_free(statement->rest);
    g_free(statement->output);
    g_free(statement->source);
    g_free(statement->comments);
    g_free(statement);
}

static char *token_text(const ShellToken *token)
{
    g_autofree char *text = g_strndup(token->start, token->end - token->start);
    return *text == '\n' ? g_strdup(";") : text_replace(text, "\\\n", "");
}

/* A body that the shell puts nothing in is the same whether its delimiter is quoted or not. */
static char *spell_document(const HereDocument *document, gboolean strips_tabs)
{
    g_autofree char *lines = document->lines ? g_strjoinv("\n", document->lines) : g_strdup("");
    g_autofree char *body = strips_tabs ? pattern_replace("(?m)^\\t+", lines, "") : g_strdup(lines);
    g_autofree char *escaped =
        document->is_quoted ? pattern_replace("[\\\\$`]", body, "\\\\\\0") : g_strdup(body);
    return g_strdup_printf("<<EOF\n%s\nEOF", escaped);
}

static char *spell_token(const ShellToken *token, gboolean starts_command)
{
    g_autofree char *text = token_text(token);
    if (token->document)
        return spell_document(token->document, strstr(text, "<<-") != NULL);
    if (token->kind == TOKEN_REDIRECTION) {
        g_auto(GStrv) parts = pattern_groups("(?s)^([\\d&]*[<>]+[&|]?)\\s*(.*)", text);
        g_autofree char *target = word_spell(parts[2], FALSE);
        return g_strconcat(parts[1], target, NULL);
    }
    if (token->kind != TOKEN_WORD)
        return pattern_replace("^\\(\\s+\\)$", text, "()");
    return word_spell(starts_command ? word_plain_program(text) : text,
                      starts_command && shell_word_is_assignment(text));
}

static void add_to_rest(GString *rest, const char *text)
{
    g_string_append_printf(rest, "%s%s", rest->len ? " " : "", text);
}

/* The words and redirections up to the first separator. Returns how many tokens those are. */
static guint read_first_command(Statement *statement, GString *rest, const ShellToken *tokens,
                                guint count)
{
    guint used = 0;
    g_autofree char *document = NULL;
    for (; used < count &&
           (tokens[used].kind == TOKEN_WORD || tokens[used].kind == TOKEN_REDIRECTION);
         used++) {
        const ShellToken *token = &tokens[used];
        g_autofree char *text = token_text(token);
        g_autofree char *spelled = token->kind == TOKEN_WORD ? NULL : spell_token(token, FALSE);
        if (!spelled) {
            g_ptr_array_add(statement->words, g_steal_pointer(&text));
        } else if (token->document) {
            statement->document = token->document;
            document = g_steal_pointer(&spelled);
        } else {
            add_to_rest(rest, spelled);
        }
        if (*token->start == '>' && !statement->output) {
            statement->output = pattern_replace("^>+\\s*", text, "");
            statement->appends = token->start[1] == '>';
        }
    }
    if (document)
        add_to_rest(rest, document);
    return used;
}

static const char *last_words(const GString *rest)
{
    return rest->str + rest->len - MIN(rest->len, strlen(" ; then"));
}

static gboolean ends_statement(const ShellToken *token, const char *text, const GString *rest)
{
    return token->kind == TOKEN_SEPARATOR && !token->depth && g_str_equal(text, ";") &&
           !pattern_matches(LEAVES_OPEN, last_words(rest));
}

/* Returns how many tokens it takes. */
static guint read_statement(Statement *statement, const ShellToken *tokens, guint count)
{
    GString *rest = g_string_new(NULL);
    guint used = read_first_command(statement, rest, tokens, count);
    gsize own_length = rest->len;
    const char *end = tokens[used ? used - 1 : 0].end;
    while (used < count) {
        const ShellToken *token = &tokens[used++];
        g_autofree char *text = spell_token(token, used == 1 || token[-1].kind != TOKEN_WORD);
        gboolean is_last = ends_statement(token, text, rest);
        end = is_last && *token->start == ';' ? end : token->end;
        if (is_last)
            break;
        if (token->kind != TOKEN_COMMENT &&
            !(g_str_equal(text, ";") && pattern_matches(NEEDS_NO_SEPARATOR, last_words(rest))))
            add_to_rest(rest, text);
    }
    statement->is_alone = statement->words->len && rest->len == own_length;
    statement->rest = g_string_free(rest, FALSE);
    statement->source = g_strchomp(g_strndup(tokens->start, end - tokens->start));
    return used;
}

GPtrArray *statements_read(const ShellScript *script)
{
    GPtrArray *statements = g_ptr_array_new_with_free_func(statement_free);
    g_autoptr(GString) comments = g_string_new(NULL);
    for (guint i = 0; i < script->tokens->len;) {
        const ShellToken *token = &g_array_index(script->tokens, ShellToken, i);
        if (token->kind == TOKEN_COMMENT)
            g_string_append_printf(comments, "%.*s\n", (int)(token->end - token->start),
                                   token->start);
        if (token->kind == TOKEN_COMMENT || *token->start == '\n') {
            i++;
            continue;
        }
        Statement *statement = g_new0(Statement, 1);
        statement->words = strings_new();
        statement->comments = g_strdup(comments->str);
        g_string_truncate(comments, 0);
        i += read_statement(statement, token, script->tokens->len - i);
        g_ptr_array_add(statements, statement);
    }
    statements_fill_variables(statements, script);
    return statements;
}

static guint find_program(const Statement *statement)
{
    guint at = 0;
    while (at < statement->words->len && shell_word_is_assignment(statement->words->pdata[at]))
        at++;
    return at;
}

const char *statement_get_program(const Statement *statement)
{
    guint at = find_program(statement);
    return at < statement->words->len ? word_plain_program(statement->words->pdata[at]) : "";
}

/* What an argument sets, or NULL if its place may matter. Of two that set one thing, the later
 * wins. */
static char *argument_subject(const char *program, const char *word)
{
    if (g_str_equal(program, "make"))
        return pattern_find("^(-j(?=\\d)|\\{\\{jobs|\\w+(?==))", word);
    if (g_str_equal(program, "cmake"))
        return pattern_find("^-D(\\w+)[:=]", word);
    return g_str_has_suffix(program, "/configure")
               ? pattern_find("^(?|--(?:(?:en|dis)able|with(?:out)?)-([\\w-]+)|(--[\\w-]+|\\w+)=)",
                              word)
               : NULL;
}

/* For make, which targets come first matters, but not where its variables stand among them. */
static gboolean comes_first(const char *program, const char *word, const char *before)
{
    g_autofree char *subject = argument_subject(program, word);
    g_autofree char *other = argument_subject(program, before);
    if (subject && other)
        return g_ascii_strcasecmp(g_strdelimit(subject, "_", '-'), g_strdelimit(other, "_", '-')) <
               0;
    return subject && g_str_equal(program, "make") && pattern_matches("^\\w[\\w-]*$", before);
}

char *statement_spell(const Statement *statement)
{
    g_autoptr(GPtrArray) words = strings_new();
    guint start = find_program(statement);
    const char *program = statement_get_program(statement);
    for (guint i = 0; i < statement->words->len; i++) {
        const char *word = i == start ? program : statement->words->pdata[i];
        char *spelled = word_spell(word, shell_word_is_assignment(word) &&
                                             (i < start || g_str_equal(program, "export")));
        guint at = i;
        while (at > start + 1 && i - at < FARTHEST_MOVE &&
               comes_first(program, spelled, words->pdata[at - 1]))
            at--;
        g_ptr_array_insert(words, (int)at, spelled);
    }
    if (*statement->rest)
        g_ptr_array_add(words, g_strdup(statement->rest));
    return strings_join(words, " ");
}
