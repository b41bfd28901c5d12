#include "obs/sources.h"

#include <string.h>

#include "obs/xml.h"
#include "util/error.h"
#include "util/progress.h"
#include "util/url.h"

#define LONGEST_NAME 200
#define SERVICE_SECONDS 1800

static gboolean check_name(const char *kind, const char *name, const char *pattern, GError **error)
{
    if (strlen(name) <= LONGEST_NAME && !g_str_equal(name, "0") &&
        g_regex_match_simple(pattern, name, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0))
        return TRUE;
    return error_set(error,
                     "OBS does not take '%s' as the name of a %s: it must start with a letter or "
                     "a digit, and have at most %d of A-Z a-z 0-9 _ . + -",
                     name, kind, LONGEST_NAME);
}

gboolean obs_check_project_name(const char *name, GError **error)
{
    return check_name("project", name, "^[A-Za-z0-9][-+.\\w]*(:[-+A-Za-z0-9][-+.\\w]*)*$", error);
}

gboolean obs_check_package_name(const char *name, GError **error)
{
    return check_name("package", name, "^[A-Za-z0-9][-+.A-Za-z0-9_]*$", error);
}

static void info_free(gpointer data)
{
    ObsSourceInfo *info = data;
    g_free(info->revision);
    g_free(info->own_md5);
    g_free(info->expanded_md5);
    g_free(info->build_md5);
    g_free(info->error);
    g_free(info);
}

GHashTable *obs_source_infos(const ObsProject *project, GError **error)
{
    g_autofree char *route = obs_route("/source/%s?view=info&nofilename=1", project->name);
    g_autoptr(xmlDoc) list = obs_get_xml(project->client, route, "sourceinfolist", error);
    if (!list)
        return NULL;
    GHashTable *infos = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, info_free);
    XML_FOR_EACH (node, xml_root(list), "sourceinfo") {
        const char *problem = xml_text(xml_child(node, "error"));
        ObsSourceInfo *info = g_new(ObsSourceInfo, 1);
        *info = (ObsSourceInfo){
            g_strdup(xml_attribute(node, "rev", "")),
            g_strdup(xml_attribute(node, "lsrcmd5", xml_attribute(node, "srcmd5", ""))),
            g_strdup(xml_attribute(node, "verifymd5", "")),
            g_strdup(xml_attribute(node, "srcmd5", "")),
            *problem ? urls_hide_logins(g_strdup(problem)) : NULL,
            strstr(problem, "service in progress") || strstr(problem, "source update running"),
        };
        g_hash_table_insert(infos, g_strdup(xml_attribute(node, "package", "")), info);
    }
    return infos;
}

ObsListing *obs_listing_parse(const ObsClient *client, GBytes *reply, GError **error)
{
    g_autoptr(xmlDoc) directory = xml_parse(reply, "directory", obs_client_get_api(client), error);
    if (!directory)
        return NULL;
    ObsListing *listing = g_new(ObsListing, 1);
    *listing =
        (ObsListing){g_strdup(xml_attribute(xml_root(directory), "rev", NULL)), obs_files_new(),
                     xml_attribute(xml_root(directory), "error", NULL) != NULL};
    XML_FOR_EACH (entry, xml_root(directory), "entry") {
        ObsFile *file = obs_files_add(listing->files, xml_attribute(entry, "name", ""),
                                      xml_attribute(entry, "md5", ""), NULL);
        file->size = g_ascii_strtoull(xml_attribute(entry, "size", "0"), NULL, 10);
    }
    return listing;
}

static ObsListing *list_files(ObsClient *client, const char *route, GError **error)
{
    g_autoptr(GBytes) reply =
        obs_send(client, &(ObsRequest){.route = route, .root = "directory"}, error);
    return reply ? obs_listing_parse(client, reply, error) : NULL;
}

ObsListing *obs_list_files(const ObsProject *project, const char *package, const char *revision,
                           GError **error)
{
    g_autofree char *route =
        revision ? obs_route("/source/%s/%s?rev=%s", project->name, package, revision)
                 : obs_route("/source/%s/%s", project->name, package);
    return list_files(project->client, route, error);
}

ObsListing *obs_list_built_files(const ObsProject *project, const char *package, GError **error)
{
    g_autofree char *route = obs_route("/source/%s/%s?expand=1", project->name, package);
    return list_files(project->client, route, error);
}

