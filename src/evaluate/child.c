#include "evaluate/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "evaluate/messages.h"
#include "evaluate/parse.h"
#include "evaluate/rpm_setup.h"
#include "evaluate/shell.h"
#include "util/file.h"
#include "util/text.h"

#define MEMORY_MIB 1024
#define LARGEST_RECORD (64 * MIB)
#define MOST_STDERR_SHOWN (4 * KIB)
#define LONGEST_COMMAND_SHOWN 200
#define MOST_TIMEOUTS 3

/* Shared with the child. */
typedef struct {
    gsize record_size; /* not 0 once the child has finished */
    Shortage shortage;
    int shell_signal; /* that ended one of its shell commands */
    gsize command_size;
    char command[KIB]; /* a message that names its latest shell command */
    char record[LARGEST_RECORD];
} Mailbox;

static Mailbox *mailbox;
static int stderr_file;
static sigset_t awaited;

static void limit(int resource, rlim_t most)
{
    struct rlimit limits = {0};
    getrlimit(resource, &limits);
    limits.rlim_cur = MIN(limits.rlim_cur, most);
    setrlimit(resource, &limits);
}

static rlim_t memory_in_use(void)
{
    g_autofree char *pages = NULL;
    g_file_get_contents("/proc/self/statm", &pages, NULL, NULL);
    return pages ? g_ascii_strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) : 0;
}

gboolean child_prepare(const JobSettings *settings)
{
    static const int signals[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&awaited);
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
        if (signal(signals[i], SIG_DFL) == SIG_IGN && signals[i] != SIGCHLD &&
            signals[i] != SIGTERM)
            signal(signals[i], SIG_IGN);
        else
            sigaddset(&awaited, signals[i]);
    sigprocmask(SIG_BLOCK, &awaited, NULL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);

    mailbox = mmap(NULL, sizeof *mailbox, PROT_READ | PROT_WRITE,
                   MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    /* In memory, so that a complaint of a full disk is not lost to it. */
    stderr_file = memfd_create("stderr", MFD_CLOEXEC);
    int null = open("/dev/null", O_RDWR | O_CLOEXEC);
    limit(RLIMIT_CORE, 0);
    return mailbox != MAP_FAILED && stderr_file >= 0 && null >= 0 &&
           fcntl(stderr_file, F_SETFL, O_APPEND) == 0 && dup2(null, STDIN_FILENO) >= 0 &&
           dup2(null, STDOUT_FILENO) >= 0 && rpm_setup_enter_home(settings->scratch);
}

static void announce_command(const char *command)
{
    g_autofree char *text =
        g_strdup_printf("its last shell command was: %.*s", LONGEST_COMMAND_SHOWN, command);
    g_autoptr(GString) record = g_string_new(NULL);
    messages_add_here(record, FALSE, text);
    mailbox->command_size = record->len <= sizeof mailbox->command ? record->len : 0;
    memcpy(mailbox->command, record->str, mailbox->command_size);
}

/* popen() blames memory for any process that it cannot start. */
static void note_unstarted_shell(int error_number)
{
    Shortage shortage = shortage_from_errno(error_number);
    mailbox->shortage = shortage == SHORTAGE_MEMORY ? SHORTAGE_PROCESSES : shortage;
}

/* SIGKILL is the kernel's answer to a lack of memory, so no result is better than half of one. */
static void note_killed_shell(int signal_number)
{
    mailbox->shell_signal = signal_number;
    if (signal_number == SIGKILL)
        _exit(1);
}

/* What the shell complained of. A %(...) that fails is otherwise just empty. */
static void add_stderr(GString *record)
{
    char text[MOST_STDERR_SHOWN + 1] = {0};
    if (pread(stderr_file, text, MOST_STDERR_SHOWN, 0) <= 0)
        return;
    if (!mailbox->shortage)
        mailbox->shortage = shortage_from_text(text);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GPtrArray) distinct = strings_new();
    for (char **line = lines; *line; line++)
        if (**line)
            strings_add_once(distinct, *line);
    for (guint i = 0; i < distinct->len; i++)
        record_add_message(record, FALSE, NULL, 0, distinct->pdata[i]);
}

/* The result must not depend on where the scratch folder was. */
static void deliver(const GString *record, const char *folder)
{
    gsize size = 0;
    for (const char *at = record->str; at < record->str + record->len; at += strlen(at) + 1) {
        g_autofree char *changed =
            strstr(at, folder) ? text_replace(at, folder, SHOWN_SOURCE_DIR) : NULL;
        const char *field = changed ? changed : at;
        if (*field == FIELD_ERROR && !mailbox->shortage)
            mailbox->shortage = shortage_from_text(field);
        if (size + strlen(field) >= sizeof mailbox->record)
            _exit(1);
        size = (gsize)(stpcpy(mailbox->record + size, field) + 1 - mailbox->record);
    }
    mailbox->record_size = size;
}

