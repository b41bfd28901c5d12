#include "lint/shell_text.h"

#include <string.h>

#include "util/pattern.h"
#include "util/text.h"

#define DEEPEST_QUOTE 64
#define WORD_ENDS " \t\r\n;&|<>()"

typedef enum {
    BLOCK_TEST,
    BLOCK_BRANCH,
    BLOCK_CASE,
    BLOCK_LOOP,
    BLOCK_GROUP,
    BLOCK_SUBSHELL
} Kind;

typedef struct {
    Kind kind;
    guint line;
} Block;

typedef struct {
    ShellScript *script;
    const char *at;
    guint line;
    ShellCommand *command; /* the one being read, or NULL */
    GArray *blocks;        /* those that are open */
    GPtrArray *documents;  /* whose bodies start at the next line */
    gboolean after_test;   /* && or || came last */
    gboolean after_and;
    gboolean in_pattern; /* of a case */
    gboolean after_function_name;
} Parser;

static const char *skip_to(const char *at, char end, int depth);

/* Past one character, or all of what it opens. */
static const char *skip_part(const char *at, int depth)
{
    if (*at == '\\')
        return at + 1 + (at[1] != '\0');
    if (*at == '\'') {
        const char *end = strchrnul(at + 1, '\'');
        return end + (*end != '\0');
    }
    if (*at == '"' || *at == '`')
        return skip_to(at + 1, *at, depth);
    if (*at == '$' && at[1] && strchr("({'", at[1]))
        return skip_to(at + 2, (char)(at[1] == '(' ? ')' : at[1] == '{' ? '}' : '\''), depth);
    return at + 1;
}

static const char *skip_to(const char *at, char end, int depth)
{
    while (*at && *at != end) {
        gboolean is_text =
            end == '"' ? *at == '\'' || g_str_has_prefix(at, "$'") || g_str_has_prefix(at, "$\"")
                       : (end == '`' || end == '\'') && *at != '\\';
        if (is_text || depth > DEEPEST_QUOTE)
            at++;
        else if (end == ')' && *at == '(')
            at = skip_to(at + 1, ')', depth + 1);
        else
            at = skip_part(at, depth + 1);
    }
    return at + (*at != '\0');
}

static void move_to(Parser *parser, const char *to)
{
    for (; parser->at < to; parser->at++)
        parser->line += *parser->at == '\n';
}

static void skip_blanks(Parser *parser)
{
    const char *at = parser->at;
    while (*at == ' ' || *at == '\t' || *at == '\r' || g_str_has_prefix(at, "\\\n"))
        at += *at == '\\' ? 2 : 1;
    move_to(parser, at);
}

static char *read_word(Parser *parser)
{
    const char *start = parser->at;
    const char *at = start;
    const char *test_end = g_str_has_prefix(at, "[[ ") ? strstr(at, "]]") : NULL;
    for (at = test_end ? test_end : at; *at;) {
        /* An array, or a pattern of extglob. */
        if (*at == '(' && at > start && strchr("=!@+*?", at[-1]))
            at = skip_to(at + 1, ')', 0);
        else if (strchr(WORD_ENDS, *at))
            break;
        else
            at = skip_part(at, 0);
    }
    move_to(parser, at);
    g_autofree char *word = g_strndup(start, at - start);
    return strchr(word, '\n') ? text_replace(word, "\\\n", "") : g_steal_pointer(&word);
}

static Block *innermost(const Parser *parser)
{
    guint count = parser->blocks->len;
    return count ? &g_array_index(parser->blocks, Block, count - 1) : NULL;
}

static void open_block(Parser *parser, Kind kind)
{
    gboolean is_skippable = parser->after_function_name || parser->after_test;
    Block block = {is_skippable && kind >= BLOCK_GROUP ? BLOCK_BRANCH : kind, parser->line};
    g_array_append_val(parser->blocks, block);
    parser->after_function_name = parser->after_test = FALSE;
}

static void close_block(Parser *parser)
{
    g_array_set_size(parser->blocks, parser->blocks->len - (parser->blocks->len > 0));
}

static void command_free(gpointer data)
{
    ShellCommand *command = data;
    g_ptr_array_unref(command->assignments);
    g_ptr_array_unref(command->words);
    g_ptr_array_unref(command->outputs);
    g_free(command->input);
    if (command->document) {
        g_free(command->document->delimiter);
        g_strfreev(command->document->lines);
    }
    g_free(command->document);
    g_free(command);
}

static ShellCommand *current_command(Parser *parser, guint line)
{
    if (parser->command)
        return parser->command;
    ShellCommand *command = parser->command = g_new(ShellCommand, 1);
    *command = (ShellCommand){line, strings_new(), strings_new(), "", strings_new()};
    command->is_nested = command->is_conditional = parser->after_test;
    for (guint i = 0; i < MIN(parser->blocks->len, DEEPEST_QUOTE); i++) {
        Kind kind = g_array_index(parser->blocks, Block, i).kind;
        command->is_tested |= kind == BLOCK_TEST;
        command->is_conditional |= kind <= BLOCK_CASE;
        command->is_nested |= kind != BLOCK_GROUP;
    }
    command->follows_success = parser->after_test && parser->after_and && !parser->blocks->len;
    parser->after_test = FALSE;
    g_ptr_array_add(parser->script->commands, command);
    return command;
}

