#include "publish/stage.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "publish/disk.h"
#include "template/template.h"
#include "util/error.h"
#include "util/file.h"
#include "util/process.h"
#include "util/progress.h"
#include "util/text.h"
#include "workspace/templates.h"

static gboolean needs_copy(const Update *update, const Release *release)
{
    return release->is_new || update_changes_key(update);
}

static gboolean copy_rpm(const Release *release, const char *path, GError **error)
{
    progress_show("copying %s", release->file);
    g_autoptr(RpmFile) copy =
        disk_copy(release->rpm->path, path, error) ? rpm_file_read(path, error) : NULL;
    progress_clear();
    return copy && (g_str_equal(copy->content, release->rpm->content) ||
                    error_set(error, "'%s' was changed meanwhile; run the command again",
                              release->rpm->path));
}

/* Those that are in place already get a link, for createrepo_c to follow. */
static gboolean stage_rpms(const Update *update, const char *folder, const SigningKey *key,
                           GError **error)
{
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    if (!file_make_dir(folder, error))
        return FALSE;
    for (guint i = 0; i < update->releases->len; i++) {
        const Release *release = update->releases->pdata[i];
        if (!release->is_kept)
            continue;
        g_autofree char *path = g_build_filename(folder, release->file, NULL);
        g_autofree char *target = realpath(release->rpm->path, NULL);
        if (needs_copy(update, release))
            g_ptr_array_add(copies, release->file);
        if (needs_copy(update, release) ? !copy_rpm(release, path, error)
                                        : !disk_link(target ?: release->rpm->path, path, error))
            return FALSE;
    }
    return !key || !copies->len || sign_rpms(key, folder, copies, error);
}

static void remove_links(const char *folder)
{
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            unlink(path);
    }
}

/* gzip is the compression that every dnf and zypper reads. */
static gboolean run_createrepo(const Update *update, const char *stage, GError **error)
{
    g_autofree char *published = realpath(update->folder, NULL);
    /* It takes the entry of an RPM whose name, size and time are those in the metadata. */
    gboolean reuses = update->before->name && !update_changes_key(update) && !update->has_lost_rpms;
    progress_show("writing the metadata of %s", update->distro->name);
    g_autoptr(ProcessResult) result =
        process_check(ARGV("createrepo_c", "--quiet", "--no-database", "--general-compress-type=gz",
                           ".", reuses ? "--update" : NULL, "--update-md-path", published),
                      &(ProcessOptions){.folder = stage}, error);
    progress_clear();
    return result != NULL;
}

static gboolean lists_every_rpm(const Update *update, const char *path, const char *ending)
{
    gzFile file = gzopen(path, "rbe");
    guint count = 0;
    char line[4 * KIB] = "";
    gboolean has_ended = FALSE;
    while (file && gzgets(file, line, sizeof line)) {
        count += g_str_has_prefix(line, "<package ");
        has_ended = g_str_has_suffix(g_strchomp(line), ending);
    }
    return file && gzclose(file) == Z_OK && has_ended && count == update->after->rpms->len;
}

/* createrepo_c can end with status 0 when it could not read an RPM, or write all of a file. */
static gboolean check_metadata(const Update *update, const char *repodata, GError **error)
{
    static const char *const kinds[][2] = {{"-primary.xml.gz", "</metadata>"},
                                           {"-filelists.xml.gz", "</filelists>"},
                                           {"-other.xml.gz", "</otherdata>"}};
    guint whole = 0;
    for (guint i = 0; i < update->after->metadata->len; i++) {
        g_autofree char *path = g_build_filename(repodata, update->after->metadata->pdata[i], NULL);
        for (gsize j = 0; j < G_N_ELEMENTS(kinds); j++)
            whole +=
                g_str_has_suffix(path, kinds[j][0]) && lists_every_rpm(update, path, kinds[j][1]);
    }
    g_autofree char *index_path = g_build_filename(repodata, "repomd.xml", NULL);
    g_autofree char *index = file_read_text(index_path, MIB, NULL);
    return (whole == G_N_ELEMENTS(kinds) && index && strstr(index, "</repomd>")) ||
           error_set(error, "createrepo_c left the metadata of %s incomplete; is the disk full?",
                     update->distro->name);
}

/* A client that has just read the earlier repomd.xml goes on to ask for the files in it. */
static gboolean add_earlier_metadata(const Update *update, const char *repodata, GError **error)
{
    for (guint i = 0; i < update->before->metadata->len; i++) {
        const char *name = update->before->metadata->pdata[i];
        g_autofree char *from = g_build_filename(update->folder, "repodata", name, NULL);
        g_autofree char *to = g_build_filename(repodata, name, NULL);
        if (g_file_test(from, G_FILE_TEST_EXISTS) && !g_file_test(to, G_FILE_TEST_EXISTS) &&
            !disk_copy(from, to, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean stage_metadata(Update *update, const char *stage, const SigningKey *key,
                               GError **error)
{
    g_autofree char *repodata = g_build_filename(stage, "repodata", NULL);
    if (!run_createrepo(update, stage, error))
        return FALSE;
    g_autoptr(GPtrArray) names = file_list_dir(repodata);
    for (guint i = 0; i < names->len; i++)
        if (g_str_has_suffix(names->pdata[i], ".gz"))
            g_ptr_array_add(update->after->metadata, g_strdup(names->pdata[i]));
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *name = g_strconcat(METADATA_FOLDER_PREFIX, unique, NULL);
    g_autofree char *folder = g_build_filename(stage, name, NULL);
    return check_metadata(update, repodata, error) &&
           (!key || sign_metadata(key, repodata, error)) &&
           add_earlier_metadata(update, repodata, error) &&
           record_write(update->after, repodata, error) && disk_move(repodata, folder, error) &&
           disk_link(name, repodata, error);
}

static char *make_url(const Update *update)
{
    if (update->after->url)
        return g_build_path("/", update->after->url, update->distro->name, NULL);
    g_autofree char *path = g_canonicalize_filename(update->folder, NULL);
    g_autofree char *escaped = g_uri_escape_string(path, "/", FALSE);
    return g_strconcat("file://", escaped, NULL);
}

static char *read_template(const char *name, gconstpointer workspace, GError **error)
{
    return template_file_read(workspace, name, error);
}

static gboolean stage_repo_file(const Update *update, const char *stage, const Workspace *workspace,
                                GError **error)
{
    g_autoptr(json_t) values =
        json_pack("{ss ss so sb}", "name", update->after->name, "distro", update->distro->name,
                  "url", json_take_text(make_url(update)), "signed", update->after->key != NULL);
    g_autofree char *text =
        template_expand("publish/client.repo", values, read_template, workspace, NULL, NULL, error);
    g_autofree char *earlier = file_read_text(update->repo_file, MIB, NULL);
    g_autofree char *path = g_build_filename(stage, strrchr(update->repo_file, '/'), NULL);
    return text && (g_strcmp0(text, earlier) == 0 || file_write(path, text, -1, error));
}

gboolean stage_update(Update *update, const char *stage, const PublishOptions *options,
                      const SigningKey *key, GError **error)
{
    if (!file_make_dir(stage, error) || !stage_repo_file(update, stage, options->workspace, error))
        return FALSE;
    g_autofree char *name = record_rpm_folder(update->after);
    g_autofree char *rpms = g_build_filename(stage, name, NULL);
    if (update->needs_metadata &&
        (!stage_rpms(update, rpms, key, error) || !stage_metadata(update, stage, key, error)))
        return FALSE;
    remove_links(rpms);
    return disk_sync_tree(stage, error);
}
