#include "obs/project_files.h"

#include <string.h>

#define PACKAGE "_project"
#define CONFIG "_config"
#define MD5_OF_NOTHING "d41d8cd98f00b204e9800998ecf8427e"

/* The config takes effect only by a route of its own. */
static char *route_of(const ObsProject *project, const char *name)
{
    return g_str_equal(name, CONFIG) ? obs_route("/source/%s/" CONFIG, project->name)
                                     : obs_route("/source/%s/" PACKAGE "/%s", project->name, name);
}

gboolean obs_read_project_file(const ObsProject *project, const char *name, guint *revision,
                               GBytes **body, GError **error)
{
    g_autofree char *wanted = *revision ? g_strdup_printf("%u", *revision) : NULL;
    GError *failure = NULL;
    g_autoptr(ObsListing) listing = obs_list_files(project, PACKAGE, wanted, &failure);
    *body = NULL;
    if (!listing)
        return obs_allow_absent(failure, error);
    *revision = listing->revision ? (guint)g_ascii_strtoull(listing->revision, NULL, 10) : 0;
    const ObsFile *file = obs_files_find(listing->files, name);
    return !file || (*body = obs_read_file(project, PACKAGE, file, listing->revision, error));
}

static char *read_md5(const ObsProject *project, const char *name, GError **error)
{
    g_autoptr(ObsListing) listing = obs_list_files(project, PACKAGE, NULL, error);
    const ObsFile *file = listing ? obs_files_find(listing->files, name) : NULL;
    return listing ? g_strdup(file ? file->md5 : MD5_OF_NOTHING) : NULL;
}

char *obs_read_config(const ObsProject *project, GError **error)
{
    g_autofree char *md5 = read_md5(project, CONFIG, error);
    g_autofree char *route = route_of(project, CONFIG);
    const ObsRequest request = {.route = route, .md5 = md5};
    g_autoptr(GBytes) body = md5 ? obs_send(project->client, &request, error) : NULL;
    return body ? g_strdup(g_bytes_get_size(body) ? g_bytes_get_data(body, NULL) : "") : NULL;
}

typedef struct {
    const ObsProject *project;
    const char *name;
    const char *text;
} Write;

static gboolean check_written(G_GNUC_UNUSED ObsClient *client, gconstpointer data, gboolean *done,
                              GError **error)
{
    const Write *write = data;
    g_autofree char *theirs = read_md5(write->project, write->name, error);
    g_autofree char *ours = g_compute_checksum_for_string(G_CHECKSUM_MD5, write->text, -1);
    *done = g_strcmp0(theirs, ours) == 0;
    return theirs != NULL;
}

gboolean obs_write_project_file(const ObsProject *project, const char *name, const char *text,
                                GError **error)
{
    g_autofree char *route = route_of(project, name);
    const Write write = {project, name, text};
    const ObsRequest request = {
        "PUT", route, text, strlen(text), .check_done = check_written, .data = &write};
    g_autoptr(GBytes) reply = obs_send(project->client, &request, error);
    return reply != NULL;
}
