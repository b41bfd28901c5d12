#include "push/unchanged.h"

#include "push/wanted.h"
#include "util/cache.h"

#define CACHE_KIND "pushed-1"

static char *project_key(const PushOptions *options)
{
    return g_strjoin(" ", obs_client_get_api(options->project.client), options->project.name, NULL);
}

static json_t *read_entries(const PushOptions *options)
{
    g_autofree char *key = project_key(options);
    g_autoptr(json_t) entries = cache_read_json(CACHE_KIND, key);
    return json_is_object(entries) ? g_steal_pointer(&entries) : json_object();
}

GHashTable *known_load(const PushOptions *options)
{
    GHashTable *known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(json_t) entries = options->no_cache ? json_object() : read_entries(options);
    const char *name = NULL;
    json_t *digest = NULL;
    json_object_foreach(entries, name, digest) if (json_is_string(digest))
        g_hash_table_add(known, g_strdup(json_string_value(digest)));
    return known;
}

static char *digest_of(const Wanted *wanted, const ObsSourceInfo *info)
{
    g_autoptr(CacheKey) key = cache_key_new();
    cache_key_add(key, wanted->name);
    cache_key_add(key, info->own_md5);
    if (wanted_has_services(wanted)) {
        cache_key_add(key, info->expanded_md5);
        cache_key_add(key, info->error ? "broken" : "");
    }
    obs_files_add_to_key(wanted->files, key);
    obs_files_add_to_key(wanted->generated, key);
    return g_strdup(cache_key_get(key));
}

gboolean known_contains(GHashTable *known, const Wanted *wanted, const ObsSourceInfo *info)
{
    g_autofree char *digest = digest_of(wanted, info);
    return g_hash_table_contains(known, digest);
}

static gboolean is_in_order(const PushStep *step, const ObsSourceInfo *info)
{
    for (guint i = 0; i < step->changes->len; i++)
        if (((PushChange *)step->changes->pdata[i])->action == PUSH_STALE)
            return FALSE;
    return step->wanted && step->wanted->files && !step->problem && info && *info->own_md5 &&
           g_strcmp0(info->revision, step->revision) == 0 &&
           !(wanted_has_services(step->wanted) && info->error);
}

void known_store(const PushPlan *plan)
{
    g_autoptr(json_t) fresh = json_object();
    for (guint i = 0; i < plan->steps->len; i++) {
        const PushStep *step = plan->steps->pdata[i];
        const ObsSourceInfo *info = g_hash_table_lookup(plan->infos, step->name);
        if (step->is_known || !is_in_order(step, info))
            continue;
        g_autofree char *digest = digest_of(step->wanted, info);
        json_object_set_new(fresh, step->name, json_string(digest));
    }
    if (!json_object_size(fresh) || plan->options->no_cache)
        return;
    g_autoptr(json_t) entries = read_entries(plan->options);
    json_object_update(entries, fresh);
    g_autofree char *key = project_key(plan->options);
    cache_write_json(CACHE_KIND, key, entries);
}