G_GNUC_NORETURN static void be_child(const Job *job, const JobSettings *settings, rlim_t memory)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_UNBLOCK, &awaited, NULL);
    dup2(stderr_file, STDERR_FILENO);
    limit(RLIMIT_AS, memory);
    limit(RLIMIT_FSIZE, LARGEST_RECORD);
    shell_take_over(&(ShellWatcher){announce_command, note_unstarted_shell, note_killed_shell});

    GString *record = g_string_sized_new(4 * KIB);
    EvaluationStatus status = parse_spec(job->request, job->folder, settings->want_text, record);
    add_stderr(record);
    record_add(record, FIELD_STATUS, evaluation_status_name(status));
    deliver(record, job->folder);
    _exit(0);
}

/* SIGCHLD once it has ended, 0 when its time is up, or another signal that came. It is not reaped
 * here, so that its id still names its process group. */
static int await_child(pid_t child, guint seconds)
{
    gint64 deadline = g_get_monotonic_time() + (gint64)seconds * G_USEC_PER_SEC;
    for (gint64 left = 0; (left = deadline - g_get_monotonic_time()) > 0;) {
        const struct timespec timeout = {left / G_USEC_PER_SEC, left % G_USEC_PER_SEC * 1000};
        int received = sigtimedwait(&awaited, NULL, &timeout);
        if (received > 0 && received != SIGCHLD)
            return received;
        siginfo_t ending = {0};
        if (waitid(P_PID, (id_t)child, &ending, WEXITED | WNOHANG | WNOWAIT) == 0 && ending.si_pid)
            return SIGCHLD;
    }
    return 0;
}

static char *describe_failure(gboolean timed_out, int status, guint seconds)
{
    if (timed_out)
        return g_strdup_printf("parsing it took longer than the limit of %u s", seconds);
    if (mailbox->shell_signal == SIGKILL)
        return g_strdup("its shell was killed while rpm was parsing it");
    if (WIFSIGNALED(status))
        return g_strdup_printf("rpm crashed while parsing it: %s", strsignal(WTERMSIG(status)));
    return g_strdup_printf("rpm gave up while parsing it; the limits are %d MiB of memory and "
                           "%zu MiB of results",
                           MEMORY_MIB, LARGEST_RECORD / MIB);
}

static GBytes *record_failure(const char *text)
{
    GString *record = g_string_new(NULL);
    record_add_message(record, TRUE, NULL, 0, text);
    g_string_append_len(record, mailbox->command, (gssize)mailbox->command_size);
    add_stderr(record);
    record_add(record, FIELD_STATUS, evaluation_status_name(EVALUATION_BROKEN));
    return g_string_free_to_bytes(record);
}

/* To run past our own limit on memory is the spec's fault. */
static Shortage find_shortage(const JobSettings *settings, rlim_t memory)
{
    struct rlimit space = {0};
    struct rlimit data = {0};
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    gboolean is_own_limit = MIN(space.rlim_cur, data.rlim_cur) >= memory;
    if (mailbox->shortage && !(mailbox->shortage == SHORTAGE_MEMORY && is_own_limit))
        return mailbox->shortage;
    return mailbox->command_size ? shortage_probe(settings->scratch) : SHORTAGE_NONE;
}

static void take_result(Job *job, gboolean timed_out, int status, guint seconds)
{
    if (mailbox->record_size) {
        job->ending = mailbox->shell_signal || mailbox->shortage ? ENDING_CRASHED : ENDING_LASTING;
        job->record = g_bytes_new(mailbox->record, mailbox->record_size);
        return;
    }
    g_autofree char *text = describe_failure(timed_out, status, seconds);
    job->ending = timed_out ? ENDING_TIMED_OUT : ENDING_CRASHED;
    job->record = record_failure(text);
    if (timed_out)
        g_atomic_int_inc(job->timeouts);
}

gboolean child_run(Job *job, const JobSettings *settings)
{
    static rlim_t memory;
    if (!memory)
        memory = memory_in_use() + MEMORY_MIB * MIB;
    memset(mailbox, 0, offsetof(Mailbox, command));
    if (lseek(stderr_file, 0, SEEK_END) > 0 && ftruncate(stderr_file, 0) != 0)
        return FALSE;
    if (g_atomic_int_get(job->timeouts) >= MOST_TIMEOUTS) {
        job->ending = ENDING_NOT_TRIED;
        job->record = record_failure("not tried, because parsing it took too long in other cells");
        return TRUE;
    }
    pid_t child = fork();
    if (child < 0)
        return FALSE;
    if (child == 0)
        be_child(job, settings, memory);
    setpgid(child, child);
    int received = await_child(child, settings->seconds);
    kill(-child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    if (received && received != SIGCHLD) {
        errno = EINTR;
        return FALSE;
    }
    take_result(job, !received, status, settings->seconds);
    job->shortage = find_shortage(settings, memory);
    return TRUE;
}
