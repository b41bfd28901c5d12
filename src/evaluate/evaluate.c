#include "evaluate/evaluate.h"

#include <rpm/rpmlib.h>
#include <string.h>

#include "evaluate/record.h"
#include "evaluate/rpm_setup.h"
#include "evaluate/staging.h"
#include "evaluate/timeouts.h"
#include "evaluate/workers.h"
#include "util/cache_file.h"
#include "util/error.h"
#include "util/scratch.h"

#define DEFAULT_SECONDS 30
#define SECONDS_VARIABLE "OHPCGEN_EVALUATE_SECONDS"

/* What is known of one SpecInput. */
typedef struct {
    CacheFile *cache;  /* borrowed; NULL when it cannot be cached */
    char *stamps;      /* of its files, when its key was made */
    char *folder;      /* once staged */
    GHashTable *tasks; /* a key to its Task */
} SpecState;

/* The digest of some platform macros for one architecture. */
typedef struct {
    const GPtrArray *macros;
    const char *arch;
    CacheKey *key;
    gboolean is_whole; /* none of them reads a file that no key covers */
} PlatformKey;

/* The requests that are alike in every way. */
typedef struct {
    Job job; /* first, so that a Job is a Task */
    SpecState *spec;
    char *key;
    gboolean is_key_whole;
    Evaluation *evaluation;
} Task;

typedef struct {
    const EvaluateOptions *options;
    CacheKey *program;
    GHashTable *specs;  /* a SpecInput to its SpecState */
    GHashTable *caches; /* a digest to its CacheFile; the variants of a spec have one */
    GArray *platforms;  /* of PlatformKey */
    GPtrArray *jobs;    /* the Tasks that are not cached */
} Batch;

static void task_free(gpointer data)
{
    Task *task = data;
    g_clear_pointer(&task->job.record, g_bytes_unref);
    evaluation_unref(task->evaluation);
    g_free(task->key);
    g_free(task);
}

static void spec_state_free(gpointer data)
{
    SpecState *state = data;
    g_hash_table_unref(state->tasks);
    g_free(state->stamps);
    g_free(state->folder);
    g_free(state);
}

static void platform_key_clear(gpointer data)
{
    cache_key_free(((PlatformKey *)data)->key);
}

static void batch_init(Batch *batch, const EvaluateOptions *options)
{
    batch->options = options;
    batch->program = cache_key_new();
    rpm_setup_digest(batch->program);
    cache_key_add_limits(batch->program);
    cache_key_add(batch->program, options->want_text ? "text" : "");
    batch->specs = g_hash_table_new_full(NULL, NULL, NULL, spec_state_free);
    batch->platforms = g_array_new(FALSE, FALSE, sizeof(PlatformKey));
    g_array_set_clear_func(batch->platforms, platform_key_clear);
    batch->caches =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cache_file_free);
    batch->jobs = g_ptr_array_new();
}

static void batch_clear(Batch *batch)
{
    g_ptr_array_unref(batch->jobs);
    g_hash_table_unref(batch->caches);
    g_array_unref(batch->platforms);
    g_hash_table_unref(batch->specs);
    cache_key_free(batch->program);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_clear)

static SpecState *get_spec_state(Batch *batch, const SpecInput *spec)
{
    SpecState *state = g_hash_table_lookup(batch->specs, spec);
    if (state)
        return state;
    state = g_new0(SpecState, 1);
    state->tasks = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, task_free);
    g_hash_table_insert(batch->specs, (gpointer)spec, state);
    g_autoptr(CacheKey) key = cache_key_copy(batch->program);
    if (batch->options->no_cache || !(state->stamps = staging_digest(spec, key)))
        return state;
    const char *digest = cache_key_get(key);
    if (!g_hash_table_contains(batch->caches, digest))
        g_hash_table_insert(batch->caches, g_strdup(digest),
                            cache_file_open(EVALUATIONS_CACHE, digest));
    state->cache = g_hash_table_lookup(batch->caches, digest);
    return state;
}

/* FALSE when their text is not all that they bring. */
static gboolean digest_macros(CacheKey *key, const GPtrArray *macros)
{
    cache_key_add_list(key, macros);
    for (guint i = 0; macros && i < macros->len; i++)
        if (strchr(macros->pdata[i], '%') && staging_is_bypassed(macros->pdata[i]))
            return FALSE;
    return TRUE;
}

