#include "bump/spec_patches.h"

#include "cells/sources.h"
#include "lint/prep_plan.h"
#include "lint/script.h"
#include "util/error.h"
#include "util/process.h"
#include "util/progress.h"
#include "util/text.h"

static char *find_file(const Bump *bump, const Cell *cell, const char *name, GError **error)
{
    /* The cache does not know a file from --from by its address. */
    for (guint i = 0; i < bump->fetched->len; i++) {
        const Fetched *fetched = bump->fetched->pdata[i];
        if (g_str_equal(fetched->source->file, name))
            return g_strdup(fetched->path);
    }
    g_autoptr(GPtrArray) remote = cell_remote_sources(cell);
    for (guint i = 0; i < remote->len; i++)
        if (g_str_equal(((const Source *)remote->pdata[i])->file, name))
            return source_fetch(remote->pdata[i], &(FetchOptions){bump->request->offline}, error);
    g_autofree char *local = g_build_filename(cell->variant->package->files_dir, name, NULL);
    if (g_file_test(local, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&local);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT, "there is no file '%s'", name);
    return NULL;
}

static void drop_step(const PrepPlan *plan, guint index)
{
    g_ptr_array_remove_index(plan->steps, index);
    g_ptr_array_remove_index(plan->origins, index);
}

static void judge_patches(const Bump *bump, const PrepPlan *plan, guint from, guint to,
                          PatchStatus status, const char *details)
{
    for (guint i = from; i < to; i++)
        if (((const PrepStep *)plan->steps->pdata[i])->action == PREP_PATCH)
            patch_trials_add(bump->trials, ((const StepOrigin *)plan->origins->pdata[i])->name,
                             status, details);
}

static void give_up(const Bump *bump, const PrepPlan *plan, const GError *failure)
{
    g_autofree char *note = g_strconcat("%prep was not tried: ", failure->message, NULL);
    strings_add_once(bump->notes, note);
    judge_patches(bump, plan, 0, plan->steps->len, PATCH_NOT_TRIED, NULL);
}

/* A patch that is missing fails. Without another file, nothing can be tried. */
static gboolean locate_files(Bump *bump, const Cell *cell, const PrepPlan *plan)
{
    for (guint i = plan->steps->len; i--;) {
        PrepStep *step = plan->steps->pdata[i];
        if (!prep_step_reads_source(step))
            continue;
        g_autoptr(GError) failure = NULL;
        g_autofree char *name = step->path;
        step->path = find_file(bump, cell, name, &failure);
        if (!failure)
            continue;
        if (step->action != PREP_PATCH) {
            if (!g_error_matches(failure, G_FILE_ERROR, G_FILE_ERROR_NOENT))
                give_up(bump, plan, failure);
            else if (!bump->prep_failure)
                bump->prep_failure = g_strdup(failure->message);
            return FALSE;
        }
        patch_trials_add(bump->trials, name, PATCH_FAILS, failure->message);
        drop_step(plan, i);
    }
    return TRUE;
}

/* `stop` is the index of the step that ends the trial, or their number. */
static gboolean try_steps(GPtrArray *steps, guint *stop, GError **error)
{
    for (guint i = 0; i < steps->len; i++)
        g_clear_pointer(&((PrepStep *)steps->pdata[i])->failure, g_free);
    if (!prep_try(steps, error))
        return FALSE;
    for (*stop = 0; *stop < steps->len; ++*stop) {
        const PrepStep *step = steps->pdata[*stop];
        if (step->failure && step->action != PREP_LOOK_FOR)
            break;
    }
    return TRUE;
}

/* If it applies backwards, the source has the change already. */
static gboolean judge_failed_patch(const Bump *bump, const PrepPlan *plan, guint index,
                                   GError **error)
{
    PrepStep *step = plan->steps->pdata[index];
    gboolean is_sure = ((const StepOrigin *)plan->origins->pdata[index])->is_sure;
    g_autofree char *said =
        g_strconcat(is_sure ? "" : "it fails without the commands before it, which are not run\n",
                    step->failure, NULL);
    gboolean is_reversed = strings_contain(step->options, "-R");
    argv_add(step->options, ARGV("-R", "--fuzz=0"));
    g_autoptr(GPtrArray) up_to_it = g_ptr_array_new();
    for (guint i = 0; i <= index; i++)
        g_ptr_array_add(up_to_it, plan->steps->pdata[i]);
    guint stop = 0;
    if (!is_reversed && !try_steps(up_to_it, &stop, error))
        return FALSE;
    judge_patches(bump, plan, index, index + 1, stop > index ? PATCH_UPSTREAM : PATCH_FAILS,
                  stop > index ? NULL : said);
    return TRUE;
}

/* A trial ends at its first failure, so it is made again without that patch. */
static gboolean try_plan(Bump *bump, const PrepPlan *plan, GError **error)
{
    guint stop = 0;
    for (;; drop_step(plan, stop)) {
        if (!try_steps(plan->steps, &stop, error))
            return FALSE;
        judge_patches(bump, plan, 0, stop, PATCH_APPLIES, NULL);
        if (stop == plan->steps->len)
            return TRUE;
        if (((const PrepStep *)plan->steps->pdata[stop])->action != PREP_PATCH)
            break;
        if (!judge_failed_patch(bump, plan, stop, error))
            return FALSE;
    }
    const PrepStep *step = plan->steps->pdata[stop];
    const StepOrigin *origin = plan->origins->pdata[stop];
    judge_patches(bump, plan, stop, plan->steps->len, PATCH_NOT_TRIED, "%prep stops before it");
    if (step->action == PREP_ENTER && origin->is_sure && !origin->may_fail && !bump->prep_failure)
        bump->prep_failure =
            g_strdup_printf("the sources have no folder '%s', but %s", step->path, step->failure);
    return TRUE;
}

static gboolean try_cell(Bump *bump, const Cell *cell, GHashTable *tried, GError **error)
{
    g_autoptr(Script) script = script_read(cell->evaluation->text);
    g_autoptr(PrepPlan) plan = prep_plan_new(script->sections, cell->evaluation);
    g_autoptr(GError) failure = NULL;
    if (!plan || !g_hash_table_add(tried, prep_plan_describe(plan)) ||
        !locate_files(bump, cell, plan) || try_plan(bump, plan, &failure))
        return TRUE;
    give_up(bump, plan, failure);
    if (failure->code == ERROR_UNSUPPORTED)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

gboolean spec_patches_try(Bump *bump, const GPtrArray *cells, GError **error)
{
    gboolean no_sources = bump->request->no_sources;
    for (guint i = 0; i < cells->len; i++) {
        const GPtrArray *patches = ((const Cell *)cells->pdata[i])->evaluation->patches;
        for (guint j = 0; j < patches->len; j++)
            patch_trials_add(bump->trials, spec_file_name(patches->pdata[j]), PATCH_NOT_TRIED,
                             no_sources ? NULL : "%prep does not apply it, or needs a shell to");
    }
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gboolean fine = TRUE;
    progress_show("trying %%prep of %s", bump->old->name);
    for (guint i = 0; fine && !no_sources && i < cells->len; i++)
        fine = try_cell(bump, cells->pdata[i], tried, error);
    progress_clear();
    return fine;
}
