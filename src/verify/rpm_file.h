/* A built RPM, read without installing it. No rpm configuration, database or key is consulted. */
#pragma once

#include <glib.h>

#define RPM_FILE_ENTRY_LIMIT 2000000

typedef struct {
    char *path;
    char *link;   /* NULL unless it is a symbolic link */
    char *digest; /* of a regular file; else NULL */
    guint mode;
    const char *user; /* interned, as is the group */
    const char *group;
    guint64 size;
    guint32 inode; /* hard links share it */
    gboolean is_ghost;
    gboolean is_doc;
} RpmEntry;

typedef struct {
    char *path;
    char *name;
    char *version; /* [EPOCH:]VERSION-RELEASE */
    char *arch;
    char *source_rpm;      /* the file name; NULL in a source RPM */
    GPtrArray *entries;    /* RpmEntry */
    GPtrArray *requires;   /* names alone, of what must stay installed beside it */
    GPtrArray *provides;   /* names alone */
    GPtrArray *needs;      /* every Requires with its version, those of scriptlets too */
    GPtrArray *offers;     /* every Provides with its version */
    GPtrArray *rules_out;  /* its Conflicts and Obsoletes, with their versions */
    GPtrArray *scriptlets; /* the text of each, triggers too */
    /* A digest of its tags, and so of its files. Signing leaves it as it is, and so does building
     * the same files again at another time or place. `publish` stores it. */
    char *content;
} RpmFile;

/* Reads the header. */
RpmFile *rpm_file_read(const char *path, GError **error);
void rpm_file_free(RpmFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RpmFile, rpm_file_free)

/* Would rpm refuse to install both of these at one path? */
gboolean rpm_entries_conflict(const RpmEntry *a, const RpmEntry *b);

/* Called with each block of a regular file in turn, and then with `size` 0. Of a set of hard links
 * only one is passed. */
typedef gboolean (*RpmContentHandler)(const RpmEntry *entry, const char *block, gsize size,
                                      gpointer data, GError **error);

/* Unpacks the payload in memory. Fails when a file is missing or differs from its digest. */
gboolean rpm_file_read_contents(const RpmFile *file, RpmContentHandler handler, gpointer data,
                                GError **error);
