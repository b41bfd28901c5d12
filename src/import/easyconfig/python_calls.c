/* Formatting, methods and functions. */
#include "import/easyconfig/python_parts.h"

#include <string.h>

#include "util/pattern.h"

#define BLANKS " \t\n\r\f\v"

void py_append_text(Python *py, GString *out, const PyValue *value)
{
    if (value->type == PY_STR) {
        if (!py->error && py_spend(py, 1, strlen(value->text)))
            g_string_append(out, value->text);
    } else if (value->type == PY_INT) {
        py_spend(py, 1, 0);
        g_string_append_printf(out, "%" G_GINT64_FORMAT, value->number);
    } else if (value->type <= PY_BOOL) {
        py_spend(py, 1, 0);
        g_string_append(out, value->type == PY_NONE ? "None" : value->number ? "True" : "False");
    } else {
        g_autofree char *what = g_strdup_printf("making text of %s", py_type_name(value));
        py_refuse(py, what);
    }
}

PyValue *py_percent(Python *py, const char *format, PyValue *arguments)
{
    g_autoptr(GString) out = g_string_new(NULL);
    gboolean is_tuple = arguments->type == PY_TUPLE;
    guint count = is_tuple ? arguments->items->len : 1;
    guint used = 0;
    py_spend(py, 0, strlen(format));
    for (const char *at = format; *at && !py->error; at++) {
        if (*at != '%' || *++at == '%') {
            g_string_append_c(out, *at);
            continue;
        }
        PyValue *value = NULL;
        const char *end = *at == '(' ? strchr(at, ')') : NULL;
        if (end && arguments->type == PY_DICT) {
            value = py_get_item(py, arguments, py_text(py, at + 1, end - at - 1));
            at = end + 1;
        } else if (end || used == count) {
            return py_fail(py, "'%%' has no value for '%%%.*s'", end ? (int)(end - at) + 2 : 1, at);
        } else {
            value = is_tuple ? arguments->items->pdata[used] : arguments;
            used++;
        }
        if (*at != 's' && (*at != 'd' || value->type != PY_INT))
            return py_refuse(py, "a format other than %s, or %d with an int,");
        py_append_text(py, out, value);
    }
    /* Python lets pass whatever could be indexed. */
    if (used < count && arguments->type != PY_DICT && arguments->type != PY_LIST)
        return py_fail(py, "'%%' has more values than its string has places");
    return py_text(py, out->str, -1);
}

static PyValue *format_fields(Python *py, const char *format, PyValue *arguments, PyValue *named)
{
    g_autoptr(GString) out = g_string_new(NULL);
    gint64 next = 0;
    for (const char *at = format; *at && !py->error; at++) {
        if (!strchr("{}", *at) || at[1] == *at) {
            g_string_append_c(out, *at);
            at += strchr("{}", *at) != NULL;
            continue;
        }
        gsize length = strcspn(at + 1, "}");
        PyValue *field = py_text(py, at + 1, (gssize)length);
        if (*at == '}' || !at[length + 1] ||
            !pattern_matches("^(\\d{0,9}|[A-Za-z_]\\w*)\\z", field->text))
            return py_refuse(py, "a field other than {}, {0} or {name}");
        gboolean is_named = length && !g_ascii_isdigit(at[1]);
        if (!is_named)
            field = py_number(py, PY_INT, length ? g_ascii_strtoll(at + 1, NULL, 10) : next++);
        py_append_text(py, out, py_get_item(py, is_named ? named : arguments, field));
        at += length + 1;
    }
    return py_text(py, out->str, -1);
}

static PyValue *join(Python *py, const PyValue *between, PyValue *list)
{
    g_autoptr(GString) out = g_string_new(NULL);
    const GPtrArray *items = py_iterate(py, list)->items;
    for (guint i = 0; i < items->len; i++) {
        const PyValue *item = items->pdata[i];
        if (item->type != PY_STR)
            return py_fail(py, "join() takes strings, and has %s", py_type_name(item));
        if (i)
            py_append_text(py, out, between);
        py_append_text(py, out, item);
    }
    return py_text(py, out->str, -1);
}

/* At most `most` times, unless that is negative. */
static PyValue *split(Python *py, const char *text, const char *between, gint64 most)
{
    if (!*between)
        return py_refuse(py, "looking for an empty string");
    PyValue *list = py_new(py, PY_LIST);
    for (const char *end = NULL;
         !py->error && most != list->items->len && (end = strstr(text, between));
         text = end + strlen(between))
        py_append(py, list, py_text(py, text, end - text));
    py_append(py, list, py_text(py, text, -1));
    return list;
}

static PyValue *split_at_blanks(Python *py, const char *text)
{
    PyValue *list = py_new(py, PY_LIST);
    for (text += strspn(text, BLANKS); *text && !py->error; text += strspn(text, BLANKS)) {
        py_append(py, list, py_text(py, text, (gssize)strcspn(text, BLANKS)));
        text += strcspn(text, BLANKS);
    }
    return list;
}

static PyValue *strip(Python *py, const char *text, const char *name, const char *characters)
{
    const char *start = text + (*name == 'r' ? 0 : strspn(text, characters));
    const char *end = start + strlen(start);
    while (*name != 'l' && end > start && py_spend(py, 0, strlen(characters)) &&
           strchr(characters, end[-1]))
        end--;
    return py_text(py, start, end - start);
}

