#include "util/file.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "util/error.h"
#include "util/part_file.h"
#include "util/text.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

GBytes *file_read(const char *path, gsize limit, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "rbe");
    g_autoptr(GString) data = g_string_new(NULL);
    char block[16 * KIB];
    while (file && data->len <= limit && !feof(file) && !ferror(file))
        g_string_append_len(data, block, (gssize)fread(block, 1, sizeof block, file));
    if (!file || ferror(file)) {
        error_set(error, "cannot read '%s': %s", path, g_strerror(errno));
        return NULL;
    }
    if (data->len > limit) {
        error_set(error, "'%s' is larger than the limit of %zu KiB", path, limit / KIB);
        return NULL;
    }
    return g_string_free_to_bytes(g_steal_pointer(&data));
}

GBytes *file_map(const char *path, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

char *file_decode_text(const char *name, const char *data, gsize size, GError **error)
{
    const char *end = NULL;
    if (!g_utf8_validate_len(data, size, &end)) {
        int line = 1;
        for (const char *at = data; at < end; at++)
            line += *at == '\n';
        error_set_code(error, ERROR_LOCATED, "%s:%d: error: not UTF-8 text; save the file as UTF-8",
                       name, line);
        return NULL;
    }
    g_autofree char *text = g_strndup(size ? data : "", size);
    return text_replace(g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text, "\r\n", "\n");
}

char *file_read_text(const char *path, gsize limit, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, limit, error);
    if (!bytes)
        return NULL;
    return file_decode_text(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

gboolean file_make_dir(const char *path, GError **error)
{
    if (g_mkdir_with_parents(path, 0777) != 0)
        return error_set(error, "cannot make folder '%s': %s", path, g_strerror(errno));
    return TRUE;
}

gboolean file_write(const char *path, const char *data, gssize size, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!file_make_dir(folder, error))
        return FALSE;
    g_autoptr(PartFile) file = part_file_new(path, 0666, error);
    /* After a crash, an empty file must not stand where a whole one stood. */
    return file && part_file_write(file, data, size < 0 ? strlen(data) : (gsize)size, error) &&
           (!g_file_test(path, G_FILE_TEST_EXISTS) || part_file_sync(file, error)) &&
           part_file_keep(file, error);
}

GPtrArray *file_list_dir(const char *path)
{
    GPtrArray *names = strings_new();
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_strdup(name));
    strings_sort(names);
    return names;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *walk)
{
    remove(path);
    return 0;
}

void file_remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

gboolean file_name_is_plain(const char *name)
{
    if (!*name || *name == '.' || *name == '-' || !g_utf8_validate(name, -1, NULL))
        return FALSE;
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!g_unichar_isalnum(character) && !g_unichar_ismark(character) && !strchr("._+-~^", *at))
            return FALSE;
    }
    return TRUE;
}

char *file_sha512(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
    return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA512, bytes) : NULL;
}

gboolean file_replace(const char *given, const char *before, const char *after, GError **error)
{
    /* Through a link, it is the file behind it that changes. */
    g_autofree char *path = realpath(given, NULL);
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return error_set(error, "cannot write '%s': %s", given, g_strerror(errno));
    g_autoptr(GBytes) now = file_read(path, MAX(strlen(before), (gsize)status.st_size), error);
    if (!now)
        return FALSE;
    if (g_bytes_get_size(now) != strlen(before) ||
        !g_str_equal(g_bytes_get_data(now, NULL) ?: "", before))
        return error_set(error, "'%s' was changed meanwhile; run the command again", given);
    if (g_str_equal(before, after))
        return TRUE;
    if (!file_write(path, after, -1, error))
        return FALSE;
    /* Only root can give a file away, but anyone can keep it in a group of theirs. */
    if (chown(path, geteuid() ? (uid_t)-1 : status.st_uid, status.st_gid) != 0)
        g_warning("'%s' could not keep its owner and group: %s", given, g_strerror(errno));
    chmod(path, status.st_mode & 07777);
    return TRUE;
}
