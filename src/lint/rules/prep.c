/* %prep, tried on the sources that are at hand. */
#include <string.h>

#include "cells/sources.h"
#include "lint/prep_plan.h"
#include "lint/shared_script.h"
#include "util/error.h"
#include "util/pattern.h"
#include "util/progress.h"
#include "util/text.h"

/* One plan, for all the cells that have it. */
typedef struct {
    LintSubject *subject;
    const Cell *cell;
    PrepPlan *plan;
    GPtrArray *cells;
} Trial;

static char *find_file(const Trial *trial, const char *name, GError **error)
{
    const LintOptions *options = trial->subject->run->options;
    g_autoptr(GPtrArray) remote = cell_remote_sources(trial->cell);
    for (guint i = 0; i < remote->len; i++) {
        const Source *source = remote->pdata[i];
        if (g_str_equal(source->file, name))
            return options->fetches_sources ? source_fetch(source, &options->fetch, error)
                                            : source_find_cached(source);
    }
    g_autofree char *local = package_find_file(trial->subject->package, name);
    return g_file_test(local, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&local) : NULL;
}

static gboolean locate_files(const Trial *trial, GError **error)
{
    for (guint i = 0; i < trial->plan->steps->len; i++) {
        PrepStep *step = trial->plan->steps->pdata[i];
        if (!prep_step_reads_source(step))
            continue;
        g_autofree char *name = step->path;
        step->path = find_file(trial, name, error);
        if (!step->path)
            return FALSE;
    }
    return TRUE;
}

/* The line that declares it, or else the first that names it. */
static Position place_of_file(const Trial *trial, const char *name, Section section)
{
    LintSubject *subject = trial->subject;
    const GPtrArray *lists[] = {trial->cell->evaluation->sources, trial->cell->evaluation->patches};
    const SpecLine *found = NULL;
    for (gsize i = 0; section == SECTION_PREAMBLE && i < G_N_ELEMENTS(lists); i++)
        for (guint j = 0; !found && j < lists[i]->len; j++) {
            const SpecFile *file = lists[i]->pdata[j];
            if (g_str_equal(spec_file_name(file), name))
                found =
                    subject_find_declaration(subject, trial->cell, i ? "patch" : "source", file);
        }
    for (guint i = 0; !found && i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if ((section == SECTION_PREAMBLE || line->section == section) && line->kind == LINE_PLAIN &&
            strstr(line->text, name))
            found = line;
    }
    return place_of_line(subject, found, section == SECTION_FILES ? name : NULL);
}

static void report_step(const Trial *trial, const PrepStep *step, const StepOrigin *origin)
{
    const SharedScript shared = {trial->subject, origin->script, trial->cell, trial->cells};
    Severity severity = origin->is_sure && origin->script ? SEVERITY_FATAL : SEVERITY_WARNING;
    const char *doubt = origin->is_sure ? "" : ", unless an earlier command sees to that";
    if (origin->script && step->action == PREP_ENTER) {
        shared_script_report(&shared, origin->line, NULL, severity,
                             "%s enters the folder '%s', but the sources have %s there%s",
                             origin->script->name, step->path, step->failure, doubt);
    } else if (origin->script && !prep_step_reads_source(step)) {
        g_autofree char *shown = pattern_replace("\\{([^,]*),[^}]*\\}$", step->path, "\\1");
        shared_script_report(&shared, origin->line, NULL, severity,
                             "%s needs '%s', which the sources lack%s", origin->script->name, shown,
                             doubt);
    } else {
        Position position =
            place_of_file(trial, origin->name, origin->script ? SECTION_PREAMBLE : SECTION_FILES);
        g_autofree char *message =
            step->action == PREP_PATCH
                ? g_strdup_printf("%s does not apply%s: %s", origin->name, doubt, step->failure)
            : origin->script
                ? g_strdup_printf("%s is text, and no archive", origin->name)
                : g_strdup_printf("the sources have no %s, and no script makes it", origin->name);
        for (guint i = 0; i < trial->cells->len; i++)
            lint_report(trial->subject, trial->cells->pdata[i], severity, position, "%s", message);
    }
}

/* The script goes on where the trial has stopped. */
static gboolean ended_at_tolerated_failure(const PrepPlan *plan)
{
    for (guint i = 0; i + 1 < plan->steps->len; i++)
        if (((const PrepStep *)plan->steps->pdata[i])->failure &&
            ((const StepOrigin *)plan->origins->pdata[i])->may_fail)
            return TRUE;
    return FALSE;
}

