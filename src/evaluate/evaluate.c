#include "evaluate/evaluate.h"

#include <string.h>

#include "evaluate/cache.h"
#include "evaluate/record.h"
#include "evaluate/rpm_setup.h"
#include "evaluate/staging.h"
#include "evaluate/workers.h"
#include "util/error.h"
#include "util/interrupt.h"

#define SECONDS_VARIABLE "OHPCGEN_EVALUATE_SECONDS"
/* Keys guard against accidents alone: whoever writes a spec can run anything already. */
#define KEY_TYPE G_CHECKSUM_MD5

/* What is known of one SpecInput. */
typedef struct {
    CacheFile *cache; /* NULL when it cannot be cached */
    char *folder;     /* once staged */
} SpecState;

/* The digest of some platform macros for one architecture. */
typedef struct {
    const GPtrArray *macros;
    const char *arch;
    GChecksum *checksum;
} PlatformKey;

typedef struct {
    Job job; /* first, so that a Job is a Task */
    SpecState *spec;
    char *key;
} Task;

typedef struct {
    const EvaluateOptions *options;
    GChecksum *program;
    GHashTable *specs; /* a SpecInput to its SpecState */
    GArray *platforms; /* of PlatformKey */
    GArray *tasks;     /* of Task */
} Batch;

static void spec_state_free(gpointer data)
{
    SpecState *state = data;
    g_clear_pointer(&state->cache, cache_file_free);
    g_free(state->folder);
    g_free(state);
}

static void platform_key_clear(gpointer data)
{
    g_checksum_free(((PlatformKey *)data)->checksum);
}

static void task_clear(gpointer data)
{
    Task *task = data;
    g_clear_pointer(&task->job.record, g_bytes_unref);
    g_free(task->key);
}

static void batch_init(Batch *batch, const EvaluateOptions *options)
{
    batch->options = options;
    batch->program = g_checksum_new(KEY_TYPE);
    rpm_setup_digest(batch->program);
    g_checksum_update(batch->program, (const guchar *)(options->want_text ? "T" : "-"), 1);
    batch->specs = g_hash_table_new_full(NULL, NULL, NULL, spec_state_free);
    batch->platforms = g_array_new(FALSE, FALSE, sizeof(PlatformKey));
    g_array_set_clear_func(batch->platforms, platform_key_clear);
    batch->tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    g_array_set_clear_func(batch->tasks, task_clear);
}

static void batch_clear(Batch *batch)
{
    g_array_unref(batch->tasks);
    g_array_unref(batch->platforms);
    g_hash_table_unref(batch->specs);
    g_checksum_free(batch->program);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_clear)

static SpecState *get_spec_state(Batch *batch, const SpecInput *spec)
{
    SpecState *state = g_hash_table_lookup(batch->specs, spec);
    if (state)
        return state;
    state = g_new0(SpecState, 1);
    g_autoptr(GChecksum) checksum = g_checksum_copy(batch->program);
    if (!batch->options->no_cache && staging_digest(spec, checksum))
        state->cache = cache_file_open(g_checksum_get_string(checksum));
    g_hash_table_insert(batch->specs, (gpointer)spec, state);
    return state;
}

static void digest_macros(GChecksum *checksum, const GPtrArray *macros)
{
    for (guint i = 0; macros && i < macros->len; i++)
        g_checksum_update(checksum, macros->pdata[i], (gssize)strlen(macros->pdata[i]) + 1);
}

static const GChecksum *get_platform_key(Batch *batch, const EvaluateRequest *request)
{
    for (guint i = 0; i < batch->platforms->len; i++) {
        const PlatformKey *known = &g_array_index(batch->platforms, PlatformKey, i);
        if (known->macros == request->platform_macros && g_str_equal(known->arch, request->arch))
            return known->checksum;
    }
    PlatformKey key = {request->platform_macros, request->arch, g_checksum_new(KEY_TYPE)};
    rpm_setup_digest_arch(key.checksum, request->arch);
    digest_macros(key.checksum, request->platform_macros);
    g_array_append_val(batch->platforms, key);
    return key.checksum;
}

