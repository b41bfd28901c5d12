/* Temporary files and folders that do not outlast a kill for long. Each is locked while it is in
 * use, and the next run that makes one in the same folder removes those that were abandoned. */
#pragma once

#include <glib.h>

typedef struct {
    const char *prefix; /* of the name; nothing of a user's may start so */
    gboolean is_folder;
    void (*remove)(const char *path);
} TemporaryKind;

/* Returns a descriptor that holds the lock until it is closed, or -1 with errno set. `mode` is as
 * for open(). `*path` is set only on success. */
int temporary_make(const TemporaryKind *kind, const char *folder, int mode, char **path);
