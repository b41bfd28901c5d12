/* The release section of an OpenHPC checkout's OBS configuration. */
#include "checkout/checkout.h"
#include "lint/subject.h"

#define RULE_NAME "release-config"

static void check_release_config(const LintRun *run)
{
    const Workspace *workspace = run->cell_options->workspace;
    if (!workspace->ohpc || !run->options->is_whole_workspace)
        return;
    g_autoptr(GPtrArray) slips = ohpc_tree_find_slips(workspace->ohpc, workspace->targets);
    for (guint i = 0; i < slips->len; i++) {
        const Finding *slip = slips->pdata[i];
        g_autofree char *file = g_path_get_basename(slip->position.file);
        lint_add_finding(run->findings, file, RULE_NAME, SEVERITY_WARNING, &slip->position,
                         slip->message);
    }
}

const Rule release_rules[] = {
    {RULE_NAME, SEVERITY_WARNING, NULL, NULL, "The OBS configuration names what is not there",
     "The release's section of misc/obs/config* has a key that OpenHPC's scripts do not read, or "
     "a package that the checkout lacks. They pass over both, so a skip is not applied or a "
     "package drops out of the release. It is checked when the whole checkout is linted.",
     check_release_config},
    {NULL},
};
