/* A script as what it does, one statement after another. */
#pragma once

#include "compare/statement.h"

/* How far a word or a statement is moved to put it in order, so that long scripts stay quick. */
#define FARTHEST_MOVE 64

/* A variable that only gathers arguments is put in where it is used, and its assignments are left
 * out. The result borrows from `script`. */
GPtrArray *statements_read(const ShellScript *script);

/* Its first word that is no assignment, or "". */
const char *statement_get_program(const Statement *statement);
/* The same text for any that mean the same, as far as we can tell. */
char *statement_spell(const Statement *statement);
