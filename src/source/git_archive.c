/* Descriptions hold the checksums of these archives, so their bytes can never change. That is why
 * the tar headers are made here: libarchive's differ from one of its releases to the next. */
#include <string.h>

#include "source/git.h"
#include "source/libarchive.h"
#include "util/error.h"
#include "util/interrupt.h"
#include "util/progress.h"

#define TAR_BLOCK 512
#define TAR_NAME 100
#define LATEST_TIME G_GINT64_CONSTANT(077777777777)

/* GNU tar's. Numbers are octal text. */
typedef struct {
    char name[TAR_NAME];
    char mode[8];
    char uid[8];
    char gid[8];
    char size[12];
    char time[12];
    char checksum[8];
    char type;
    char link[TAR_NAME];
    char magic[8];
    char unused[247];
} TarHeader;
G_STATIC_ASSERT(sizeof(TarHeader) == TAR_BLOCK);

typedef struct {
    char type;
    unsigned mode;
    const char *name;
    const char *link;
    const char *data;
    gsize size;
} Record;

typedef struct {
    Archive *stream;
    const char *top_dir;
    gint64 time;
} Writer;

static const char zeros[2 * TAR_BLOCK];

static gboolean put(const Writer *writer, const void *data, gsize size)
{
    return !size || archive_write_data(writer->stream, data, size) == (la_ssize_t)size;
}

static void set_number(char *field, gsize width, guint64 number)
{
    g_snprintf(field, width, "%0*" G_GINT64_MODIFIER "o", (int)width - 1, number);
}

static gboolean put_record(const Writer *writer, const Record *record)
{
    TarHeader header = {.type = record->type, .magic = "ustar  "};
    memcpy(header.name, record->name, strnlen(record->name, sizeof header.name));
    memcpy(header.link, record->link, strnlen(record->link, sizeof header.link));
    set_number(header.mode, sizeof header.mode, record->mode);
    set_number(header.uid, sizeof header.uid, 0);
    set_number(header.gid, sizeof header.gid, 0);
    set_number(header.size, sizeof header.size, record->size);
    set_number(header.time, sizeof header.time, (guint64)writer->time);

    memset(header.checksum, ' ', sizeof header.checksum);
    guint64 sum = 0;
    for (gsize i = 0; i < sizeof header; i++)
        sum += ((const guchar *)&header)[i];
    set_number(header.checksum, sizeof header.checksum - 1, sum);
    return put(writer, &header, sizeof header) && put(writer, record->data, record->size) &&
           put(writer, zeros, -record->size % TAR_BLOCK);
}

/* A name that does not fit in a header goes before it, in a record of its own. */
static gboolean put_if_long(const Writer *writer, char type, const char *name)
{
    return strlen(name) < TAR_NAME ||
           put_record(writer, &(Record){type, 0644, "././@LongLink", "", name, strlen(name) + 1});
}

static gboolean put_entry(const Writer *writer, const GitEntry *entry, GBytes *content)
{
    static const Record kinds[] = {
        [GIT_FOLDER] = {'5', 0755},
        [GIT_FILE] = {'0', 0644},
        [GIT_EXECUTABLE] = {'0', 0755},
        [GIT_LINK] = {'2', 0777},
    };
    Record record = kinds[entry->kind];
    record.data = content ? g_bytes_get_data(content, &record.size) : NULL;
    gboolean is_link = entry->kind == GIT_LINK;
    g_autofree char *link = is_link && record.size ? g_strndup(record.data, record.size) : NULL;
    g_autofree char *name = g_strconcat(writer->top_dir, "/", entry->path,
                                        entry->kind == GIT_FOLDER && *entry->path ? "/" : "", NULL);
    record.name = name;
    record.link = link ? link : "";
    record.size = is_link ? 0 : record.size;
    return put_if_long(writer, 'K', record.link) && put_if_long(writer, 'L', record.name) &&
           put_record(writer, &record);
}

static gboolean fail(const Writer *writer, GError **error)
{
    return error_set(error, "cannot write the archive: %s", archive_get_reason(writer->stream));
}

static gboolean put_entries(const Writer *writer, const GPtrArray *entries, GError **error)
{
    for (guint done = 0; done < entries->len;) {
        g_autoptr(GPtrArray) contents =
            git_read_entries((GitEntry **)entries->pdata + done, entries->len - done, error);
        if (!contents)
            return FALSE;
        for (guint i = 0; i < contents->len; i++, done++) {
            if (done % 64 == 0)
                progress_show("packing %s: %u of %u files", writer->top_dir, done, entries->len);
            if (!put_entry(writer, entries->pdata[done], contents->pdata[i]))
                return fail(writer, error);
            if (!interrupt_check(error))
                return FALSE;
        }
    }
    return TRUE;
}

/* Every setting that shapes the bytes is named, so that a new default cannot change them. */
static gboolean open_stream(Archive *stream, const char *path)
{
    g_autoptr(ArchiveEntry) whole = archive_entry_new();
    archive_entry_set_filetype(whole, AE_IFREG);
    if (g_str_has_suffix(path, ".xz") &&
        (archive_write_add_filter_xz(stream) != ARCHIVE_OK ||
         archive_write_set_options(stream, "xz:compression-level=6,xz:threads=1") != ARCHIVE_OK))
        return FALSE;
    return archive_write_set_format_raw(stream) == ARCHIVE_OK &&
           archive_write_set_bytes_in_last_block(stream, 1) == ARCHIVE_OK &&
           archive_write_open_filename(stream, path) == ARCHIVE_OK &&
           archive_write_header(stream, whole) == ARCHIVE_OK;
}

gboolean git_tree_write_archive(const GitTree *tree, const char *top_dir, const char *path,
                                GError **error)
{
    g_autoptr(Archive) stream = archive_write_new();
    const Writer writer = {stream, top_dir, CLAMP(tree->time, 0, LATEST_TIME)};
    if (!open_stream(stream, path) || !put_entry(&writer, &(GitEntry){GIT_FOLDER, ""}, NULL))
        return fail(&writer, error);
    gboolean written = put_entries(&writer, tree->entries, error);
    progress_clear();
    if (written &&
        (!put(&writer, zeros, sizeof zeros) || archive_write_close(stream) != ARCHIVE_OK))
        return fail(&writer, error);
    return written;
}
