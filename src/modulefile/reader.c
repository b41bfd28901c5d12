#include "modulefile/reader.h"

#include <string.h>

/* In bytes read or made, with a fixed charge for each thing that is kept. */
#define WORK_LIMIT (16 * MIB)
#define WORK_PER_ACTION 128
#define NESTING_LIMIT 100

typedef struct {
    guint id;
    const char *unless_loaded;
} OpenBranch;

void reader_init(Reader *reader, const ModuleSurroundings *surroundings)
{
    *reader = (Reader){
        .result = modulefile_new(),
        .surroundings = surroundings ? *surroundings : (ModuleSurroundings){0},
        .texts = g_string_chunk_new(4 * KIB),
        .globals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .environment = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .branches = g_array_new(FALSE, FALSE, sizeof(OpenBranch)),
        .line = 1,
    };
}

Modulefile *reader_finish(Reader *reader)
{
    g_string_chunk_free(reader->texts);
    g_hash_table_unref(reader->globals);
    g_hash_table_unref(reader->environment);
    g_array_unref(reader->branches);
    return reader->result;
}

static ModuleAction *append_action(Reader *reader, ModuleActionKind kind, const char *name,
                                   const char *value)
{
    ModuleAction *action = modulefile_add(reader->result, kind, name, value);
    action->line = reader->line;
    action->conditional = reader->branches->len || reader->maybe_ended;
    return action;
}

static void give_up(Reader *reader, const char *what)
{
    if (!reader->stopped)
        append_action(reader, MODULE_NOT_FOLLOWED, NULL, what);
    reader->stopped = TRUE;
}

void reader_spend(Reader *reader, gsize work)
{
    reader->spent += work;
    if (reader->spent > WORK_LIMIT)
        give_up(reader, "code that is too long to follow");
}

gboolean reader_descend(Reader *reader)
{
    if (reader->nesting == NESTING_LIMIT)
        give_up(reader, "code that is nested too deeply to follow");
    reader->nesting += !reader->stopped;
    return !reader->stopped;
}

void reader_ascend(Reader *reader)
{
    reader->nesting--;
}

Value reader_text(Reader *reader, const char *text)
{
    if (!text || reader->stopped)
        return UNDECIDED;
    reader_spend(reader, strlen(text) + 1);
    return (Value){VALUE_TEXT, g_string_chunk_insert(reader->texts, text)};
}

Value reader_take_text(Reader *reader, char *text)
{
    g_autofree char *owned = text;
    return reader_text(reader, owned);
}

const char *value_get_text(Value value)
{
    return value.kind == VALUE_TEXT || value.kind == VALUE_NUMBER ? value.text : NULL;
}

Value value_negate_undecided(Value value)
{
    if (value.kind == VALUE_IF_LOADED)
        return (Value){VALUE_UNLESS_LOADED, value.text};
    return value.kind == VALUE_UNLESS_LOADED ? (Value){VALUE_IF_LOADED, value.text} : UNDECIDED;
}

Truth truth_not(Truth truth)
{
    if (truth == TRUTH_UNDECIDED)
        return truth;
    return truth == TRUTH_YES ? TRUTH_NO : TRUTH_YES;
}

Truth truth_and(Truth a, Truth b)
{
    return a == TRUTH_NO || b == TRUTH_NO ? TRUTH_NO : MAX(a, b);
}

static OpenBranch *get_branch(const Reader *reader, guint depth)
{
    return &g_array_index(reader->branches, OpenBranch, depth - 1);
}

Value reader_get(Reader *reader, const Variable *variable)
{
    if (reader->rehearsing || variable->era != reader->era ||
        variable->depth > reader->branches->len ||
        (variable->depth && get_branch(reader, variable->depth)->id != variable->branch))
        return UNDECIDED;
    /* Each use is paid for, since a loop may copy one long text many times. */
    reader_spend(reader, variable->value.text ? strlen(variable->value.text) : 0);
    return reader->stopped ? UNDECIDED : variable->value;
}

void reader_set(Reader *reader, Variable *variable, Value value)
{
    guint depth = reader->branches->len;
    if (!reader->skipping)
        *variable =
            (Variable){value, depth, depth ? get_branch(reader, depth)->id : 0, reader->era};
}

Variable *reader_find_variable(GHashTable *table, const char *name)
{
    Variable *variable = g_hash_table_lookup(table, name);
    if (!variable) {
        variable = g_new0(Variable, 1);
        g_hash_table_insert(table, g_strdup(name), variable);
    }
    return variable;
}

void reader_forget(Reader *reader)
{
    reader->era += !reader->skipping;
}

