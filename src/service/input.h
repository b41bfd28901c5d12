/* The files that a source service is given: those of the current folder, and those in the checkouts
 * and archives that earlier services left there. No link is ever followed. */
#pragma once

#include <glib.h>

typedef struct {
    char *archive; /* the file that holds it, or NULL */
    char *path;    /* in that archive, or from the current folder */
    char *name;    /* `path` without the "_service:NAME:...:" that OBS puts in front */
} Input;

/* Of Input: the files of the current folder itself. */
GPtrArray *inputs_list_package(void);
/* Adds what is in its folders, other than `outdir`, and in its archives. */
gboolean inputs_add_nested(GPtrArray *inputs, const char *outdir, GError **error);

/* The input `name` in the same place as `neighbour`, where `name` may have a folder; or NULL. */
const Input *inputs_find_beside(const GPtrArray *inputs, const Input *neighbour, const char *name);
gboolean input_is_nested(const Input *input);
GBytes *input_read(const Input *input, gsize limit, GError **error);
