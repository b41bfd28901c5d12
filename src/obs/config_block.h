/* Our part of a project's config: a marked block for each repository. All outside stays as it is.
 */
#pragma once

#include <glib.h>

/* Makes `text` the block of `repository`; an empty one removes it. Returns FALSE if that has
 * overwritten what someone wrote inside the block. */
gboolean obs_config_set_block(GString *config, const char *repository, const char *text);

/* A Macros: section may run to the end of a text. This is the line that keeps it from swallowing
 * what is put after that, or "". */
const char *obs_config_closing(const char *text);
