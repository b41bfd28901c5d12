/* Tcl's own commands, as far as modulefiles use them. */
#include <string.h>

#include "modulefile/tcl/tcl.h"
#include "util/text.h"

/* These change nothing that is followed, and their results are undecided. */
static const char *const harmless[] = {
    "clock", "close",  "concat",  "encoding", "eof",      "flush", "format",   "glob", "global",
    "info",  "lindex", "linsert", "llength",  "lrange",   "lsort", "lreplace", "open", "pid",
    "pwd",   "read",   "split",   "lsearch",  "lreverse", "join",  "cd",       NULL,
};

/* These may set the variables that their arguments name. */
static const char *const setters[] = {
    "binary", "dict",   "gets", "incr",  "lappend",  "lassign", "lset",
    "regexp", "regsub", "scan", "unset", "variable", NULL,
};

const char *tcl_word(TclCall call, guint index)
{
    return index < call.count ? value_get_text(call.words[index].value) : NULL;
}

gboolean tcl_word_is(TclCall call, guint index, const char *text)
{
    return g_strcmp0(tcl_word(call, index), text) == 0;
}

Value tcl_not_followed(Tcl *tcl, TclCall call)
{
    const char *name = tcl_word(call, 0);
    reader_add(tcl->reader, MODULE_NOT_FOLLOWED, NULL, name ? name : "a computed command");
    reader_forget(tcl->reader);
    return UNDECIDED;
}

static Value assign(Tcl *tcl, const char *name, Value value)
{
    if (name)
        reader_set(tcl->reader, tcl_find_variable(tcl, name), value);
    else
        reader_forget(tcl->reader);
    return value;
}

static Value read_set(Tcl *tcl, TclCall call)
{
    const char *name = tcl_word(call, 1);
    if (call.count == 2)
        return name ? reader_get(tcl->reader, tcl_find_variable(tcl, name)) : UNDECIDED;
    if (call.count > 3)
        tcl_fail(tcl, "'set' takes one value; quote a value with blanks in it");
    return assign(tcl, name, call.words[2].value);
}

/* The words from `first` on; NULL when one is undecided. */
static char *join_words(TclCall call, guint first, const char *separator)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (guint i = first; i < call.count; i++) {
        if (!tcl_word(call, i))
            return NULL;
        g_ptr_array_add(words, (gpointer)tcl_word(call, i));
    }
    return strings_join(words, separator);
}

static Value read_append(Tcl *tcl, TclCall call)
{
    const char *before = value_get_text(read_set(tcl, (TclCall){call.words, 2}));
    g_autofree char *more = join_words(call, 2, "");
    return assign(
        tcl, tcl_word(call, 1),
        reader_take_text(tcl->reader, before && more ? g_strconcat(before, more, NULL) : NULL));
}

static Value read_list(Tcl *tcl, TclCall call)
{
    for (guint i = 1; i < call.count; i++) {
        const char *element = tcl_word(call, i);
        if (!element || !*element || strpbrk(element, " \t\n\r{}[]\"\\$;#"))
            return UNDECIDED;
    }
    return reader_take_text(tcl->reader, join_words(call, 1, " "));
}

static Value evaluate(Tcl *tcl, const TclWord *word)
{
    if (word->braced.at)
        return tcl_expression(tcl, word->braced);
    const char *text = value_get_text(word->value);
    return text ? tcl_expression(tcl, (TclText){text, text + strlen(text)}) : word->value;
}

static Value read_expr(Tcl *tcl, TclCall call)
{
    if (call.count == 2)
        return evaluate(tcl, &call.words[1]);
    return evaluate(tcl, &(TclWord){reader_take_text(tcl->reader, join_words(call, 1, " "))});
}

static void read_body(Tcl *tcl, TclCall call, guint index)
{
    const char *text = tcl_word(call, index);
    if (call.words[index].braced.at)
        tcl_script(tcl, call.words[index].braced);
    else if (text)
        tcl_script(tcl, (TclText){text, text + strlen(text)});
    else
        tcl_not_followed(tcl, call);
}

static void read_branch(Tcl *tcl, TclCall call, guint index, Truth taken, Value condition)
{
    Branch branch = reader_enter(tcl->reader, taken, condition);
    read_body(tcl, call, index);
    reader_leave(tcl->reader, branch);
}

static Value read_if(Tcl *tcl, TclCall call)
{
    Truth reached = TRUTH_YES;
    for (guint at = 1; at + 1 < call.count; at++) {
        Branch branch = reader_enter(tcl->reader, reached, UNDECIDED);
        Value condition = evaluate(tcl, &call.words[at++]);
        reader_leave(tcl->reader, branch);
        at += tcl_word_is(call, at, "then") && at + 1 < call.count;
        read_branch(tcl, call, at++, truth_and(reached, tcl_truth_of(condition)),
                    reached == TRUTH_YES ? condition : UNDECIDED);
        reached = truth_and(reached, truth_not(tcl_truth_of(condition)));
        if (at == call.count)
            return UNDECIDED;
        if (tcl_word_is(call, at, "elseif"))
            continue;
        at += tcl_word_is(call, at, "else");
        if (at + 1 != call.count)
            break;
        read_branch(tcl, call, at, reached, UNDECIDED);
        return UNDECIDED;
    }
    tcl_fail(tcl, "'if' lacks a body, or has words after its last one");
    return UNDECIDED;
}