/* Adds a task for the request, and returns its evaluation if that is cached. */
static Evaluation *look_up(Batch *batch, const EvaluateRequest *request)
{
    Task task = {.job.request = request, .spec = get_spec_state(batch, request->spec)};
    GBytes *record = NULL;
    if (task.spec->cache) {
        g_autoptr(GChecksum) checksum = g_checksum_copy(get_platform_key(batch, request));
        digest_macros(checksum, request->defines);
        task.key = g_strdup(g_checksum_get_string(checksum));
        record = cache_file_get(task.spec->cache, task.key);
    }
    g_array_append_val(batch->tasks, task);
    return record ? record_decode(record) : NULL;
}

static gboolean read_time_limit(guint *seconds, GError **error)
{
    const char *text = g_getenv(SECONDS_VARIABLE);
    guint64 value = EVALUATE_DEFAULT_SECONDS;
    if (text && *text && !g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT, &value, NULL))
        return error_set(error, SECONDS_VARIABLE " takes a number from 1, not '%s'", text);
    *seconds = (guint)value;
    return TRUE;
}

static gboolean run_jobs(const Batch *batch, GPtrArray *jobs, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, error);
    if (!scratch)
        return FALSE;
    g_autofree char *root = g_canonicalize_filename(scratch->path, NULL);
    JobSettings settings = {.scratch = root, .want_text = batch->options->want_text};
    if (!read_time_limit(&settings.seconds, error) || !rpm_setup_make_home(root, error))
        return FALSE;
    for (guint i = 0; i < jobs->len; i++) {
        Task *task = jobs->pdata[i];
        if (!task->spec->folder) {
            task->spec->folder = g_strdup_printf("%s/%u/SOURCES", root, i);
            if (!staging_fill(task->job.request->spec, task->spec->folder, error))
                return FALSE;
        }
        task->job.folder = task->spec->folder;
    }
    return workers_run(jobs, batch->options->jobs, &settings, error);
}

/* A cache that cannot be written costs only time. */
static void save_results(const Batch *batch, const GPtrArray *jobs)
{
    for (guint i = 0; i < jobs->len; i++) {
        const Task *task = jobs->pdata[i];
        if (task->spec->cache && task->job.is_lasting)
            cache_file_put(task->spec->cache, task->key, task->job.record);
    }
    g_autoptr(GList) states = g_hash_table_get_values(batch->specs);
    g_autoptr(GError) failure = NULL;
    for (GList *link = states; link && !failure; link = link->next) {
        const SpecState *state = link->data;
        if (state->cache && !cache_file_save(state->cache, &failure))
            g_info("cannot cache evaluations: %s", failure->message);
    }
    cache_prune();
}

GPtrArray *evaluate_all(const GArray *requests, const EvaluateOptions *options, GError **error)
{
    g_auto(Batch) batch;
    batch_init(&batch, options);
    g_autoptr(GPtrArray) results =
        g_ptr_array_new_full(requests->len, (GDestroyNotify)evaluation_unref);
    for (guint i = 0; i < requests->len; i++)
        g_ptr_array_add(results, look_up(&batch, &g_array_index(requests, EvaluateRequest, i)));

    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    for (guint i = 0; i < results->len; i++)
        if (!results->pdata[i])
            g_ptr_array_add(jobs, &g_array_index(batch.tasks, Task, i));
    g_info("evaluating %u cells, with %u more from the cache", jobs->len, results->len - jobs->len);
    if (!jobs->len)
        return g_steal_pointer(&results);
    if (!run_jobs(&batch, jobs, error))
        return NULL;

    for (guint i = 0; i < results->len; i++) {
        const Job *job = &g_array_index(batch.tasks, Task, i).job;
        if (!results->pdata[i] &&
            !(job->record && (results->pdata[i] = record_decode(job->record)))) {
            error_set(error, "the evaluation of '%s' was lost", job->request->spec->file_name);
            return NULL;
        }
    }
    if (!options->no_cache)
        save_results(&batch, jobs);
    return g_steal_pointer(&results);
}
