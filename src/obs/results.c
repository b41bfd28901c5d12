#include "obs/results.h"

#include <string.h>

#include "obs/xml.h"
#include "util/url.h"

static void status_clear(ObsStatus *status)
{
    g_free(status->code);
    g_free(status->details);
}

static void status_free(gpointer status)
{
    status_clear(status);
    g_free(status);
}

static void result_free(gpointer data)
{
    ObsResult *result = data;
    g_free(result->repository);
    g_free(result->arch);
    status_clear(&result->own);
    g_hash_table_unref(result->packages);
    g_free(result);
}

void obs_results_free(ObsResults *results)
{
    g_free(results->state);
    g_ptr_array_unref(results->results);
    g_free(results);
}

static ObsStatus read_status(const xmlNode *node)
{
    const char *details = xml_attribute(node, "details", xml_text(xml_child(node, "details")));
    return (ObsStatus){g_strdup(xml_attribute(node, "code", "unknown")),
                       urls_hide_logins(g_strstrip(g_strdup(details)))};
}

static ObsResult *read_result(const xmlNode *node)
{
    ObsResult *result = g_new(ObsResult, 1);
    *result = (ObsResult){g_strdup(xml_attribute(node, "repository", "")),
                          g_strdup(xml_attribute(node, "arch", "")), read_status(node),
                          !g_str_equal(xml_attribute(node, "dirty", "false"), "false"),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, status_free)};
    XML_FOR_EACH (package, node, "status") {
        ObsStatus status = read_status(package);
        g_hash_table_insert(result->packages, g_strdup(xml_attribute(package, "package", "")),
                            g_memdup2(&status, sizeof status));
    }
    return result;
}

ObsResults *obs_get_results(const ObsProject *project, const ObsResults *earlier, int seconds,
                            GError **error)
{
    g_autoptr(GBytes) body = NULL;
    if (earlier) {
        g_autofree char *route =
            obs_route("/build/%s/_result?multibuild=1&oldstate=%s", project->name, earlier->state);
        const ObsRequest request = {.route = route, .root = "resultlist", .long_poll = seconds};
        if (!(body = obs_send(project->client, &request, error)))
            return NULL;
    }
    g_autofree char *route = obs_route("/build/%s/_result?multibuild=1", project->name);
    g_autoptr(xmlDoc) list =
        body && g_bytes_get_size(body)
            ? xml_parse(body, "resultlist", obs_client_get_api(project->client), error)
            : obs_get_xml(project->client, route, "resultlist", error);
    if (!list) {
        obs_advise_on_absent_project(error);
        return NULL;
    }
    ObsResults *results = g_new(ObsResults, 1);
    *results = (ObsResults){g_strdup(xml_attribute(xml_root(list), "state", "")),
                            g_ptr_array_new_with_free_func(result_free)};
    XML_FOR_EACH (node, xml_root(list), "result")
        g_ptr_array_add(results->results, read_result(node));
    return results;
}

const ObsResult *obs_results_find(const ObsResults *results, const char *repository,
                                  const char *arch)
{
    for (guint i = 0; i < results->results->len; i++) {
        const ObsResult *result = results->results->pdata[i];
        if (g_str_equal(result->repository, repository) && g_str_equal(result->arch, arch))
            return result;
    }
    return NULL;
}

gboolean obs_status_is_pending(const ObsStatus *status)
{
    static const char *const pending[] = {"blocked", "scheduled", "dispatching", "building",
                                          "signing", "finished",  "unknown",     NULL};
    return g_strv_contains(pending, status->code) ||
           (g_str_equal(status->code, "broken") && status->details &&
            strstr(status->details, "service in progress"));
}

GHashTable *obs_get_built_sources(const ObsProject *project, const ObsBuild *build, GError **error)
{
    g_autofree char *history =
        obs_route("/build/%s/%s/%s/_jobhistory", project->name, build->repository, build->arch);
    g_autofree char *query = build->package ? obs_route("?package=%s&limit=1", build->package)
                                            : g_strdup("?code=lastfailures");
    g_autofree char *route = g_strconcat(history, query, NULL);
    g_autoptr(xmlDoc) list = obs_get_xml(project->client, route, "jobhistlist", error);
    if (!list)
        return NULL;
    GHashTable *built =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
    XML_FOR_EACH (job, xml_root(list), "jobhist") {
        const char *sums[] = {xml_attribute(job, "srcmd5", "none"),
                              xml_attribute(job, "verifymd5", NULL), NULL};
        g_hash_table_insert(built, g_strdup(xml_attribute(job, "package", "")),
                            g_strdupv((char **)sums));
    }
    return built;
}

static char *build_route(const ObsProject *project, const ObsBuild *build, const char *file)
{
    return obs_route("/build/%s/%s/%s/%s/%s", project->name, build->repository, build->arch,
                     build->package, file);
}

char *obs_get_build_code(const ObsProject *project, const ObsBuild *build, GError **error)
{
    g_autofree char *route = build_route(project, build, "_status");
    g_autoptr(xmlDoc) status = obs_get_xml(project->client, route, "status", error);
    return status ? g_strdup(xml_attribute(xml_root(status), "code", "unknown")) : NULL;
}

char *obs_log_url(const ObsProject *project, const ObsBuild *build)
{
    g_autofree char *route = build_route(project, build, "_log");
    return obs_client_url(project->client, route);
}

GBytes *obs_get_log(const ObsProject *project, const ObsBuild *build, gint64 start, gsize size,
                    GError **error)
{
    g_autofree char *log = build_route(project, build, "_log");
    /* Any text might be a log, so its length is all that tells it from a gateway's. */
    g_autofree char *entry = g_strconcat(log, "?view=entry", NULL);
    g_autoptr(xmlDoc) listing = obs_get_xml(project->client, entry, "directory", error);
    if (!listing)
        return NULL;
    gint64 length = g_ascii_strtoll(
        xml_attribute(xml_child(xml_root(listing), "entry"), "size", "0"), NULL, 10);
    start = start < 0 ? MAX(length + start, 0) : start;
    if (start > length) {
        g_set_error(error, OBS_ERROR, 416, "the log of %s has begun again", build->package);
        return NULL;
    }
    gint64 end = MIN(start + (gint64)size, length);
    if (start == end)
        return g_bytes_new_static("", 0);
    g_autofree char *route = g_strdup_printf(
        "%s?nostream=1&start=%" G_GINT64_FORMAT "&end=%" G_GINT64_FORMAT, log, start, end);
    return obs_send(project->client, &(ObsRequest){.route = route, .size = (gsize)(end - start)},
                    error);
}
