#include "evaluate/workers.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "evaluate/rpm_setup.h"
#include "util/error.h"
#include "util/file.h"
#include "util/interrupt.h"
#include "util/progress.h"

#define PROGRESS_MILLISECONDS 100

/* In a worker's file, each record follows one of these. */
typedef struct {
    guint job;
    Ending ending;
    Shortage shortage;
    gsize size;
} Heading;

typedef struct {
    GPtrArray *jobs;
    const JobSettings *settings;
    gint *next_job;  /* shared by all */
    GArray *workers; /* of pid_t */
} Crew;

static int compare_platforms(gconstpointer a, gconstpointer b)
{
    const EvaluateRequest *first = (*(Job *const *)a)->request;
    const EvaluateRequest *second = (*(Job *const *)b)->request;
    uintptr_t these = (uintptr_t)first->platform_macros;
    uintptr_t those = (uintptr_t)second->platform_macros;
    return these != those ? (these > those) - (these < those) : strcmp(first->arch, second->arch);
}

static char *results_path(const Crew *crew, guint worker)
{
    return g_strdup_printf("%s/results-%u", crew->settings->scratch, worker);
}

/* Returns an errno. */
static int work(const Crew *crew, guint worker)
{
    g_autofree char *path = results_path(crew, worker);
    FILE *results = fopen(path, "we");
    if (!results || !child_prepare(crew->settings))
        return errno;
    Job *previous = NULL;
    for (guint i = 0; (i = (guint)g_atomic_int_add(crew->next_job, 1)) < crew->jobs->len;) {
        Job *job = crew->jobs->pdata[i];
        if ((!previous || compare_platforms(&previous, &job) != 0) &&
            !rpm_setup_target(job->request->arch, job->request->platform_macros))
            return EINVAL;
        previous = job;
        if (!child_run(job, crew->settings))
            return errno;
        const Heading heading = {i, job->ending, job->shortage, g_bytes_get_size(job->record)};
        fwrite(&heading, sizeof heading, 1, results);
        fwrite(g_bytes_get_data(job->record, NULL), 1, heading.size, results);
        g_clear_pointer(&job->record, g_bytes_unref);
        /* A child that calls exit() would write what is buffered once more. */
        if (fflush(results) != 0 || ferror(results))
            return errno;
        if (job->shortage)
            g_atomic_int_set(crew->next_job, (gint)crew->jobs->len);
    }
    return 0;
}

static void stop_workers(const Crew *crew)
{
    for (guint i = 0; i < crew->workers->len; i++)
        kill(g_array_index(crew->workers, pid_t, i), SIGTERM);
}

static gboolean fail(int error_number, GError **error)
{
    return shortage_check(shortage_from_errno(error_number), error) &&
           error_set(error, "cannot evaluate specs: %s", g_strerror(error_number));
}

static gboolean start_workers(Crew *crew, guint count, GError **error)
{
    fflush(NULL);
    for (guint i = 0; i < count; i++) {
        pid_t worker = fork();
        if (worker == 0)
            _exit(work(crew, i));
        if (worker < 0)
            return fail(errno, error);
        g_array_append_val(crew->workers, worker);
    }
    return TRUE;
}

/* Every worker holds the other end of `lifeline`, so it closes when the last has ended. */
static gboolean watch_workers(const Crew *crew, int lifeline, GError **error)
{
    struct pollfd watched = {lifeline, POLLIN};
    while (interrupt_check(error)) {
        if (poll(&watched, 1, PROGRESS_MILLISECONDS) > 0)
            return TRUE;
        progress_show("evaluating specs: %u of %u cells",
                      MIN((guint)g_atomic_int_get(crew->next_job), crew->jobs->len),
                      crew->jobs->len);
    }
    return FALSE;
}

static gboolean reap_workers(const Crew *crew, GError **error)
{
    int failure = 0;
    for (guint i = 0; i < crew->workers->len; i++) {
        int status = 0;
        while (waitpid(g_array_index(crew->workers, pid_t, i), &status, 0) < 0 && errno == EINTR)
            continue;
        failure = status ? status : failure;
    }
    if (WIFSIGNALED(failure))
        return error_set(error, "cannot evaluate specs: %s", g_strsignal(WTERMSIG(failure)));
    return !failure || fail(WEXITSTATUS(failure), error);
}

static gboolean read_results(const Crew *crew, guint worker, GError **error)
{
    g_autofree char *path = results_path(crew, worker);
    g_autoptr(GBytes) bytes = file_read(path, G_MAXSSIZE, error);
    if (!bytes)
        return FALSE;
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    Heading heading = {0};
    for (gsize at = 0; at + sizeof heading <= size; at += sizeof heading + heading.size) {
        memcpy(&heading, data + at, sizeof heading);
        Job *job = crew->jobs->pdata[heading.job];
        if (!shortage_check(heading.shortage, error)) {
            g_prefix_error(error, "cannot evaluate '%s': ", job->request->spec->file_name);
            return FALSE;
        }
        job->ending = heading.ending;
        job->record = g_bytes_new_from_bytes(bytes, at + sizeof heading, heading.size);
    }
    return TRUE;
}

static gboolean run_crew(Crew *crew, guint count, GError **error)
{
    int lifeline[2];
    if (pipe2(lifeline, O_CLOEXEC) != 0)
        return fail(errno, error);
    gboolean fine = start_workers(crew, count, error);
    close(lifeline[1]);
    fine = fine && watch_workers(crew, lifeline[0], error);
    close(lifeline[0]);
    progress_clear();
    if (!fine)
        stop_workers(crew);
    fine = reap_workers(crew, fine ? error : NULL) && fine;
    for (guint i = 0; fine && i < count; i++)
        fine = read_results(crew, i, error);
    return fine;
}

gboolean workers_run(GPtrArray *jobs, int count, const JobSettings *settings, GError **error)
{
    g_ptr_array_sort(jobs, compare_platforms);
    gint *next_job =
        mmap(NULL, sizeof *next_job, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (next_job == MAP_FAILED)
        return fail(errno, error);
    g_autoptr(GArray) workers = g_array_new(FALSE, FALSE, sizeof(pid_t));
    Crew crew = {jobs, settings, next_job, workers};
    gboolean fine = run_crew(&crew, MIN((guint)MAX(count, 1), jobs->len), error);
    munmap(next_job, sizeof *next_job);
    return fine;
}
