/* %prep, tried on the sources that are at hand. */
#include <string.h>

#include "cells/sources.h"
#include "lint/prep_plan.h"
#include "lint/shared_script.h"
#include "util/pattern.h"
#include "util/progress.h"
#include "util/text.h"

/* One cell's %prep, and then the files that its later sections take for granted. */
typedef struct {
    LintSubject *subject;
    const Cell *cell;
    const ShellScript *prep;
    PrepPlan *plan;
    const ShellScript *build;
    const ShellCommand *builder; /* the first command of %build, if it needs a file */
} Trial;

static const ShellScript *find_script(const Cell *cell, const char *name)
{
    const GPtrArray *scripts = lint_cell_get_script(cell)->sections;
    for (guint i = 0; i < scripts->len; i++)
        if (g_str_equal(((const ShellScript *)scripts->pdata[i])->name, name))
            return scripts->pdata[i];
    return NULL;
}

/* The file that a build system starts from. */
static char *file_needed_by(const ShellCommand *command)
{
    g_autofree char *line = strings_join(command->words, " ");
    char *script =
        pattern_find("^(?:\\S*(?:python[\\d.]*|sh|perl) +(?!-)|\\./)([\\w./-]+)(?: |$)", line);
    if (script)
        return script;
    if (pattern_matches("^\\S*make(?!.* -(C|f|-dir|-file))(?!.*\\$)( |$)", line) &&
        !strstr(command->program, "cmake") && pattern_matches("^g?make$", command->program))
        return g_strdup("{Makefile,makefile,GNUmakefile}");
    if (pattern_matches("^%?\\S*cmake3?(?= |$)(.* (-S ?)?\\.( |$)|$)|^%cmake(?!.* (-S|[^- ]))",
                        line))
        return g_strdup("CMakeLists.txt");
    return pattern_matches("^%meson( |$)", line) ? g_strdup("meson.build") : NULL;
}

static void expect_build_system(Trial *trial)
{
    trial->build = find_script(trial->cell, "%build");
    for (guint i = 0; trial->build && i < trial->build->commands->len; i++) {
        const ShellCommand *command = trial->build->commands->pdata[i];
        if (command_changes_no_file(command))
            continue;
        g_autofree char *file = command->is_nested ? NULL : file_needed_by(command);
        if (file && *file != '/') {
            trial->builder = command;
            prep_steps_add(trial->plan->steps, PREP_EXPECT, file);
        }
        return;
    }
}

/* A script that names it may make it, and a build makes manuals. */
static gboolean may_be_made(const Trial *trial, const char *document)
{
    g_autofree char *name = pattern_find("([^/*?]{3,})[^/]*/*$", document);
    g_autofree char *top = g_strndup(document, strcspn(document, "/*?"));
    if (strpbrk(document, "%$") ||
        pattern_matches("html|\\.(pdf|ps|info|\\d)$|build|^\\.\\.", document))
        return TRUE;
    const GPtrArray *scripts = lint_cell_get_script(trial->cell)->sections;
    for (guint i = 0; i < scripts->len; i++) {
        const ShellScript *script = scripts->pdata[i];
        if (section_runs_in_build(script->section) &&
            ((name && strstr(script->text, name)) ||
             (strlen(top) > 2 && strstr(script->text, top))))
            return TRUE;
    }
    return FALSE;
}

static void expect_documents(const Trial *trial)
{
    const GPtrArray *binaries = trial->cell->evaluation->packages;
    for (guint i = 0; i < binaries->len; i++) {
        const GPtrArray *documents = ((const BinaryPackage *)binaries->pdata[i])->documents;
        for (guint j = 0; j < documents->len; j++) {
            /* configure makes README of README.in. */
            g_autofree char *either = g_strconcat(documents->pdata[j], "{,.in}", NULL);
            if (!may_be_made(trial, documents->pdata[j]))
                prep_steps_add(trial->plan->steps, PREP_EXPECT, either);
        }
    }
}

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
    g_autofree char *local = g_build_filename(trial->subject->package->files_dir, name, NULL);
    return g_file_test(local, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&local) : NULL;
}

