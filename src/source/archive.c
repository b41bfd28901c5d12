#include "source/archive.h"

#include <errno.h>
#include <fnmatch.h>
#include <locale.h>
#include <stdio.h>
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

/* For the compressions that have a mark at each end. */
static Archive *new_sure_reader(void)
{
    Archive *archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_lzip(archive);
    archive_read_support_filter_zstd(archive);
    return archive;
}

static Archive *new_reader(void)
{
    Archive *archive = new_sure_reader();
    archive_read_support_filter_lzma(archive);
    archive_read_support_filter_compress(archive);
    return archive;
}

static gboolean open_archive(Reader *reader, GError **error)
{
    archive_read_support_format_tar(reader->archive);
    archive_read_support_format_cpio(reader->archive);
    /* As unzip does, it goes by the index at the end, which alone knows links and deleted files. */
    archive_read_support_format_zip_seekable(reader->archive);
    return archive_read_open_filename(reader->archive, reader->path, BLOCK) == ARCHIVE_OK ||
           fail(reader, error);
}

/* As tar unpacks it. */
static const char *relative(const char *name)
{
    while (name && (*name == '/' || g_str_has_prefix(name, "./")))
        name++;
    return name;
}

static gboolean is_zip(const char *path)
{
    char start[4] = "";
    FILE *file = fopen(path, "rbe");
    gboolean is =
        file && fread(start, sizeof start, 1, file) && !memcmp(start, "PK\3\4", sizeof start);
    if (file)
        fclose(file);
    return is;
}

/* libarchive spells names in the locale, and ours is C. There a tar file's names keep their bytes,
 * as they should, but a zip file's are lost unless they are ASCII. */
