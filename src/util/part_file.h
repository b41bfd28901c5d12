/* A file that is written under a temporary name, and takes its place whole or not at all. It defers
 * interrupts until it is freed. */
#pragma once

#include <glib.h>

typedef struct {
    char *path;
    char *part_path; /* where it can be read meanwhile; NULL once it is kept */
    int descriptor;
} PartFile;

/* The folder of `path` must exist. `mode` is as for open(). */
PartFile *part_file_new(const char *path, int mode, GError **error);
gboolean part_file_write(PartFile *file, const void *data, gsize size, GError **error);
/* Waits until it is on the disk. */
gboolean part_file_sync(PartFile *file, GError **error);
gboolean part_file_keep(PartFile *file, GError **error);
/* Removes it, unless it was kept. */
void part_file_free(PartFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PartFile, part_file_free)
