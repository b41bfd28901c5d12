/* Descriptions hold the checksums of these archives, so their bytes can never change. */
#include "source/git.h"
#include "source/libarchive.h"
#include "util/error.h"
#include "util/interrupt.h"
#include "util/progress.h"

typedef struct {
    Archive *archive;
    const char *top_dir;
    gint64 time;
} Writer;

static gboolean fail(const Writer *writer, GError **error)
{
    return error_set(error, "cannot write the archive: %s", archive_get_reason(writer->archive));
}

static gboolean write_entry(const Writer *writer, const GitEntry *from, GBytes *content,
                            GError **error)
{
    static const mode_t modes[] = {
        [GIT_FOLDER] = AE_IFDIR | 0755,
        [GIT_FILE] = AE_IFREG | 0644,
        [GIT_EXECUTABLE] = AE_IFREG | 0755,
        [GIT_LINK] = AE_IFLNK | 0777,
    };
    gsize size = 0;
    const char *data = content ? g_bytes_get_data(content, &size) : NULL;
    g_autofree char *path = g_strconcat(writer->top_dir, "/", from->path, NULL);
    g_autoptr(ArchiveEntry) entry = archive_entry_new();
    archive_entry_copy_pathname(entry, path);
    archive_entry_set_mode(entry, modes[from->kind]);
    archive_entry_set_mtime(entry, writer->time, 0);
    if (from->kind == GIT_LINK) {
        g_autofree char *target = g_strndup(data, size);
        archive_entry_copy_symlink(entry, target);
        size = 0;
    }
    archive_entry_set_size(entry, (la_int64_t)size);
    if (archive_write_header(writer->archive, entry) != ARCHIVE_OK ||
        (size && archive_write_data(writer->archive, data, size) != (la_ssize_t)size))
        return fail(writer, error);
    return interrupt_check(error);
}

static gboolean write_entries(const Writer *writer, const GPtrArray *entries, GError **error)
{
    for (guint done = 0; done < entries->len;) {
        g_autoptr(GPtrArray) contents =
            git_read_entries((GitEntry **)entries->pdata + done, entries->len - done, error);
        if (!contents)
            return FALSE;
        progress_show("packing %s: %u of %u files", writer->top_dir, done, entries->len);
        for (guint i = 0; i < contents->len; i++)
            if (!write_entry(writer, entries->pdata[done++], contents->pdata[i], error))
                return FALSE;
    }
    return TRUE;
}

/* Every setting that shapes the bytes is named, so that a new default cannot change them. */
static gboolean choose_format(Archive *archive, gboolean compressed)
{
    return archive_write_set_format_gnutar(archive) == ARCHIVE_OK &&
           archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
           (!compressed || (archive_write_add_filter_xz(archive) == ARCHIVE_OK &&
                            archive_write_set_options(
                                archive, "xz:compression-level=6,xz:threads=1") == ARCHIVE_OK));
}

gboolean git_tree_write_archive(const GitTree *tree, const char *top_dir, const char *path,
                                GError **error)
{
    g_autoptr(Archive) archive = archive_write_new();
    const Writer writer = {archive, top_dir, tree->time};
    if (!choose_format(archive, g_str_has_suffix(path, ".xz")) ||
        archive_write_open_filename(archive, path) != ARCHIVE_OK)
        return fail(&writer, error);
    gboolean written = write_entry(&writer, &(GitEntry){GIT_FOLDER, ""}, NULL, error) &&
                       write_entries(&writer, tree->entries, error);
    progress_clear();
    return written && (archive_write_close(archive) == ARCHIVE_OK || fail(&writer, error));
}
