/* A template's text as a tree. */
#pragma once

#include <glib.h>

#define TEMPLATE_MOST_DEPTH 40

typedef enum {
    PART_TEXT,
    PART_VALUE,
    PART_SECTION,
    PART_INVERTED,
    PART_IF_USED,
    PART_INCLUDE,
} PartKind;

typedef struct {
    PartKind kind;
    char *text; /* or the name in the tag */
    int line;
    GPtrArray *body; /* of Part, for a section */
} Part;

/* Of Part. `file` is for messages. */
GPtrArray *template_parse(const char *file, const char *text, GError **error);
