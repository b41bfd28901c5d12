/* Changing values in a YAML or JSON file, and not one byte besides. */
#pragma once

#include "document/node.h"

typedef struct Splicer Splicer;

/* `text` is the file as it is on disk, byte-order mark and line ends included. It must be valid,
 * and the Nodes given below must have been read from that very text. */
Splicer *splicer_new(const char *path, const char *text);
void splicer_free(Splicer *splicer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Splicer, splicer_free)

/* In these, `value` is one that needs no escapes and, in YAML, no quotes. */
gboolean splicer_replace(Splicer *splicer, const Node *node, const char *value, GError **error);
/* Replaces the member `key` of `record`, or adds it after the member `after`. A record in its
 * short form becomes a map, with its text under `after`. */
gboolean splicer_set(Splicer *splicer, const Node *record, const char *key, const char *value,
                     const char *after, GError **error);

/* The text with the changes made. */
char *splicer_finish(const Splicer *splicer);

/* Were the two read from the same place in a file? */
gboolean node_same_place(const Node *a, const Node *b);
