#include "publish/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "util/error.h"
#include "util/file.h"
#include "util/interrupt.h"

static gboolean cannot_write(const char *path, GError **error)
{
    return error_set(error, "cannot write '%s': %s", path, g_strerror(errno));
}

static gboolean copy_from(int source, const char *to, GError **error)
{
    int copy = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (copy < 0)
        return cannot_write(to, error);
    gboolean fine = TRUE;
    for (gssize sent = 1; fine && sent;) {
        sent = sendfile(copy, source, NULL, 64 * MIB);
        fine = (sent >= 0 || errno == EINTR || cannot_write(to, error)) && interrupt_check(error);
    }
    return close(copy) == 0 ? fine : fine && cannot_write(to, error);
}

gboolean disk_copy(const char *from, const char *to, GError **error)
{
    int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return error_set(error, "cannot read '%s': %s", from, g_strerror(errno));
    gboolean copied = copy_from(source, to, error);
    close(source);
    return copied;
}

gboolean disk_link(const char *target, const char *link, GError **error)
{
    return symlink(target, link) == 0 || cannot_write(link, error);
}

gboolean disk_move(const char *from, const char *to, GError **error)
{
    return rename(from, to) == 0 || cannot_write(to, error);
}

gboolean disk_sync(const char *path, GError **error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    /* Some file systems cannot do it for a folder. */
    gboolean fine =
        (file >= 0 && (fsync(file) == 0 || errno == EINVAL)) || cannot_write(path, error);
    if (file >= 0)
        close(file);
    return fine;
}

gboolean disk_sync_tree(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return TRUE;
    g_autoptr(GPtrArray) names = file_list_dir(path);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *below = g_build_filename(path, names->pdata[i], NULL);
        if (!disk_sync_tree(below, error))
            return FALSE;
    }
    return disk_sync(path, error);
}
