#include "publish/commit.h"

#include <string.h>
#include <unistd.h>

#include "publish/disk.h"
#include "publish/stage.h"
#include "util/file.h"
#include "util/text.h"

static gboolean move_entry(const char *from, const char *to, const char *name, GError **error)
{
    g_autofree char *source = g_build_filename(from, name, NULL);
    g_autofree char *target = g_build_filename(to, name, NULL);
    return disk_move(source, target, error);
}

static gboolean move_rpms(const char *stage, const char *folder, const char *name, GError **error)
{
    g_autofree char *from = g_build_filename(stage, name, NULL);
    g_autofree char *to = g_build_filename(folder, name, NULL);
    g_autoptr(GPtrArray) files = file_list_dir(from);
    if (!file_make_dir(to, error))
        return FALSE;
    for (guint i = 0; i < files->len; i++)
        if (!move_entry(from, to, files->pdata[i], error))
            return FALSE;
    return disk_sync(to, error);
}

/* No client sees these before the link leads to the metadata that lists them. */
static gboolean move_unlisted(const char *stage, const GPtrArray *names, const char *folder,
                              GError **error)
{
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (name_is_rpm_folder(name) && !move_rpms(stage, folder, name, error))
            return FALSE;
        if (g_str_has_prefix(name, METADATA_FOLDER_PREFIX) &&
            !move_entry(stage, folder, name, error))
            return FALSE;
    }
    return disk_sync(folder, error);
}

gboolean commit_update(const Update *update, const char *stage, GError **error)
{
    const char *folder = update->folder;
    if (!update->before->name) {
        g_autofree char *top = g_path_get_dirname(folder);
        return disk_move(stage, folder, error) && disk_sync(top, error);
    }
    g_autoptr(GPtrArray) names = file_list_dir(stage);
    const char *repo_file = strrchr(update->repo_file, '/') + 1;
    return move_unlisted(stage, names, folder, error) &&
           (!update->needs_metadata || move_entry(stage, folder, "repodata", error)) &&
           (!strings_contain(names, repo_file) || move_entry(stage, folder, repo_file, error)) &&
           disk_sync(folder, error);
}

/* A file that was never published is not ours to remove. */
static void remove_unlisted_rpms(const char *folder, const Record *record, gboolean is_current)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; is_current && i < record->rpms->len; i++)
        g_hash_table_add(listed, record->rpms->pdata[i]);
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (json_object_get(record->contents, name) && !g_hash_table_contains(listed, name))
            unlink(path);
    }
    if (!is_current)
        rmdir(folder);
}

void remove_unlisted(const char *folder)
{
    g_autofree char *link = g_build_filename(folder, "repodata", NULL);
    g_autofree char *metadata = g_file_read_link(link, NULL);
    g_autoptr(Record) record = record_load(folder, NULL);
    if (!metadata || !record)
        return;
    g_autofree char *current = record_rpm_folder(record);
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name_is_rpm_folder(name))
            remove_unlisted_rpms(path, record, g_str_equal(name, current));
        else if (g_str_has_prefix(name, METADATA_FOLDER_PREFIX) && !strstr(metadata, name))
            file_remove_tree(path);
    }
}
