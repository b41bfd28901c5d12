/* Where the program's own files are. */
#pragma once

#include <glib.h>

/* The folder with templates/, specs/ and obs/: $OHPCGEN_DATA_DIR, the checkout that the program
 * was built in, or share/ohpcgen beside its bin folder. */
const char *paths_get_data_dir(void);

/* Lends `path` without `folder` in front, or whole if it lies elsewhere. */
const char *path_below(const char *path, const char *folder);

/* For messages: `path` without the current folder in front. */
char *paths_shorten(const char *path);
