#include "import/easyconfig/python_parts.h"

#include <string.h>

#define WORD_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

/* Reads `least` to `most` digits, and returns what follows them. */
static const char *append_code(Python *py, GString *out, const char *at, int base, int least,
                               int most)
{
    gunichar code = 0;
    int count = 0;
    for (; count < most && g_ascii_isxdigit(*at) && g_ascii_xdigit_value(*at) < base; count++)
        code = code * base + g_ascii_xdigit_value(*at++);
    if (count < least || !code || !g_unichar_validate(code))
        py_fail(py, "this escape gives no character that text can hold");
    else
        g_string_append_unichar(out, code);
    return at;
}

/* `at` is past the backslash. */
static const char *append_escape(Python *py, GString *out, const char *at)
{
    static const char letters[] = "\\'\"abfnrtv";
    const char *letter = strchr(letters, *at);
    if (letter) {
        g_string_append_c(out, "\\'\"\a\b\f\n\r\t\v"[letter - letters]);
    } else if (strchr("xuU", *at)) {
        int digits = *at == 'x' ? 2 : *at == 'u' ? 4 : 8;
        return append_code(py, out, at + 1, 16, digits, digits);
    } else if (strchr("01234567", *at)) {
        return append_code(py, out, at, 8, 1, 3);
    } else if (*at == 'N') {
        py_refuse(py, "\\N{...}");
    } else if (*at != '\n') {
        g_string_append_len(out, at - 1, 2);
    }
    return at + 1;
}

static const char *read_string(Python *py, PyToken *token, const char *at, gboolean is_raw)
{
    const char *quote = at;
    gsize quotes = at[1] == *at && at[2] == *at ? 3 : 1;
    g_autoptr(GString) out = g_string_new(NULL);
    for (at += quotes; !py->error && strncmp(at, quote, quotes) != 0;) {
        gboolean is_escape = *at == '\\' && at[1];
        if (!*at || (*at == '\n' && quotes == 1)) {
            py->line = token->line;
            py_fail(py, "this string is not closed");
            return at;
        }
        py->line += at[is_escape] == '\n';
        if (is_escape && !is_raw) {
            gboolean is_code = g_ascii_isalnum(at[1]);
            at = append_escape(py, out, at + 1);
            /* A brace that is written as its code opens no field. */
            if (token->kind == PY_TOKEN_FORMAT && is_code && out->len &&
                strchr("{}", out->str[out->len - 1]))
                g_string_append_c(out, out->str[out->len - 1]);
        } else {
            g_string_append_len(out, at, 1 + is_escape);
            at += 1 + is_escape;
        }
    }
    token->text = py_text(py, out->str, -1)->text;
    return py->error ? at : at + quotes;
}

static const char *read_token(Python *py, PyToken *token, const char *at)
{
    gsize prefix = strspn(at, "rRfFuU");
    if (prefix <= 2 && (at[prefix] == '"' || at[prefix] == '\'')) {
        token->kind = strcspn(at, "fF'\"") < prefix ? PY_TOKEN_FORMAT : PY_TOKEN_STRING;
        return read_string(py, token, at + prefix, strcspn(at, "rR'\"") < prefix);
    }
    gsize length = strspn(at, g_ascii_isdigit(*at) ? WORD_CHARACTERS "." : WORD_CHARACTERS);
    token->kind = g_ascii_isdigit(*at) ? PY_TOKEN_NUMBER : length ? PY_TOKEN_WORD : PY_TOKEN_SIGN;
    if (!length)
        length = strchr("=!<>+-*/%|&:", *at) && at[1] == '=' ? 2 : g_utf8_next_char(at) - at;
    token->text = py_text(py, at, (gssize)length)->text;
    return at + length;
}

static PyToken *add_token(Python *py, GPtrArray *tokens, PyTokenKind kind, int column)
{
    PyToken *token = py_alloc(py, sizeof *token);
    *token = (PyToken){kind, "", py->line, column};
    g_ptr_array_add(tokens, token);
    return token;
}

GPtrArray *py_tokens(Python *py, const char *text, gboolean in_brackets)
{
    GPtrArray *tokens = py_array(py);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    gboolean in_statement = in_brackets;
    const char *line = text;
    for (const char *at = text; *at && !py->error;) {
        if (*at == '#') {
            at += strcspn(at, "\n");
        } else if (*at == '\n' || (*at == '\\' && at[1] == '\n')) {
            if (*at == '\n' && in_statement && !open->len && !in_brackets) {
                add_token(py, tokens, PY_TOKEN_NEWLINE, 0);
                in_statement = FALSE;
            }
            line = at = strchr(at, '\n') + 1;
            py->line++;
        } else if (*at == ' ' || *at == '\t') {
            at++;
        } else {
            if (!in_statement && memchr(line, '\t', at - line))
                py_refuse(py, "indenting with a tab");
            in_statement = TRUE;
            PyToken *token = add_token(py, tokens, PY_TOKEN_SIGN, (int)(at - line));
            if (strchr("([{", *at))
                g_ptr_array_add(open, token);
            else if (strchr(")]}", *at) && open->len)
                g_ptr_array_set_size(open, (int)open->len - 1);
            at = read_token(py, token, at);
        }
    }
    if (open->len) {
        const PyToken *bracket = open->pdata[open->len - 1];
        py->line = bracket->line;
        py_fail(py, "this '%s' is not closed", bracket->text);
    }
    if (in_statement && !in_brackets)
        add_token(py, tokens, PY_TOKEN_NEWLINE, 0);
    add_token(py, tokens, PY_TOKEN_END, -1);
    return tokens;
}
