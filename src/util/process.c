#include "util/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/error.h"
#include "util/file.h"
#include "util/interrupt.h"
#include "util/text.h"

#define CAPTURE_LIMIT ((off_t)(256 * MIB))
#define GRACE_SECONDS 3
#define QUOTED_LINES 5

/* Its three streams are files in memory: unlike pipes they never fill up, and nothing has to wait
 * for a grandchild that still holds one. */
struct Process {
    const ProcessOptions *options;
    char *name;
    int streams[3];
    gint64 deadline;
    GPid pid; /* 0 once it has been waited for */
};

static gboolean open_streams(Process *child, GError **error)
{
    const ProcessOptions *options = child->options;
    const char *input = options->input ? options->input : "";
    gsize size = options->input_size ? options->input_size : strlen(input);
    for (int i = STDIN_FILENO; i <= STDERR_FILENO; i++) {
        gboolean logged = options->log && i != STDIN_FILENO;
        int stream = logged ? open(options->log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)
                            : memfd_create("stream", MFD_CLOEXEC);
        child->streams[i] = stream;
        if (stream < 0 || (i == STDIN_FILENO && pwrite(stream, input, size, 0) != (gssize)size))
            return error_set(error, "cannot write '%s': %s",
                             logged ? options->log : "a file in memory", g_strerror(errno));
    }
    return TRUE;
}

static char **changed_environment(const char *const *changes)
{
    char **env = g_get_environ();
    for (; changes && *changes; changes++) {
        g_auto(GStrv) parts = g_strsplit(*changes, "=", 2);
        env = parts[1] ? g_environ_setenv(env, parts[0], parts[1], TRUE)
                       : g_environ_unsetenv(env, parts[0]);
    }
    return env;
}

