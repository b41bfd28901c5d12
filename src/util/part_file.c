#include "util/part_file.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "util/error.h"
#include "util/interrupt.h"
#include "util/temporary.h"

static void remove_file(const char *path)
{
    unlink(path);
}

static gboolean cannot_write(const PartFile *file, GError **error)
{
    return error_set(error, "cannot write '%s': %s", file->path, g_strerror(errno));
}

PartFile *part_file_new(const char *path, int mode, GError **error)
{
    static const TemporaryKind kind = {".part-ohpcgen-", FALSE, remove_file};
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(PartFile) file = g_new0(PartFile, 1);
    file->path = g_strdup(path);
    interrupt_defer();
    file->descriptor = temporary_make(&kind, folder, mode, &file->part_path);
    return file->descriptor >= 0 || cannot_write(file, error) ? g_steal_pointer(&file) : NULL;
}

gboolean part_file_write(PartFile *file, const void *data, gsize size, GError **error)
{
    for (gsize done = 0; done < size;) {
        gssize written =
            TEMP_FAILURE_RETRY(write(file->descriptor, (const char *)data + done, size - done));
        if (written < 0)
            return cannot_write(file, error);
        done += (gsize)written;
    }
    return TRUE;
}

gboolean part_file_sync(PartFile *file, GError **error)
{
    return fsync(file->descriptor) == 0 || errno == EINVAL || cannot_write(file, error);
}

gboolean part_file_keep(PartFile *file, GError **error)
{
    /* NFS reports a full disk at close(). Closing a copy leaves us the lock. */
    int copy = dup(file->descriptor);
    if (copy < 0 || close(copy) != 0 || rename(file->part_path, file->path) != 0)
        return cannot_write(file, error);
    g_clear_pointer(&file->part_path, g_free);
    return TRUE;
}

void part_file_free(PartFile *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->part_path)
        unlink(file->part_path);
    g_free(file->part_path);
    g_free(file->path);
    g_free(file);
    interrupt_resume();
}