static void run_trial(const Trial *trial)
{
    const LintRun *run = trial->subject->run;
    const PrepPlan *plan = trial->plan;
    g_autoptr(GError) error = NULL;
    progress_show("trying %%prep of %s", trial->subject->variant->name);
    gboolean is_tried = locate_files(trial, &error) && prep_try(plan->steps, &error);
    progress_clear();
    if (error) {
        g_autofree char *note = g_strdup_printf("%%prep of %s was not tried: %s",
                                                trial->subject->variant->name, error->message);
        gboolean is_lasting = g_error_matches(error, OHPCGEN_ERROR, ERROR_UNSUPPORTED);
        strings_add_once(is_lasting ? run->notes : run->mishaps, note);
    } else if (!is_tried || !plan->is_whole || ended_at_tolerated_failure(plan)) {
        g_ptr_array_extend(is_tried ? run->partly_tried : run->without_sources, trial->cells, NULL,
                           NULL);
    }
    for (guint i = 0; is_tried && i < plan->steps->len; i++) {
        const PrepStep *step = plan->steps->pdata[i];
        const StepOrigin *origin = plan->origins->pdata[i];
        if (step->failure && !origin->may_fail)
            report_step(trial, step, origin);
    }
}

static void trial_free(gpointer data)
{
    Trial *trial = data;
    prep_plan_free(trial->plan);
    g_ptr_array_unref(trial->cells);
    g_free(trial);
}

static void check_prep(LintSubject *subject)
{
    g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func(trial_free);
    g_autoptr(GHashTable) by_plan = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < subject->cells->len; i++) {
        Cell *cell = subject->cells->pdata[i];
        const Evaluation *evaluation = cell->evaluation;
        PrepPlan *plan =
            evaluation->status == EVALUATION_OK && !evaluation_get_fatal_error(evaluation)
                ? prep_plan_new(lint_cell_get_script(cell)->sections, evaluation)
                : NULL;
        if (!plan)
            continue;
        g_autofree char *key = prep_plan_describe(plan);
        Trial *trial = g_hash_table_lookup(by_plan, key);
        if (trial) {
            prep_plan_free(plan);
        } else {
            trial = g_new(Trial, 1);
            *trial = (Trial){subject, cell, plan, g_ptr_array_new()};
            g_hash_table_insert(by_plan, g_steal_pointer(&key), trial);
            g_ptr_array_add(trials, trial);
        }
        g_ptr_array_add(trial->cells, cell);
    }
    for (guint i = 0; i < trials->len; i++)
        run_trial(trials->pdata[i]);
}

static void add_note(const LintRun *run, const GPtrArray *cells, const char *what, const char *why)
{
    g_autoptr(GPtrArray) names = strings_new();
    guint count = 0;
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        if (!lint_run_is_asked(run, cell))
            continue;
        strings_add_once(names, cell->variant->name);
        count++;
    }
    g_autofree char *list = words_list(names, 5);
    if (count)
        g_ptr_array_add(run->notes, g_strdup_printf("%%prep was %s for %u cell%s of %s: %s", what,
                                                    count, plural(count), list, why));
}

static void note_untried(const LintRun *run)
{
    add_note(run, run->without_sources, "not tried",
             run->options->fetches_sources
                 ? "the sources are not at hand"
                 : "the sources are not at hand; --sources fetches those with an address");
    add_note(run, run->partly_tried, "tried only in part", "it has commands that need a shell");
}

const Rule prep_rules[] = {
    {"sources-mismatch", SEVERITY_ERROR, PER_SPEC(check_prep), "The spec does not fit its sources",
     "Where the sources are at hand, %prep is tried without a shell. Lint follows %setup, %patch, "
     "%autosetup, and plain cd, mkdir, cp, mv, rm, tar and patch. It goes past commands that only "
     "edit files, such as sed, and stops at any other. It is an error when the folder that %prep "
     "enters is not there, a patch does not apply, or the configure, Makefile or the like that "
     "%build starts with is missing. It is a warning when a command that lint went past comes "
     "first. A file of %doc or %license that is missing is a warning, since the build may make it.",
     note_untried},
    {NULL},
};
