/* Three states of a package's files meet here: the server's, those that we last wrote, and ours. */
#include "push/steps.h"
#include "push/tarballs.h"
#include "push/wanted.h"

static gboolean same_content(const ObsFile *a, const ObsFile *b)
{
    return a && b && g_strcmp0(a->md5, b->md5) == 0;
}

static gboolean read_server(PushStep *step, const PushOptions *options, GError **error)
{
    if (step->action == PUSH_CREATE) {
        step->listing = g_new(ObsListing, 1);
        *step->listing = (ObsListing){NULL, obs_files_new()};
    } else if (!(step->listing = obs_list_files(&options->project, step->name, NULL, error))) {
        return FALSE;
    }
    g_free(step->revision);
    step->revision = g_strdup(step->listing->revision);
    const ObsFile *listed = obs_files_find(step->listing->files, OBS_MANIFEST);
    g_autoptr(GBytes) manifest = NULL;
    if (listed &&
        !(manifest = obs_read_file(&options->project, step->name, listed, step->revision, error)))
        return FALSE;
    g_autofree char *text = obs_body_to_text(manifest);
    step->recorded = obs_manifest_parse(text, error);
    return step->recorded != NULL;
}

static gboolean add_change(PushStep *step, const PushOptions *options, const ObsFile *theirs,
                           const ObsFile *ours, const char *conflict, GError **error)
{
    PushAction action = !theirs ? PUSH_CREATE : ours ? PUSH_UPDATE : PUSH_DELETE;
    PushChange *change = push_step_add_change(step, (ours ? ours : theirs)->name, action);
    change->conflict = conflict;
    change->blocks = conflict && !options->force;
    return !(options->dry_run || conflict) ||
           push_change_compare_files(change, options, step->name, step->revision, theirs, ours,
                                     error);
}

static const char *find_conflict(const ObsFile *theirs, const ObsFile *recorded)
{
    if (theirs && !recorded)
        return "was not written by ohpcgen";
    if (recorded && !theirs)
        return "was deleted on the server";
    return theirs && !same_content(theirs, recorded) ? "was changed on the server" : NULL;
}

/* OBS goes by MD5 and descriptions by SHA-256. The manifest has both, so a tarball that is on the
 * server need not be fetched to be recognised. */
static gboolean identify_tarball(ObsFile *ours, const ObsFile *theirs, const ObsFile *recorded,
                                 const PushOptions *options, GError **error)
{
    if (ours->md5 || !theirs)
        return TRUE;
    if (same_content(theirs, recorded)) {
        if (g_strcmp0(ours->sha256, recorded->sha256) == 0)
            ours->md5 = g_strdup(recorded->md5);
        return TRUE;
    }
    g_autoptr(GPtrArray) tarballs = g_ptr_array_new();
    g_ptr_array_add(tarballs, ours);
    return push_fetch_tarballs(tarballs, &options->fetch, error);
}

static gboolean steers_build(const char *name)
{
    return g_strv_contains((const char *[]){"_link", "_multibuild", "_service", NULL}, name) ||
           g_str_has_suffix(name, ".spec");
}

static gboolean plan_leftovers(PushStep *step, const PushOptions *options, GPtrArray *files,
                               GError **error)
{
    for (guint i = 0; i < step->listing->files->len; i++) {
        const ObsFile *theirs = step->listing->files->pdata[i];
        const ObsFile *recorded = obs_files_find(step->recorded, theirs->name);
        if (obs_files_find(files, theirs->name))
            continue;
        if (!recorded && steers_build(theirs->name))
            g_warning("%s/%s was not written by ohpcgen and is kept, but it may change what OBS "
                      "builds",
                      step->name, theirs->name);
        if (!recorded)
            continue;
        if (options->prune) {
            if (!add_change(step, options, theirs, NULL, find_conflict(theirs, recorded), error))
                return FALSE;
            continue;
        }
        obs_files_add_copy(files, recorded);
        PushChange *change = push_step_add_change(step, theirs->name, PUSH_STALE);
        change->blocks = steers_build(theirs->name);
        change->conflict = change->blocks ? "is no longer wanted, and would steer the build" : NULL;
    }
    return TRUE;
}

gboolean push_plan_files(PushStep *step, const PushOptions *options, GError **error)
{
    if (!read_server(step, options, error))
        return FALSE;
    guint first = step->changes->len;
    g_autoptr(GPtrArray) files = obs_files_new();
    for (guint i = 0; i < step->wanted->files->len; i++) {
        ObsFile *ours = obs_files_add_copy(files, step->wanted->files->pdata[i]);
        const ObsFile *theirs = obs_files_find(step->listing->files, ours->name);
        const ObsFile *recorded = obs_files_find(step->recorded, ours->name);
        if (!identify_tarball(ours, theirs, recorded, options, error))
            return FALSE;
        if (!same_content(ours, theirs) &&
            !add_change(step, options, theirs, ours, find_conflict(theirs, recorded), error))
            return FALSE;
    }
    if (!plan_leftovers(step, options, files, error))
        return FALSE;
    /* The manifest alone is never worth a revision. */
    for (guint i = first; files && i < step->changes->len; i++)
        if (((PushChange *)step->changes->pdata[i])->action != PUSH_STALE)
            step->files = g_steal_pointer(&files);
    return TRUE;
}

GPtrArray *push_step_files_to_commit(const PushStep *step)
{
    GPtrArray *files = obs_files_new();
    for (guint i = 0; i < step->listing->files->len; i++) {
        const ObsFile *theirs = step->listing->files->pdata[i];
        if (obs_files_find(step->files, theirs->name) ||
            !obs_files_find(step->recorded, theirs->name))
            obs_files_add_copy(files, theirs);
    }
    for (guint i = 0; i < step->wanted->files->len; i++)
        obs_files_add_copy(
            files, obs_files_find(step->files, ((ObsFile *)step->wanted->files->pdata[i])->name));
    g_autofree char *manifest = obs_manifest_text(step->files);
    obs_files_add_text(files, OBS_MANIFEST, manifest);
    return files;
}

gboolean push_plan_deletion(PushStep *step, const PushOptions *options, GError **error)
{
    step->action = PUSH_DELETE;
    if (!read_server(step, options, error))
        return FALSE;
    for (guint i = 0; i < step->listing->files->len; i++) {
        const ObsFile *theirs = step->listing->files->pdata[i];
        const char *conflict = find_conflict(theirs, obs_files_find(step->recorded, theirs->name));
        if (conflict && !g_str_equal(theirs->name, OBS_MANIFEST) &&
            !add_change(step, options, theirs, NULL, conflict, error))
            return FALSE;
    }
    return TRUE;
}
