/* A rule. To add one, write its function in a file of rules/, and give it a row at that file's end.
 */
#pragma once

#include "lint/suppliers.h"
#include "workspace/matrix.h"

typedef struct LintSubject LintSubject;
struct LintRun;

typedef struct {
    const char *name;  /* NULL ends the table */
    Severity severity; /* the highest that it reports */
    /* Called once for each variant, and once for each of its cells that rpm could evaluate. Either
     * may be NULL. */
    void (*check_spec)(LintSubject *subject);
    void (*check_cell)(LintSubject *subject, const Cell *cell);
    const char *summary;
    const char *explanation;
    /* Called once, after all the variants; may be NULL. */
    void (*finish)(const struct LintRun *run);
} Rule;

#define RULE_BAD_WAIVER "bad-waiver"
#define RULE_UNUSED_WAIVER "unused-waiver"

#define PER_SPEC(function) function, NULL
#define PER_CELL(function) NULL, function

/* Of Rule: all of them, in the order of docs/reference/rules.md. */
const GPtrArray *lint_rules(void);

/* An unknown name is an error that offers the nearest. */
const Rule *rule_find(const char *name, GError **error);