Branch reader_enter(Reader *reader, Truth taken, Value condition)
{
    Branch branch = {taken, reader->skipping};
    if (taken == TRUTH_NO)
        reader->skipping = TRUE;
    if (taken == TRUTH_UNDECIDED) {
        OpenBranch open = {++reader->branches_opened,
                           condition.kind == VALUE_UNLESS_LOADED ? condition.text : NULL};
        g_array_append_val(reader->branches, open);
    }
    return branch;
}

void reader_leave(Reader *reader, Branch branch)
{
    if (branch.taken == TRUTH_UNDECIDED)
        g_array_set_size(reader->branches, reader->branches->len - 1);
    if (branch.taken != TRUTH_YES)
        reader->skipping = branch.was_skipping;
}

/* What one round sets, the next may read. So a first pass makes all of that undecided. */
void reader_loop(Reader *reader, void (*read_body)(gpointer data), gpointer data)
{
    gboolean was_rehearsing = reader->rehearsing;
    for (int pass = was_rehearsing || reader->skipping; pass < 2; pass++) {
        reader->rehearsing = was_rehearsing || pass == 0;
        Branch branch = reader_enter(reader, TRUTH_UNDECIDED, UNDECIDED);
        read_body(data);
        reader_leave(reader, branch);
    }
}

static ModuleAction *add(Reader *reader, ModuleActionKind kind, const char *name, const char *value)
{
    if (reader->skipping || reader->rehearsing || reader->stopped)
        return NULL;
    reader_spend(reader, WORK_PER_ACTION + (name ? strlen(name) : 0));
    return append_action(reader, kind, name, value);
}

void reader_add(Reader *reader, ModuleActionKind kind, const char *name, const char *value)
{
    add(reader, kind, name, value);
}

void reader_add_paths(Reader *reader, ModuleActionKind kind, const char *name, const char *value,
                      const char *separator)
{
    reader_forget_env(reader, name);
    if (!value || !separator || !*separator) {
        add(reader, kind, name, NULL);
        return;
    }
    g_auto(GStrv) entries = module_path_split(value, separator);
    /* What "~" stands for depends on the user, and on the module system. */
    for (char **entry = entries; *entry; entry++)
        if (*g_strstrip(*entry))
            add(reader, kind, name, **entry == '~' ? NULL : *entry);
}

void reader_add_module(Reader *reader, ModuleActionKind kind, const char *name,
                       gboolean one_of_several)
{
    reader_forget_env(reader, NULL);
    ModuleAction *action = add(reader, kind, NULL, name);
    if (!action)
        return;
    /* "Load it unless it is loaded", as EasyBuild writes, needs the module either way. */
    if (name && reader->branches->len == 1 && !reader->maybe_ended &&
        g_strcmp0(get_branch(reader, 1)->unless_loaded, name) == 0)
        action->conditional = FALSE;
    action->conditional |= one_of_several;
}

void reader_setenv(Reader *reader, const char *name, Value value)
{
    add(reader, MODULE_SETENV, name, value_get_text(value));
    if (name)
        reader_set(reader, reader_find_variable(reader->environment, name),
                   reader_text(reader, value_get_text(value)));
    else
        reader_forget_env(reader, NULL);
}

void reader_forget_env(Reader *reader, const char *name)
{
    if (reader->skipping)
        return;
    if (name)
        g_hash_table_remove(reader->environment, name);
    else
        g_hash_table_remove_all(reader->environment);
}

Truth reader_test_path(Reader *reader, const char *path, PathTest test)
{
    const ModuleSurroundings *surroundings = &reader->surroundings;
    if (!add(reader, MODULE_TEST_PATH, NULL, path) || !path || *path != '/' ||
        !surroundings->test_path)
        return TRUTH_UNDECIDED;
    return surroundings->test_path(path, test, surroundings->data);
}

/* What follows an undecided refusal is not conditional: it happens whenever the module loads. */
void reader_refuse(Reader *reader, const char *message)
{
    add(reader, MODULE_REFUSE, NULL, message);
    reader->skipping = TRUE;
}

void reader_return(Reader *reader)
{
    reader->maybe_ended |= !reader->skipping && !reader->rehearsing;
    reader->skipping = TRUE;
}

void reader_syntax_error(Reader *reader, const char *format, ...)
{
    if (reader->stopped)
        return;
    va_list args;
    va_start(args, format);
    reader->result->syntax_error = g_strdup_vprintf(format, args);
    va_end(args);
    reader->result->syntax_error_line = reader->line;
    reader->stopped = TRUE;
}
