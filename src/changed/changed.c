#include "changed/changed.h"

#include "util/process.h"

gboolean revision_discount_findings(const Revision *revision, LintResult *report,
                                    const DriverOptions *driver, const LintOptions *options,
                                    GError **error)
{
    if (!revision->cells->len)
        return TRUE;
    DriverOptions then = *driver;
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

static CheckReport *check_earlier(const Revision *revision, const DriverOptions *driver,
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
    DriverOptions then = *driver;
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
                                    const DriverOptions *driver, const EnvironmentOptions *build,
                                    const EnvironmentOptions *install, guint *failing,
                                    GError **error)
{
    *failing = check_report_count_failed(report);
    if (!revision->cells->len || !*failing)
        return TRUE;
    const EnvironmentOptions *const options[2] = {build, install};
    g_autoptr(GPtrArray) environments =
        g_ptr_array_new_with_free_func((GDestroyNotify)environment_free);
    g_autoptr(GError) failure = NULL;
    /* Its own environment comes first, so that what a new snapshot breaks is new. But that may be
     * one that git does not hold, or that did not exist yet. */
    g_autoptr(CheckReport) earlier = check_earlier(revision, driver, options, environments, NULL);
    if (!earlier && interrupt_check(NULL)) {
        g_ptr_array_set_size(environments, 0);
        borrow_environments(revision->workspace, driver->workspace);
        earlier = check_earlier(revision, driver, options, environments, &failure);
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
