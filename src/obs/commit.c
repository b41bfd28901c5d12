#include "obs/commit.h"

#include <string.h>

#include "obs/xml.h"
#include "util/error.h"
#include "util/file.h"
#include "util/progress.h"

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
    g_autoptr(ObsListing) listing = obs_list_files(commit->project, commit->package, NULL, error);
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
        "POST",        route, list, strlen(list), .root = "directory", .check_done = check_commit,
        .data = commit};
    g_autoptr(GBytes) reply = obs_send(client, &request, error);
    if (!reply || *commit->revision)
        return reply != NULL;
    g_autoptr(ObsListing) answer = obs_listing_parse(client, reply, error);
    if (!answer)
        return FALSE;
    if (answer->is_missing)
        *missing = g_steal_pointer(&answer);
    else
        *commit->revision = g_strdup(answer->revision ? answer->revision : "");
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
