/* What the rules found in the last run on the same cells, while nothing that they read has changed.
 */
#pragma once

#include "lint/subject.h"

typedef struct {
    const LintRun *run;
    char *entry;  /* names the cells and the rules */
    char *digest; /* of all that the rules read */
} LintCache;

LintCache lint_cache_open(const LintRun *run, const GPtrArray *rules);
void lint_cache_clear(LintCache *cache);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LintCache, lint_cache_clear)

/* Adds the findings and the notes to the run, if they still hold. */
gboolean lint_cache_restore(const LintCache *cache);
void lint_cache_save(const LintCache *cache);
