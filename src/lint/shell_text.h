/* The commands of a shell script, for rules to look at. It reads any text: bash judges the syntax.
 */
#pragma once

#include "lint/spec_text.h"

typedef struct {
    char *delimiter;
    gboolean is_quoted; /* so the shell puts nothing in */
    guint line;         /* of its body's start; like all here, an index into the script's lines */
    char **lines;       /* NULL when the script ends before it starts */
} HereDocument;

/* Its words are as written, with their quotes. A $(...) is part of a word. */
typedef struct {
    guint line;
    GPtrArray *assignments; /* those in front of the program */
    GPtrArray *words;       /* the program and its arguments */
    const char *program;    /* without its folder; "" when there is none */
    GPtrArray *outputs;     /* the files of > and >> */
    gboolean appends;
    char *input;            /* the file of <; or NULL */
    HereDocument *document; /* or NULL */

    gboolean is_conditional;  /* in an if, a case or a function, or after && or || */
    gboolean is_nested;       /* in any of those, a loop or a subshell */
    gboolean follows_success; /* it is conditional only by an && */
    gboolean is_tested;       /* so its failure does not end a script that runs with -e */
    gboolean is_piped;        /* into the next command */
} ShellCommand;

typedef enum {
    TOKEN_WORD,   /* of a command */
    TOKEN_SYNTAX, /* a reserved word, a parenthesis or a case's pattern */
    TOKEN_REDIRECTION,
    TOKEN_SEPARATOR, /* a newline takes the here-documents after it along */
    TOKEN_COMMENT,
} ShellTokenKind;

typedef struct {
    ShellTokenKind kind;
    const char *start, *end;      /* in the script's text */
    guint depth;                  /* how many blocks are open after it */
    const HereDocument *document; /* that a redirection opens, or NULL */
} ShellToken;

/* One section of an expanded spec. */
typedef struct {
    Section section;
    char *heading; /* "%post -n foo" */
    char *name;    /* "%post" */
    char *text;
    char **lines;
    gboolean is_shell; /* else it has no commands, as %files and a Lua scriptlet */
    GPtrArray *commands;
    GArray *tokens;
    int unclosed_line; /* of an if, a loop or the like that is never closed; or -1 */
} ShellScript;

/* Of ShellScript: the sections from %prep on, but for prose. */
GPtrArray *shell_scripts_read(const char *expanded);

/* Past one character, or all of the quote or the expansion that it opens. */
const char *shell_skip_part(const char *at);
gboolean shell_word_is_assignment(const char *word);
/* A word without its quotes; NULL when the shell would put something in. */
char *shell_word_value(const char *word);
/* The words after the program that are no options. They are borrowed. */
GPtrArray *shell_command_operands(const ShellCommand *command);
