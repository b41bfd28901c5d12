/* The files of one OBS package, as they are on the server or are meant to be. */
#pragma once

#include "description/sources.h"
#include "util/cache.h"

/* In each package that ohpcgen pushes: the files that it wrote there, with their checksums. It is
 * committed with them, so that it is always true of them.
 * {"format": 1, "files": {NAME: {"md5", "sha256"}}} */
#define OBS_MANIFEST "ohpcgen.files"

typedef struct {
    char *name;
    char *md5;    /* NULL for a tarball that has not been fetched */
    char *sha256; /* NULL for a file that is only known from the server's listing */
    guint64 size;
    /* Its content, if we have it. */
    char *text;
    char *path;
    const Source *source; /* a tarball: where to get it */
} ObsFile;

/* An array that owns ObsFiles. */
GPtrArray *obs_files_new(void);
ObsFile *obs_files_find(const GPtrArray *files, const char *name);
/* These add a file, in place of any of its name. */
ObsFile *obs_files_add(GPtrArray *files, const char *name, const char *md5, const char *sha256);
ObsFile *obs_files_add_text(GPtrArray *files, const char *name, const char *text);
ObsFile *obs_files_add_copy(GPtrArray *files, const ObsFile *file);

/* Takes the content from `path`, which is read for its checksums. */
gboolean obs_file_set_path(ObsFile *file, const char *path, GError **error);

/* OBS's checksum of a whole revision. Every md5 must be known. */
char *obs_files_srcmd5(const GPtrArray *files);

/* Adds their names and SHA-256 sums. `files` may be NULL. */
void obs_files_add_to_key(const GPtrArray *files, CacheKey *key);

char *obs_manifest_text(const GPtrArray *files);
/* The files that it lists: none if someone has spoilt it, and an error if it is of a later format.
 */
GPtrArray *obs_manifest_parse(const char *text, GError **error);
