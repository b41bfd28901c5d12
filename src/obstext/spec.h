/* A spec as OBS's scheduler reads it. That is not rpm: it runs no shell and no Lua, knows only the
 * macros that it is given, and reports nothing that it fails to understand. */
#pragma once

#include <glib.h>

typedef struct {
    const char *text;
    const char *arch;
    const GPtrArray *macros; /* "NAME BODY"; a later one replaces an earlier one */
    /* The text of the package's file of that base name, for %include; NULL if it has none. */
    char *(*read_file)(const char *name, gconstpointer data);
    gconstpointer data;
} ObsSpecInput;

/* The lists hold char *, as an Evaluation's do. */
typedef struct {
    GPtrArray *requires;  /* BuildRequires and #!BuildRequires */
    GPtrArray *conflicts; /* BuildConflicts and #!BuildConflicts */
    GPtrArray *ignores;
    gboolean is_excluded;
    /* It uses a macro that only later releases of OBS work out, and this reader does not. */
    gboolean is_doubtful;
} ObsSpec;

ObsSpec *obs_spec_read(const ObsSpecInput *input);
void obs_spec_free(ObsSpec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ObsSpec, obs_spec_free)
