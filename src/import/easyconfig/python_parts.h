/* What the python_*.c files share. After the first error every function returns at once, with a
 * harmless value; all memory belongs to the Python. */
#pragma once

#include "util/json.h"

#define PYTHON_MOST_DEPTH 64
#define PYTHON_MOST_CHAIN 500
#define PYTHON_MOST_STEPS 1000000
#define PYTHON_MOST_MIB 32

typedef struct {
    const char *file;
    int line; /* of what is being read or run */
    GError *error;
    int depth;
    gsize steps, bytes;
    GPtrArray *blocks, *arrays;
} Python;

typedef enum {
    PY_NONE,
    PY_BOOL,
    PY_INT,
    PY_FLOAT,
    PY_STR,
    PY_LIST,
    PY_TUPLE,
    PY_SET,
    PY_DICT,
} PyType;

typedef struct {
    PyType type;
    gint64 number;    /* PY_BOOL, PY_INT */
    const char *text; /* PY_STR, and PY_FLOAT as it was written; else "" */
    GPtrArray *items; /* of PyValue, from PY_LIST on; else NULL */
    GPtrArray *keys;  /* of PyValue, for PY_DICT */
} PyValue;

/* Returns None. */
PyValue *py_fail(Python *py, const char *format, ...) G_GNUC_PRINTF(2, 3);
PyValue *py_refuse(Python *py, const char *what);
/* These are FALSE after any error. Each py_enter() that is TRUE needs its `py->depth--`. */
gboolean py_spend(Python *py, gsize steps, gsize bytes);
gboolean py_enter(Python *py, int most);
gpointer py_alloc(Python *py, gsize size);
GPtrArray *py_array(Python *py);

PyValue *py_new(Python *py, PyType type);
PyValue *py_number(Python *py, PyType type, gint64 number);
/* Size -1 is strlen. */
PyValue *py_text(Python *py, const char *text, gssize size);
void py_append(Python *py, PyValue *list, PyValue *item);
void py_extend(Python *py, PyValue *list, PyValue *more);
/* NULL when it has no such key. */
PyValue *py_dict_get(Python *py, const PyValue *dict, const PyValue *key);
void py_set_item(Python *py, PyValue *container, PyValue *key, PyValue *item);
PyValue *py_get_item(Python *py, PyValue *container, PyValue *key);
PyValue *py_slice(Python *py, PyValue *whole, const PyValue *from, const PyValue *to);
/* What a loop over it sees, as a list of its own. */
PyValue *py_iterate(Python *py, PyValue *value);
gboolean py_is_true(const PyValue *value);
const char *py_type_name(const PyValue *value);
PyValue *py_operate(Python *py, const char *sign, PyValue *left, PyValue *right);

/* Adds Python's str() of it. */
void py_append_text(Python *py, GString *out, const PyValue *value);
PyValue *py_percent(Python *py, const char *format, PyValue *arguments);
/* A method of `self`, or for NULL a function. `named` is a dict. */
PyValue *py_call(Python *py, PyValue *self, const char *name, PyValue *arguments, PyValue *named);

typedef enum {
    PY_TOKEN_END,
    PY_TOKEN_NEWLINE,
    PY_TOKEN_WORD,
    PY_TOKEN_SIGN,
    PY_TOKEN_NUMBER,
    PY_TOKEN_STRING,
    PY_TOKEN_FORMAT, /* an f-string */
} PyTokenKind;

typedef struct {
    PyTokenKind kind;
    const char *text; /* a string's has its escapes resolved */
    int line, column;
} PyToken;

/* Of PyToken, ending in PY_TOKEN_END. Lines count on from `py->line`. */
GPtrArray *py_tokens(Python *py, const char *text, gboolean in_brackets);

/* Each says what its parts are. */
typedef enum {
    PY_CONSTANT,      /* none, but `value` */
    PY_NAME,          /* none, but `text` */
    PY_JOIN,          /* what an f-string is made of */
    PY_DISPLAY,       /* the items of a `type`; a dict's keys and values in turn */
    PY_COMPREHENSION, /* a PY_FOR, whose innermost body is a PY_DISPLAY of what is added */
    PY_OPERATION,     /* both sides of the sign in `text`, or the one after "not" */
    PY_INDEX,         /* container, key */
    PY_SLICE,         /* container, from, to */
    PY_CALL,          /* of `text`: a tuple, a dict of named arguments, and a method's object */
    PY_IF,            /* test, then, else */
    PY_FOR,           /* target, items, body */
    PY_ASSIGN,        /* target, value; `text` is "=" or "+=" */
    PY_BLOCK,         /* statements */
} PyForm;

typedef struct {
    PyForm form;
    int line;
    const char *text;
    PyValue *value;
    PyType type;
    GPtrArray *parts; /* of PyNode */
} PyNode;

PyNode *py_parse(Python *py, const char *text);
