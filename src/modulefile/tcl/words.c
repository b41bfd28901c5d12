/* Tcl's syntax: commands, words and substitution. */
#include <string.h>

#include "modulefile/tcl/tcl.h"

#define WORK_PER_WORD 16

static Value read_script(Tcl *tcl, TclText *text, gboolean in_brackets);

static char peek(const TclText *text, gsize ahead)
{
    return (char)(ahead < (gsize)(text->end - text->at) ? text->at[ahead] : '\0');
}

static gboolean is_going(const Tcl *tcl, const TclText *text)
{
    return text->at < text->end && !tcl->fault && !tcl->reader->stopped;
}

static gboolean at_blank(const TclText *text)
{
    char next = peek(text, 0);
    return (next && strchr(" \t\r\f\v", next)) || (next == '\\' && peek(text, 1) == '\n');
}

static gboolean at_command_end(const TclText *text, gboolean in_brackets)
{
    char next = peek(text, 0);
    return !next || next == '\n' || next == ';' || (in_brackets && next == ']');
}

static void skip_blanks(TclText *text)
{
    while (at_blank(text))
        text->at += *text->at == '\\' ? 2 : 1;
}

static void note_line(Tcl *tcl, const char *at)
{
    if ((guintptr)at < (guintptr)tcl->file.at || (guintptr)at >= (guintptr)tcl->file.end)
        return;
    guint low = 0;
    guint high = tcl->line_starts->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (g_array_index(tcl->line_starts, const char *, middle) <= at)
            low = middle + 1;
        else
            high = middle;
    }
    tcl->reader->line = (int)low;
}

static gunichar read_digits(TclText *text, int base, int most)
{
    gunichar number = 0;
    for (int digit = 0;
         most-- && (digit = g_ascii_xdigit_value(peek(text, 0))) >= 0 && digit < base; text->at++)
        number = number * base + digit;
    return number;
}

static void read_backslash(TclText *text, GString *out)
{
    static const char letters[] = "abfnrtv";
    char next = peek(text, 1);
    if (!next) {
        g_string_append_c(out, *text->at++);
    } else if (next >= '0' && next <= '7') {
        text->at++;
        g_string_append_unichar(out, read_digits(text, 8, 3));
    } else if (strchr("xu", next) && g_ascii_isxdigit(peek(text, 2))) {
        text->at += 2;
        g_string_append_unichar(out, read_digits(text, 16, next == 'x' ? 2 : 4));
    } else if (next == '\n') {
        for (text->at += 2; peek(text, 0) == ' ' || peek(text, 0) == '\t';)
            text->at++;
        g_string_append_c(out, ' ');
    } else {
        const char *letter = strchr(letters, next);
        g_string_append_c(out, letter ? "\a\b\f\n\r\t\v"[letter - letters] : next);
        text->at += 2;
    }
}

Variable *tcl_find_variable(Tcl *tcl, const char *name)
{
    if (g_str_has_prefix(name, "::"))
        name += 2;
    if (!g_str_has_prefix(name, "env(") || !g_str_has_suffix(name, ")"))
        return reader_find_variable(tcl->reader->globals, name);
    g_autofree char *inner = g_strndup(name + strlen("env("), strlen(name) - strlen("env()"));
    return reader_find_variable(tcl->reader->environment, inner);
}

/* Whether reading it here is sure to fail. Under an undecided condition, that may be `info exists`,
 * and after code that was not followed, any variable may be set. */
static gboolean is_never_set(const Reader *reader, const char *name)
{
    return !reader->branches->len && !reader->maybe_ended && !reader->era &&
           !g_hash_table_contains(reader->globals, name) &&
           !g_regex_match_simple("^(Module|MODULES|tcl_|auto_|arg[cv]|error|g_)|::|\\(", name,
                                 G_REGEX_RAW, 0);
}

static Value get_variable(Tcl *tcl, const char *name, const char *at)
{
    if (is_never_set(tcl->reader, name)) {
        note_line(tcl, at);
        char *message = g_strdup_printf("it reads $%s, which it never sets", name);
        tcl_fail(tcl, value_get_text(reader_take_text(tcl->reader, message)));
    }
    return reader_get(tcl->reader, tcl_find_variable(tcl, name));
}

static Value read_substituted(Tcl *tcl, TclText *text, char closer, gboolean in_brackets);

