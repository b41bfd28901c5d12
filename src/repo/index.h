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

/* A mirror list or a metalink. */
typedef struct {
    GPtrArray *addresses; /* of char *: the first few repositories */
    GPtrArray *checksums; /* of char *: those that a current repomd.xml may have; none for any */
    GChecksumType checksum_type;
} MirrorList;

MirrorList *mirror_list_load(const char *path, const char *name, GError **error);
void mirror_list_free(MirrorList *list);
/* Does the list vouch for the repomd.xml at `path`, or say nothing of it? */
gboolean mirror_list_check_index(const MirrorList *list, const char *path, const char *name,
                                 GError **error);

/* FALSE for a name that GLib has no checksum of. */
gboolean checksum_type_from_name(const char *name, GChecksumType *type);

gboolean address_is_remote(const char *address);
/* `relative` below the folder at `address`, whose query stays at the end. */
char *address_join(const char *address, const char *relative);
/* The path that a file: or dir: address, or a path, stands for; NULL for any other address. */
char *address_to_path(const char *address);
