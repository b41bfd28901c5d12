/* What a repository remembers, in repodata/published.json. It changes with the metadata. */
#pragma once

#include "util/json.h"

#define RECORD_FILE "published.json"

typedef struct {
    char *name;          /* on its clients */
    char *url;           /* from --url; may be NULL */
    char *key;           /* the fingerprint of the key that signs it; may be NULL */
    GPtrArray *rpms;     /* the names of the files that the metadata lists */
    GPtrArray *metadata; /* the names of the files that repomd.xml lists */
    json_t *contents;    /* the name of each RPM that was ever published, to its RpmFile.content */
} Record;

Record *record_new(void);
/* That of the repository in `folder`; an empty one, with no name, when there is nothing yet. */
Record *record_load(const char *folder, GError **error);
gboolean record_write(const Record *record, const char *repodata, GError **error);
void record_free(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)

/* The folder that holds its RPMs. Each key has its own, so that signing anew changes no file that
 * the published metadata lists. */
char *record_rpm_folder(const Record *record);
gboolean name_is_rpm_folder(const char *name);
