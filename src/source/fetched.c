#include "source/fetched.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "util/error.h"
#include "util/file.h"

Fetched *fetched_new(const Source *source)
{
    Fetched *fetched = g_new0(Fetched, 1);
    fetched->source = source;
    return fetched;
}

void fetched_free(Fetched *fetched)
{
    g_free(fetched->path);
    g_free(fetched->sha256);
    g_free(fetched->origin);
    g_clear_error(&fetched->error);
    g_free(fetched->commit);
    g_free(fetched);
}

gboolean fetched_measure(Fetched *fetched, const char *file, GError **error)
{
    int descriptor = open(file, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return error_set(error, "cannot read '%s': %s", file, g_strerror(errno));
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guchar block[64 * KIB];
    guint64 size = 0;
    gssize got = 0;
    for (; (got = read(descriptor, block, sizeof block)) > 0; size += (guint64)got)
        g_checksum_update(checksum, block, got);
    int cause = errno;
    close(descriptor);
    if (got < 0)
        return error_set(error, "cannot read '%s': %s", file, g_strerror(cause));
    g_free(fetched->sha256);
    fetched->sha256 = g_strdup(g_checksum_get_string(checksum));
    fetched->size = size;
    return TRUE;
}

char *source_identity(const Source *source)
{
    if (!source->git)
        return g_strdup(source->url ? source->url : source->file);
    return g_strdup_printf("git\n%s\n%s\n%s\n%d\n%s\n%s", source->git,
                           source->tag ? source->tag : "", source->commit ? source->commit : "",
                           source->submodules, source->top_dir, source->file);
}