void obs_listing_free(ObsListing *listing)
{
    g_free(listing->revision);
    g_ptr_array_unref(listing->files);
    g_free(listing);
}

GBytes *obs_read_file(const ObsProject *project, const char *package, const ObsFile *file,
                      const char *revision, GError **error)
{
    g_autofree char *route =
        revision
            ? obs_route("/source/%s/%s/%s?rev=%s", project->name, package, file->name, revision)
            : obs_route("/source/%s/%s/%s?expand=1", project->name, package, file->name);
    return obs_send(project->client, &(ObsRequest){.route = route, .md5 = file->md5}, error);
}

static void revision_free(gpointer data)
{
    ObsRevision *revision = data;
    g_free(revision->number);
    g_free(revision->md5);
    g_free(revision->user);
    g_free(revision->comment);
    g_free(revision);
}

GPtrArray *obs_list_revisions(const ObsProject *project, const char *package, GError **error)
{
    g_autofree char *route = obs_route("/source/%s/%s/_history", project->name, package);
    g_autoptr(xmlDoc) list = obs_get_xml(project->client, route, "revisionlist", error);
    if (!list)
        return NULL;
    GPtrArray *revisions = g_ptr_array_new_with_free_func(revision_free);
    XML_FOR_EACH (node, xml_root(list), "revision") {
        const ObsRevision revision = {
            g_strdup(xml_attribute(node, "rev", "")),
            g_strdup(xml_text(xml_child(node, "srcmd5"))),
            g_strdup(xml_text(xml_child(node, "user"))),
            g_strdup(xml_text(xml_child(node, "comment"))),
            g_ascii_strtoll(xml_text(xml_child(node, "time")), NULL, 10),
        };
        g_ptr_array_add(revisions, g_memdup2(&revision, sizeof revision));
    }
    return revisions;
}

typedef struct {
    const ObsProject *project;
    const char *package;
    const GPtrArray *base;
} Deletion;

static gboolean check_deletion(G_GNUC_UNUSED ObsClient *client, gconstpointer data, gboolean *done,
                               GError **error)
{
    const Deletion *deletion = data;
    GError *failure = NULL;
    g_autoptr(ObsListing) listing =
        obs_list_files(deletion->project, deletion->package, NULL, &failure);
    *done = !listing;
    if (!listing)
        return obs_allow_absent(failure, error);
    g_autofree char *now = obs_files_srcmd5(listing->files);
    g_autofree char *planned = obs_files_srcmd5(deletion->base);
    return g_str_equal(now, planned) ||
           error_set(error, "someone changed it on the server just now; run push again");
}

gboolean obs_delete_package(const ObsProject *project, const char *package, const GPtrArray *base,
                            GError **error)
{
    const Deletion deletion = {project, package, base};
    gboolean done = FALSE;
    if (!check_deletion(project->client, &deletion, &done, error))
        return FALSE;
    if (done)
        return TRUE;
    g_autofree char *route = obs_route("/source/%s/%s", project->name, package);
    GError *failure = NULL;
    G_GNUC_UNUSED g_autoptr(GBytes) reply = obs_send(
        project->client,
        &(ObsRequest){"DELETE", route, .check_done = check_deletion, .data = &deletion}, &failure);
    return obs_allow_absent(failure, error);
}

gboolean obs_wait_for_services(const ObsProject *project, const char *package, char **failure,
                               GError **error)
{
    g_autofree char *route = obs_route("/source/%s/%s", project->name, package);
    gint64 deadline = g_get_monotonic_time() + (gint64)SERVICE_SECONDS * G_USEC_PER_SEC;
    for (gulong pause = G_USEC_PER_SEC / 20; g_get_monotonic_time() < deadline;
         pause = MIN(pause * 2, 5 * G_USEC_PER_SEC)) {
        g_autoptr(xmlDoc) directory = obs_get_xml(project->client, route, "directory", error);
        if (!directory)
            return FALSE;
        const xmlNode *services = xml_child(xml_root(directory), "serviceinfo");
        const char *code = xml_attribute(services, "code", "");
        if (g_str_equal(code, "failed"))
            *failure =
                urls_hide_logins(g_strstrip(g_strdup(xml_text(xml_child(services, "error")))));
        if (!g_str_equal(code, "running"))
            return TRUE;
        progress_show("%s: waiting for the source service", package);
        g_usleep(pause);
    }
    *failure = g_strdup_printf("it is still running after %d minutes", SERVICE_SECONDS / 60);
    return TRUE;
}
