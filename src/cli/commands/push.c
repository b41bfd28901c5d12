#include "report/push.h"
#include "cli/environment.h"
#include "cli/obs.h"
#include "push/colleagues.h"
#include "push/siblings.h"
#include "report/gate.h"

static struct {
    gboolean dry_run;
    gboolean force;
    gboolean prune;
    gboolean no_check;
    gboolean create_project;
    char *layout;
    char *tarballs;
    char *message;
} typed;

static const GOptionEntry entries[] = {
    {"dry-run", 'n', 0, G_OPTION_ARG_NONE, &typed.dry_run,
     "Show the plan with its diffs, and write nothing"},
    {"force", 0, 0, G_OPTION_ARG_NONE, &typed.force,
     "Overwrite what someone has changed on the server"},
    {"prune", 0, 0, G_OPTION_ARG_NONE, &typed.prune,
     "Delete the files and packages of earlier pushes that are no longer wanted"},
    {"no-check", 0, 0, G_OPTION_ARG_NONE, &typed.no_check, "Do not run check first"},
    {"create-project", 0, 0, G_OPTION_ARG_NONE, &typed.create_project,
     "Make or update the project: a repository for each distro, and the environment's project "
     "config in a marked block. Its other repositories and config stay"},
    {"layout", 0, 0, G_OPTION_ARG_FILENAME, &typed.layout,
     "Give each compiler and MPI a linked package (link), or a flavor of one package (multibuild), "
     "or a flavor whose spec the server writes (service). The default is obs.layout in "
     "ohpcgen.yaml, or link",
     "LAYOUT"},
    {"tarballs", 0, 0, G_OPTION_ARG_FILENAME, &typed.tarballs,
     "Upload them after verifying their checksums (upload), or have the server fetch them "
     "unverified (download). The default is obs.tarballs in ohpcgen.yaml, or upload",
     "HOW"},
    {"message", 'm', 0, G_OPTION_ARG_FILENAME, &typed.message,
     "Use this comment for the commits (default: one that names your git commit)", "TEXT"},
    {NULL},
};

static ExitStatus push(const Cli *cli, PushPlan *plan, const GPtrArray *siblings, GError **error)
{
    if (!push_plan_packages(plan, error) || !push_warn_of_colleagues(plan, error))
        return EXIT_TROUBLE;
    if (siblings)
        push_warn_of_siblings(plan, siblings);
    gboolean apply = !typed.dry_run && !push_plan_is_blocked(plan);
    if (apply && !push_apply(plan, cli->format == FORMAT_TEXT ? push_report_step : NULL, error))
        return EXIT_TROUBLE;
    push_report_print(plan, apply, cli->format);
    return push_plan_has_problems(plan) ? EXIT_PROBLEMS : EXIT_FINE;
}

/* It would not stop a build, but OBS's history cannot be made to forget it. */
static gboolean refuse_secrets(const Gate *gate, GError **error)
{
    const GPtrArray *findings = gate->lint->findings->all;
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (finding_is_open(finding) && g_strcmp0(finding->rule, "secret-in-address") == 0)
            return position_error(error, &finding->position,
                                  "%s; nothing was pushed. Take it out, or waive %s",
                                  finding->message, finding->rule);
    }
    return TRUE;
}

static ExitStatus check(Cli *cli, Environment *environment, const PushPlan *plan,
                        GPtrArray **siblings, GError **error)
{
    g_autoptr(GPtrArray) cells = cli_select_cells(cli, error);
    if (!cells)
        return EXIT_TROUBLE;
    const GateOptions options = {cli_cell_options(cli, environment), cli_lint_options(cli, FALSE)};
    g_autoptr(Gate) gate = gate_run(cells, &options, error);
    if (!gate) {
        if (!plan->draft.repositories)
            cli_environment_hint(cli, error);
        return EXIT_TROUBLE;
    }
    if (!refuse_secrets(gate, error))
        return EXIT_TROUBLE;
    const CheckReport *report = gate->check;
    gate_report_print_aside(gate);
    *siblings = push_find_siblings(report, plan->options->variants);
    guint failed = check_report_count_failed(report, CELL_UNINSTALLABLE);
    if (!failed)
        return EXIT_FINE;
    if (cli->format == FORMAT_JSON)
        gate_report_print(gate, FORMAT_JSON, NULL);
    g_message("nothing was pushed, since %u of %u cells fail the check; --no-check skips it",
              failed, cells->len);
    if (plan->draft.repositories)
        push_report_build_paths(plan);
    return EXIT_PROBLEMS;
}

