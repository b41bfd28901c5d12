/* A description under construction, and its text as a person would have written it. */
#pragma once

#include "util/json.h"

typedef struct {
    const char *key; /* the top-level key that it is about; NULL for the file as a whole */
    char *text;
} Fixme;

typedef struct {
    json_t *keys;      /* objects, arrays and strings; a flag is "true" or "false" */
    GPtrArray *fixmes; /* of Fixme */
    GPtrArray *files;  /* of char *: the paths of the local files, to be copied beside it */
} Draft;

Draft *draft_new(void);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

/* In these, `path` is a key such as "level" or "build.args". They take `value`, and do nothing
 * with NULL or JSON's null. */
void draft_set(Draft *draft, const char *path, json_t *value);
void draft_set_text(Draft *draft, const char *path, const char *text);
/* These two add an item to a list. */
void draft_add(Draft *draft, const char *path, json_t *value);
void draft_add_text(Draft *draft, const char *path, const char *text);
json_t *draft_get(const Draft *draft, const char *path);

/* A comment above `key`, or where that would be. For NULL it heads the file. Said only once. */
void draft_fixme(Draft *draft, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* NAME or NAME-SUFFIX, which its file is called. */
char *draft_name(const Draft *draft);

/* The YAML, with keys in the catalogue's order. A key with an empty list or map is left out, and a
 * list of one text is that text. Text of several lines loses the blanks at their ends, unless a
 * backslash comes before them, and ends in one newline. All other text is read back as it is. */
char *draft_print(const Draft *draft);

/* Adds `text`, the printed draft, as NAME.yaml in `folder`, and then its local files in NAME. */
gboolean draft_add_outputs(const Draft *draft, const char *text, const char *folder,
                           GPtrArray *outputs, GError **error);
