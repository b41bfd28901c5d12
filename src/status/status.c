#include "status/status.h"

#include <string.h>

#include "obs/multibuild.h"
#include "push/ledger.h"
#include "rpmtext/build_log.h"
#include "util/file.h"
#include "util/progress.h"

#define POLL_SECONDS 60
/* A result that needs no job, such as `unresolvable`, cannot be told from the one before a commit.
 * So the results count only once they have stood for this long. */
#define CALM_SECONDS 2
#define LEAST_PAUSE (G_USEC_PER_SEC / 4)
#define LOG_TAIL MIB
#define MOST_LOGS 50

static void build_free(gpointer data)
{
    CellBuild *build = data;
    g_free(build->name);
    g_free(build->status);
    g_free(build->details);
    g_clear_pointer(&build->excerpt, g_ptr_array_unref);
    g_free(build);
}

void project_status_free(ProjectStatus *status)
{
    g_ptr_array_unref(status->builds);
    g_clear_pointer(&status->results, obs_results_free);
    job_history_free(status->history);
    g_free(status);
}

ObsBuild cell_build_address(const CellBuild *build)
{
    const Target *target = &build->cell->target;
    return (ObsBuild){target->distro->obs_repository, target->arch, build->name};
}

guint project_status_count(const ProjectStatus *status, BuildOutcome outcome)
{
    guint count = 0;
    for (guint i = 0; i < status->builds->len; i++)
        count += ((CellBuild *)status->builds->pdata[i])->outcome == outcome;
    return count;
}

static void set(CellBuild *build, const char *status, const char *details, BuildOutcome outcome)
{
    g_free(build->status);
    g_free(build->details);
    build->status = g_strdup(status);
    build->details = details && *details ? g_strdup(details) : NULL;
    build->outcome = outcome;
}

/* The cells are those that the workspace builds, so one that OBS leaves out is a problem. Only a
 * hand-written spec can exclude more than the skip rules know of. */
static void take_status(CellBuild *build, const ObsStatus *status)
{
    const char *code = status->code;
    if (obs_status_is_pending(status))
        set(build, code, status->details, BUILD_PENDING);
    else if (g_str_equal(code, "succeeded"))
        set(build, code, status->details, BUILD_SUCCEEDED);
    else if (g_str_equal(code, "excluded") && build->cell->variant->package->hand_written)
        set(build, code, status->details, BUILD_SKIPPED);
    else if (!*status->details && (g_str_equal(code, "disabled") || g_str_equal(code, "excluded")))
        set(build, code,
            "the workspace builds it, and the server does not; push, or else look at the "
            "server's build flags and files, or add a skip rule",
            BUILD_FAILED);
    else
        set(build, code, status->details, BUILD_FAILED);
}

static gboolean is_busy(const ObsResult *result)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, result->packages);
    for (gpointer status = NULL; g_hash_table_iter_next(&each, NULL, &status);)
        if (obs_status_is_pending(status) && !g_str_equal(result->own.code, "broken"))
            return TRUE;
    return result->dirty;
}

static gboolean is_waiting_for_service(GHashTable *infos, const char *name)
{
    const ObsSourceInfo *info = g_hash_table_lookup(infos, name);
    return info && info->service_running;
}

static void judge(CellBuild *build, const ObsResult *result, gboolean busy, GHashTable *infos)
{
    const char *parent = build->cell->variant->name;
    const ObsStatus *status = g_hash_table_lookup(result->packages, build->name);
    /* Flavors do not exist until the service that writes _multibuild has run. */
    const ObsStatus *parent_status = g_hash_table_lookup(result->packages, parent);
    if (!status && parent_status && g_str_equal(parent_status->code, "broken"))
        status = parent_status;

    if (is_waiting_for_service(infos, build->name) || is_waiting_for_service(infos, parent))
        set(build, "blocked", "service in progress", BUILD_PENDING);
    else if (result->dirty)
        set(build, "outdated", NULL, BUILD_PENDING);
    else if (g_str_equal(result->own.code, "broken"))
        set(build, "broken", result->own.details, BUILD_FAILED);
    else if (!status)
        set(build, "missing", "the project has no such package; push it", BUILD_FAILED);
    /* A sibling that has never been built is, to OBS, something that nothing provides. */
    else if (busy && g_str_equal(status->code, "unresolvable"))
        set(build, status->code, status->details, BUILD_PENDING);
    else
        take_status(build, status);
}

static gboolean check_age(ProjectStatus *status, CellBuild *build, GHashTable *infos,
                          GError **error)
{
    gboolean has_succeeded = build->outcome == BUILD_SUCCEEDED;
    g_autofree char *package = g_strndup(build->name, strcspn(build->name, ":"));
    const ObsSourceInfo *info = g_hash_table_lookup(infos, package);
    if (!info || !(has_succeeded || g_str_equal(build->status, "failed")))
        return TRUE;
    const ObsBuild address = cell_build_address(build);
    gboolean is_outdated = FALSE;
    if (!job_history_check(status->history, &address, has_succeeded, info, &is_outdated, error))
        return FALSE;
    if (is_outdated)
        set(build, "outdated", NULL, BUILD_PENDING);
    return TRUE;
}

