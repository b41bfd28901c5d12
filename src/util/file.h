/* Whole files and folders. */
#pragma once

#include <glib.h>

#define KIB ((gsize)1024)
#define MIB (1024 * KIB)

/* Refuses a file of more than `limit` bytes. The data is followed by a NUL. */
GBytes *file_read(const char *path, gsize limit, GError **error);
/* For a large file, which must not change while the result lives. */
GBytes *file_map(const char *path, GError **error);
/* A file that a person saved: UTF-8, returned without a byte-order mark and with LF line ends. */
char *file_read_text(const char *path, gsize limit, GError **error);
/* The same for bytes from elsewhere; `name` is for messages. */
char *file_decode_text(const char *name, const char *data, gsize size, GError **error);

/* Makes the folders above `path`, and replaces the file whole or not at all. Size -1 is strlen. */
gboolean file_write(const char *path, const char *data, gssize size, GError **error);
/* Edits a user's file, which must still hold `before`. It keeps its owner and mode. */
gboolean file_replace(const char *path, const char *before, const char *after, GError **error);
/* NULL when it cannot be read. */
char *file_sha512(const char *path);
gboolean file_make_dir(const char *path, GError **error);

/* The sorted names in a folder; none when it cannot be read. */
GPtrArray *file_list_dir(const char *path);
/* Follows no links. */
void file_remove_tree(const char *path);

/* A name that stays in its folder and needs no quoting in a spec, a shell or a URL's path. */
gboolean file_name_is_plain(const char *name);
