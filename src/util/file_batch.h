/* Files that are made in memory first, and then written together. */
#pragma once

#include <glib.h>

GPtrArray *outputs_new(void);
/* Takes `data`. */
void outputs_add_bytes(GPtrArray *outputs, const char *folder, const char *name, GBytes *data,
                       gboolean is_program);
void outputs_add_text(GPtrArray *outputs, const char *folder, const char *name, const char *text);
/* The file at `path`, or those at `paths`, under the same names in `folder`. */
gboolean outputs_add_copy(GPtrArray *outputs, const char *folder, const char *path, GError **error);
gboolean outputs_add_copies(GPtrArray *outputs, const char *folder, const GPtrArray *paths,
                            GError **error);

/* The path of one that would replace a file, or NULL. */
const char *outputs_find_existing(const GPtrArray *outputs);
/* Returns their paths. After a failure, the files that it had newly made are gone again. */
GPtrArray *outputs_write(const GPtrArray *outputs, GError **error);
