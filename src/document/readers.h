/* What document.c and its two readers share. */
#pragma once

#include "document/node.h"

#define DOCUMENT_MOST_DEPTH 64
#define DOCUMENT_MOST_VALUES 50000

/* `file` is interned. */
Node *document_parse_yaml(const char *file, const char *text, Findings *findings);
Node *document_parse_json(const char *file, const char *text, Findings *findings);
