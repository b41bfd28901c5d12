#include "repo/unpack.h"

#include <errno.h>
#include <solv/chksum.h>
#include <solv/repo_rpmmd.h>
#include <solv/solv_xfopen.h>
#include <solv/util.h>
#include <string.h>
#include <sys/stat.h>

#include "repo/trim.h"
#include "util/error.h"
#include "util/interrupt.h"

#define XML_LIMIT ((guint64)16384 * MIB)
#define WHOLE_LIMIT (128 * MIB)
/* Real metadata unpacks to 10 or 20 times its size, and file lists of many versions to 100. */
#define HIGHEST_RATIO 400
#define ANY_RATIO_UP_TO (32 * MIB)
#define LONGEST_TEXT (16 * MIB)
#define BLOCK (64 * KIB)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

typedef struct {
    const MetadataFile *file;
    FILE *in;
    guint64 limit;
    guint64 size;
    guint64 last_tag; /* `size` after the last block that had a tag in it */
    char start[4 * KIB];
    GError *error;
} Stream;

static gboolean verify(const MetadataFile *file, GError **error)
{
    Id type = solv_chksum_str2type(file->checksum_type);
    if (!type)
        return error_set(error, "'%s' has a checksum of the unknown type '%s'", file->href,
                         file->checksum_type);
    g_autoptr(FILE) in = fopen(file->path, "rbe");
    Chksum *sum = solv_chksum_create(type);
    char block[BLOCK];
    for (size_t size = 0; in && (size = fread(block, 1, sizeof block, in)) > 0;)
        solv_chksum_add(sum, block, (int)size);
    int fault = in && !ferror(in) ? 0 : errno;
    int length = 0;
    const unsigned char *digest = solv_chksum_get(sum, &length);
    char hex[2 * 64 + 1];
    solv_bin2hex(digest, length, hex);
    solv_chksum_free(sum, NULL);
    if (fault)
        return error_set(error, "cannot read '%s': %s", file->path, g_strerror(fault));
    return g_str_equal(hex, file->checksum) ||
           error_set(error, "'%s' has the %s checksum %s, but repomd.xml says %s", file->href,
                     file->checksum_type, hex, file->checksum);
}

static gboolean stream_open(Stream *stream, const MetadataFile *file, guint64 limit, GError **error)
{
    struct stat status = {0};
    if (stat(file->path, &status) == 0 && !S_ISREG(status.st_mode))
        return error_set(error, "'%s' is not a file", file->path);
    if (!file->verified && !verify(file, error))
        return FALSE;
    stream->file = file;
    stream->limit = MIN(limit, MAX(ANY_RATIO_UP_TO, (guint64)status.st_size * HIGHEST_RATIO));
    stream->in = solv_xfopen(file->path, "r");
    return stream->in || error_set(error,
                                   "'%s' is packed in a way that cannot be read; "
                                   "gz, xz, bz2 and zst can",
                                   file->href);
}

static void stream_clear(Stream *stream)
{
    g_clear_pointer(&stream->in, fclose);
    g_clear_error(&stream->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stream, stream_clear)

static ssize_t stream_read(void *data, char *block, size_t room)
{
    Stream *stream = data;
    if (stream->error || !interrupt_check(&stream->error))
        return -1;
    size_t size = fread(block, 1, room, stream->in);
    if (!stream->size)
        memcpy(stream->start, block, MIN(size, sizeof stream->start - 1));
    stream->size += size;
    if (ferror(stream->in))
        error_set(&stream->error, "'%s' is damaged, and cannot be unpacked", stream->file->href);
    else if (stream->size > stream->limit)
        error_set(&stream->error, "'%s' unpacks to more than its limit of %zu MiB",
                  stream->file->href, (gsize)(stream->limit / MIB));
    return stream->error ? -1 : (ssize_t)size;
}

/* libsolv keeps an element's text in memory, however long. */
static ssize_t stream_read_xml(void *data, char *block, size_t room)
{
    Stream *stream = data;
    ssize_t size = stream_read(stream, block, room);
    if (size > 0 && memchr(block, '<', size))
        stream->last_tag = stream->size;
    if (size > 0 && stream->size - stream->last_tag > LONGEST_TEXT) {
        error_set(&stream->error, "'%s' has an element longer than the limit of %zu MiB",
                  stream->file->href, LONGEST_TEXT / MIB);
        return -1;
    }
    return size > 0 ? (ssize_t)metadata_trim(block, size) : size;
}

static gboolean add_xml(Stream *stream, const char *root, Repo *repo, int flags, GError **error)
{
    char buffer[BLOCK];
    g_autoptr(FILE) in = fopencookie(stream, "r", (cookie_io_functions_t){.read = stream_read_xml});
    setvbuf(in, buffer, _IOFBF, sizeof buffer);
    gboolean failed = repo_add_rpmmd(repo, in, NULL, flags) != 0;
    const char *name = stream->file->href;
    if (stream->error) {
        g_propagate_error(error, g_steal_pointer(&stream->error));
        return FALSE;
    }
    if (failed)
        return error_set(error, "'%s' cannot be read: %s", name, pool_errstr(repo->pool));
    /* To libsolv, any other XML is a repository with no packages. */
    return strstr(stream->start, root) || error_set(error, "'%s' has no %s> element", name, root);
}

gboolean metadata_add_primary(const MetadataFile *file, Repo *repo, GError **error)
{
    g_auto(Stream) stream = {0};
    if (!stream_open(&stream, file, XML_LIMIT, error) ||
        !add_xml(&stream, "<metadata", repo, 0, error))
        return FALSE;
    const char *count = strstr(stream.start, " packages=\"");
    if (!repo->nsolvables && count && strtol(strchr(count, '"') + 1, NULL, 10) > 0)
        return error_set(error, "'%s' holds none of the packages that it counts", file->href);
    return TRUE;
}

gboolean metadata_add_filelists(const MetadataFile *file, Repo *repo, GError **error)
{
    g_auto(Stream) stream = {0};
    return stream_open(&stream, file, XML_LIMIT, error) &&
           add_xml(&stream, "<filelists", repo, REPO_EXTEND_SOLVABLES | REPO_LOCALPOOL, error);
}

GString *metadata_read(const MetadataFile *file, GError **error)
{
    g_auto(Stream) stream = {0};
    if (!stream_open(&stream, file, WHOLE_LIMIT, error))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    char block[BLOCK];
    for (ssize_t size = 0; (size = stream_read(&stream, block, sizeof block)) > 0;)
        g_string_append_len(text, block, size);
    if (!stream.error)
        return g_steal_pointer(&text);
    g_propagate_error(error, g_steal_pointer(&stream.error));
    return NULL;
}