static void prepare_child(gpointer data)
{
    const Process *child = data;
    (void)signal(SIGPIPE, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (!child->options->may_prompt)
        setsid();
}

static gboolean start(Process *child, const char *const *argv, GError **error)
{
    g_auto(GStrv) env = changed_environment(child->options->env);
    g_autoptr(GError) cause = NULL;
    if (g_spawn_async_with_pipes_and_fds(child->options->folder, argv, (const char *const *)env,
                                         G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                         prepare_child, child, child->streams[0], child->streams[1],
                                         child->streams[2], NULL, NULL, 0, &child->pid, NULL, NULL,
                                         NULL, &cause))
        return TRUE;
    if (cause->code == G_SPAWN_ERROR_NOENT)
        return error_set(error, "cannot run '%s': it is not installed, or not in PATH", argv[0]);
    return error_set(error, "cannot run '%s': %s", argv[0], cause->message);
}

/* The child is left unreaped, so that its number stays its own. */
static gboolean has_ended(const Process *child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

static gboolean ends_in_a_moment(const Process *child)
{
    sigset_t wake_on;
    sigset_t earlier;
    sigemptyset(&wake_on);
    sigaddset(&wake_on, SIGCHLD);
    sigprocmask(SIG_BLOCK, &wake_on, &earlier);
    if (!has_ended(child))
        sigtimedwait(&wake_on, NULL, &(struct timespec){.tv_nsec = 50000000});
    sigprocmask(SIG_SETMASK, &earlier, NULL);
    return has_ended(child);
}

static void stop(const Process *child)
{
    pid_t whom = child->options->may_prompt ? child->pid : -child->pid;
    kill(whom, SIGTERM);
    gint64 deadline = g_get_monotonic_time() + GRACE_SECONDS * G_TIME_SPAN_SECOND;
    while (!ends_in_a_moment(child) &&
           (child->options->ends_by_itself || g_get_monotonic_time() < deadline))
        continue;
    kill(whom, SIGKILL);
}

static off_t size_of(int stream)
{
    struct stat status;
    return fstat(stream, &status) == 0 ? status.st_size : 0;
}

static gboolean check_captured_size(const Process *child, GError **error)
{
    for (int i = STDOUT_FILENO; i <= STDERR_FILENO && !child->options->log; i++)
        if (size_of(child->streams[i]) > CAPTURE_LIMIT)
            return error_set(error, "'%s' wrote more than the limit of %zu MiB", child->name,
                             (gsize)CAPTURE_LIMIT / MIB);
    return TRUE;
}

static gboolean supervise(Process *child, ProcessResult *result, GError **error)
{
    gboolean ended = FALSE;
    gboolean fine = TRUE;
    while (fine && !ended && !result->timed_out) {
        ended = ends_in_a_moment(child);
        fine = interrupt_check(error) && check_captured_size(child, error);
        result->timed_out = !ended && g_get_monotonic_time() > child->deadline;
    }
    if (!ended || !fine)
        stop(child);

    int status = 0;
    pid_t waited = TEMP_FAILURE_RETRY(waitpid(child->pid, &status, 0));
    child->pid = 0;
    if (waited < 0)
        return fine && error_set(error, "cannot wait for '%s': %s", child->name, g_strerror(errno));
    result->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    if (result->timed_out && !result->status)
        result->status = 128 + SIGTERM;
    return fine;
}

static char *captured(const Process *child, int stream, gsize *size)
{
    off_t length = child->options->log ? 0 : size_of(child->streams[stream]);
    char *data = g_malloc0((gsize)length + 1);
    gssize got = length ? pread(child->streams[stream], data, (gsize)length, 0) : 0;
    if (size)
        *size = (gsize)MAX(got, 0);
    return data;
}

Process *process_start(const char *const *argv, const ProcessOptions *options, GError **error)
{
    static const ProcessOptions defaults;
    options = options ? options : &defaults;
    g_autoptr(Process) child = g_new(Process, 1);
    *child = (Process){options, g_strdup(argv[0]), {-1, -1, -1}, G_MAXINT64};
    if (options->seconds)
        child->deadline = g_get_monotonic_time() + options->seconds * G_TIME_SPAN_SECOND;
    interrupt_defer();
    g_autofree char *command = process_quote(argv);
    g_info("running %s", command);
    return interrupt_check(error) && open_streams(child, error) && start(child, argv, error)
               ? g_steal_pointer(&child)
               : NULL;
}

gboolean process_is_over(const Process *process)
{
    return has_ended(process) || g_get_monotonic_time() > process->deadline;
}

ProcessResult *process_wait(Process *process, GError **error)
{
    g_autoptr(ProcessResult) result = g_new0(ProcessResult, 1);
    if (!supervise(process, result, error))
        return NULL;
    result->out = captured(process, STDOUT_FILENO, &result->out_size);
    result->err = captured(process, STDERR_FILENO, NULL);
    return g_steal_pointer(&result);
}

void process_free(Process *process)
{
    if (process->pid) {
        stop(process);
        TEMP_FAILURE_RETRY(waitpid(process->pid, NULL, 0));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(process->streams); i++)
        if (process->streams[i] >= 0)
            close(process->streams[i]);
    g_free(process->name);
    g_free(process);
    interrupt_resume();
}

ProcessResult *process_run(const char *const *argv, const ProcessOptions *options, GError **error)
{
    g_autoptr(Process) process = process_start(argv, options, error);
    return process ? process_wait(process, error) : NULL;
}

void process_result_free(ProcessResult *result)
{
    g_free(result->out);
    g_free(result->err);
    g_free(result);
}

ProcessResult *process_check(const char *const *argv, const ProcessOptions *options, GError **error)
{
    g_autoptr(ProcessResult) result = process_run(argv, options, error);
    if (!result || result->status == 0)
        return g_steal_pointer(&result);

    const char *said = g_strstrip(result->err);
    const char *tail = said + strlen(said);
    for (int lines = 0; tail > said && (lines += tail[-1] == '\n') < QUOTED_LINES;)
        tail--;
    g_autofree char *indented = text_replace(tail, "\n", "\n  ");
    if (result->timed_out)
        error_set(error, "'%s' did not finish in %u s", argv[0], options ? options->seconds : 0);
    else if (*indented)
        error_set(error, "'%s' failed: %s", argv[0], indented);
    else
        error_set(error, "'%s' failed with status %d", argv[0], result->status);
    return NULL;
}

char *process_quote(const char *const *argv)
{
    g_autoptr(GPtrArray) words = strings_new();
    for (; *argv; argv++) {
        const char *word = *argv;
        gboolean plain =
            *word && !word[strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "%+,-./:=@_")];
        g_ptr_array_add(words, plain ? g_strdup(word) : g_shell_quote(word));
    }
    return strings_join(words, " ");
}

void argv_add(GPtrArray *argv, const char *const *words)
{
    for (; *words; words++)
        g_ptr_array_add(argv, g_strdup(*words));
}
