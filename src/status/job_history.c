#include "status/job_history.h"

struct JobHistory {
    const ObsProject *project;
    GHashTable *by_place; /* from "REPOSITORY/ARCH" to what obs_get_built_sources() gave */
    GHashTable *current;  /* the builds and sources that have been found to agree */
};

JobHistory *job_history_new(const ObsProject *project)
{
    JobHistory *history = g_new(JobHistory, 1);
    *history = (JobHistory){
        project,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return history;
}

void job_history_free(JobHistory *history)
{
    g_hash_table_unref(history->by_place);
    g_hash_table_unref(history->current);
    g_free(history);
}

void job_history_expire(JobHistory *history)
{
    g_hash_table_remove_all(history->by_place);
}

static GHashTable *read_place(JobHistory *history, const ObsBuild *build, GError **error)
{
    g_autofree char *place = g_strconcat(build->repository, "/", build->arch, NULL);
    GHashTable *built = g_hash_table_lookup(history->by_place, place);
    if (!built && (built = obs_get_built_sources(
                       history->project, &(ObsBuild){build->repository, build->arch}, error)))
        g_hash_table_insert(history->by_place, g_steal_pointer(&place), built);
    return built;
}

/* Binaries that were copied in have had no job, and nothing speaks against them. */
static gboolean differs(GHashTable *built, const ObsBuild *build, const ObsSourceInfo *info)
{
    const char *const *sums = g_hash_table_lookup(built, build->package);
    return sums && !g_strv_contains(sums, info->expanded_md5) &&
           !g_strv_contains(sums, info->build_md5);
}

gboolean job_history_check(JobHistory *history, const ObsBuild *build, gboolean has_succeeded,
                           const ObsSourceInfo *info, gboolean *is_outdated, GError **error)
{
    g_autofree char *key =
        g_strjoin("/", build->repository, build->arch, build->package, info->build_md5, NULL);
    *is_outdated = FALSE;
    if (g_hash_table_contains(history->current, key))
        return TRUE;
    GHashTable *built = read_place(history, build, error);
    if (!built)
        return FALSE;
    *is_outdated = differs(built, build, info);
    if (*is_outdated && !has_succeeded) {
        g_autoptr(GHashTable) last = obs_get_built_sources(history->project, build, error);
        if (!last)
            return FALSE;
        *is_outdated = differs(last, build, info);
    }
    if (!*is_outdated)
        g_hash_table_add(history->current, g_steal_pointer(&key));
    return TRUE;
}
