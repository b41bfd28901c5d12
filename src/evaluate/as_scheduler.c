#include "evaluate/as_scheduler.h"

#include <string.h>

#include "evaluate/rpm_setup.h"
#include "evaluate/staging.h"
#include "util/cache_file.h"
#include "util/text.h"

struct SchedulerReadings {
    CacheKey *program; /* NULL without a cache */
    GHashTable *specs; /* a SpecInput to its SpecCache */
    GHashTable *files; /* a digest to its CacheFile */
    GHashTable *keys;  /* a list of platform macros to its CacheKey */
};

typedef struct {
    char *digest; /* NULL when it cannot be cached */
    char *stamps;
} SpecCache;

static void spec_cache_free(gpointer data)
{
    g_free(((SpecCache *)data)->digest);
    g_free(((SpecCache *)data)->stamps);
    g_free(data);
}

SchedulerReadings *scheduler_readings_new(gboolean no_cache)
{
    SchedulerReadings *readings = g_new(SchedulerReadings, 1);
    *readings = (SchedulerReadings){
        no_cache ? NULL : cache_key_new(), g_hash_table_new_full(NULL, NULL, NULL, spec_cache_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cache_file_free),
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cache_key_free)};
    if (readings->program) {
        rpm_setup_digest(readings->program);
        cache_key_add(readings->program, "scheduler");
    }
    return readings;
}

static void forget_if_edited(gpointer spec, gpointer value, gpointer files)
{
    const SpecCache *cache = value;
    const CacheFile *file = cache->digest ? g_hash_table_lookup(files, cache->digest) : NULL;
    if (file && cache_file_is_changed(file) && staging_is_edited(spec, cache->stamps))
        g_hash_table_remove(files, cache->digest);
}

void scheduler_readings_free(SchedulerReadings *readings)
{
    g_hash_table_foreach(readings->specs, forget_if_edited, readings->files);
    g_autoptr(GList) files = g_hash_table_get_values(readings->files);
    cache_files_save(files);
    g_hash_table_unref(readings->keys);
    g_hash_table_unref(readings->files);
    g_hash_table_unref(readings->specs);
    g_clear_pointer(&readings->program, cache_key_free);
    g_free(readings);
}

/* NULL when the spec cannot be cached. */
static CacheFile *get_file(const SchedulerReadings *readings, const SpecInput *spec)
{
    SpecCache *cache = g_hash_table_lookup(readings->specs, spec);
    if (!cache) {
        g_hash_table_insert(readings->specs, (gpointer)spec, cache = g_new0(SpecCache, 1));
        g_autoptr(CacheKey) key = readings->program ? cache_key_copy(readings->program) : NULL;
        if (key && (cache->stamps = staging_digest(spec, key)))
            cache->digest = g_strdup(cache_key_get(key));
        if (cache->digest && !g_hash_table_contains(readings->files, cache->digest))
            g_hash_table_insert(readings->files, g_strdup(cache->digest),
                                cache_file_open(EVALUATIONS_CACHE, cache->digest));
    }
    return cache->digest ? g_hash_table_lookup(readings->files, cache->digest) : NULL;
}

static CacheKey *make_key(const SchedulerReadings *readings, const EvaluateRequest *request,
                          const GPtrArray *below)
{
    CacheKey *platform = g_hash_table_lookup(readings->keys, request->platform_macros);
    if (!platform) {
        g_hash_table_insert(readings->keys, (gpointer)request->platform_macros,
                            platform = cache_key_new());
        cache_key_add_list(platform, request->platform_macros);
    }
    CacheKey *key = cache_key_copy(platform);
    cache_key_add(key, request->arch);
    cache_key_add_list(key, below);
    cache_key_add_list(key, request->defines);
    return key;
}

/* A byte for each flag, then each list as strings, ended by an empty one. Each of the others comes
 * after a "+", since a stray form feed reads as an empty dependency. */
static GBytes *encode(const ObsSpec *spec)
{
    GString *record = g_string_new(NULL);
    g_string_append_printf(record, "%d%d", !!spec->is_excluded, !!spec->is_doubtful);
    const GPtrArray *lists[] = {spec->requires, spec->conflicts, spec->ignores};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (guint j = 0; j < lists[i]->len; j++)
            g_string_append_printf(record, "+%s%c", (char *)lists[i]->pdata[j], '\0');
        g_string_append_c(record, '\0');
    }
    return g_string_free_to_bytes(record);
}

static ObsSpec *decode(GBytes *record)
{
    const char *at = g_bytes_get_data(record, NULL);
    ObsSpec *spec = g_new(ObsSpec, 1);
    *spec = (ObsSpec){strings_new(), strings_new(), strings_new(), at[0] == '1', at[1] == '1'};
    GPtrArray *lists[] = {spec->requires, spec->conflicts, spec->ignores};
    at += 2;
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++, at++)
        for (; *at; at += strlen(at) + 1)
            g_ptr_array_add(lists[i], g_strdup(at + 1));
    return spec;
}

static char *read_included(const char *name, gconstpointer spec)
{
    return staging_read_file(spec, name);
}

static ObsSpec *read_afresh(const EvaluateRequest *request, const GPtrArray *below)
{
    const GPtrArray *lists[] = {below, request->platform_macros, request->defines};
    g_autoptr(GPtrArray) macros = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lists[i])
            g_ptr_array_extend(macros, (GPtrArray *)lists[i], NULL, NULL);
    return obs_spec_read(
        &(ObsSpecInput){request->spec->text, request->arch, macros, read_included, request->spec});
}

ObsSpec *scheduler_read(SchedulerReadings *readings, const EvaluateRequest *request,
                        const GPtrArray *below)
{
    CacheFile *file = get_file(readings, request->spec);
    if (!file)
        return read_afresh(request, below);
    g_autoptr(CacheKey) key = make_key(readings, request, below);
    GBytes *known = cache_file_get(file, cache_key_get(key));
    if (known)
        return decode(known);
    ObsSpec *spec = read_afresh(request, below);
    g_autoptr(GBytes) record = encode(spec);
    cache_file_put(file, cache_key_get(key), record);
    return spec;
}
