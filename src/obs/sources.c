#include "obs/sources.h"

#include <string.h>

#include "obs/xml.h"
#include "util/error.h"
#include "util/file.h"
#include "util/progress.h"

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
    g_free(info->error);
    g_free(info);
}

GHashTable *obs_source_infos(const ObsProject *project, GError **error)
{
    g_autofree char *route = obs_route("/source/%s?view=info&nofilename=1", project->name);
    g_autoptr(xmlDoc) list = xml_fetch(project->client, route, "sourceinfolist", error);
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
            *problem ? g_strdup(problem) : NULL,
            strstr(problem, "service in progress") || strstr(problem, "source update running"),
        };
        g_hash_table_insert(infos, g_strdup(xml_attribute(node, "package", "")), info);
    }
    return infos;
}

static ObsListing *read_listing(const xmlDoc *directory)
{
    ObsListing *listing = g_new(ObsListing, 1);
    *listing =
        (ObsListing){g_strdup(xml_attribute(xml_root(directory), "rev", NULL)), obs_files_new()};
    XML_FOR_EACH (entry, xml_root(directory), "entry") {
        ObsFile *file = obs_files_add(listing->files, xml_attribute(entry, "name", ""),
                                      xml_attribute(entry, "md5", ""), NULL);
        file->size = g_ascii_strtoull(xml_attribute(entry, "size", "0"), NULL, 10);
    }
    return listing;
}

ObsListing *obs_list_files(const ObsProject *project, const char *package, gboolean expand,
                           GError **error)
{
    g_autofree char *route = expand ? obs_route("/source/%s/%s?expand=1", project->name, package)
                                    : obs_route("/source/%s/%s", project->name, package);
    g_autoptr(xmlDoc) directory = xml_fetch(project->client, route, "directory", error);
    return directory ? read_listing(directory) : NULL;
}

void obs_listing_free(ObsListing *listing)
{
    g_free(listing->revision);
    g_ptr_array_unref(listing->files);
    g_free(listing);
}

GBytes *obs_read_file(const ObsProject *project, const char *package, const char *name,
                      const char *revision, GError **error)
{
    g_autofree char *route =
        revision ? obs_route("/source/%s/%s/%s?rev=%s", project->name, package, name, revision)
                 : obs_route("/source/%s/%s/%s?expand=1", project->name, package, name);
    return obs_get(project->client, route, error);
}

typedef struct {
    const ObsProject *project;
    const char *package;
    const GPtrArray *files;
    char *base_md5;
    char *target_md5;
    char **revision; /* set once the commit is there */
} Commit;

/* OBS has no compare-and-swap, and makes a new revision even of an identical list. So this is asked
 * just before each attempt. */
static gboolean check_commit(G_GNUC_UNUSED ObsClient *client, gconstpointer data, gboolean *done,
                             GError **error)
{
    const Commit *commit = data;
    g_autoptr(ObsListing) listing = obs_list_files(commit->project, commit->package, FALSE, error);
    if (!listing)
        return FALSE;
    g_autofree char *md5 = obs_files_srcmd5(listing->files);
    *done = g_str_equal(md5, commit->target_md5);
    if (*done)
        *commit->revision = g_strdup(listing->revision ? listing->revision : "");
    else if (!g_str_equal(md5, commit->base_md5))
        return error_set(error, "someone changed it on the server just now; run push again");
    return TRUE;
}

static char *file_list_text(const GPtrArray *files)
{
    g_autoptr(xmlDoc) directory = xml_new("directory");
    for (guint i = 0; i < files->len; i++) {
        const ObsFile *file = files->pdata[i];
        xmlNode *entry = xml_add(xml_root(directory), "entry", NULL);
        xml_set_attribute(entry, "name", file->name);
        xml_set_attribute(entry, "md5", file->md5);
        if (file->text || file->path) {
            g_autofree char *hash = g_strconcat("sha256:", file->sha256, NULL);
            xml_set_attribute(entry, "hash", hash);
        }
    }
    return xml_to_text(directory);
}

/* Nothing of this shows in the package until a list names it. */
static gboolean upload(const Commit *commit, const GPtrArray *missing, GError **error)
{
    for (guint i = 0; i < missing->len; i++) {
        const char *name = ((ObsFile *)missing->pdata[i])->name;
        const ObsFile *file = obs_files_find(commit->files, name);
        if (!file || !(file->text || file->path))
            return error_set(error, "the server has lost the content of '%s'", name);
        progress_show("%s: uploading %s (%.1f MiB)", commit->package, name,
                      (double)file->size / MIB);
        g_autofree char *route = obs_route("/source/%s/%s/%s?rev=repository", commit->project->name,
                                           commit->package, name);
        const ObsRequest request = {"PUT", route, file->text, file->size, file->path};
        g_autoptr(GBytes) reply = obs_send(commit->project->client, &request, error);
        if (!reply)
            return FALSE;
    }
    return TRUE;
}

