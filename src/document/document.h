/* Reading YAML and JSON. */
#pragma once

#include "document/node.h"
#include "util/file.h"

#define DOCUMENT_MOST_BYTES (1 * MIB)

/* By its name; otherwise it is YAML. */
gboolean document_is_json(const char *name);

/* JSON when the name ends in .json or .lock, YAML otherwise. Mistakes go to `findings`. The
 * result is NULL only when the file is too broken to look at further. */
Node *document_load(const char *path, Findings *findings);
Node *document_parse(const char *name, const char *text, Findings *findings);

/* Every document of a machine-written YAML stream, such as a repository's modules.yaml. The limits
 * on size that suit a description do not apply. Returns Nodes. */
GPtrArray *document_parse_stream(const char *name, const char *data, gsize size, GError **error);
