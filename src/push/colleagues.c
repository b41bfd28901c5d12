#include "push/colleagues.h"

#include "push/steps.h"
#include "push/wanted.h"
#include "rpmtext/version.h"
#include "util/cache.h"
#include "util/pattern.h"
#include "util/process.h"

#define CACHE_KIND "own-pushes-1"
#define VERSION_LINE "(?:version:|%(?:define|global) +\\w*ver\\w*)[ \\t'\"]+(\\d[^\\s'\"]*)"

/* What git prints; NULL when it fails, as it does outside a repository. */
static char *ask_git(const PushOptions *options, const char *const *argv)
{
    g_autoptr(ProcessResult) result =
        process_check(argv, &(ProcessOptions){.folder = options->workspace->root}, NULL);
    return result ? g_strchomp(g_steal_pointer(&result->out)) : NULL;
}

char *push_comment(const PushOptions *options)
{
    if (options->message)
        return g_strdup(options->message);
    g_autofree char *commit =
        ask_git(options, ARGV("git", "describe", "--always", "--exclude=*", "--abbrev=12",
                              "--dirty= with uncommitted changes"));
    return g_strconcat("Pushed by ohpcgen " OHPCGEN_VERSION, commit ? " from git commit " : NULL,
                       commit, NULL);
}

static char *cache_key_of(const PushOptions *options)
{
    g_autofree char *root = g_canonicalize_filename(options->workspace->root, NULL);
    return g_strjoin(" ", obs_client_get_api(options->project.client), options->project.name, root,
                     NULL);
}

/* From a package's name to the checksum of its files as this checkout last had them there. */
static json_t *read_own(const PushOptions *options)
{
    g_autofree char *key = cache_key_of(options);
    g_autoptr(json_t) own = cache_read_json(CACHE_KIND, key);
    return json_is_object(own) ? g_steal_pointer(&own) : json_object();
}

/* By SHA-256, which is known of a tarball that has not been fetched. */
static char *digest_of(const GPtrArray *files)
{
    g_autoptr(CacheKey) key = cache_key_new();
    obs_files_add_to_key(files, key);
    return g_strdup(cache_key_get(key));
}

void push_remember_own(const PushPlan *plan)
{
    g_autoptr(json_t) before = read_own(plan->options);
    g_autoptr(json_t) own = json_copy(before);
    for (guint i = 0; i < plan->steps->len; i++) {
        const PushStep *step = plan->steps->pdata[i];
        const GPtrArray *files = step->files      ? step->files
                                 : step->recorded ? step->recorded
                                 : step->wanted   ? step->wanted->files
                                                  : NULL;
        g_autofree char *digest =
            files && (step->committed || !step->files) ? digest_of(files) : NULL;
        if (digest)
            json_object_set_new(own, step->name, json_string(digest));
    }
    g_autofree char *key = cache_key_of(plan->options);
    if (!json_equal(own, before))
        cache_write_json(CACHE_KIND, key, own);
}

/* Sets `sign` when the commit lowers the version in a spec or a description. */
static gboolean find_downgrade(const PushOptions *options, const PushStep *step, char **sign,
                               GError **error)
{
    for (guint i = 0; i < step->files->len && !*sign; i++) {
        const ObsFile *ours = step->files->pdata[i];
        const ObsFile *theirs = obs_files_find(step->listing->files, ours->name);
        if (!theirs || g_strcmp0(theirs->md5, ours->md5) == 0 ||
            !pattern_matches("\\.(spec|ya?ml)$", ours->name))
            continue;
        PushChange change = {ours->name};
        if (!push_change_compare_files(&change, options, step->name, step->revision, theirs, ours,
                                       error))
            return FALSE;
        g_autofree char *diff = change.diff ? change.diff : g_strdup("");
        g_autofree char *from = pattern_find("(?im)^-" VERSION_LINE, diff);
        g_autofree char *to = pattern_find("(?im)^\\+" VERSION_LINE, diff);
        if (from && to && version_compare(from, to) > 0)
            *sign = g_strdup_printf("the version goes from %s back to %s", from, to);
    }
    return TRUE;
}

static char *find_repeat(const PushStep *step, const GPtrArray *history)
{
    g_autoptr(GPtrArray) files = push_step_files_to_commit(step);
    for (guint i = 0; i < files->len; i++)
        if (!((ObsFile *)files->pdata[i])->md5)
            return NULL;
    g_autofree char *md5 = obs_files_srcmd5(files);
    for (guint i = history->len; i > 0; i--) {
        const ObsRevision *revision = history->pdata[i - 1];
        if (g_str_equal(revision->md5, md5))
            return g_strdup_printf("the files go back to those of revision %s", revision->number);
    }
    return NULL;
}

/* `is_news`: the server no longer has what this checkout last pushed. */
static gboolean warn_of_revision(const PushOptions *options, const PushStep *step, gboolean is_news,
                                 GError **error)
{
    g_autoptr(GPtrArray) history = obs_list_revisions(&options->project, step->name, error);
    if (!history || !history->len)
        return history != NULL;
    const ObsRevision *newest = history->pdata[history->len - 1];
    g_autofree char *commit = pattern_find(" from git commit ([0-9a-f]+)$", newest->comment);
    gboolean deletes = step->action == PUSH_DELETE;
    g_autofree char *path = g_canonicalize_filename(
        deletes ? options->workspace->root : step->wanted->variant->package->path, NULL);
    g_autofree char *tracked =
        commit ? ask_git(options, ARGV("git", "ls-files", "--error-unmatch", "--", path)) : NULL;
    g_autofree char *pulled =
        tracked ? ask_git(options, ARGV("git", "merge-base", "--is-ancestor", commit, "HEAD"))
                : NULL;
    if (pulled)
        return TRUE;
    g_autofree char *sign = NULL;
    if (!deletes && !find_downgrade(options, step, &sign, error))
        return FALSE;
    if (!sign && tracked)
        sign = g_strdup_printf("this checkout lacks its git commit %s", commit);
    if (!sign && deletes)
        sign = g_strdup("this checkout did not push it");
    if (!sign && !(sign = find_repeat(step, history)) && is_news)
        sign = g_strdup("it came after this checkout's last push");
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(newest->time);
    g_autofree char *date = time ? g_date_time_format(time, " at %F %R UTC") : g_strdup("");
    if (sign)
        g_warning("this push %s revision %s of %s, which '%s' made%s, and %s; if that is not "
                  "meant, update the checkout and push again",
                  deletes ? "deletes" : "replaces", newest->number, step->name, newest->user, date,
                  sign);
    return TRUE;
}

gboolean push_warn_of_colleagues(const PushPlan *plan, GError **error)
{
    g_autoptr(json_t) own = read_own(plan->options);
    for (guint i = 0; i < plan->steps->len; i++) {
        const PushStep *step = plan->steps->pdata[i];
        if (!(step->files || step->action == PUSH_DELETE) || !step->recorded->len)
            continue;
        g_autofree char *theirs = digest_of(step->recorded);
        const char *ours = json_string_value(json_object_get(own, step->name));
        if (g_strcmp0(ours, theirs) != 0 &&
            !warn_of_revision(plan->options, step, ours != NULL, error))
            return FALSE;
    }
    return TRUE;
}
