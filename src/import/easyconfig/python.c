/* Runs the parsed statements. */
#include "import/easyconfig/python.h"

#include <string.h>

#include "import/easyconfig/python_parts.h"
#include "util/file.h"

#define MOST_VALUES 50000
#define MOST_VALUE_MIB 2
#define MOST_STRING_KIB 64

typedef struct {
    Python *py;
    json_t *constants;
    GHashTable *globals;
    PyValue *locals; /* a dict, inside a comprehension */
    PythonVariables *result;
} Run;

static PyValue *evaluate(Run *run, const PyNode *node);

static const PyNode *part(const PyNode *node, guint index)
{
    return node->parts->pdata[index];
}

static PyValue *from_json(Python *py, json_t *constant)
{
    if (json_is_string(constant))
        return py_text(py, json_string_value(constant), -1);
    PyValue *value = py_new(py, json_is_array(constant) ? PY_TUPLE : PY_DICT);
    for (gsize i = 0; i < json_array_size(constant); i++)
        py_append(py, value, from_json(py, json_array_get(constant, i)));
    for (void *at = json_object_iter(constant); at; at = json_object_iter_next(constant, at))
        py_set_item(py, value, py_text(py, json_object_iter_key(at), -1),
                    from_json(py, json_object_iter_value(at)));
    return value;
}

static PyValue *look_up(Run *run, const char *name, gboolean is_read_back)
{
    PyValue *key = py_text(run->py, name, -1);
    PyValue *local = run->locals ? py_dict_get(run->py, run->locals, key) : NULL;
    PyValue *global = local ? NULL : g_hash_table_lookup(run->globals, name);
    json_t *constant = json_object_get(run->constants, name);
    if (global && is_read_back)
        json_object_set_new(run->result->read_back, name, json_true());
    if (local || global)
        return local ?: global;
    return constant ? from_json(run->py, constant)
                    : py_fail(run->py, "'%.80s' is not defined", name);
}

static void assign(Run *run, const PyNode *target, PyValue *value)
{
    Python *py = run->py;
    if (target->form == PY_NAME && run->locals) {
        py_set_item(py, run->locals, py_text(py, target->text, -1), value);
    } else if (target->form == PY_NAME) {
        if (py_spend(py, 1, strlen(target->text)) &&
            g_hash_table_insert(run->globals, (gpointer)target->text, value))
            json_object_set_new(run->result->lines, target->text, json_integer(target->line));
    } else if (target->form == PY_INDEX) {
        PyValue *container = evaluate(run, part(target, 0));
        py_set_item(py, container, evaluate(run, part(target, 1)), value);
    } else if (target->form == PY_DISPLAY && target->type <= PY_TUPLE) {
        const GPtrArray *items = py_iterate(py, value)->items;
        if (items->len != target->parts->len)
            py_fail(py, "%u names cannot take %u values", target->parts->len, items->len);
        for (guint i = 0; i < items->len && !py->error; i++)
            assign(run, part(target, i), items->pdata[i]);
    } else {
        py_fail(py, "this cannot be assigned to");
    }
}

static void run_addition(Run *run, const PyNode *node)
{
    const PyNode *target = part(node, 0);
    gboolean is_item = target->form == PY_INDEX;
    PyValue *container = is_item ? evaluate(run, part(target, 0)) : NULL;
    PyValue *key = is_item ? evaluate(run, part(target, 1)) : NULL;
    PyValue *value = is_item                   ? py_get_item(run->py, container, key)
                     : target->form == PY_NAME ? look_up(run, target->text, FALSE)
                                               : py_fail(run->py, "this cannot be added to");
    PyValue *more = evaluate(run, part(node, 1));
    run->py->line = node->line;
    if (value->type == PY_LIST)
        py_extend(run->py, value, more);
    else
        value = py_operate(run->py, "+", value, more);
    if (is_item)
        py_set_item(run->py, container, key, value);
    else
        assign(run, target, value);
}