/* An environment's addresses say nothing of what a project with its `obs_path` will see. */
static ExitStatus check_new_project(Cli *cli, PushPlan *plan, GPtrArray **siblings, GError **error)
{
    if (!push_plan_project(plan, error))
        return EXIT_TROUBLE;
    g_autofree char *name = g_strconcat("obs:", plan->options->project.name, NULL);
    EnvironmentOptions options = cli_environment_options(cli, name);
    options.draft = &plan->draft;
    options.offline = FALSE;
    g_autoptr(Environment) project = environment_new(cli->workspace, &options, error);
    return project ? check(cli, project, plan, siblings, error) : EXIT_TROUBLE;
}

static gboolean read_options(Cli *cli, PushOptions *options, GError **error)
{
    if (typed.message && !g_utf8_validate(typed.message, -1, NULL))
        return error_set_code(error, ERROR_USAGE, "--message is not UTF-8, which OBS insists on");
    int layout = cli_obs_choose(cli, "layout", typed.layout, obs_layout_names, error);
    int tarballs = layout < 0
                       ? -1
                       : cli_obs_choose(cli, "tarballs", typed.tarballs, obs_tarball_routes, error);
    *options = (PushOptions){
        .workspace = cli->workspace,
        .project = options->project,
        /* Outside a workspace the catalogue serves, which says nothing of what a project holds. */
        .is_everything = !cli->args[0] && !cli->filter.variants && !cli->release &&
                         !cli->workspace->is_catalogue,
        .filter = &cli->filter,
        .layout = (ObsLayout)layout,
        .tarballs = (ObsTarballs)tarballs,
        .prune = typed.prune,
        .force = typed.force,
        .dry_run = typed.dry_run,
        .message = typed.message,
        .fetch = {.offline = cli->offline},
        .no_cache = cli->no_cache,
    };
    return tarballs >= 0;
}

static ExitStatus run(Cli *cli, GError **error)
{
    PushOptions options = {0};
    g_autoptr(ObsClient) client = cli_obs_open(cli, OBS_ACCESS_LOGIN, &options.project, error);
    if (!client || !read_options(cli, &options, error))
        return EXIT_TROUBLE;
    g_autoptr(GPtrArray) variants = cli_select_variants(cli, error);
    if (!variants)
        return EXIT_TROUBLE;
    g_autoptr(Environment) environment = NULL;
    if ((typed.create_project || !typed.no_check) &&
        !(environment = cli_environment_new(cli, NULL, error)))
        return EXIT_TROUBLE;
    options.variants = variants;
    options.environment = typed.create_project ? environment : NULL;
    g_autoptr(PushPlan) plan = push_plan_new(&options);
    g_autoptr(GPtrArray) siblings = NULL;
    /* A sample is asked for to try things out, and is known to say nothing of the server. */
    options.checks_path = options.environment && !typed.no_check && !environment->is_sample;
    ExitStatus status = options.checks_path ? check_new_project(cli, plan, &siblings, error)
                        : typed.no_check    ? EXIT_FINE
                                            : check(cli, environment, plan, &siblings, error);
    return status == EXIT_FINE ? push(cli, plan, siblings, error) : status;
}

const Command command_push = {
    .name = "push",
    .arguments = "[PACKAGE...]",
    .summary = "Make an OBS project match the workspace",
    .details = "The packages are checked first, and a certain failure stops the push. Each package "
               "that differs gets one commit. What others have added on the server is kept, and "
               "what they have changed stops the push. It logs in as osc does.",
    .examples = "# See what would change\n"
                "ohpcgen push --project home:me:hpc --dry-run\n"
                "# Make the project, and push everything\n"
                "ohpcgen push --project home:me:hpc --create-project\n"
                "# Push one package to the project that ohpcgen.yaml names\n"
                "ohpcgen push gsl -m 'Update to 2.9'\n",
    .option_groups =
        OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_ENVIRONMENT | OPTIONS_CACHE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .options = entries,
    .run = run,
};
