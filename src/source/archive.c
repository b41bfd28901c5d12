#include "source/archive.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "source/libarchive.h"
#include "util/error.h"
#include "util/file.h"
#include "util/interrupt.h"
#include "util/text.h"

#define BLOCK (64 * KIB)
#define MOST_MEMBERS 2000000
#define MOST_UNPACKED_GIB 32

typedef struct {
    const char *path;
    Archive *archive;
    ArchiveEntry *entry;
    const char *name; /* of `entry` */
} Reader;

typedef gboolean (*Visitor)(const Reader *reader, gpointer data, GError **error);

static gboolean fail(const Reader *reader, GError **error)
{
    return error_set(error, "cannot read '%s' as an archive: %s", reader->path,
                     archive_get_reason(reader->archive));
}

static Archive *new_reader(void)
{
    Archive *archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_lzma(archive);
    archive_read_support_filter_lzip(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_filter_compress(archive);
    return archive;
}

static gboolean open_archive(Reader *reader, GError **error)
{
    archive_read_support_format_tar(reader->archive);
    archive_read_support_format_cpio(reader->archive);
    archive_read_support_format_zip(reader->archive);
    return archive_read_open_filename(reader->archive, reader->path, BLOCK) == ARCHIVE_OK ||
           fail(reader, error);
}

static const char *entry_name(ArchiveEntry *entry)
{
    const char *name = archive_entry_pathname(entry);
    name = name ? name : archive_entry_pathname_utf8(entry);
    while (name && g_str_has_prefix(name, "./"))
        name += 2;
    return name;
}

static gboolean walk(const char *path, Visitor visit, gpointer data, GError **error)
{
    g_autoptr(Archive) archive = new_reader();
    Reader reader = {path, archive};
    if (!open_archive(&reader, error))
        return FALSE;
    guint64 unpacked = 0;
    for (guint count = 0; interrupt_check(error); count++) {
        int status = archive_read_next_header(archive, &reader.entry);
        if (status == ARCHIVE_EOF)
            return TRUE;
        /* A warning is about a name that the locale cannot spell. */
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return fail(&reader, error);
        unpacked += (guint64)archive_entry_size(reader.entry);
        if (count == MOST_MEMBERS || unpacked >> 30 >= MOST_UNPACKED_GIB)
            return error_set(error, "'%s' holds more than the limit of %d files or %d GiB", path,
                             MOST_MEMBERS, MOST_UNPACKED_GIB);
        reader.name = entry_name(reader.entry);
        if (reader.name && *reader.name && !visit(&reader, data, error))
            return FALSE;
    }
    return FALSE;
}

static gboolean is_regular(ArchiveEntry *entry)
{
    return archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry);
}

static gboolean add_name(const Reader *reader, gpointer names, G_GNUC_UNUSED GError **error)
{
    if (is_regular(reader->entry))
        g_ptr_array_add(names, g_strdup(reader->name));
    return TRUE;
}

GPtrArray *archive_list(const char *path, GError **error)
{
    g_autoptr(GPtrArray) names = strings_new();
    return walk(path, add_name, names, error) ? g_steal_pointer(&names) : NULL;
}

/* Takes what it reads from `*room`. */
static GBytes *read_data(const Reader *reader, gsize *room, GError **error)
{
    g_autoptr(GString) data = g_string_new(NULL);
    char block[16 * KIB];
    for (la_ssize_t got = 0; (got = archive_read_data(reader->archive, block, sizeof block));) {
        if (got < 0) {
            fail(reader, error);
            return NULL;
        }
        if (data->len + (gsize)got > *room) {
            error_set(error, "'%s' in '%s' is larger than the limit of %zu KiB", reader->name,
                      reader->path, *room / KIB);
            return NULL;
        }
        g_string_append_len(data, block, got);
    }
    *room -= data->len;
    return g_string_free_to_bytes(g_steal_pointer(&data));
}

typedef struct {
    const char *const *patterns;
    gsize room;
    GPtrArray *members;
} Selection;