static PlatformKey get_platform_key(Batch *batch, const EvaluateRequest *request)
{
    for (guint i = 0; i < batch->platforms->len; i++) {
        const PlatformKey *known = &g_array_index(batch->platforms, PlatformKey, i);
        if (known->macros == request->platform_macros && g_str_equal(known->arch, request->arch))
            return *known;
    }
    PlatformKey platform = {request->platform_macros, request->arch, cache_key_new()};
    rpm_setup_digest_arch(platform.key, request->arch);
    platform.is_whole = digest_macros(platform.key, request->platform_macros);
    g_array_append_val(batch->platforms, platform);
    return platform;
}

static Task *get_task(Batch *batch, const EvaluateRequest *request)
{
    SpecState *spec = get_spec_state(batch, request->spec);
    PlatformKey platform = get_platform_key(batch, request);
    g_autoptr(CacheKey) key = cache_key_copy(platform.key);
    cache_key_add(key, request->wants_macros ? "macros" : "");
    gboolean is_whole = digest_macros(key, request->defines) && platform.is_whole;
    Task *task = g_hash_table_lookup(spec->tasks, cache_key_get(key));
    if (task)
        return task;
    task = g_new(Task, 1);
    *task = (Task){{request}, spec, g_strdup(cache_key_get(key)), is_whole};
    g_hash_table_insert(spec->tasks, task->key, task);
    GBytes *record = spec->cache ? cache_file_get(spec->cache, task->key) : NULL;
    task->evaluation = record ? record_decode(record) : NULL;
    if (!task->evaluation)
        g_ptr_array_add(batch->jobs, task);
    return task;
}

static gboolean read_time_limit(guint *seconds, GError **error)
{
    const char *text = g_getenv(SECONDS_VARIABLE);
    guint64 value = DEFAULT_SECONDS;
    if (text && *text && !g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT, &value, NULL))
        return error_set(error, SECONDS_VARIABLE " takes a number from 1, not '%s'", text);
    *seconds = (guint)value;
    return TRUE;
}

static gboolean run_jobs(const Batch *batch, GError **error)
{
    GPtrArray *jobs = batch->jobs;
    g_autoptr(Scratch) scratch = scratch_new(NULL, error);
    if (!scratch || !shortage_check(shortage_probe(scratch->path), error))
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
    if (!timeouts_share(jobs, error) || !workers_run(jobs, batch->options->jobs, &settings, error))
        return FALSE;
    timeouts_report(jobs, settings.seconds);
    return TRUE;
}

/* rpm read the files later than the key did, and the user may have saved one in between. */
static void uncache_if_edited(gpointer spec, gpointer value, G_GNUC_UNUSED gpointer data)
{
    SpecState *state = value;
    if (state->cache && state->folder && staging_is_edited(spec, state->stamps))
        state->cache = NULL;
}

static gboolean decode_results(const Batch *batch, GError **error)
{
    g_hash_table_foreach(batch->specs, uncache_if_edited, NULL);
    for (guint i = 0; i < batch->jobs->len; i++) {
        Task *task = batch->jobs->pdata[i];
        task->evaluation = task->job.record ? record_decode(task->job.record) : NULL;
        if (!task->evaluation)
            return error_set(error, "the evaluation of '%s' was lost",
                             task->job.request->spec->file_name);
        if (task->spec->cache && task->is_key_whole && task->job.ending == ENDING_LASTING)
            cache_file_put(task->spec->cache, task->key, task->job.record);
    }
    return TRUE;
}

const char *evaluate_get_rpm_version(void)
{
    return RPMVERSION;
}

GPtrArray *evaluate_all(const GArray *requests, const EvaluateOptions *options, GError **error)
{
    g_auto(Batch) batch = {0};
    batch_init(&batch, options);
    g_autoptr(GPtrArray) tasks = g_ptr_array_sized_new(requests->len);
    for (guint i = 0; i < requests->len; i++)
        g_ptr_array_add(tasks, get_task(&batch, &g_array_index(requests, EvaluateRequest, i)));
    g_info("evaluating %u cells takes %u runs of rpm", requests->len, batch.jobs->len);
    if (batch.jobs->len) {
        if (!run_jobs(&batch, error) || !decode_results(&batch, error))
            return NULL;
        g_autoptr(GList) files = g_hash_table_get_values(batch.caches);
        cache_files_save(files);
    }
    GPtrArray *results = g_ptr_array_new_full(tasks->len, (GDestroyNotify)evaluation_unref);
    for (guint i = 0; i < tasks->len; i++)
        g_ptr_array_add(results, evaluation_ref(((Task *)tasks->pdata[i])->evaluation));
    return results;
}
