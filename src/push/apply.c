/* Taking a plan's steps, in an order that leaves the next run able to finish from any point. */
#include "obs/commit.h"
#include "push/colleagues.h"
#include "push/ledger.h"
#include "push/steps.h"
#include "push/tarballs.h"
#include "push/unchanged.h"
#include "push/wanted.h"
#include "util/progress.h"
#include "util/text.h"

static gboolean fetch_tarballs(const PushPlan *plan, GError **error)
{
    g_autoptr(GPtrArray) tarballs = g_ptr_array_new();
    for (guint i = 0; i < plan->steps->len; i++) {
        const GPtrArray *files = ((PushStep *)plan->steps->pdata[i])->files;
        for (guint j = 0; files && j < files->len; j++)
            if (!((ObsFile *)files->pdata[j])->md5)
                g_ptr_array_add(tarballs, files->pdata[j]);
    }
    return push_fetch_tarballs(tarballs, &plan->options->fetch, error);
}

/* What is about to be made is recorded before it is, and what goes is struck out after it has. */
static gboolean write_ledger(PushPlan *plan, gboolean is_after, GError **error)
{
    g_autoptr(json_t) entries = json_object();
    for (guint i = 0; i < plan->steps->len; i++) {
        const PushStep *step = plan->steps->pdata[i];
        const Wanted *wanted = step->wanted;
        if (!wanted && is_after && step->action != PUSH_STALE)
            json_object_set_new(entries, step->name, json_null());
        if (!wanted)
            continue;
        g_autoptr(GPtrArray) own = ledger_get_flags(plan->ledger, step->name);
        g_autoptr(GPtrArray) flags = strings_new();
        for (guint j = 0; j < step->meta->added->len; j++)
            strings_add_once(flags, step->meta->added->pdata[j]);
        for (guint j = 0; j < own->len; j++)
            if (!is_after || !strings_contain(step->release, own->pdata[j]))
                strings_add_once(flags, own->pdata[j]);
        strings_sort(flags);
        json_object_set_new(entries, step->name,
                            json_pack("{ssssssso}", "package", wanted->variant->package->name,
                                      "variant", wanted->variant->name, "layout",
                                      obs_layout_names[wanted->layout], "disabled",
                                      json_from_strings(flags)));
    }
    return ledger_update(&plan->options->project, plan->ledger, entries, error);
}

/* `comment` is made by the first step that commits. */
static gboolean take_step(const PushOptions *options, PushStep *step, char **comment,
                          GError **error)
{
    if (step->action == PUSH_DELETE)
        return obs_delete_package(&options->project, step->name, step->listing->files, error);
    if (obs_meta_differs(step->meta)) {
        ObsMetaEdit edit = wanted_meta_edit(step->wanted);
        edit.release = step->release;
        if (!obs_meta_update(&options->project, step->name, &edit, !step->meta->before, error))
            return FALSE;
    }
    if (!step->files)
        return TRUE;
    g_autoptr(GPtrArray) files = push_step_files_to_commit(step);
    *comment = *comment ? *comment : push_comment(options);
    g_free(step->revision);
    step->revision =
        obs_commit(&options->project, step->name, step->listing->files, files, *comment, error);
    step->committed = step->revision != NULL;
    return step->committed;
}

static gboolean compare_generated(const PushOptions *options, PushStep *step,
                                  const GPtrArray *served, GError **error)
{
    for (guint i = 0; i < step->wanted->generated->len; i++) {
        const ObsFile *ours = step->wanted->generated->pdata[i];
        const ObsFile *theirs = obs_files_find(served, ours->name);
        if (theirs && g_str_equal(theirs->md5, ours->md5))
            continue;
        PushChange change = {ours->name};
        if (theirs &&
            !push_change_compare_files(&change, options, step->name, NULL, theirs, ours, error))
            return FALSE;
        g_autofree char *diff = change.diff ? g_strchomp(change.diff) : NULL;
        step->problem =
            theirs ? g_strdup_printf("the server's %s is not the one that was checked; does the "
                                     "server run ohpcgen " OHPCGEN_VERSION "?\n%s",
                                     ours->name, diff ? diff : "")
                   : g_strdup_printf("the server has not written %s", ours->name);
        break;
    }
    return TRUE;
}

static gboolean verify_service(const PushOptions *options, PushStep *step, GError **error)
{
    g_autofree char *failure = NULL;
    if (!obs_wait_for_services(&options->project, step->name, &failure, error))
        return FALSE;
    if (failure) {
        step->problem = g_strdup_printf(
            "its source service failed: %s\n'osc service remoterun %s %s' runs it again", failure,
            options->project.name, step->name);
        return TRUE;
    }
    if (!step->wanted->generated)
        return TRUE;
    g_autoptr(ObsListing) served = obs_list_built_files(&options->project, step->name, error);
    return served && compare_generated(options, step, served->files, error);
}

/* Services run side by side on the server, so they are looked at once everything is there. */
static gboolean verify_and_remember(PushPlan *plan, GError **error)
{
    gboolean is_outdated = FALSE;
    for (guint i = 0; i < plan->steps->len; i++) {
        PushStep *step = plan->steps->pdata[i];
        is_outdated |= step->committed;
        if (step->wanted && wanted_has_services(step->wanted) && !step->is_known &&
            !verify_service(plan->options, step, error))
            return FALSE;
    }
    if (is_outdated) {
        g_hash_table_unref(plan->infos);
        if (!(plan->infos = obs_source_infos(&plan->options->project, error)))
            return FALSE;
    }
    known_store(plan);
    return TRUE;
}

gboolean push_apply(PushPlan *plan, void (*report)(const PushPlan *plan, const PushStep *step),
                    GError **error)
{
    if (!fetch_tarballs(plan, error) || !push_write_project(plan, error))
        return FALSE;
    if (report)
        report(plan, plan->project);
    if (!write_ledger(plan, FALSE, error))
        return FALSE;
    g_autofree char *comment = NULL;
    for (guint i = 0; i < plan->steps->len; i++) {
        PushStep *step = plan->steps->pdata[i];
        if (step->action != PUSH_UNCHANGED)
            progress_show("pushing %s", step->name);
        if (!take_step(plan->options, step, &comment, error)) {
            push_remember_own(plan);
            g_prefix_error(error, "cannot push '%s': ", step->name);
            return FALSE;
        }
        if (report)
            report(plan, step);
    }
    push_remember_own(plan);
    gboolean finished = write_ledger(plan, TRUE, error) && verify_and_remember(plan, error);
    progress_clear();
    return finished;
}
