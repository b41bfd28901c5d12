/* The parts of the Tcl reader: words and scripts, expressions, and commands. */
#pragma once

#include "modulefile/reader.h"

typedef struct {
    const char *at;
    const char *end;
} TclText;

typedef struct {
    Value value;
    TclText braced; /* the text between its braces; empty pointers when it had none */
} TclWord;

typedef struct {
    Reader *reader;
    TclText file;
    GArray *line_starts;
    GHashTable *procs;
    int loops;                /* around the command in hand */
    int catches;              /* the same */
    const char *fault;        /* a syntax error, on its way up to the script that holds it */
    const char *last_message; /* written to standard error; it explains a `break` */
} Tcl;

/* Reads the commands, and gives the last one's result. */
Value tcl_script(Tcl *tcl, TclText text);
/* Reads the $variable, [command], "quoted" or {braced} text at the start of `text`. */
Value tcl_operand(Tcl *tcl, TclText *text);
/* The elements of a list; NULL when it is undecided or has quotes, braces or backslashes. */
char **tcl_split_list(const char *list);
Variable *tcl_find_variable(Tcl *tcl, const char *name);
/* Something that fails when it is reached, under either module system. */
void tcl_fail(Tcl *tcl, const char *message);
/* Something that one of them takes and the other refuses. */
void tcl_fail_perhaps(Tcl *tcl, const char *message);

Value tcl_expression(Tcl *tcl, TclText text);
Truth tcl_truth_of(Value value);
Value tcl_value_of(Truth truth);

typedef struct {
    const TclWord *words; /* the command's name, then its arguments */
    guint count;
} TclCall;

typedef struct {
    const char *name;
    guint least_words;
    Value (*read)(Tcl *tcl, TclCall call);
} TclCommand;

/* The text of a word; NULL when it is undecided or missing. */
const char *tcl_word(TclCall call, guint index);
gboolean tcl_word_is(TclCall call, guint index, const char *text);
Value tcl_call(Tcl *tcl, TclCall call);
Value tcl_not_followed(Tcl *tcl, TclCall call);
/* What the module systems add to Tcl. Ends with an empty entry. */
extern const TclCommand tcl_module_commands[];
