/* Turning a description's lists into the lists that templates repeat a line for. The %if lines and
 * comments between the values are verbatim items (see template.h). */
#pragma once

#include "render/line_map.h"
#include "render/style.h"
#include "workspace/workspace.h"

typedef struct {
    const Workspace *workspace;
    const Variant *variant;
    const Description *description;
    SpecStyle style;
    Condition *context;  /* what holds where the next value goes */
    const char *comment; /* how a `why` starts; NULL leaves it out */
    LineMap *line_map;

    /* What the conditions and values written so far need the spec to set up first. */
    GPtrArray *probes;         /* of Probe */
    GPtrArray *version_tested; /* of DistroClass, whose version is in a macro of its own */
    gboolean tests_generation;
    gboolean names_python;
} Writer;

void writer_init(Writer *writer, const Workspace *workspace, const Variant *variant,
                 SpecStyle style);
void writer_clear(Writer *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writer, writer_clear)

/* Appends to `lines` whatever one value of a list gives. */
typedef void (*Emit)(Writer *writer, json_t *lines, const Node *value, gconstpointer data);

json_t *writer_list(Writer *writer, const Node *list, Emit emit, gconstpointer data);
json_t *writer_items(Writer *writer, const GPtrArray *items, Emit emit, gconstpointer data);
/* A list of text, with its placeholders filled in. */
json_t *writer_texts(Writer *writer, const Node *list);

/* The items of `lines` in rows of `words`, to write several on one line. */
json_t *lines_in_rows(const json_t *lines);

/* `value`, which the line map from now on traces to `node`. That may be NULL. */
json_t *writer_trace(Writer *writer, const Node *node, json_t *value);

/* Appends `then` under %if and `otherwise`, which may be NULL, under %else. Takes both. */
void writer_guard(Writer *writer, json_t *lines, Condition *condition, json_t *then,
                  json_t *otherwise);
/* `text` with its placeholders filled in. */
char *writer_fill(Writer *writer, const char *text);

void writer_comment(const Writer *writer, json_t *lines, const char *why);

void lines_add_verbatim(json_t *lines, const char *text);