static void add_items(Run *run, const PyNode *display, PyValue *whole)
{
    for (guint i = 0; i < display->parts->len && !run->py->error; i++) {
        PyValue *item = evaluate(run, part(display, i));
        if (whole->type == PY_DICT)
            py_set_item(run->py, whole, item, evaluate(run, part(display, ++i)));
        else
            py_append(run->py, whole, item);
    }
}

/* A loop, or with `whole` any clause of the comprehension that makes it. */
static void run_clause(Run *run, const PyNode *node, PyValue *whole)
{
    Python *py = run->py;
    if (!py_enter(py, PYTHON_MOST_CHAIN))
        return;
    if (node->form == PY_FOR) {
        PyValue *over = evaluate(run, part(node, 1));
        /* A list may grow while the loop runs. */
        const GPtrArray *items = (over->type == PY_LIST ? over : py_iterate(py, over))->items;
        for (guint i = 0; i < items->len && !py->error; i++) {
            assign(run, part(node, 0), items->pdata[i]);
            run_clause(run, part(node, 2), whole);
        }
    } else if (!whole) {
        evaluate(run, node);
    } else if (node->form == PY_DISPLAY) {
        add_items(run, node, whole);
    } else if (py_is_true(evaluate(run, part(node, 0)))) {
        run_clause(run, part(node, 1), whole);
    }
    py->depth--;
}

static PyValue *run_comprehension(Run *run, const PyNode *node)
{
    PyValue *outer = run->locals;
    PyValue *whole = py_new(run->py, node->type);
    run->locals = py_new(run->py, PY_DICT);
    for (guint i = 0; outer && i < outer->keys->len; i++)
        py_set_item(run->py, run->locals, outer->keys->pdata[i], outer->items->pdata[i]);
    if (!run->py->error)
        run_clause(run, part(node, 0), whole);
    run->locals = outer;
    return whole;
}

static PyValue *run_operation(Run *run, const PyNode *node)
{
    PyValue *left = evaluate(run, part(node, 0));
    if (g_str_equal(node->text, "not"))
        return py_number(run->py, PY_BOOL, !py_is_true(left));
    if (g_str_equal(node->text, "and") || g_str_equal(node->text, "or"))
        return py_is_true(left) == (*node->text == 'o') ? left : evaluate(run, part(node, 1));
    PyValue *right = evaluate(run, part(node, 1));
    run->py->line = node->line;
    return py_operate(run->py, node->text, left, right);
}

static PyValue *run_join(Run *run, const PyNode *node)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < node->parts->len; i++)
        py_append_text(run->py, text, evaluate(run, part(node, i)));
    return py_text(run->py, text->str, -1);
}

static PyValue *run_call(Run *run, const PyNode *node)
{
    PyValue *self = node->parts->len > 2 ? evaluate(run, part(node, 2)) : NULL;
    PyValue *arguments = evaluate(run, part(node, 0));
    PyValue *named = evaluate(run, part(node, 1));
    run->py->line = node->line;
    return py_call(run->py, self, node->text, arguments, named);
}

