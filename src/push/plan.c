#include "push/ledger.h"
#include "push/steps.h"
#include "push/tarballs.h"
#include "push/unchanged.h"
#include "push/wanted.h"
#include "util/progress.h"
#include "util/text.h"
#include "workspace/select.h"

/* The server's packages, read in a few requests however many there are. */
typedef struct {
    PushPlan *plan;
    GHashTable *metas;
    GHashTable *known;
} Planner;

void push_plan_free(PushPlan *plan)
{
    push_step_free(plan->project);
    g_ptr_array_unref(plan->steps);
    g_clear_pointer(&plan->draft.repositories, g_ptr_array_unref);
    g_clear_pointer(&plan->draft.existing, g_ptr_array_unref);
    g_free(plan->draft.config);
    g_clear_pointer(&plan->repositories, g_ptr_array_unref);
    g_clear_pointer(&plan->wanted, g_ptr_array_unref);
    json_decref(plan->ledger);
    g_clear_pointer(&plan->infos, g_hash_table_unref);
    g_free(plan);
}

static gboolean is_blocked(const PushStep *step)
{
    for (guint i = 0; i < step->changes->len; i++)
        if (((PushChange *)step->changes->pdata[i])->blocks)
            return TRUE;
    return FALSE;
}

gboolean push_plan_is_blocked(const PushPlan *plan)
{
    for (guint i = 0; i < plan->steps->len; i++)
        if (is_blocked(plan->steps->pdata[i]))
            return TRUE;
    return is_blocked(plan->project);
}

static gboolean plan_meta(const Planner *planner, PushStep *step, GError **error)
{
    const PushOptions *options = planner->plan->options;
    const Wanted *wanted = step->wanted;
    g_autoptr(GPtrArray) own = ledger_get_flags(planner->plan->ledger, step->name);
    for (guint i = 0; i < own->len; i++) {
        const char *flag = own->pdata[i];
        /* One for a distro outside the matrix stays, or the package would start to build there. */
        if (!strings_contain(wanted->disabled, flag) &&
            (g_str_equal(flag, OBS_EVERYWHERE) || strings_contain(wanted->places, flag)))
            strings_add_once(step->release, flag);
    }
    ObsMetaEdit edit = wanted_meta_edit(wanted);
    edit.release = step->release;
    step->meta = obs_meta_edit(&options->project, step->name,
                               g_hash_table_lookup(planner->metas, step->name), &edit, error);
    const ObsMetaChange *meta = step->meta;
    if (!meta)
        return FALSE;
    for (guint i = 0; i < meta->overruled->len; i++)
        g_message("the workspace does not build %s on %s, but someone has enabled it there",
                  step->name, (char *)meta->overruled->pdata[i]);
    if (!obs_meta_differs(meta))
        return TRUE;
    PushChange *change =
        push_step_add_change(step, "_meta", meta->before ? PUSH_UPDATE : PUSH_CREATE);
    return !options->dry_run ||
           push_change_set_diff(change, step->name, meta->before, meta->after, error);
}

/* Are these files, with their manifest, all that the server has? */
static gboolean is_exactly(const GPtrArray *files, const ObsSourceInfo *info)
{
    g_autoptr(GPtrArray) all = obs_files_new();
    for (guint i = 0; i < files->len; i++) {
        const ObsFile *file = files->pdata[i];
        if (!file->md5)
            return FALSE;
        obs_files_add(all, file->name, file->md5, NULL);
    }
    g_autofree char *manifest = obs_manifest_text(files);
    obs_files_add_text(all, OBS_MANIFEST, manifest);
    g_autofree char *md5 = obs_files_srcmd5(all);
    return g_str_equal(md5, info->own_md5);
}

static gboolean plan_package(const Planner *planner, PushStep *step, GError **error)
{
    const Wanted *wanted = step->wanted;
    const ObsSourceInfo *info = g_hash_table_lookup(planner->plan->infos, step->name);
    if (!g_hash_table_contains(planner->metas, step->name))
        step->action = PUSH_CREATE;
    if (!plan_meta(planner, step, error))
        return FALSE;
    if (!wanted->files)
        return TRUE;
    if (info && step->action != PUSH_CREATE) {
        step->revision = g_strdup(info->revision);
        step->is_known = known_contains(planner->known, wanted, info);
        if (step->is_known || is_exactly(wanted->files, info))
            return TRUE;
    }
    return push_plan_files(step, planner->plan->options, error);
}

static gboolean name_package(gboolean planned, const PushStep *step, GError **error)
{
    if (!planned)
        g_prefix_error(error, "cannot push '%s': ", step->name);
    return planned;
}

static gboolean may_prune(const PushOptions *options)
{
    const MatrixFilter *filter = options->filter;
    return !filter->distros && !filter->arches && !filter->compilers && !filter->mpis;
}

