/* Reading archives: tar, cpio (as OBS's obscpio) and zip, compressed or not. */
#pragma once

#include <glib.h>

/* The paths of its regular files and hard links, in the archive's order and with no leading "./".
 */
GPtrArray *archive_list(const char *path, GError **error);

typedef struct {
    char *path;
    GBytes *data; /* followed by a NUL */
} ArchiveMember;

/* The regular files that match one of `patterns`, as ArchiveMembers in the archive's order; there
 * may be none. Patterns are fnmatch's, and end with NULL. One with a slash is matched against the
 * whole path, where * stops at a slash, and any other against the base name. Symbolic links
 * are never followed. Of two files with one path, the later counts. Fails when the matches together
 * hold more than `limit` bytes. */
GPtrArray *archive_read_members(const char *path, const char *const *patterns, gsize limit,
                                GError **error);

/* Unpacks it under `folder`, which must exist. Nothing is written outside that. */
gboolean archive_unpack(const char *path, const char *folder, GError **error);

/* Does it start as an archive does? An error page under a tarball's name does not. */
gboolean archive_is_readable(const char *path);
/* Fails for a tar file, a zip file or any compressed file that lacks its end. `is_whole` stays
 * FALSE for a file of another kind. */
gboolean archive_check_end(const char *path, gboolean *is_whole, GError **error);
/* Is this the name of a tarball or a zip file? Then the length of its ending, else 0. */
gsize archive_suffix_length(const char *name);

/* One file that is no archive, uncompressed if it is compressed. */
GBytes *archive_read_compressed(const char *path, gsize limit, GError **error);