static int read_header(Reader *reader, gboolean in_utf8)
{
    static locale_t utf8;
    if (in_utf8 && !utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t usual = uselocale(in_utf8 ? utf8 : NULL);
    int status = archive_read_next_header(reader->archive, &reader->entry);
    if (status == ARCHIVE_OK || status == ARCHIVE_WARN)
        reader->name = relative(archive_entry_pathname(reader->entry));
    uselocale(usual);
    return status;
}

static gboolean walk(const char *path, Visitor visit, gpointer data, GError **error)
{
    g_autoptr(Archive) archive = new_reader();
    Reader reader = {path, archive};
    if (!open_archive(&reader, error))
        return FALSE;
    guint64 unpacked = 0;
    gboolean in_utf8 = is_zip(path);
    for (guint count = 0; interrupt_check(error); count++) {
        int status = read_header(&reader, in_utf8);
        if (status == ARCHIVE_EOF)
            return TRUE;
        /* A warning is about a name that the locale cannot spell. */
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return fail(&reader, error);
        unpacked += (guint64)archive_entry_size(reader.entry);
        if (count == MOST_MEMBERS || unpacked >> 30 >= MOST_UNPACKED_GIB)
            return error_set(error, "'%s' holds more than the limit of %d files or %d GiB", path,
                             MOST_MEMBERS, MOST_UNPACKED_GIB);
        if (!reader.name)
            return error_set(error, "cannot read the name of a file in '%s'", path);
        if (*reader.name && !visit(&reader, data, error))
            return FALSE;
    }
    return FALSE;
}

/* A hard link in a tar file has no type. */
static gboolean is_regular(ArchiveEntry *entry)
{
    return archive_entry_filetype(entry) == AE_IFREG || archive_entry_hardlink(entry);
}

typedef struct {
    GPtrArray *names;
    GHashTable *seen;
} Listing;

static gboolean add_name(const Reader *reader, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Listing *listing = data;
    if (is_regular(reader->entry) && !g_hash_table_contains(listing->seen, reader->name)) {
        char *name = g_strdup(reader->name);
        g_ptr_array_add(listing->names, name);
        g_hash_table_add(listing->seen, name);
    }
    return TRUE;
}

GPtrArray *archive_list(const char *path, GError **error)
{
    g_autoptr(GPtrArray) names = strings_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    return walk(path, add_name, &(Listing){names, seen}, error) ? g_steal_pointer(&names) : NULL;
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
    GHashTable *by_path;
    GHashTable
        *linked; /* each member whose data is under another name, to the first of its names */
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

static const char *first_name(const Reader *reader)
{
    return relative(archive_entry_hardlink(reader->entry)) ?: reader->name;
}

static void set_data(ArchiveMember *member, GBytes *data)
{
    g_bytes_unref(member->data);
    member->data = g_bytes_ref(data);
}

static gboolean add_member(const Reader *reader, gpointer data, GError **error)
{
    Selection *selection = data;
    if (!is_regular(reader->entry) || !is_selected(reader->name, selection->patterns))
        return TRUE;
    g_autoptr(GBytes) bytes = read_data(reader, &selection->room, error);
    if (!bytes)
        return FALSE;
    ArchiveMember *member = g_hash_table_lookup(selection->by_path, reader->name);
    if (!member) {
        member = g_new(ArchiveMember, 1);
        *member = (ArchiveMember){g_strdup(reader->name)};
        g_ptr_array_add(selection->members, member);
        g_hash_table_insert(selection->by_path, member->path, member);
    }
    set_data(member, bytes);
    g_hash_table_remove(selection->linked, member);
    if (!g_bytes_get_size(bytes) &&
        (archive_entry_hardlink(reader->entry) || archive_entry_nlink(reader->entry) > 1))
        g_hash_table_insert(selection->linked, member, g_strdup(first_name(reader)));
    return TRUE;
}

/* Of the names of one file, tar has the data under the first, and cpio under the last. */
static gboolean fill_links(const Reader *reader, gpointer data, GError **error)
{
    Selection *selection = data;
    g_autoptr(GBytes) bytes = NULL;
    GHashTableIter links;
    gpointer member = NULL, name = NULL;
    g_hash_table_iter_init(&links, selection->linked);
    while (archive_entry_size(reader->entry) && g_hash_table_iter_next(&links, &member, &name)) {
        if (!g_str_equal(name, first_name(reader)))
            continue;
        if (!bytes && !(bytes = read_data(reader, &selection->room, error)))
            return FALSE;
        set_data(member, bytes);
    }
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
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) linked = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Selection selection = {patterns, limit, members, by_path, linked};
    gboolean fine = walk(path, add_member, &selection, error) &&
                    (!g_hash_table_size(linked) || walk(path, fill_links, &selection, error));
    return fine ? g_steal_pointer(&members) : NULL;
}

/* Gives ARCHIVE_EOF when it holds nothing. */
static int open_stream(Reader *reader)
{
    archive_read_support_format_raw(reader->archive);
    archive_read_support_format_empty(reader->archive);
    int status = archive_read_open_filename(reader->archive, reader->path, BLOCK);
    return status == ARCHIVE_OK ? archive_read_next_header(reader->archive, &reader->entry)
                                : status;
}

GBytes *archive_read_compressed(const char *path, gsize limit, GError **error)
{
    g_autoptr(Archive) archive = new_reader();
    Reader reader = {path, archive, NULL, "the text"};
    int status = open_stream(&reader);
    if (status == ARCHIVE_EOF)
        return g_string_free_to_bytes(g_string_new(NULL));
    if (status == ARCHIVE_OK)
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
    /* Any file that starts with zeros would pass for an empty tar file. */
    int status = open_archive(&reader, NULL) ? read_header(&reader, FALSE) : ARCHIVE_FATAL;
    return status == ARCHIVE_OK || status == ARCHIVE_WARN;
}

/* A reader of tar stops at the last file, before the compression's own end. */
static gboolean check_stream_end(const char *path, gboolean *is_whole, GError **error)
{
    g_autoptr(Archive) archive = new_sure_reader();
    int status = open_stream(&(Reader){path, archive});
    if (status >= ARCHIVE_OK && archive_filter_code(archive, 0) == ARCHIVE_FILTER_NONE)
        return TRUE;
    const void *block = NULL;
    size_t size = 0;
    la_int64_t offset = 0;
    while (status == ARCHIVE_OK && offset >> 30 < MOST_UNPACKED_GIB && interrupt_check(NULL))
        status = archive_read_data_block(archive, &block, &size, &offset);
    *is_whole = status == ARCHIVE_EOF;
    return status >= ARCHIVE_OK ? interrupt_check(error)
                                : error_set(error, "%s", archive_get_reason(archive));
}

static gboolean check_tar_end(const char *path, gboolean *is_whole, GError **error)
{
    g_autoptr(Archive) archive = new_reader();
    Reader reader = {path, archive};
    archive_read_support_format_tar(archive);
    if (archive_read_open_filename(archive, path, BLOCK) != ARCHIVE_OK)
        return TRUE;
    int status = read_header(&reader, FALSE);
    if (status == ARCHIVE_EOF)
        return TRUE;
    while ((status == ARCHIVE_OK || status == ARCHIVE_WARN) &&
           archive_filter_bytes(archive, 0) >> 30 < MOST_UNPACKED_GIB && interrupt_check(NULL))
        status = read_header(&reader, FALSE);
    if (status == ARCHIVE_FATAL)
        return error_set(error, "%s", archive_get_reason(archive));
    if (status != ARCHIVE_EOF)
        return interrupt_check(error);
    /* libarchive does not miss the closing zeros, so a cut between two files is nothing to it. */
    *is_whole |= archive_filter_bytes(archive, 0) > archive_read_header_position(archive);
    return *is_whole || error_set(error, "the tar file has no end");
}

gboolean archive_check_end(const char *path, gboolean *is_whole, GError **error)
{
    *is_whole = FALSE;
    if (!is_zip(path))
        return check_stream_end(path, is_whole, error) && check_tar_end(path, is_whole, error);
    g_autoptr(Archive) archive = archive_read_new();
    *is_whole = open_archive(&(Reader){path, archive}, NULL);
    return *is_whole || error_set(error, "the zip file has no index at its end");
}

gsize archive_suffix_length(const char *name)
{
    static const char *const suffixes[] = {
        ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".tar.lz", ".tar.Z",    ".tgz",
        ".tbz2",   ".tbz",     ".txz",    ".tar",     ".zip",    ".tar.lzma", ".tzst"};
    for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++)
        if (g_str_has_suffix(name, suffixes[i]))
            return strlen(suffixes[i]);
    return 0;
}
