/* Values, their operators, and the limits on making them. */
#include "import/easyconfig/python_parts.h"

#include <string.h>

#include "finding/findings.h"
#include "util/file.h"

PyValue *py_fail(Python *py, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!py->error)
        position_error(&py->error, &(Position){py->file, py->line}, "%s", message);
    return py_new(py, PY_NONE);
}

PyValue *py_refuse(Python *py, const char *what)
{
    return py_fail(py, "%s is outside the part of Python that import reads", what);
}

gboolean py_spend(Python *py, gsize steps, gsize bytes)
{
    py->steps += steps;
    py->bytes += bytes;
    if (!py->error && (py->steps > PYTHON_MOST_STEPS || py->bytes > PYTHON_MOST_MIB * MIB))
        position_error(&py->error, &(Position){py->file, py->line},
                       "past the limit of %d steps or %d MiB of text", PYTHON_MOST_STEPS,
                       PYTHON_MOST_MIB);
    return !py->error;
}

gboolean py_enter(Python *py, int most)
{
    if (py->depth >= most)
        py_fail(py, "past the limit of %d levels of nesting", most);
    py->depth += py_spend(py, 1, 0);
    return !py->error;
}

gpointer py_alloc(Python *py, gsize size)
{
    py_spend(py, 1, 0);
    gpointer block = g_malloc0(size);
    g_ptr_array_add(py->blocks, block);
    return block;
}

GPtrArray *py_array(Python *py)
{
    GPtrArray *array = g_ptr_array_new();
    g_ptr_array_add(py->arrays, array);
    return array;
}

PyValue *py_new(Python *py, PyType type)
{
    PyValue *value = py_alloc(py, sizeof *value);
    *value = (PyValue){type, 0, "", type >= PY_LIST ? py_array(py) : NULL,
                       type == PY_DICT ? py_array(py) : NULL};
    return value;
}

PyValue *py_number(Python *py, PyType type, gint64 number)
{
    PyValue *value = py_new(py, type);
    value->number = number;
    return value;
}

PyValue *py_text(Python *py, const char *text, gssize size)
{
    PyValue *value = py_new(py, PY_STR);
    gsize length = size < 0 ? strlen(text) : (gsize)size;
    if (py_spend(py, 0, length))
        value->text = memcpy(py_alloc(py, length + 1), text, length);
    return value;
}

const char *py_type_name(const PyValue *value)
{
    static const char *const names[] = {"None",   "a bool",  "an int", "a float", "a string",
                                        "a list", "a tuple", "a set",  "a dict"};
    return names[value->type];
}

gboolean py_is_true(const PyValue *value)
{
    if (value->type == PY_FLOAT)
        return strpbrk(value->text, "123456789") != NULL;
    return value->items ? value->items->len > 0 : value->number || *value->text;
}

static gboolean are_equal(Python *py, const PyValue *a, const PyValue *b)
{
    if (a->type == PY_FLOAT || a->type >= PY_SET || b->type == PY_FLOAT)
        py_refuse(py, "comparing a float, a set or a dict");
    if ((a->type == PY_BOOL ? PY_INT : a->type) != (b->type == PY_BOOL ? PY_INT : b->type))
        return !py_spend(py, 1, 0);
    if (!a->items)
        return py_spend(py, 1, strlen(a->text)) && a->number == b->number &&
               g_str_equal(a->text, b->text);
    if (!py_enter(py, PYTHON_MOST_CHAIN))
        return FALSE;
    gboolean same = a->items->len == b->items->len;
    for (guint i = 0; same && i < a->items->len; i++)
        same = are_equal(py, a->items->pdata[i], b->items->pdata[i]);
    py->depth--;
    return same;
}

static int find(Python *py, const GPtrArray *items, const PyValue *wanted)
{
    for (guint i = 0; i < items->len && !py->error; i++)
        if (are_equal(py, items->pdata[i], wanted))
            return (int)i;
    return -1;
}

void py_append(Python *py, PyValue *list, PyValue *item)
{
    if (py_spend(py, 1, 0) && (list->type != PY_SET || find(py, list->items, item) < 0))
        g_ptr_array_add(list->items, item);
}

PyValue *py_iterate(Python *py, PyValue *value)
{
    PyValue *list = py_new(py, PY_LIST);
    const GPtrArray *items = value->keys ?: value->items;
    if (!items && value->type != PY_STR)
        py_fail(py, "%s has no items", py_type_name(value));
    for (const char *at = value->text; *at && !py->error; at = g_utf8_next_char(at))
        py_append(py, list, py_text(py, at, g_utf8_next_char(at) - at));
    for (guint i = 0; items && i < items->len && !py->error; i++)
        py_append(py, list, items->pdata[i]);
    return list;
}

void py_extend(Python *py, PyValue *list, PyValue *more)
{
    const GPtrArray *items = py_iterate(py, more)->items;
    for (guint i = 0; i < items->len; i++)
        py_append(py, list, items->pdata[i]);
}

PyValue *py_dict_get(Python *py, const PyValue *dict, const PyValue *key)
{
    int at = find(py, dict->keys, key);
    return at < 0 ? NULL : dict->items->pdata[at];
}

/* -1 after an error. */
static int place_of(Python *py, const PyValue *list, const PyValue *index)
{
    gint64 at = index->number + (index->number < 0 ? list->items->len : 0);
    if (index->type != PY_INT)
        py_fail(py, "%s cannot be an index", py_type_name(index));
    else if (at < 0 || at >= list->items->len)
        py_fail(py, "there is no item %" G_GINT64_FORMAT " among %u", index->number,
                list->items->len);
    return py->error ? -1 : (int)at;
}