static Value read_variable(Tcl *tcl, TclText *text)
{
    const char *start = ++text->at;
    g_autofree char *name = NULL;
    if (peek(text, 0) == '{') {
        const char *close = memchr(start, '}', text->end - start);
        if (!close) {
            tcl->fault = "a variable's name has no closing brace";
            return UNDECIDED;
        }
        name = g_strndup(start + 1, close - start - 1);
        text->at = close + 1;
        return get_variable(tcl, name, start);
    }
    while (g_ascii_isalnum(peek(text, 0)) || peek(text, 0) == '_' ||
           (peek(text, 0) == ':' && peek(text, 1) == ':'))
        text->at += *text->at == ':' ? 2 : 1;
    name = g_strndup(start, text->at - start);
    if (peek(text, 0) != '(')
        return *name ? get_variable(tcl, name, start) : (Value){VALUE_TEXT, "$"};
    text->at++;
    const char *index = value_get_text(read_substituted(tcl, text, ')', FALSE));
    tcl->reader->result->may_fail |= !tcl->reader->skipping;
    g_autofree char *element = index ? g_strdup_printf("%s(%s)", name, index) : NULL;
    return element ? reader_get(tcl->reader, tcl_find_variable(tcl, element)) : UNDECIDED;
}

static Value read_brackets(Tcl *tcl, TclText *text)
{
    text->at++;
    Value value = read_script(tcl, text, TRUE);
    if (peek(text, 0) == ']')
        text->at++;
    else if (!tcl->fault)
        tcl->fault = "a '[' is never closed";
    return value;
}

/* Up to `closer`, or without one to the end of a bare word. */
static Value read_substituted(Tcl *tcl, TclText *text, char closer, gboolean in_brackets)
{
    if (!reader_descend(tcl->reader))
        return UNDECIDED;
    g_autoptr(GString) out = g_string_new(NULL);
    Value last = UNDECIDED;
    guint parts = 0;
    gboolean decided = TRUE;
    for (; is_going(tcl, text); parts++) {
        if (closer ? *text->at == closer : at_blank(text) || at_command_end(text, in_brackets))
            break;
        if (*text->at == '$' || *text->at == '[') {
            last = *text->at == '$' ? read_variable(tcl, text) : read_brackets(tcl, text);
            decided &= last.kind == VALUE_TEXT;
            g_string_append(out, decided ? last.text : "");
        } else if (*text->at == '\\') {
            read_backslash(text, out);
        } else {
            g_string_append_c(out, *text->at++);
        }
    }
    reader_ascend(tcl->reader);
    if (closer && peek(text, 0) == closer)
        text->at++;
    else if (closer && !tcl->fault)
        tcl->fault = closer == '"' ? "a '\"' is never closed" : "a '(' is never closed";
    if (!decided)
        return parts == 1 ? last : UNDECIDED;
    return reader_text(tcl->reader, out->str);
}

static TclWord read_braced(Tcl *tcl, TclText *text)
{
    g_autoptr(GString) out = g_string_new(NULL);
    const char *start = ++text->at;
    for (int depth = 1; text->at < text->end;) {
        depth += (*text->at == '{') - (*text->at == '}');
        if (!depth)
            return (TclWord){reader_text(tcl->reader, out->str), {start, text->at++}};
        if (*text->at == '\\' && peek(text, 1) == '\n') {
            read_backslash(text, out);
            continue;
        }
        if (*text->at == '\\' && peek(text, 1))
            g_string_append_c(out, *text->at++);
        g_string_append_c(out, *text->at++);
    }
    tcl->fault = "a '{' is never closed";
    return (TclWord){UNDECIDED};
}

Value tcl_operand(Tcl *tcl, TclText *text)
{
    switch (*text->at) {
    case '$':
        return read_variable(tcl, text);
    case '[':
        return read_brackets(tcl, text);
    case '{':
        return read_braced(tcl, text).value;
    default:
        text->at++;
        return read_substituted(tcl, text, '"', FALSE);
    }
}

static TclWord read_word(Tcl *tcl, TclText *text, gboolean in_brackets)
{
    char first = *text->at;
    if (first != '{' && first != '"')
        return (TclWord){read_substituted(tcl, text, '\0', in_brackets)};
    TclWord word = first == '{' ? read_braced(tcl, text) : (TclWord){tcl_operand(tcl, text)};
    if (!tcl->fault && !at_blank(text) && !at_command_end(text, in_brackets))
        tcl->fault = first == '{' ? "text follows a closing brace" : "text follows a closing quote";
    return word;
}