static gboolean plan_wanted(const Planner *planner, GError **error)
{
    PushPlan *plan = planner->plan;
    for (guint i = 0; i < plan->wanted->len; i++) {
        const Wanted *wanted = plan->wanted->pdata[i];
        gboolean is_ours = g_hash_table_contains(planner->metas, wanted->name) &&
                           json_object_get(plan->ledger, wanted->name);
        /* One that is skipped everywhere is disabled, until it is pruned. */
        if (!wanted->files && (!is_ours || (plan->options->prune && may_prune(plan->options))))
            continue;
        progress_show("comparing %s", wanted->name);
        PushStep *step = push_step_new(wanted->name);
        step->wanted = wanted;
        g_ptr_array_add(plan->steps, step);
        if (!name_package(plan_package(planner, step, error), step, error))
            return FALSE;
        if (!wanted->files && step->action == PUSH_UNCHANGED)
            step->action = PUSH_STALE;
    }
    return TRUE;
}

/* Would this push have written the ledger's package `name`, were it still wanted? */
static gboolean is_in_reach(const PushPlan *plan, const char *name)
{
    const char *package = ledger_get(plan->ledger, name, "package");
    const char *variant = ledger_get(plan->ledger, name, "variant");
    for (guint i = 0; !plan->options->is_everything && i < plan->options->variants->len; i++) {
        const Variant *chosen = plan->options->variants->pdata[i];
        if (g_strcmp0(chosen->name, variant) == 0)
            return TRUE;
        if (g_strcmp0(chosen->name, package) == 0 && !plan->options->filter->variants && variant &&
            !workspace_find_variant(plan->options->workspace, variant, NULL))
            return TRUE;
    }
    return plan->options->is_everything;
}

static gboolean plan_unwanted(const Planner *planner, GError **error)
{
    PushPlan *plan = planner->plan;
    g_autoptr(GHashTable) planned = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < plan->steps->len; i++)
        g_hash_table_add(planned, ((PushStep *)plan->steps->pdata[i])->name);
    g_autoptr(GPtrArray) names = strings_new();
    const char *name = NULL;
    json_t *entry = NULL;
    json_object_foreach(plan->ledger, name,
                        entry) if (!g_hash_table_contains(planned, name) && is_in_reach(plan, name))
        strings_add_once(names, name);
    /* Backwards, a link comes before the parent that its name starts with. */
    strings_sort(names);
    for (guint i = names->len; i > 0; i--) {
        PushStep *step = push_step_new(names->pdata[i - 1]);
        g_ptr_array_add(plan->steps, step);
        if (!g_hash_table_contains(planner->metas, step->name))
            continue;
        step->action = PUSH_STALE;
        if (plan->options->prune &&
            !name_package(push_plan_deletion(step, plan->options, error), step, error))
            return FALSE;
    }
    return TRUE;
}

/* An archive of a git source may have no checksum in the description, and is known by its own. */
static gboolean fetch_unidentified(const PushPlan *plan, GError **error)
{
    g_autoptr(GPtrArray) tarballs = g_ptr_array_new();
    for (guint i = 0; i < plan->wanted->len; i++) {
        const GPtrArray *files = ((Wanted *)plan->wanted->pdata[i])->files;
        for (guint j = 0; files && j < files->len; j++)
            if (!((ObsFile *)files->pdata[j])->sha256)
                g_ptr_array_add(tarballs, files->pdata[j]);
    }
    return push_fetch_tarballs(tarballs, &plan->options->fetch, error);
}

static GHashTable *read_metas(const PushPlan *plan, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < plan->wanted->len; i++)
        g_ptr_array_add(names, ((Wanted *)plan->wanted->pdata[i])->name);
    const char *name = NULL;
    json_t *entry = NULL;
    json_object_foreach(plan->ledger, name, entry)
    {
        if (is_in_reach(plan, name) && !strings_contain(names, name))
            g_ptr_array_add(names, (gpointer)name);
    }
    return obs_package_metas(&plan->options->project, names, error);
}

static gboolean compare_packages(PushPlan *plan, GError **error)
{
    const ObsProject *project = &plan->options->project;
    g_autoptr(GHashTable) metas = NULL;
    if (plan->project->action == PUSH_CREATE) {
        metas = g_hash_table_new(g_str_hash, g_str_equal);
        plan->infos = g_hash_table_ref(metas);
        plan->ledger = json_object();
    } else if (!(plan->infos = obs_source_infos(project, error)) ||
               !(plan->ledger = ledger_load(project, error)) ||
               !(metas = read_metas(plan, error))) {
        return FALSE;
    }
    g_autoptr(GHashTable) known = known_load(plan->options);
    const Planner planner = {plan, metas, known};
    return plan_wanted(&planner, error) &&
           (!may_prune(plan->options) || plan_unwanted(&planner, error));
}

PushPlan *push_plan_new(const PushOptions *options)
{
    PushPlan *plan = g_new(PushPlan, 1);
    *plan = (PushPlan){options, push_step_new(options->project.name),
                       g_ptr_array_new_with_free_func(push_step_free)};
    return plan;
}

gboolean push_plan_packages(PushPlan *plan, GError **error)
{
    plan->wanted = push_wanted(plan->options, error);
    gboolean planned = plan->wanted && (plan->repositories || push_plan_project(plan, error)) &&
                       fetch_unidentified(plan, error) && compare_packages(plan, error);
    progress_clear();
    return planned;
}

gboolean push_plan_has_problems(const PushPlan *plan)
{
    for (guint i = 0; i < plan->steps->len; i++)
        if (((const PushStep *)plan->steps->pdata[i])->problem)
            return TRUE;
    return push_plan_is_blocked(plan);
}