/* Either the commit is there after this, or `missing` names the content that the server lacks. */
static gboolean offer_list(const Commit *commit, const char *comment, ObsListing **missing,
                           GError **error)
{
    ObsClient *client = commit->project->client;
    gboolean done = FALSE;
    if (!check_commit(client, commit, &done, error) || done)
        return done;
    g_autofree char *route = obs_route("/source/%s/%s?cmd=commitfilelist&withvalidate=1&comment=%s",
                                       commit->project->name, commit->package, comment);
    g_autofree char *list = file_list_text(commit->files);
    const ObsRequest request = {
        "POST", route, list, strlen(list), .check_done = check_commit, .data = commit};
    g_autoptr(GBytes) reply = obs_send(client, &request, error);
    if (!reply || *commit->revision)
        return reply != NULL;
    g_autoptr(xmlDoc) directory = xml_parse(reply, "directory", obs_client_get_api(client), error);
    if (!directory)
        return FALSE;
    if (xml_attribute(xml_root(directory), "error", NULL))
        *missing = read_listing(directory);
    else
        *commit->revision = g_strdup(xml_attribute(xml_root(directory), "rev", ""));
    return TRUE;
}

char *obs_commit(const ObsProject *project, const char *package, const GPtrArray *base,
                 const GPtrArray *files, const char *comment, GError **error)
{
    char *revision = NULL;
    g_autofree char *base_md5 = obs_files_srcmd5(base);
    g_autofree char *target_md5 = obs_files_srcmd5(files);
    const Commit commit = {project, package, files, base_md5, target_md5, &revision};
    g_autoptr(ObsListing) missing = NULL;
    g_autoptr(ObsListing) still_missing = NULL;
    if (!offer_list(&commit, comment, &missing, error) || !missing)
        return revision;
    if (upload(&commit, missing->files, error) &&
        offer_list(&commit, comment, &still_missing, error) && still_missing)
        error_set(error,
                  "the server did not receive the files that were uploaded; did one change?");
    return revision;
}

gboolean obs_delete_package(const ObsProject *project, const char *package, GError **error)
{
    g_autofree char *route = obs_route("/source/%s/%s", project->name, package);
    g_autoptr(GError) failure = NULL;
    g_autoptr(GBytes) reply = obs_send(project->client, &(ObsRequest){"DELETE", route}, &failure);
    /* A repeat, after a reply was lost, finds it gone. */
    if (reply || g_error_matches(failure, OBS_ERROR, 404))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

static gboolean check_text(ObsClient *client, gconstpointer data, gboolean *done, GError **error)
{
    const ObsRequest *request = data;
    g_autoptr(GBytes) body = NULL;
    if (!obs_get_optional(client, request->route, &body, error))
        return FALSE;
    g_autofree char *text = obs_body_to_text(body);
    *done = body && g_str_equal(text, request->body);
    return TRUE;
}

gboolean obs_put_text(ObsClient *client, const char *route, const char *text, GError **error)
{
    const ObsRequest request = {
        "PUT", route, text, strlen(text), .check_done = check_text, .data = &request};
    g_autoptr(GBytes) reply = obs_send(client, &request, error);
    return reply != NULL;
}

gboolean obs_wait_for_services(const ObsProject *project, const char *package, char **failure,
                               GError **error)
{
    g_autofree char *route = obs_route("/source/%s/%s", project->name, package);
    gint64 deadline = g_get_monotonic_time() + (gint64)SERVICE_SECONDS * G_USEC_PER_SEC;
    for (gulong pause = G_USEC_PER_SEC / 20; g_get_monotonic_time() < deadline;
         pause = MIN(pause * 2, 5 * G_USEC_PER_SEC)) {
        g_autoptr(xmlDoc) directory = xml_fetch(project->client, route, "directory", error);
        if (!directory)
            return FALSE;
        const xmlNode *services = xml_child(xml_root(directory), "serviceinfo");
        const char *code = xml_attribute(services, "code", "");
        if (g_str_equal(code, "failed"))
            *failure = g_strstrip(g_strdup(xml_text(xml_child(services, "error"))));
        if (!g_str_equal(code, "running"))
            return TRUE;
        progress_show("%s: waiting for the source service", package);
        g_usleep(pause);
    }
    *failure = g_strdup_printf("it is still running after %d minutes", SERVICE_SECONDS / 60);
    return TRUE;
}
