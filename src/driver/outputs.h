/* Files that are made in memory first, and then written together. */
#pragma once

#include <glib.h>

GPtrArray *outputs_new(void);
/* Takes `data`. */
void outputs_add_bytes(GPtrArray *outputs, const char *folder, const char *name, GBytes *data,
                       gboolean is_program);
void outputs_add_text(GPtrArray *outputs, const char *folder, const char *name, const char *text);

/* Returns their paths. After a failure, the files that it had newly made are gone again. */
GPtrArray *outputs_write(const GPtrArray *outputs, GError **error);