static gboolean locate_files(const Trial *trial, GError **error)
{
    for (guint i = 0; i < trial->plan->origins->len; i++) {
        PrepStep *step = trial->plan->steps->pdata[i];
        if (step->action != PREP_UNPACK && step->action != PREP_PATCH)
            continue;
        g_autofree char *name = step->path;
        if (!(step->path = find_file(trial, name, error)))
            return FALSE;
    }
    return TRUE;
}

static Position place_of_patch(const Trial *trial, const char *name)
{
    const GPtrArray *patches = trial->cell->evaluation->patches;
    for (guint i = 0; i < patches->len; i++)
        if (g_str_has_suffix(((const SpecFile *)patches->pdata[i])->location, name))
            return place_of_line(
                trial->subject,
                subject_find_declaration(trial->subject, trial->cell, "patch", patches->pdata[i]),
                NULL);
    return place_of_package(trial->subject);
}

static void report_document(const Trial *trial, const SharedScript *shared, const char *pattern)
{
    g_autofree char *name = g_strndup(pattern, strrchr(pattern, '{') - pattern);
    const GPtrArray *lines = trial->subject->lines;
    const SpecLine *found = NULL;
    for (guint i = 0; !found && i < lines->len; i++) {
        const SpecLine *line = lines->pdata[i];
        if (line->section == SECTION_FILES && line->kind == LINE_PLAIN && strstr(line->text, name))
            found = line;
    }
    for (guint i = 0; i < shared->cells->len; i++)
        lint_report(trial->subject, shared->cells->pdata[i], SEVERITY_WARNING,
                    place_of_line(trial->subject, found, name),
                    "the sources have no %s, and no script makes it", name);
}

static void report_step(const Trial *trial, GPtrArray *cells, guint index)
{
    const PrepPlan *plan = trial->plan;
    const PrepStep *step = plan->steps->pdata[index];
    SharedScript shared = {trial->subject, trial->prep, trial->cell, cells};
    if (index >= plan->origins->len) {
        shared.script = trial->build;
        if (!trial->builder || index > plan->origins->len + 1)
            report_document(trial, &shared, step->path);
        else
            shared_script_report(&shared, trial->builder->line, NULL,
                                 plan->is_sure ? SEVERITY_FATAL : SEVERITY_WARNING,
                                 "%%build starts with %s, but the sources have no %s",
                                 trial->builder->program,
                                 *step->path == '{' ? "Makefile" : step->path);
        return;
    }
    const StepOrigin *origin = &g_array_index(plan->origins, StepOrigin, index);
    Severity severity = origin->is_sure ? SEVERITY_FATAL : SEVERITY_WARNING;
    if (step->action == PREP_ENTER)
        shared_script_report(&shared, origin->line, NULL, severity,
                             "%%prep enters the folder '%s', but the sources have %s there",
                             step->path, step->failure);
    for (guint i = 0; step->action == PREP_PATCH && i < cells->len; i++)
        lint_report(trial->subject, cells->pdata[i], severity, place_of_patch(trial, origin->file),
                    "%s does not apply%s: %s", origin->file,
                    origin->is_sure ? "" : ", unless what %prep does before prepares for it",
                    step->failure);
}

static gboolean unpacks_anything(const PrepPlan *plan)
{
    for (guint i = 0; i < plan->steps->len; i++)
        if (((const PrepStep *)plan->steps->pdata[i])->action == PREP_UNPACK)
            return TRUE;
    return FALSE;
}