static gboolean is_selected(const char *name, const char *const *patterns)
{
    const char *slash = strrchr(name, '/');
    for (; *patterns; patterns++) {
        const char *subject = slash && !strchr(*patterns, '/') ? slash + 1 : name;
        if (fnmatch(*patterns, subject, FNM_PATHNAME) == 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean add_member(const Reader *reader, gpointer data, GError **error)
{
    Selection *selection = data;
    if (!is_regular(reader->entry) || !is_selected(reader->name, selection->patterns))
        return TRUE;
    GBytes *bytes = read_data(reader, &selection->room, error);
    if (!bytes)
        return FALSE;
    ArchiveMember *member = g_new(ArchiveMember, 1);
    *member = (ArchiveMember){g_strdup(reader->name), bytes};
    g_ptr_array_add(selection->members, member);
    return TRUE;
}

static void member_free(gpointer data)
{
    ArchiveMember *member = data;
    g_free(member->path);
    g_bytes_unref(member->data);
    g_free(member);
}

GPtrArray *archive_read_members(const char *path, const char *const *patterns, gsize limit,
                                GError **error)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func(member_free);
    Selection selection = {patterns, limit, members};
    return walk(path, add_member, &selection, error) ? g_steal_pointer(&members) : NULL;
}

GBytes *archive_read_compressed(const char *path, gsize limit, GError **error)
{
    g_autoptr(Archive) archive = new_reader();
    Reader reader = {path, archive, NULL, "the text"};
    archive_read_support_format_raw(archive);
    if (archive_read_open_filename(archive, path, BLOCK) == ARCHIVE_OK &&
        archive_read_next_header(archive, &reader.entry) == ARCHIVE_OK)
        return read_data(&reader, &limit, error);
    error_set(error, "cannot read '%s': %s", path, archive_get_reason(archive));
    return NULL;
}

typedef struct {
    const char *folder;
    Archive *disk;
} Destination;

static gboolean write_entry(const Reader *reader, gpointer data, GError **error)
{
    const Destination *destination = data;
    ArchiveEntry *entry = reader->entry;
    const char *twin = archive_entry_hardlink(entry);
    mode_t type = archive_entry_filetype(entry);
    if (!twin && type != AE_IFREG && type != AE_IFDIR && type != AE_IFLNK)
        return TRUE;

    g_autofree char *name = g_strdup(reader->name);
    g_autofree char *path = g_build_filename(destination->folder, name, NULL);
    g_autofree char *twin_path = twin ? g_build_filename(destination->folder, twin, NULL) : NULL;
    archive_entry_copy_pathname(entry, path);
    if (twin)
        archive_entry_copy_hardlink(entry, twin_path);
    /* So that the tree can be patched, and removed. */
    archive_entry_set_perm(entry, archive_entry_perm(entry) | 0700);
    if (archive_read_extract2(reader->archive, entry, destination->disk) != ARCHIVE_OK)
        return error_set(error, "cannot unpack '%s' from '%s': %s", name, reader->path,
                         archive_get_reason(reader->archive));
    return TRUE;
}

gboolean archive_unpack(const char *path, const char *folder, GError **error)
{
    /* libarchive refuses a link anywhere in a path, our own part of it included. */
    g_autofree char *real_folder = realpath(folder, NULL);
    if (!real_folder)
        return error_set(error, "cannot unpack into '%s': %s", folder, g_strerror(errno));
    g_autoptr(Archive) disk = archive_write_disk_new();
    archive_write_disk_set_options(disk, ARCHIVE_EXTRACT_SECURE_NODOTDOT |
                                             ARCHIVE_EXTRACT_SECURE_SYMLINKS);
    return walk(path, write_entry, &(Destination){real_folder, disk}, error);
}

gboolean archive_is_readable(const char *path)
{
    g_autoptr(Archive) archive = new_reader();
    Reader reader = {path, archive};
    return open_archive(&reader, NULL) &&
           archive_read_next_header(archive, &reader.entry) >= ARCHIVE_WARN;
}

gsize archive_suffix_length(const char *name)
{
    static const char *const suffixes[] = {".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst",
                                           ".tar.lz", ".tar.Z",   ".tgz",    ".tbz2",
                                           ".tbz",    ".txz",     ".tar",    ".zip"};
    for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++)
        if (g_str_has_suffix(name, suffixes[i]))
            return strlen(suffixes[i]);
    return 0;
}
