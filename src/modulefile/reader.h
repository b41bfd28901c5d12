/* What the Tcl and Lua readers share: values that may be undecided, variables, branches, and the
 * list of actions. */
#pragma once

#include "modulefile/modulefile.h"

typedef enum {
    VALUE_UNDECIDED,
    VALUE_TEXT,
    VALUE_IF_LOADED, /* undecided, but true exactly when the module `text` is loaded */
    VALUE_UNLESS_LOADED,
    /* The rest are Lua's. */
    VALUE_NIL,
    VALUE_FALSE,
    VALUE_TRUE,
    VALUE_NUMBER,
    VALUE_TABLE,
    VALUE_GLOBAL, /* what Lmod keeps under the name `text`: "os.getenv" */
} ValueKind;

typedef struct {
    ValueKind kind;
    const char *text; /* lives as long as the reader */
    struct LuaTable *table;
} Value;

#define UNDECIDED ((Value){VALUE_UNDECIDED})

/* It keeps its value until the undecided branch that set it ends. */
typedef struct {
    Value value;
    guint depth;
    guint branch;
    guint era;
} Variable;

typedef struct {
    Modulefile *result;
    ModuleSurroundings surroundings;
    GStringChunk *texts;
    GHashTable *globals;     /* name to Variable */
    GHashTable *environment; /* the same, for what the module itself has set */
    GArray *branches;        /* the undecided ones that are open */
    guint branches_opened;
    guint era;
    gsize spent;
    int nesting;
    int line;
    gboolean skipping;    /* this code does not run; it is only parsed */
    gboolean rehearsing;  /* this pass over a loop only learns which variables it sets */
    gboolean maybe_ended; /* an undecided branch has returned */
    gboolean stopped;     /* by a syntax error or a limit */
} Reader;

void reader_init(Reader *reader, const ModuleSurroundings *surroundings);
Modulefile *reader_finish(Reader *reader);
void tcl_read(Reader *reader, const char *text);
void lua_read(Reader *reader, const char *text);

/* Limits. Past one, the reader records that it did not follow, and stops. */
void reader_spend(Reader *reader, gsize work);
gboolean reader_descend(Reader *reader);
void reader_ascend(Reader *reader);

/* Copies `text`; undecided for NULL. */
Value reader_text(Reader *reader, const char *text);
/* The same, and frees it. */
Value reader_take_text(Reader *reader, char *text);
/* NULL when it is not text or a number. */
const char *value_get_text(Value value);
/* The opposite of an undecided value. */
Value value_negate_undecided(Value value);
Truth truth_not(Truth truth);
Truth truth_and(Truth a, Truth b);

Value reader_get(Reader *reader, const Variable *variable);
void reader_set(Reader *reader, Variable *variable, Value value);
/* Makes the variable, undecided, when `table` lacks it. */
Variable *reader_find_variable(GHashTable *table, const char *name);
/* After something that may have set any variable. */
void reader_forget(Reader *reader);

typedef struct {
    Truth taken;
    gboolean was_skipping;
} Branch;

/* `condition` is what it is taken on, when that is a single value. */
Branch reader_enter(Reader *reader, Truth taken, Value condition);
void reader_leave(Reader *reader, Branch branch);
/* Reads a loop's body that runs an undecided number of times. */
void reader_loop(Reader *reader, void (*read_body)(gpointer data), gpointer data);

void reader_add(Reader *reader, ModuleActionKind kind, const char *name, const char *value);
void reader_add_paths(Reader *reader, ModuleActionKind kind, const char *name, const char *value,
                      const char *separator);
/* A module by name; `one_of_several` when any of a list will do. */
void reader_add_module(Reader *reader, ModuleActionKind kind, const char *name,
                       gboolean one_of_several);
void reader_setenv(Reader *reader, const char *name, Value value);
/* After a change to a variable of the environment that is not followed; NULL for any of them. */
void reader_forget_env(Reader *reader, const char *name);
Truth reader_test_path(Reader *reader, const char *path, PathTest test);
void reader_refuse(Reader *reader, const char *message);
void reader_return(Reader *reader);
void reader_syntax_error(Reader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);
