/* A hand-written spec as a package, before any OBS configuration narrows it. */
#pragma once

#include "description/package.h"

#define LARGEST_SPEC (4 * MIB)
#define OHPC_CHECKSUMS "ohpc.checksums"
#define OHPC_MACROS "OHPC_macros"

/* Whatever its encoding. Empty when it cannot be read, which evaluating it then reports. */
char *ohpc_spec_read(const char *path);
/* The value in the first "KEY VALUE" of a text that is outside comments, or NULL. `pattern` is a
 * regular expression for the key and what follows it, with the value as its one group. */
char *ohpc_spec_find(const char *text, const char *pattern);

/* The paths of the specs in a folder. */
GPtrArray *ohpc_spec_list(const char *folder);
/* The file's name without .spec. */
char *ohpc_spec_stem(const char *path);

/* The text that makes this machine's librpm read a spec as rpm 4.14 does, which takes a bare word
 * for a string and a bare Source for Source0. NULL when that is the text itself. */
char *ohpc_spec_for_older_rpm(const char *text);

/* `components` is the folder with OHPC_macros, or NULL. */
Package *ohpc_spec_package(const char *name, const char *path, const char *components,
                           GError **error);
