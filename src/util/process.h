/* Running another program, by argument vector. No thread is left behind, so it is safe to fork. */
#pragma once

#include <glib.h>

typedef struct {
    const char *folder;     /* to run in */
    const char *const *env; /* changes to ours: "NAME=VALUE" sets, "NAME" removes. Ends with NULL */
    const char *input;      /* its standard input, which is otherwise empty */
    gsize input_size;       /* 0 means strlen */
    const char *log;        /* both outputs are appended to this file, and not captured */
    guint seconds;          /* its time limit; 0 for none */
    /* It may ask at the terminal, as git and ssh-keygen do. It then stays in our process group, so
     * that a time limit ends it alone, and not its children with it. */
    gboolean may_prompt;
    /* It is asked to end, but never killed: half a transaction of rpm's is worse than a wait. */
    gboolean ends_by_itself;
} ProcessOptions;

typedef struct {
    int status; /* as a shell gives it: 128 + N after signal N */
    char *out;  /* followed by a NUL; empty when logged */
    gsize out_size;
    char *err;
    gboolean timed_out; /* `status` is then not 0 */
} ProcessResult;

/* Looks argv[0] up in our PATH. Fails only when the program cannot be started, writes more than
 * 256 MiB to be captured, or we are interrupted. `options` may be NULL. */
ProcessResult *process_run(const char *const *argv, const ProcessOptions *options, GError **error);
void process_result_free(ProcessResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProcessResult, process_result_free)

/* The same in steps, for programs that run side by side. Interrupts are deferred while one lives,
 * and freeing it ends the program. `options` must last as long. */
typedef struct Process Process;
Process *process_start(const char *const *argv, const ProcessOptions *options, GError **error);
/* Has it ended, or run out of time? */
gboolean process_is_over(const Process *process);
ProcessResult *process_wait(Process *process, GError **error);
void process_free(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)

/* Also fails unless the status is 0, with the end of the program's standard error. */
ProcessResult *process_check(const char *const *argv, const ProcessOptions *options,
                             GError **error);

/* The command as one would type it to a shell. */
char *process_quote(const char *const *argv);

/* process_run(ARGV("git", "status"), NULL, error) */
#define ARGV(...) ((const char *const[]){__VA_ARGS__, NULL})
/* Adds copies of `words` to an array of strings. */
void argv_add(GPtrArray *argv, const char *const *words);