void py_set_item(Python *py, PyValue *container, PyValue *key, PyValue *item)
{
    if (container->type != PY_DICT && container->type != PY_LIST) {
        py_fail(py, "the items of %s cannot be set", py_type_name(container));
        return;
    }
    if (container->keys && key->type != PY_STR)
        py_refuse(py, "a key that is not a string");
    int at = container->keys ? find(py, container->keys, key) : place_of(py, container, key);
    if (at >= 0) {
        container->items->pdata[at] = item;
    } else if (!py->error) {
        g_ptr_array_add(container->keys, key);
        g_ptr_array_add(container->items, item);
    }
}

static gboolean is_sequence(const PyValue *value)
{
    return value->type >= PY_STR && value->type <= PY_TUPLE;
}

PyValue *py_get_item(Python *py, PyValue *container, PyValue *key)
{
    if (container->type == PY_DICT)
        return py_dict_get(py, container, key) ?: py_fail(py, "there is no key '%.80s'", key->text);
    if (!is_sequence(container))
        return py_fail(py, "%s takes no index", py_type_name(container));
    const PyValue *list = container->items ? container : py_iterate(py, container);
    int at = place_of(py, list, key);
    return at < 0 ? py_new(py, PY_NONE) : list->items->pdata[at];
}

static gint64 slice_end(Python *py, const PyValue *end, gint64 length, gint64 usual)
{
    if (end->type != PY_INT && end->type != PY_NONE)
        py_fail(py, "%s cannot be an index", py_type_name(end));
    gint64 at = end->number + (end->number < 0 ? length : 0);
    return end->type == PY_NONE ? usual : CLAMP(at, 0, length);
}

PyValue *py_slice(Python *py, PyValue *whole, const PyValue *from, const PyValue *to)
{
    if (!is_sequence(whole) || !py_spend(py, 0, strlen(whole->text)))
        return py_fail(py, "%s cannot be sliced", py_type_name(whole));
    gint64 length = whole->items ? whole->items->len : g_utf8_strlen(whole->text, -1);
    gint64 first = slice_end(py, from, length, 0);
    gint64 end = slice_end(py, to, length, length);
    if (!whole->items) {
        const char *start = g_utf8_offset_to_pointer(whole->text, first);
        return py_text(py, start, g_utf8_offset_to_pointer(start, MAX(end - first, 0)) - start);
    }
    PyValue *part = py_new(py, whole->type);
    for (gint64 i = first; i < end; i++)
        py_append(py, part, whole->items->pdata[i]);
    return part;
}

/* `first` and then `rest` so many times; both are sequences of one type. */
static PyValue *chain(Python *py, PyValue *first, PyValue *rest, gint64 times)
{
    PyValue *list = py_new(py, first->type);
    g_autoptr(GString) text = g_string_new(NULL);
    for (gint64 i = -1; i < times && py_spend(py, 1, 0); i++) {
        if (list->items)
            py_extend(py, list, i < 0 ? first : rest);
        else
            py_append_text(py, text, i < 0 ? first : rest);
    }
    return list->items ? list : py_text(py, text->str, -1);
}

static PyValue *calculate(Python *py, const char *sign, gint64 a, gint64 b)
{
    if (*sign == '<' || *sign == '>')
        return py_number(py, PY_BOOL, a == b ? sign[1] == '=' : (a < b) == (*sign == '<'));
    gint64 result = 0;
    if (*sign == '%')
        return py_refuse(py, "a remainder");
    if (*sign == '+'   ? __builtin_add_overflow(a, b, &result)
        : *sign == '-' ? __builtin_sub_overflow(a, b, &result)
                       : __builtin_mul_overflow(a, b, &result))
        return py_refuse(py, "a number beyond 64 bits");
    return py_number(py, PY_INT, result);
}

PyValue *py_operate(Python *py, const char *sign, PyValue *left, PyValue *right)
{
    gboolean are_texts = left->type == PY_STR && right->type == PY_STR;
    if (*sign == '=' || *sign == '!')
        return py_number(py, PY_BOOL, are_equal(py, left, right) == (*sign == '='));
    if (*sign == 'i' && are_texts)
        return py_number(py, PY_BOOL,
                         py_spend(py, 0, strlen(right->text) + strlen(left->text)) &&
                             strstr(right->text, left->text));
    if (*sign == 'i' && right->items)
        return py_number(py, PY_BOOL, find(py, right->keys ?: right->items, left) >= 0);
    if (*sign != 'i' && left->type == PY_INT && right->type == PY_INT)
        return calculate(py, sign, left->number, right->number);
    if (*sign == '%' && left->type == PY_STR)
        return py_percent(py, left->text, right);
    if (*sign == '+' && is_sequence(left) && left->type == right->type)
        return chain(py, left, right, 1);
    if (*sign == '*' && is_sequence(left) && right->type == PY_INT)
        return chain(py, py_new(py, left->type), left, MAX(right->number, 0));
    if (*sign == '*' && is_sequence(right) && left->type == PY_INT)
        return chain(py, py_new(py, right->type), right, MAX(left->number, 0));
    return py_fail(py, "'%s' cannot stand between %s and %s", sign, py_type_name(left),
                   py_type_name(right));
}