static gboolean judge_all(ProjectStatus *status, GHashTable *infos,
                          void (*report)(const CellBuild *), GError **error)
{
    g_autoptr(GHashTable) busy_arches = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < status->results->results->len; i++) {
        const ObsResult *result = status->results->results->pdata[i];
        if (is_busy(result))
            g_hash_table_add(busy_arches, result->arch);
    }
    static const char *const moving[] = {"scheduling", "finished", "publishing", NULL};
    status->is_settled = TRUE;
    for (guint i = 0; i < status->builds->len; i++) {
        CellBuild *build = status->builds->pdata[i];
        const ObsBuild address = cell_build_address(build);
        const ObsResult *result =
            obs_results_find(status->results, address.repository, address.arch);
        g_autofree char *before = g_strdup(build->status);
        BuildOutcome outcome_before = build->outcome;
        if (result) {
            judge(build, result, g_hash_table_contains(busy_arches, address.arch), infos);
        } else {
            g_autofree char *why = g_strdup_printf(
                "the project does not build for %s/%s; push --create-project adds that",
                address.repository, address.arch);
            set(build, "missing", why, BUILD_FAILED);
        }
        if (!check_age(status, build, infos, error))
            return FALSE;
        if (build->outcome == BUILD_PENDING ||
            (result && g_strv_contains(moving, result->own.code)))
            status->is_settled = FALSE;
        if (report && (g_strcmp0(before, build->status) != 0 || outcome_before != build->outcome))
            report(build);
    }
    return TRUE;
}

static gboolean refresh(ProjectStatus *status, int seconds, void (*report)(const CellBuild *),
                        GError **error)
{
    ObsResults *results = obs_get_results(status->project, status->results, seconds, error);
    if (!results)
        return FALSE;
    g_clear_pointer(&status->results, obs_results_free);
    status->results = results;
    /* The results do not show at once that a source service has started. */
    g_autoptr(GHashTable) infos = obs_source_infos(status->project, error);
    job_history_expire(status->history);
    return infos && judge_all(status, infos, report, error);
}

ProjectStatus *project_status_read(const Workspace *workspace, const ObsProject *project,
                                   const GPtrArray *cells, ObsLayout layout, GError **error)
{
    g_autoptr(json_t) ledger = ledger_load(project, error);
    if (!ledger)
        return NULL;
    g_autoptr(ProjectStatus) status = g_new(ProjectStatus, 1);
    *status = (ProjectStatus){project, g_ptr_array_new_with_free_func(build_free),
                              .history = job_history_new(project)};
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        const char *pushed = ledger_get(ledger, cell->variant->name, "layout");
        gboolean is_link =
            pushed ? g_str_equal(pushed, obs_layout_names[LAYOUT_LINK]) : layout == LAYOUT_LINK;
        CellBuild *build = g_new(CellBuild, 1);
        *build =
            (CellBuild){cell, is_link ? cell_obs_name(cell) : obs_multibuild_name(workspace, cell)};
        g_ptr_array_add(status->builds, build);
    }
    return refresh(status, 0, NULL, error) ? g_steal_pointer(&status) : NULL;
}

gboolean project_status_await_change(ProjectStatus *status, GError **error)
{
    g_usleep(LEAST_PAUSE);
    return refresh(status, POLL_SECONDS, NULL, error);
}

gboolean project_status_watch(ProjectStatus *status, int seconds,
                              void (*report)(const CellBuild *build), GError **error)
{
    gint64 deadline =
        seconds ? g_get_monotonic_time() + (gint64)seconds * G_USEC_PER_SEC : G_MAXINT64;
    gboolean is_calm = FALSE;
    while (!is_calm && (status->is_settled || g_get_monotonic_time() < deadline)) {
        progress_show("%u succeeded, %u failed, %u to go",
                      project_status_count(status, BUILD_SUCCEEDED),
                      project_status_count(status, BUILD_FAILED),
                      project_status_count(status, BUILD_PENDING));
        g_usleep(LEAST_PAUSE);
        gboolean was_settled = status->is_settled;
        gint64 left = (deadline - g_get_monotonic_time()) / G_USEC_PER_SEC;
        if (!refresh(status, was_settled ? CALM_SECONDS : (int)CLAMP(left, 1, POLL_SECONDS), report,
                     error))
            return FALSE;
        is_calm = was_settled && status->is_settled;
    }
    progress_clear();
    return TRUE;
}

gboolean project_status_read_logs(ProjectStatus *status, GError **error)
{
    guint read = 0;
    for (guint i = 0; i < status->builds->len && read < MOST_LOGS; i++) {
        CellBuild *build = status->builds->pdata[i];
        if (!g_str_equal(build->status, "failed"))
            continue;
        read++;
        progress_show("reading the log of %s", build->name);
        const ObsBuild address = cell_build_address(build);
        g_autoptr(GError) failure = NULL;
        g_autoptr(GBytes) log =
            obs_get_log(status->project, &address, -(gint64)LOG_TAIL, LOG_TAIL, &failure);
        /* The log may be gone, or be for maintainers only. */
        if (failure && failure->domain != OBS_ERROR) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
        g_autofree char *text = obs_body_to_text(log);
        build->excerpt = build_log_excerpt(text, strlen(text));
    }
    progress_clear();
    return TRUE;
}