typedef struct {
    Tcl *tcl;
    TclCall call;
} Loop;

static void read_round(gpointer data)
{
    Tcl *tcl = ((Loop *)data)->tcl;
    TclCall call = ((Loop *)data)->call;
    if (tcl_word_is(call, 0, "foreach")) {
        for (guint i = 1; i + 1 < call.count; i += 2) {
            g_auto(GStrv) names = tcl_split_list(tcl_word(call, i));
            if (!names)
                reader_forget(tcl->reader);
            for (char **name = names; name && *name; name++)
                assign(tcl, *name, UNDECIDED);
        }
    } else {
        evaluate(tcl, &call.words[tcl_word_is(call, 0, "for") ? 2 : 1]);
    }
    tcl->loops++;
    read_branch(tcl, call, call.count - 1, TRUTH_UNDECIDED, UNDECIDED);
    if (tcl_word_is(call, 0, "for"))
        read_body(tcl, call, 3);
    tcl->loops--;
}

static Value read_loop(Tcl *tcl, TclCall call)
{
    if (tcl_word_is(call, 0, "for"))
        read_body(tcl, call, 1);
    reader_loop(tcl->reader, read_round, &(Loop){tcl, call});
    return UNDECIDED;
}

static Value read_foreach(Tcl *tcl, TclCall call)
{
    g_auto(GStrv) names = tcl_split_list(tcl_word(call, 1));
    g_auto(GStrv) elements = tcl_split_list(tcl_word(call, 2));
    const char *body = tcl_word(call, 3);
    if (call.count != 4 || !names || g_strv_length(names) != 1 || !elements || !body ||
        strstr(body, "break") || strstr(body, "continue"))
        return read_loop(tcl, call);
    for (char **element = elements; *element && !tcl->reader->stopped; element++) {
        assign(tcl, *names, reader_text(tcl->reader, *element));
        read_body(tcl, call, 3);
    }
    return UNDECIDED;
}

static Value read_catch(Tcl *tcl, TclCall call)
{
    tcl->catches++;
    read_branch(tcl, call, 1, TRUTH_UNDECIDED, UNDECIDED);
    tcl->catches--;
    for (guint i = 2; i < call.count; i++)
        assign(tcl, tcl_word(call, i), UNDECIDED);
    return UNDECIDED;
}

static void end_early(Tcl *tcl, TclCall call)
{
    if (tcl_word_is(call, 0, "return"))
        tcl_fail_perhaps(tcl, "Environment Modules takes 'return' for an error");
    reader_return(tcl->reader);
}

/* Outside a loop, `break` refuses the module and `continue` ends it early. */
static Value read_jump(Tcl *tcl, TclCall call)
{
    gboolean is_error = tcl_word_is(call, 0, "error") || tcl_word_is(call, 0, "exit") ||
                        (tcl_word_is(call, 1, "-code") && tcl_word_is(call, 2, "error"));
    gboolean in_loop =
        tcl->loops && (tcl_word_is(call, 0, "break") || tcl_word_is(call, 0, "continue"));
    if (in_loop || (tcl->catches && !tcl_word_is(call, 0, "exit")))
        tcl->reader->skipping = TRUE;
    else if (tcl_word_is(call, 0, "error"))
        reader_refuse(tcl->reader, tcl_word(call, 1));
    else if (is_error || tcl_word_is(call, 0, "break"))
        reader_refuse(tcl->reader, tcl->last_message);
    else
        end_early(tcl, call);
    return UNDECIDED;
}

static Value read_puts(Tcl *tcl, TclCall call)
{
    /* The user's shell runs what goes to standard output. */
    if (tcl_word_is(call, call.count - 2, "stderr"))
        tcl->last_message = tcl_word(call, call.count - 1);
    else
        reader_add(tcl->reader, MODULE_NOT_FOLLOWED, NULL, "puts");
    return UNDECIDED;
}

static Value read_proc(Tcl *tcl, TclCall call)
{
    if (!tcl_word(call, 1))
        return tcl_not_followed(tcl, call);
    g_hash_table_add(tcl->procs, (gpointer)tcl_word(call, 1));
    return UNDECIDED;
}

