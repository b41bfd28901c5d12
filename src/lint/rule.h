/* The rules. To add one, write its function in a file of rules/, declare it here, and give it a row
 * in rules/table.c. */
#pragma once

#include "lint/suppliers.h"
#include "workspace/matrix.h"

typedef struct LintSubject LintSubject;

typedef struct {
    const char *name;  /* NULL ends the table */
    Severity severity; /* the highest that it reports */
    /* Called once for each variant, and once for each of its cells that rpm could evaluate. Either
     * may be NULL. */
    void (*check_spec)(LintSubject *subject);
    void (*check_cell)(LintSubject *subject, const Cell *cell);
    const char *summary;
    const char *explanation;
} Rule;

#define RULE_BAD_WAIVER "bad-waiver"
#define RULE_UNUSED_WAIVER "unused-waiver"

extern const Rule lint_rules[];

/* An unknown name is an error that offers the nearest. */
const Rule *rule_find(const char *name, GError **error);

/* rules/syntax.c */
void check_parse_error(LintSubject *subject);
void check_syntax_too_new(LintSubject *subject);
void check_syntax_too_old(LintSubject *subject);

/* rules/obs.c */
void check_obs_parser(LintSubject *subject);

/* rules/macros.c */
void check_obs_only_macro(LintSubject *subject);
void check_unexpanded_macro(LintSubject *subject, const Cell *cell);

/* rules/values.c */
void check_custom_suffix(LintSubject *subject);
void check_prerelease_version(LintSubject *subject, const Cell *cell);
void check_fixme(LintSubject *subject);

/* rules/families.c */
void check_retired_family(LintSubject *subject);
void check_old_family_only(LintSubject *subject);
void check_compiler_in_path(LintSubject *subject);
void check_level_mismatch(LintSubject *subject);

/* rules/dependencies.c */
void check_cross_family(LintSubject *subject, const Cell *cell);
void check_up_level(LintSubject *subject, const Cell *cell);
void check_not_built_there(LintSubject *subject, const Cell *cell);
void check_build_only_condition(LintSubject *subject);

/* rules/modules.c */
void check_build_module(LintSubject *subject, const Cell *cell);
void check_run_module(LintSubject *subject, const Cell *cell);
void check_modulefile_syntax(LintSubject *subject, const Cell *cell);

/* rules/patches.c */
void check_conditional_patch(LintSubject *subject);
void check_unapplied_patch(LintSubject *subject);

/* rules/sources.c */
void check_missing_source(LintSubject *subject, const Cell *cell);
void check_unused_source(LintSubject *subject);
void check_stray_file(LintSubject *subject);
void check_unnumbered_source(LintSubject *subject);
void check_missing_checksum(LintSubject *subject);
void check_source_name_clash(LintSubject *subject);
