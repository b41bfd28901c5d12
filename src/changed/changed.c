#include "changed/changed.h"

#include "util/interrupt.h"
#include "util/process.h"
#include "util/text.h"

/* One key for each of its cells, or one for none, that is the same in another workspace. */
static GPtrArray *lasting_keys(const Finding *finding)
{
    GPtrArray *keys = strings_new();
    for (guint i = 0; i < MAX(1, finding->cells->len); i++) {
        g_autofree char *cell = finding->cells->len ? cell_id(finding->cells->pdata[i]) : NULL;
        g_ptr_array_add(keys,
                        g_strjoin(" ", finding->package, finding->rule,
                                  severity_name(finding->severity), finding->message, cell, NULL));
    }
    return keys;
}

/* Returns the lowest of the counts before the change. */
static int change_counts(GHashTable *counts, const Finding *finding, int change)
{
    g_autoptr(GPtrArray) keys = lasting_keys(finding);
    int lowest = G_MAXINT;
    for (guint i = 0; i < keys->len; i++) {
        int *count = g_hash_table_lookup(counts, keys->pdata[i]);
        if (!count) {
            count = g_new0(int, 1);
            g_hash_table_insert(counts, g_strdup(keys->pdata[i]), count);
        }
        lowest = MIN(lowest, *count);
        *count += change;
    }
    return lowest;
}

/* Lines may have moved, but a second finding like a known one is new. */
static void findings_mark_known(Findings *findings, const Findings *earlier)
{
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < earlier->all->len; i++)
        if (!((const Finding *)earlier->all->pdata[i])->waiver_reason)
            change_counts(counts, earlier->all->pdata[i], 1);
    for (guint i = 0; i < findings->all->len; i++) {
        Finding *finding = findings->all->pdata[i];
        finding->is_known = !finding->waiver_reason && change_counts(counts, finding, -1) > 0;
    }
}

gboolean revision_discount_findings(const Revision *revision, LintResult *report,
                                    const CellOptions *cell_options, const LintOptions *options,
                                    GError **error)
{
    if (!revision->cells->len)
        return TRUE;
    CellOptions then = *cell_options;
    then.workspace = revision->workspace;
    g_autoptr(GError) failure = NULL;
    g_autoptr(LintResult) earlier = lint_cells(revision->cells, &then, options, &failure);
    if (!interrupt_check(error))
        return FALSE;
    if (earlier)
        findings_mark_known(report->findings, earlier->findings);
    else
        revision_give_up(revision, failure->message);
    return TRUE;
}

static CheckReport *check_earlier(const Revision *revision, const CellOptions *cell_options,
                                  const EnvironmentOptions *const options[2],
                                  GPtrArray *environments, GError **error)
{
    Environment *made[2] = {NULL, NULL};
    for (int i = 0; i < 2 && options[i]; i++) {
        made[i] = environment_new(revision->workspace, options[i], error);
        if (!made[i])
            return NULL;
        g_ptr_array_add(environments, made[i]);
    }
    CellOptions then = *cell_options;
    then.workspace = revision->workspace;
    then.environment = made[0];
    return check_cells(revision->cells, &then, made[1], error);
}

static void borrow_environments(Workspace *earlier, const Workspace *today)
{
    for (const char *const *key = ARGV("environment", "environments", "obs"); *key; key++)
        if (node_get(today->settings, *key))
            node_set(earlier->settings, *key, node_copy(node_get(today->settings, *key)));
}

gboolean revision_discount_problems(const Revision *revision, CheckReport *report,
                                    const CellOptions *cell_options,
                                    const EnvironmentOptions *build,
                                    const EnvironmentOptions *install, guint *failing,
                                    GError **error)
{
    *failing = check_report_count_failed(report, CELL_UNKNOWN);
    if (!revision->cells->len || !*failing)
        return TRUE;
    const EnvironmentOptions *const options[2] = {build, install};
    g_autoptr(GPtrArray) environments =
        g_ptr_array_new_with_free_func((GDestroyNotify)environment_free);
    g_autoptr(GError) failure = NULL;
    /* Its own environment comes first, so that what a new snapshot breaks is new. But that may be
     * one that git does not hold, or that did not exist yet. */
    g_autoptr(CheckReport) earlier =
        check_earlier(revision, cell_options, options, environments, NULL);
    if (!earlier && interrupt_check(NULL)) {
        g_ptr_array_set_size(environments, 0);
        borrow_environments(revision->workspace, cell_options->workspace);
        earlier = check_earlier(revision, cell_options, options, environments, &failure);
        if (earlier)
            g_message("%s lacks this environment, so it is checked in today's", revision->name);
    }
    if (!interrupt_check(error))
        return FALSE;
    if (failure) {
        revision_give_up(revision, failure->message);
        return TRUE;
    }
    guint all = *failing;
    *failing = check_report_discount(report, earlier);
    g_ptr_array_add(report->notes, g_strdup_printf("of %u failing %s, %u %s a problem that %s does "
                                                   "not have",
                                                   all, all == 1 ? "cell" : "cells", *failing,
                                                   *failing == 1 ? "has" : "have", revision->name));
    return TRUE;
}