static void try_for(const Trial *trial, GPtrArray *cells)
{
    const LintRun *run = trial->subject->run;
    g_autoptr(GError) error = NULL;
    progress_show("trying %%prep of %s", trial->subject->variant->name);
    gboolean is_tried = locate_files(trial, &error) && prep_try(trial->plan->steps, &error);
    progress_clear();
    if (error) {
        g_autofree char *note = g_strdup_printf("%%prep of %s was not tried: %s",
                                                trial->subject->variant->name, error->message);
        strings_add_once(run->notes, note);
    } else if (!is_tried) {
        g_ptr_array_extend(run->without_sources, cells, NULL, NULL);
    }
    for (guint i = 0; is_tried && i < trial->plan->steps->len; i++)
        if (((const PrepStep *)trial->plan->steps->pdata[i])->failure)
            report_step(trial, cells, i);
}

static void trial_free(gpointer data)
{
    Trial *trial = data;
    prep_plan_free(trial->plan);
    g_free(trial);
}

static Trial *trial_new(LintSubject *subject, const Cell *cell, const ShellScript *prep)
{
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){subject, cell, prep, prep_plan_new(prep, cell->evaluation)};
    if (trial->plan->folder) {
        prep_steps_add(trial->plan->steps, PREP_ENTER, trial->plan->folder);
        expect_build_system(trial);
        expect_documents(trial);
    }
    return trial;
}

static char *describe_steps(const PrepPlan *plan)
{
    GString *text = g_string_new(plan->is_sure ? "sure" : "");
    for (guint i = 0; i < plan->steps->len; i++) {
        const PrepStep *step = plan->steps->pdata[i];
        g_autofree char *options = strings_join(step->options, " ");
        g_string_append_printf(text, "\n%d %s %s", step->action, step->path, options);
    }
    return g_string_free(text, FALSE);
}

static void check_prep(LintSubject *subject)
{
    g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func(trial_free);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) keys = strings_new();
    for (guint i = 0; i < subject->cells->len; i++) {
        Cell *cell = subject->cells->pdata[i];
        const ShellScript *prep =
            cell->evaluation->status == EVALUATION_OK ? find_script(cell, "%prep") : NULL;
        if (!prep || evaluation_get_fatal_error(cell->evaluation))
            continue;
        Trial *trial = trial_new(subject, cell, prep);
        g_autofree char *key = describe_steps(trial->plan);
        guint index = keys->len;
        if (g_ptr_array_find_with_equal_func(keys, key, g_str_equal, &index)) {
            trial_free(trial);
        } else {
            g_ptr_array_add(keys, g_steal_pointer(&key));
            g_ptr_array_add(trials, trial);
            g_ptr_array_add(groups, g_ptr_array_new());
        }
        g_ptr_array_add(groups->pdata[index], cell);
    }
    for (guint i = 0; i < trials->len; i++)
        if (unpacks_anything(((const Trial *)trials->pdata[i])->plan))
            try_for(trials->pdata[i], groups->pdata[i]);
}

static void note_untried(const LintRun *run)
{
    g_autoptr(GPtrArray) names = strings_new();
    guint count = run->without_sources->len;
    for (guint i = 0; i < count; i++)
        strings_add_once(names, ((const Cell *)run->without_sources->pdata[i])->variant->name);
    g_autofree char *list = words_list(names, 5);
    if (count)
        g_ptr_array_add(
            run->notes,
            g_strdup_printf(
                "%%prep was not tried for %u cell%s of %s: the sources are not at hand%s", count,
                plural(count), list,
                run->options->fetches_sources ? "" : "; --sources fetches them"));
}

const Rule prep_rules[] = {
    {"sources-mismatch", SEVERITY_ERROR, PER_SPEC(check_prep), "The spec does not fit its sources",
     "Where the sources are at hand, %prep is tried without a shell. It is an error when the "
     "folder "
     "that it enters is not there, a patch does not apply, or the configure, Makefile or the like "
     "that %build starts with is missing; and a warning when commands that are not followed come "
     "first. A file of %doc or %license that is missing is a warning, since the build may make it.",
     note_untried},
    {NULL},
};