/* In these, `call` is a name with a letter for the type of each argument, "split(si)". They return
 * NULL for one that they do not know. */
static PyValue *call_on_text(Python *py, PyValue *self, const char *call, PyValue **given)
{
    const char *text = self->text;
    if (pattern_matches("^join\\(.\\)$", call))
        return join(py, self, given[0]);
    if (pattern_matches("^split\\(si?\\)$", call))
        return split(py, text, given[0]->text, given[1]->type == PY_INT ? given[1]->number : -1);
    if (pattern_matches("^replace\\(ssi?\\)$", call))
        return join(
            py, given[1],
            split(py, text, given[0]->text, given[2]->type == PY_INT ? given[2]->number : -1));
    if (pattern_matches("^(start|end)swith\\(s\\)$", call))
        return py_number(py, PY_BOOL,
                         *call == 's' ? g_str_has_prefix(text, given[0]->text)
                                      : g_str_has_suffix(text, given[0]->text));
    /* Beyond ASCII, what is a blank or a capital depends on Python's version. */
    if (!g_str_is_ascii(text))
        return NULL;
    if (g_str_equal(call, "split()"))
        return split_at_blanks(py, text);
    if (pattern_matches("^[lr]?strip\\(s?\\)$", call))
        return strip(py, text, call, given[0]->type == PY_STR ? given[0]->text : BLANKS);
    if (!pattern_matches("^(lower|upper)\\(\\)$", call))
        return NULL;
    g_autofree char *changed = *call == 'l' ? g_ascii_strdown(text, -1) : g_ascii_strup(text, -1);
    return py_text(py, changed, -1);
}

static PyValue *call_on_list(Python *py, PyValue *self, const char *call, PyValue **given)
{
    if (!pattern_matches("^(append|extend)\\(.\\)$", call))
        return NULL;
    (*call == 'a' ? py_append : py_extend)(py, self, given[0]);
    return py_new(py, PY_NONE);
}

static PyValue *call_on_dict(Python *py, PyValue *self, const char *call, PyValue **given)
{
    if (pattern_matches("^get\\(s.?\\)$", call))
        return py_dict_get(py, self, given[0]) ?: given[1];
    if (!pattern_matches("^(items|keys|values)\\(\\)$", call))
        return NULL;
    PyValue *list = py_new(py, PY_LIST);
    for (guint i = 0; i < self->items->len && !py->error; i++) {
        PyValue *pair = py_new(py, PY_TUPLE);
        py_append(py, pair, self->keys->pdata[i]);
        py_append(py, pair, self->items->pdata[i]);
        py_append(py, list,
                  *call == 'k'   ? self->keys->pdata[i]
                  : *call == 'v' ? self->items->pdata[i]
                                 : pair);
    }
    return list;
}

static PyValue *call_function(Python *py, const char *call, PyValue **given)
{
    g_autoptr(GString) out = g_string_new(NULL);
    if (g_str_equal(call, "int(s)") && pattern_matches("^-?\\d{1,15}$", given[0]->text))
        return py_number(py, PY_INT, g_ascii_strtoll(given[0]->text, NULL, 10));
    if (pattern_matches("^len\\(.\\)$", call))
        return py_number(py, PY_INT, py_iterate(py, given[0])->items->len);
    if (pattern_matches("^str\\(.\\)$", call))
        py_append_text(py, out, given[0]);
    else if (g_str_equal(call, "chr(i)") && given[0]->number > 0 && given[0]->number < 0xd800)
        g_string_append_unichar(out, given[0]->number);
    else
        return NULL;
    return py_text(py, out->str, -1);
}

PyValue *py_call(Python *py, PyValue *self, const char *name, PyValue *arguments, PyValue *named)
{
    gboolean is_text = self && self->type == PY_STR;
    if (!py_spend(py, 1, strlen(name) + (is_text ? strlen(self->text) : 0)))
        return py_new(py, PY_NONE);
    if (is_text && g_str_equal(name, "format"))
        return format_fields(py, self->text, arguments, named);
    PyValue *none = py_new(py, PY_NONE);
    PyValue *given[] = {none, none, none, none};
    char types[G_N_ELEMENTS(given) + 1] = "";
    for (guint i = 0; i < MIN(arguments->items->len, G_N_ELEMENTS(given)); i++) {
        given[i] = arguments->items->pdata[i];
        types[i] = (char)(given[i]->type == PY_STR ? 's' : given[i]->type == PY_INT ? 'i' : 'o');
        py_spend(py, 0, strlen(given[i]->text));
    }
    g_autofree char *call = g_strdup_printf("%s(%s)", name, types);
    PyValue *result = named->items->len       ? NULL
                      : !self                 ? call_function(py, call, given)
                      : is_text               ? call_on_text(py, self, call, given)
                      : self->type == PY_LIST ? call_on_list(py, self, call, given)
                      : self->type == PY_DICT ? call_on_dict(py, self, call, given)
                                              : NULL;
    if (result)
        return result;
    g_autofree char *what = g_strdup_printf("this call of %.40s()%s%s", name, self ? " on " : "",
                                            self ? py_type_name(self) : "");
    return py_refuse(py, what);
}