/* NULL for a statement. */
static PyValue *run_node(Run *run, const PyNode *node)
{
    guint count = node->parts->len;
    PyValue *value = NULL;
    switch (node->form) {
    case PY_CONSTANT:
        return node->value;
    case PY_NAME:
        return look_up(run, node->text, TRUE);
    case PY_JOIN:
        return run_join(run, node);
    case PY_DISPLAY:
        value = py_new(run->py, node->type);
        add_items(run, node, value);
        return value;
    case PY_COMPREHENSION:
        return run_comprehension(run, node);
    case PY_OPERATION:
        return run_operation(run, node);
    case PY_INDEX:
        value = evaluate(run, part(node, 0));
        return py_get_item(run->py, value, evaluate(run, part(node, 1)));
    case PY_SLICE: {
        value = evaluate(run, part(node, 0));
        const PyValue *from = evaluate(run, part(node, 1));
        return py_slice(run->py, value, from, evaluate(run, part(node, 2)));
    }
    case PY_CALL:
        return run_call(run, node);
    case PY_IF:
        if (py_is_true(evaluate(run, part(node, 0))))
            return evaluate(run, part(node, 1));
        return count > 2 ? evaluate(run, part(node, 2)) : NULL;
    case PY_FOR:
        run_clause(run, node, NULL);
        break;
    case PY_ASSIGN:
        if (*node->text == '+') {
            run_addition(run, node);
            break;
        }
        value = evaluate(run, part(node, count - 1));
        for (guint i = 0; i + 1 < count; i++)
            assign(run, part(node, i), value);
        break;
    case PY_BLOCK:
        for (guint i = 0; i < count && !run->py->error; i++)
            evaluate(run, part(node, i));
    }
    return NULL;
}

static PyValue *evaluate(Run *run, const PyNode *node)
{
    run->py->line = node->line;
    if (!py_enter(run->py, PYTHON_MOST_CHAIN))
        return py_new(run->py, PY_NONE);
    PyValue *value = run_node(run, node);
    run->py->depth--;
    return value ?: py_new(run->py, PY_NONE);
}

/* A list may hold itself, or another list many times, so the limits apply anew. */
static json_t *to_json(Python *py, const PyValue *value)
{
    if (py->steps > MOST_VALUES || py->bytes > MOST_VALUE_MIB * MIB)
        py_fail(py, "the variables are past the limit of %d values or %d MiB of text", MOST_VALUES,
                MOST_VALUE_MIB);
    if (strlen(value->text) > MOST_STRING_KIB * KIB)
        py_fail(py, "a string is past the limit of %d KiB", MOST_STRING_KIB);
    if (!py_spend(py, 0, strlen(value->text)) || !py_enter(py, PYTHON_MOST_DEPTH))
        return json_null();
    json_t *json = value->keys               ? json_object()
                   : value->items            ? json_array()
                   : value->type == PY_STR   ? json_from_text(value->text)
                   : value->type == PY_FLOAT ? json_real(g_ascii_strtod(value->text, NULL))
                   : value->type == PY_INT   ? json_integer(value->number)
                   : value->type == PY_BOOL  ? json_boolean(value->number)
                                             : json_null();
    for (guint i = 0; value->items && i < value->items->len && !py->error; i++) {
        const PyValue *key = value->keys ? value->keys->pdata[i] : NULL;
        py_spend(py, 0, key ? strlen(key->text) : 0);
        json_t *item = to_json(py, value->items->pdata[i]);
        key ? json_object_set_new(json, key->text, item) : json_array_append_new(json, item);
    }
    py->depth--;
    return json;
}

void python_variables_free(PythonVariables *variables)
{
    json_decref(variables->values);
    json_decref(variables->lines);
    json_decref(variables->read_back);
    g_free(variables);
}

PythonVariables *python_read(const char *file, const char *text, json_t *constants, GError **error)
{
    g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) globals = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(PythonVariables) result = g_new(PythonVariables, 1);
    *result = (PythonVariables){json_object(), json_object(), json_object()};
    Python py = {.file = file, .line = 1, .blocks = blocks, .arrays = arrays};
    evaluate(&(Run){&py, constants, globals, .result = result}, py_parse(&py, text));
    py.steps = py.bytes = 0;
    json_t *lines = result->lines;
    for (void *at = json_object_iter(lines); at && !py.error;
         at = json_object_iter_next(lines, at)) {
        const char *name = json_object_iter_key(at);
        py.line = (int)json_integer_value(json_object_iter_value(at));
        json_object_set_new(result->values, name, to_json(&py, g_hash_table_lookup(globals, name)));
    }
    if (!py.error)
        return g_steal_pointer(&result);
    g_propagate_error(error, py.error);
    return NULL;
}
