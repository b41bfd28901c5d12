/* repomd.xml, and the lists of mirrors that lead to it. */
#pragma once

#include "util/file.h"

#define INDEX_PATH "repodata/repomd.xml"
#define INDEX_LIMIT (4 * MIB)

/* A file that repomd.xml lists. */
typedef struct {
    char *href;
    char *base; /* its xml:base; may be NULL */
    char *checksum_type;
    char *checksum; /* in lower case */

    char *path;        /* on this machine, once it is here */
    gboolean verified; /* the download has compared its checksum */
} MetadataFile;

typedef struct {
    MetadataFile *primary;
    MetadataFile *filelists; /* may be NULL */
    MetadataFile *modules;   /* may be NULL */
} Index;

/* `name` is for messages. */
Index *index_load(const char *path, const char *name, GError **error);
void index_free(Index *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Index, index_free)

/* The addresses of the first few repositories in a mirror list or a metalink. */
GPtrArray *mirror_list_load(const char *path, const char *name, GError **error);

gboolean address_is_remote(const char *address);
/* `relative` below the folder at `address`, whose query stays at the end. */
char *address_join(const char *address, const char *relative);
/* The path that a file: or dir: address, or a path, stands for; NULL for any other address. */
char *address_to_path(const char *address);
