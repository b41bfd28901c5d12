/* What matters of one cell's package, as lines that can be compared with another's. */
#pragma once

#include <glib.h>

#define ASPECT_MODULE "modulefile"
#define ASPECT_MACROS "macros"
#define ASPECT_SOURCES "sources"
#define ASPECT_UNSETTLED "what only OBS or the build machine decides"
#define ASPECT_FILES "%files"
/* Starts a line of a generated modulefile that is written only if its folder was installed. */
#define IF_INSTALLED "if installed: "

/* "version", "BuildRequires", "%build". A subpackage's are "Requires of NAME". */
typedef struct {
    char *name;
    gboolean is_ordered; /* else it is a set */
    GPtrArray *lines;
} Aspect;

typedef struct {
    GPtrArray *aspects;
    GPtrArray *doubts; /* what could not be read, a sentence each */
} Traits;

Traits *traits_new(void);
void traits_free(Traits *traits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Traits, traits_free)

/* Adds an empty one if need be. */
Aspect *traits_get_aspect(Traits *traits, const char *name);
/* Adds a line to a set. */
void traits_add(Traits *traits, const char *aspect, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Adds a line whose place matters. */
void traits_append(Traits *traits, const char *aspect, const char *line);
/* Everywhere, with plain text. Nothing for an empty or NULL `find`. */
void traits_replace(Traits *traits, const char *find, const char *replacement);