static gboolean is_one_of(const char *word, const char *const *words)
{
    return g_strv_contains(words, word);
}
#define IS(word, ...) is_one_of(word, (const char *const[]){__VA_ARGS__, NULL})

static gboolean read_reserved_word(Parser *parser, const char *word)
{
    Block *block = innermost(parser);
    if (IS(word, "if", "while", "until")) {
        open_block(parser, BLOCK_TEST);
    } else if (IS(word, "then", "else", "elif", "do")) {
        if (block && block->kind != BLOCK_LOOP)
            block->kind = g_str_equal(word, "elif") ? BLOCK_TEST : BLOCK_BRANCH;
    } else if (IS(word, "fi", "done", "esac", "}")) {
        close_block(parser);
        parser->in_pattern = FALSE;
    } else if (g_str_equal(word, "case")) {
        open_block(parser, BLOCK_CASE);
        parser->in_pattern = TRUE;
    } else if (g_str_equal(word, "{")) {
        open_block(parser, BLOCK_GROUP);
    } else if (g_str_equal(word, "function")) {
        skip_blanks(parser);
        g_free(read_word(parser));
        parser->after_function_name = TRUE;
    } else if (g_str_equal(word, "for")) {
        open_block(parser, BLOCK_LOOP);
        return FALSE;
    } else {
        return IS(word, "!", "time");
    }
    return TRUE;
}

gboolean shell_word_is_assignment(const char *word)
{
    const char *end = word + strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
    return end > word && (*end == '=' || g_str_has_prefix(end, "+="));
}

static void add_word(Parser *parser)
{
    guint line = parser->line;
    g_autofree char *word = read_word(parser);
    if (parser->in_pattern ? !g_str_equal(word, "esac") || read_reserved_word(parser, word)
                           : !parser->command && read_reserved_word(parser, word))
        return;
    ShellCommand *command = current_command(parser, line);
    gboolean assigns = !command->words->len && shell_word_is_assignment(word);
    if (!assigns && !command->words->len)
        command->program = strrchr(word, '/') ? strrchr(word, '/') + 1 : word;
    g_ptr_array_add(assigns ? command->assignments : command->words, g_steal_pointer(&word));
}

static void read_redirection(Parser *parser)
{
    ShellCommand *command = current_command(parser, parser->line);
    const char *start = parser->at + strspn(parser->at, G_CSET_DIGITS "&");
    gsize length = strspn(start, "<>");
    gboolean is_document = length == 2 && g_str_has_prefix(start, "<<");
    gboolean is_errors = *parser->at == '2';
    gboolean is_descriptor = start[length] == '&';
    move_to(parser,
            start + length + (start[length] && strchr(is_document ? "-" : "&|", start[length])));
    if (*parser->at == '(') {
        move_to(parser, skip_to(parser->at + 1, ')', 0));
        return;
    }
    skip_blanks(parser);
    g_autofree char *word = read_word(parser);
    if (is_document && !command->document) {
        command->document = g_new0(HereDocument, 1);
        command->document->delimiter = pattern_replace("[\"'\\\\]", word, "");
        command->document->is_quoted = !g_str_equal(command->document->delimiter, word);
        g_ptr_array_add(parser->documents, command->document);
    } else if (*start == '>' && !is_descriptor && !is_errors) {
        command->appends |= length == 2;
        g_ptr_array_add(command->outputs, g_steal_pointer(&word));
    } else if (*start == '<' && length == 1 && !command->input) {
        command->input = g_steal_pointer(&word);
    }
}

static void read_document(Parser *parser, HereDocument *document)
{
    GPtrArray *body = g_ptr_array_new();
    document->line = parser->line;
    while (*parser->at) {
        const char *line = parser->script->lines[parser->line];
        const char *end = parser->at + strlen(line);
        move_to(parser, end + (*end != '\0'));
        if (g_str_equal(line + strspn(line, "\t"), document->delimiter))
            break;
        g_ptr_array_add(body, g_strdup(line));
    }
    g_ptr_array_add(body, NULL);
    document->lines = (char **)g_ptr_array_free(body, FALSE);
}

static void read_parenthesis(Parser *parser)
{
    const char *at = parser->at;
    const char *next = at + 1 + strspn(at + 1, " \t");
    const char *end = at + 1;
    if (parser->in_pattern) {
        parser->in_pattern = *at == '(';
    } else if (*at == ')') {
        close_block(parser);
    } else if (*next == ')') {
        if (parser->command && !parser->command->document)
            g_ptr_array_remove(parser->script->commands, parser->command);
        parser->after_function_name = TRUE;
        end = next + 1;
    } else if (at[1] == '(') {
        end = skip_to(at + 1, ')', 0);
    } else {
        open_block(parser, BLOCK_SUBSHELL);
    }
    parser->command = NULL;
    move_to(parser, end);
}

