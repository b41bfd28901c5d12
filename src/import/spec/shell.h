/* A spec's statements as a description's shell and arguments. */
#pragma once

#include "compare/statements.h"
#include "import/spec/lists.h"

/* The Statements of the cell's section, or none. */
GPtrArray *shell_read_section(const CellReading *cell, const char *name);

/* These add to a key such as "build.before_configure". */
void shell_add_text(SpecReading *reading, const CellReading *cell, const char *key,
                    const char *text);
void shell_add_comments(SpecReading *reading, const CellReading *cell, const char *key,
                        const Statement *statement);
/* With its comments. */
void shell_add_statement(SpecReading *reading, const CellReading *cell, const char *key,
                         const Statement *statement);
/* Without. */
void shell_add_command(SpecReading *reading, const CellReading *cell, const char *key,
                       const Statement *statement);

/* Would it mean the same as an item of `args`? */
gboolean shell_word_is_argument(const char *word);
void shell_add_argument(SpecReading *reading, const CellReading *cell, const char *key,
                        const char *word);
