/* A variant's shell scripts, each once however many cells have it, and findings on their lines. */
#pragma once

#include "lint/subject.h"

typedef struct {
    LintSubject *subject;
    const ShellScript *script;
    const Cell *cell; /* the one that `script` is from */
    GPtrArray *cells; /* all that have it, but for the names of their architecture and families */
} SharedScript;

void subject_visit_scripts(LintSubject *subject, void (*visit)(const SharedScript *shared));
/* The same for its %files sections. */
void subject_visit_file_lists(LintSubject *subject, void (*visit)(const SharedScript *shared));
void subject_visit_commands(LintSubject *subject,
                            void (*visit)(const SharedScript *shared, const ShellCommand *command));

/* The line of the spec that expanded to this one; NULL when a macro brought all of it. */
const SpecLine *shared_script_find_line(const SharedScript *shared, guint line);
/* The first line from `line` on that holds `word`, or else `line`. */
guint shared_script_find_word(const SharedScript *shared, guint line, const char *word);

/* Reports for all its cells, at the written line or the macro that brought it. `word` is the part
 * that matters, and may be NULL. */
void shared_script_report(const SharedScript *shared, guint line, const char *word,
                          Severity severity, const char *format, ...) G_GNUC_PRINTF(5, 6);