static void read_separator(Parser *parser)
{
    char first = *parser->at;
    gboolean is_double = first != '\n' && parser->at[1] == first;
    if (is_double && first == ';')
        parser->in_pattern = TRUE;
    else if (is_double)
        parser->after_test = TRUE;
    parser->after_and = first == '\n' ? parser->after_and : first == '&';
    if (parser->command) {
        parser->command->is_tested |= first == '|' || first == '&';
        parser->command->is_piped = first == '|' && !is_double;
    }
    parser->command = NULL;
    move_to(parser, parser->at + 1 + is_double);
    for (guint i = 0; first == '\n' && i < parser->documents->len; i++)
        read_document(parser, parser->documents->pdata[i]);
    if (first == '\n')
        g_ptr_array_set_size(parser->documents, 0);
}

static ShellTokenKind read_token(Parser *parser)
{
    const char *at = parser->at;
    char after_number = at[strspn(at, G_CSET_DIGITS)];
    if (*at == '#') {
        move_to(parser, strchrnul(at, '\n'));
        return TOKEN_COMMENT;
    }
    if (after_number == '<' || after_number == '>' || g_str_has_prefix(at, "&>")) {
        read_redirection(parser);
        return TOKEN_REDIRECTION;
    }
    if (strchr("\n;&|", *at)) {
        read_separator(parser);
        return TOKEN_SEPARATOR;
    }
    if (*at == '(' || *at == ')')
        read_parenthesis(parser);
    else
        add_word(parser);
    return parser->command ? TOKEN_WORD : TOKEN_SYNTAX;
}

static void read_commands(ShellScript *script)
{
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    g_autoptr(GPtrArray) documents = g_ptr_array_new();
    Parser parser = {script, script->text, .blocks = blocks, .documents = documents};
    for (skip_blanks(&parser); *parser.at; skip_blanks(&parser)) {
        ShellToken token = {.start = parser.at};
        guint waiting = documents->len;
        token.kind = read_token(&parser);
        token.end = parser.at;
        token.depth = blocks->len;
        token.document = documents->len > waiting ? documents->pdata[waiting] : NULL;
        g_array_append_val(script->tokens, token);
    }
    script->unclosed_line = blocks->len ? (int)innermost(&parser)->line : -1;
}

static void shell_script_free(gpointer data)
{
    ShellScript *script = data;
    g_free(script->heading);
    g_free(script->name);
    g_free(script->text);
    g_strfreev(script->lines);
    g_ptr_array_unref(script->commands);
    g_array_unref(script->tokens);
    g_free(script);
}

static ShellScript *shell_script_new(Section section, const char *start, const char *end)
{
    ShellScript *script = g_new0(ShellScript, 1);
    const char *body = strchrnul(start, '\n');
    script->section = section;
    script->heading = g_strndup(start, body - start);
    script->name = g_strndup(start, strcspn(start, " \t\r\n"));
    script->text = body < end ? g_strndup(body + 1, end - body - 1) : g_strdup("");
    script->lines = g_strsplit(script->text, "\n", -1);
    script->commands = g_ptr_array_new_with_free_func(command_free);
    script->tokens = g_array_new(FALSE, FALSE, sizeof(ShellToken));
    script->unclosed_line = -1;
    script->is_shell = section != SECTION_FILES &&
                       !pattern_matches("\\s-p\\s*+(?!\\S*/(ba)?sh\\b)", script->heading);
    if (script->is_shell)
        read_commands(script);
    return script;
}

GPtrArray *shell_scripts_read(const char *expanded)
{
    GPtrArray *scripts = g_ptr_array_new_with_free_func(shell_script_free);
    Section section = SECTION_PREAMBLE;
    const char *start = expanded;
    for (const char *line = expanded;; line = strchrnul(line, '\n'), line += *line != '\0') {
        if (*line && !section_starts_at(line))
            continue;
        if (section > SECTION_PROSE)
            g_ptr_array_add(scripts, shell_script_new(section, start, line));
        if (!*line)
            return scripts;
        section = section_after(line, section);
        start = line;
    }
}

const char *shell_skip_part(const char *at)
{
    return skip_part(at, 0);
}

char *shell_word_value(const char *word)
{
    if (pattern_matches("'[^']*'(*SKIP)(*FAIL)|[$`]|%\\{?\\w\\w", word))
        return NULL;
    return g_shell_unquote(word, NULL);
}

GPtrArray *shell_command_operands(const ShellCommand *command)
{
    GPtrArray *operands = g_ptr_array_new();
    for (guint i = 1; i < command->words->len; i++)
        if (*(char *)command->words->pdata[i] != '-')
            g_ptr_array_add(operands, command->words->pdata[i]);
    return operands;
}
