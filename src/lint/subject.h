/* One variant as the rules see it, and how they point at its lines. A line of a generated spec is
 * traced to the line of the description that it came from. */
#pragma once

#include "lint/options.h"
#include "lint/rpm_conditionals.h"
#include "lint/rule.h"

/* What all the subjects of a run share. */
typedef struct LintRun {
    const LintOptions *options;
    const CellOptions *cell_options;
    Suppliers *suppliers;
    Findings *findings;
    GPtrArray *notes;           /* of char * */
    GPtrArray *partly_tried;    /* of Cell: those whose %prep could not be followed to its end */
    GPtrArray *without_sources; /* of Cell: those whose %prep could not be tried */
    /* Of char *: the checks that a bad day kept from being made. Nothing is cached with any. */
    GPtrArray *mishaps;
    GError **failure; /* set by the first rule that cannot do without such a check */
} LintRun;

/* FALSE for a cell that is linted only because one that was asked for needs it. */
gboolean lint_run_is_asked(const LintRun *run, const Cell *cell);

struct LintSubject {
    const LintRun *run;
    const Workspace *workspace;
    Suppliers *suppliers;
    const Variant *variant;
    const Package *package;
    GPtrArray *cells;         /* of Cell, whatever their status */
    const GPtrArray *defines; /* those of --define, --with and --without */
    const Spec *spec;
    GPtrArray *lines; /* of SpecLine */
    const Rule *rule; /* the one that is running */
    Findings *findings;
    GHashTable *traced; /* positions that have been looked for already */
    GPtrArray *scripts; /* of SharedScript, once a rule has asked for them */
};

/* `cells` are Cells of one variant. */
LintSubject *lint_subject_new(const LintRun *run, GPtrArray *cells);
/* Once its rules have run. They are most of the memory, which each start of bash pays for. */
void lint_subject_drop_scripts(LintSubject *subject);
void lint_subject_free(LintSubject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LintSubject, lint_subject_free)

/* Whose findings those in a file are: the package's, or the file's own if packages share it. */
char *subject_owner_of(const LintSubject *subject, const char *file);

/* The message names no line, and no distro or family unless that is the point. It is then the same
 * in each cell, and after the file is edited elsewhere. */
Finding *lint_add_finding(Findings *findings, const char *package, const char *rule,
                          Severity severity, const Position *position, const char *message);

/* A NULL `cell` stands for the variant as a whole. */
void lint_report(LintSubject *subject, const Cell *cell, Severity severity, Position position,
                 const char *format, ...) G_GNUC_PRINTF(5, 6);
/* For each cell that may reach the line. */
void lint_report_line(LintSubject *subject, const SpecLine *line, Severity severity,
                      const char *format, ...) G_GNUC_PRINTF(4, 5);

/* For a slip in the text, which is one whether or not a cell reaches it. */
#define lint_report_text(subject, line, ...)                                                       \
    lint_report(subject, NULL, SEVERITY_WARNING, place_of_line(subject, line, NULL), __VA_ARGS__)

gboolean subject_reaches(const LintSubject *subject, const Cell *cell, const SpecLine *line);
/* Does a line outside comments hold this text? Included files count only if asked. */
gboolean subject_mentions(const LintSubject *subject, const char *text, gboolean in_included);
/* Its first line with this tag that the cell may reach, or NULL. `cell` may be NULL. */
const SpecLine *subject_find_tag(const LintSubject *subject, const Cell *cell, const char *tag);

/* The Source or Patch line of a file, or NULL. `kind` is "source" or "patch". */
const SpecLine *subject_find_declaration(const LintSubject *subject, const Cell *cell,
                                         const char *kind, const SpecFile *file);
/* Its own line that expanded to `expanded`, after that many `repeats` of it; or NULL. */
const SpecLine *subject_find_written(LintSubject *subject, const Cell *cell, Section section,
                                     const char *expanded, guint repeats);

/* Each of these falls back on the line that names the package. */
Position place_of_package(const LintSubject *subject);
/* `word` is the part of the line that matters, and may be NULL. `line` may be NULL. */
Position place_of_line(const LintSubject *subject, const SpecLine *line, const char *word);
/* `tag` is "buildrequires" or "requires". */
Position place_of_dependency(LintSubject *subject, const Cell *cell, const char *tag,
                             const char *name);
/* The line that expanded to `expanded`. */
Position place_of_expansion(LintSubject *subject, const Cell *cell, Section section,
                            const char *expanded, const char *word);
