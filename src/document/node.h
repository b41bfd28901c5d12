/* The tree that a YAML or a JSON file is read into. Every scalar is text. */
#pragma once

#include "finding/findings.h"
#include "util/json.h"

typedef enum {
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP,
} NodeKind;

typedef struct Node {
    NodeKind kind;
    Position position;     /* of the value */
    int end_line;          /* YAML only: just past the value, so that it can be edited in place */
    int end_column;        /* columns count characters, not bytes */
    gboolean is_block;     /* a YAML `|` scalar: its text starts on the line after `position` */
    int block_indent;      /* the blanks before each line of that */
    char *key;             /* for a map's members */
    Position key_position; /* likewise */
    char *text;            /* NODE_TEXT */
    GPtrArray *children;   /* of Node, in file order; empty for NODE_TEXT */
} Node;

Node *node_new(NodeKind kind, const Position *position);
Node *node_new_text(const char *text, const Position *position);
Node *node_copy(const Node *node);
void node_free(Node *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Node, node_free)

/* These take NULL for an absent node, so that look-ups chain. */
const Node *node_get(const Node *map, const char *key);
const char *node_get_text(const Node *map, const char *key, const char *fallback);
gboolean node_get_flag(const Node *map, const char *key, gboolean fallback);
guint node_count(const Node *node);
const Node *node_at(const Node *node, guint index);
GPtrArray *node_keys(const Node *map);

/* Where a line of its text starts, from 0. Only a `|` scalar's lines have places of their own. */
Position node_line_position(const Node *node, guint index);

/* Where a list is expected, a lone value stands for a list of one. */
guint node_item_count(const Node *list);
const Node *node_item(const Node *list, guint index);
GPtrArray *node_strings(const Node *list);

/* Takes `value`, which replaces any member of that key. */
void node_set(Node *map, const char *key, Node *value);
void node_remove(Node *map, const char *key);
/* Copies the members of `overlay` in. Maps are merged `depth` levels down; all else is replaced. */
void node_merge(Node *map, const Node *overlay, int depth);

json_t *node_to_json(const Node *node);

/* A field of a record that may be in its short form, where the text is the `first` field. */
const char *record_get_text(const Node *record, const char *first);
