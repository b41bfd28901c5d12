#include "push/unchanged.h"

#include "push/wanted.h"
#include "util/file.h"
#include "util/paths.h"

static char *known_path(const PushOptions *options)
{
    g_autofree char *project =
        g_strconcat(obs_client_get_api(options->project.client), " ", options->project.name, NULL);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, project, -1);
    g_autofree char *folder = paths_cache_dir("pushed-1");
    return g_build_filename(folder, name, NULL);
}

static json_t *read_entries(const PushOptions *options)
{
    g_autofree char *path = known_path(options);
    g_autoptr(json_t) entries = json_load_file(path, 0, NULL);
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

static void describe_files(GString *text, const GPtrArray *files)
{
    for (guint i = 0; files && i < files->len; i++) {
        const ObsFile *file = files->pdata[i];
        g_string_append_printf(text, "%s %s\n", file->sha256, file->name);
    }
}

static char *digest_of(const Wanted *wanted, const ObsSourceInfo *info)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "%s %s\n", wanted->name, info->own_md5);
    if (wanted->generated)
        g_string_append_printf(text, "%s %d\n", info->expanded_md5, info->error != NULL);
    describe_files(text, wanted->files);
    describe_files(text, wanted->generated);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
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
           !(step->wanted->generated && info->error);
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
    g_autofree char *path = known_path(plan->options);
    g_autofree char *text = json_dumps(entries, JSON_COMPACT);
    file_write(path, text, -1, NULL);
}