static char *join_path(TclCall call)
{
    g_autoptr(GString) path = g_string_new(NULL);
    for (guint i = 2; i < call.count; i++) {
        const char *part = tcl_word(call, i);
        if (!part || *part == '~')
            return NULL;
        if (*part == '/')
            g_string_assign(path, "/");
        g_auto(GStrv) names = g_strsplit(part, "/", -1);
        for (char **name = names; *name; name++)
            if (**name)
                g_string_append_printf(
                    path, "%s%s", path->len && path->str[path->len - 1] != '/' ? "/" : "", *name);
    }
    return g_string_free(g_steal_pointer(&path), FALSE);
}

static Value read_file(Tcl *tcl, TclCall call)
{
    static const char *const tests[] = {[PATH_EXISTS] = "exists",
                                        [PATH_IS_FOLDER] = "isdirectory",
                                        [PATH_IS_FILE] = "isfile",
                                        [PATH_IS_PROGRAM] = "executable"};
    for (PathTest test = PATH_EXISTS; test <= PATH_IS_PROGRAM; test++)
        if (tcl_word_is(call, 1, tests[test]))
            return tcl_value_of(reader_test_path(tcl->reader, tcl_word(call, 2), test));
    g_autofree char *path = join_path(call);
    if (path && tcl_word_is(call, 1, "join"))
        return reader_text(tcl->reader, path);
    if (path && tcl_word_is(call, 1, "dirname"))
        return reader_take_text(tcl->reader, g_path_get_dirname(path));
    if (path && tcl_word_is(call, 1, "tail"))
        return reader_text(tcl->reader, strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    return UNDECIDED;
}

static Value read_string(Tcl *tcl, TclCall call)
{
    const char *text = tcl_word(call, 2);
    if (text && call.count == 4 && tcl_word(call, 3) && tcl_word_is(call, 1, "equal"))
        return tcl_value_of(tcl_word_is(call, 3, text) ? TRUTH_YES : TRUTH_NO);
    if (!text || call.count != 3 || !g_str_is_ascii(text))
        return UNDECIDED;
    if (tcl_word_is(call, 1, "toupper"))
        return reader_take_text(tcl->reader, g_ascii_strup(text, -1));
    if (tcl_word_is(call, 1, "tolower"))
        return reader_take_text(tcl->reader, g_ascii_strdown(text, -1));
    return UNDECIDED;
}

static Value read_array(Tcl *tcl, TclCall call)
{
    if (tcl_word_is(call, 1, "set") || tcl_word_is(call, 1, "unset"))
        reader_forget(tcl->reader);
    return UNDECIDED;
}

static Value read_exec(Tcl *tcl, G_GNUC_UNUSED TclCall call)
{
    tcl->reader->result->may_fail |= !tcl->reader->skipping;
    return UNDECIDED;
}

static Value read_stray_else(Tcl *tcl, TclCall call)
{
    reader_syntax_error(tcl->reader, "'%s' must follow the closing brace on its line",
                        tcl_word(call, 0));
    return UNDECIDED;
}

static const TclCommand language_commands[] = {
    {"append", 2, read_append},
    {"array", 3, read_array},
    {"break", 1, read_jump},
    {"catch", 2, read_catch},
    {"continue", 1, read_jump},
    {"else", 1, read_stray_else},
    {"elseif", 1, read_stray_else},
    {"error", 2, read_jump},
    {"exec", 2, read_exec},
    {"exit", 1, read_jump},
    {"expr", 2, read_expr},
    {"file", 2, read_file},
    {"for", 5, read_loop},
    {"foreach", 4, read_foreach},
    {"if", 3, read_if},
    {"list", 1, read_list},
    {"proc", 4, read_proc},
    {"puts", 2, read_puts},
    {"return", 1, read_jump},
    {"set", 2, read_set},
    {"string", 3, read_string},
    {"while", 3, read_loop},
    {NULL},
};

static const TclCommand *find_command(const TclCommand *table, const char *name)
{
    while (table->name && !g_str_equal(table->name, name))
        table++;
    return table->name ? table : NULL;
}

Value tcl_call(Tcl *tcl, TclCall call)
{
    const char *name = tcl_word(call, 0);
    if (!name || g_hash_table_contains(tcl->procs, name))
        return tcl_not_followed(tcl, call);
    const TclCommand *command = find_command(tcl_module_commands, name);
    if (!command)
        command = find_command(language_commands, name);
    if (command && call.count >= command->least_words)
        return command->read(tcl, call);
    if (command) {
        char *message = g_strdup_printf("'%s' lacks an argument", name);
        tcl_fail(tcl, value_get_text(reader_take_text(tcl->reader, message)));
    } else if (g_strv_contains(setters, name)) {
        /* A pattern or a text to search may be undecided, and names no variable. */
        guint first = g_str_has_prefix(name, "reg") ? 3 : 1;
        guint last = g_str_equal(name, "lappend") || g_str_equal(name, "incr") ? 1 : call.count;
        for (guint i = first; i < call.count && i <= last; i++)
            assign(tcl, tcl_word(call, i), UNDECIDED);
    } else if (!g_strv_contains(harmless, name)) {
        return tcl_not_followed(tcl, call);
    }
    return UNDECIDED;
}