char **tcl_split_list(const char *list)
{
    if (!list || strpbrk(list, "{}\"\\"))
        return NULL;
    g_auto(GStrv) parts = g_strsplit_set(list, " \t\n\r", -1);
    g_autoptr(GStrvBuilder) elements = g_strv_builder_new();
    for (char **part = parts; *part; part++)
        if (**part)
            g_strv_builder_add(elements, *part);
    return g_strv_builder_end(elements);
}

/* FALSE when it is {*} before a list that is undecided, so that the words cannot be counted. */
static gboolean add_word(Tcl *tcl, TclText *text, gboolean in_brackets, GArray *words)
{
    reader_spend(tcl->reader, WORK_PER_WORD);
    TclText rest = {MIN(text->at + strlen("{*}"), text->end), text->end};
    gboolean expands = peek(text, 0) == '{' && peek(text, 1) == '*' && peek(text, 2) == '}' &&
                       !at_blank(&rest) && !at_command_end(&rest, in_brackets);
    if (expands)
        *text = rest;
    TclWord word = read_word(tcl, text, in_brackets);
    if (!expands) {
        g_array_append_val(words, word);
        return TRUE;
    }
    g_auto(GStrv) elements = tcl_split_list(value_get_text(word.value));
    for (char **element = elements; element && *element; element++) {
        reader_spend(tcl->reader, WORK_PER_WORD);
        word = (TclWord){reader_text(tcl->reader, *element)};
        g_array_append_val(words, word);
    }
    return elements != NULL;
}

static Value read_command(Tcl *tcl, TclText *text, gboolean in_brackets)
{
    const char *start = text->at;
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(TclWord));
    gboolean counted = TRUE;
    for (; is_going(tcl, text) && !at_command_end(text, in_brackets); skip_blanks(text))
        counted &= add_word(tcl, text, in_brackets, words);
    note_line(tcl, start);
    if (tcl->fault || tcl->reader->stopped || tcl->reader->skipping)
        return UNDECIDED;
    TclCall call = {words->len ? &g_array_index(words, TclWord, 0) : NULL, words->len};
    return counted && call.count ? tcl_call(tcl, call) : tcl_not_followed(tcl, call);
}

static Value read_script(Tcl *tcl, TclText *text, gboolean in_brackets)
{
    if (!reader_descend(tcl->reader))
        return UNDECIDED;
    Value result = {VALUE_TEXT, ""};
    /* Tcl parses a command only when it gets there, but a bracket has to be read to its end. */
    for (skip_blanks(text); is_going(tcl, text) && (in_brackets || !tcl->reader->skipping);
         skip_blanks(text)) {
        if (in_brackets && *text->at == ']')
            break;
        if (*text->at == '#') {
            while (text->at < text->end && *text->at != '\n')
                text->at += *text->at == '\\' && peek(text, 1) ? 2 : 1;
        } else if (at_command_end(text, FALSE)) {
            text->at++;
        } else {
            result = read_command(tcl, text, in_brackets);
        }
    }
    reader_ascend(tcl->reader);
    return result;
}

void tcl_fail(Tcl *tcl, const char *message)
{
    Reader *reader = tcl->reader;
    if (tcl->catches || reader->skipping)
        reader->skipping = TRUE;
    else if (reader->branches->len || reader->maybe_ended)
        reader_refuse(reader, message);
    else
        reader_syntax_error(reader, "%s", message);
}

void tcl_fail_perhaps(Tcl *tcl, const char *message)
{
    Branch branch = reader_enter(tcl->reader, TRUTH_UNDECIDED, UNDECIDED);
    tcl_fail(tcl, message);
    reader_leave(tcl->reader, branch);
}

Value tcl_script(Tcl *tcl, TclText text)
{
    reader_spend(tcl->reader, text.end - text.at);
    Value result = read_script(tcl, &text, FALSE);
    if (tcl->fault)
        tcl_fail(tcl, g_steal_pointer(&tcl->fault));
    return result;
}

void tcl_read(Reader *reader, const char *text)
{
    g_autoptr(GArray) line_starts = g_array_new(FALSE, FALSE, sizeof(const char *));
    for (const char *at = text; *at; at++)
        if (at == text || at[-1] == '\n')
            g_array_append_val(line_starts, at);
    g_autoptr(GHashTable) procs = g_hash_table_new(g_str_hash, g_str_equal);
    Tcl tcl = {reader, {text, text + strlen(text)}, line_starts, procs};
    reader_set(reader, tcl_find_variable(&tcl, "ModulesCurrentModulefile"),
               reader_text(reader, reader->surroundings.file));
    tcl_script(&tcl, tcl.file);
}
