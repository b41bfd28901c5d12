#include <string.h>

#include "report/check.h"
#include "cli/environment_options.h"
#include "cli/obs_options.h"
#include "report/output.h"
#include "push/siblings.h"
#include "util/text.h"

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
    {"dry-run", 'n', 0, G_OPTION_ARG_NONE, &typed.dry_run, "Show the plan, and write nothing"},
    {"force", 0, 0, G_OPTION_ARG_NONE, &typed.force, "Overwrite what was changed on the server"},
    {"prune", 0, 0, G_OPTION_ARG_NONE, &typed.prune,
     "Delete the files and packages of earlier pushes that are no longer wanted"},
    {"no-check", 0, 0, G_OPTION_ARG_NONE, &typed.no_check, "Do not run check-repos first"},
    {"create-project", 0, 0, G_OPTION_ARG_NONE, &typed.create_project,
     "Write the project's meta and config from the environment"},
    {"layout", 0, 0, G_OPTION_ARG_FILENAME, &typed.layout, "link, multibuild or service", "LAYOUT"},
    {"tarballs", 0, 0, G_OPTION_ARG_FILENAME, &typed.tarballs,
     "upload them, or have the server download them", "HOW"},
    {"message", 'm', 0, G_OPTION_ARG_FILENAME, &typed.message, "The commits' comment", "TEXT"},
    {NULL},
};

static const struct {
    const char *name; /* in JSON, and in a plan */
    const char *done;
    char sign;
    Colour colour;
} actions[] = {
    [PUSH_UNCHANGED] = {"unchanged", "unchanged", ' ', COLOUR_NONE},
    [PUSH_CREATE] = {"create", "created", '+', COLOUR_GREEN},
    [PUSH_UPDATE] = {"update", "updated", '~', COLOUR_YELLOW},
    [PUSH_DELETE] = {"delete", "deleted", '-', COLOUR_RED},
    [PUSH_STALE] = {"stale", "stale", '?', COLOUR_DIM},
};

static const char *verb(PushAction action)
{
    return typed.dry_run ? actions[action].name : actions[action].done;
}

static void print_diff(const char *diff)
{
    g_auto(GStrv) lines = g_strsplit(diff ? diff : "", "\n", -1);
    for (guint i = 0; lines[i] && lines[i + 1]; i++) {
        Colour colour = *lines[i] == '+'   ? COLOUR_GREEN
                        : *lines[i] == '-' ? COLOUR_RED
                                           : COLOUR_NONE;
        output_print_coloured(i < 2 ? COLOUR_BOLD : colour, "%s", lines[i]);
        output_print("\n");
    }
}

static void print_step(const PushPlan *plan, const PushStep *step)
{
    if (step->action == PUSH_UNCHANGED && !step->changes->len)
        return;
    output_print_coloured(actions[step->action].colour, "%-9s", verb(step->action));
    output_print(" %s%s", step == plan->project ? "project " : "", step->name);
    if (step->committed)
        output_print(" r%s", step->revision);
    for (guint i = 0; i < step->changes->len; i++) {
        const PushChange *change = step->changes->pdata[i];
        output_print("%s %c%s", i ? "" : ":", actions[change->action].sign, change->file);
    }
    output_print("\n");
    for (guint i = 0; i < step->changes->len; i++)
        print_diff(((PushChange *)step->changes->pdata[i])->diff);
}

static void print_nothing(G_GNUC_UNUSED const PushPlan *plan, G_GNUC_UNUSED const PushStep *step)
{
}

/* A package that only the ledger still knew of is not worth a word. */
static gboolean is_shown(const PushStep *step)
{
    return step->wanted || step->action != PUSH_UNCHANGED;
}

static void print_totals(const PushPlan *plan)
{
    guint counts[G_N_ELEMENTS(actions)] = {0};
    gboolean any_stale = FALSE;
    for (guint i = 0; i < plan->steps->len; i++) {
        const PushStep *step = plan->steps->pdata[i];
        counts[step->action] += is_shown(step);
        any_stale |= step->action == PUSH_STALE;
        for (guint j = 0; j < step->changes->len; j++)
            any_stale |= ((PushChange *)step->changes->pdata[j])->action == PUSH_STALE;
    }
    g_autoptr(GPtrArray) parts = strings_new();
    for (PushAction action = 0; action < G_N_ELEMENTS(actions); action++) {
        gboolean is_ahead = typed.dry_run && action != PUSH_UNCHANGED && action != PUSH_STALE;
        if (counts[action])
            g_ptr_array_add(parts, g_strdup_printf("%u %s%s", counts[action], is_ahead ? "to " : "",
                                                   verb(action)));
    }
    g_autofree char *totals = strings_join(parts, ", ");
    output_print("%s: %s\n", plan->project->name, parts->len ? totals : "no packages");
    if (any_stale)
        g_message("what is stale (?) is no longer wanted; a full push with --prune deletes it");
}

static json_t *step_to_json(const PushStep *step)
{
    json_t *files = json_array();
    for (guint i = 0; i < step->changes->len; i++) {
        const PushChange *change = step->changes->pdata[i];
        json_array_append_new(files,
                              json_pack("{sossss?so}", "name", json_from_text(change->file),
                                        "action", actions[change->action].name, "conflict",
                                        change->conflict, "diff", json_from_text(change->diff)));
    }
    return json_pack("{sosssososo}", "name", json_from_text(step->name), "action",
                     actions[step->action].name, "revision", json_from_text(step->revision),
                     "files", files, "problem", json_from_text(step->problem));
}

static void print_json(const PushPlan *plan, gboolean applied)
{
    json_t *packages = json_array();
    for (guint i = 0; i < plan->steps->len; i++)
        if (is_shown(plan->steps->pdata[i]))
            json_array_append_new(packages, step_to_json(plan->steps->pdata[i]));
    output_json(json_pack(
        "{sosbsoso}", "api", json_from_text(obs_client_get_api(plan->options->project.client)),
        "applied", applied, "project", step_to_json(plan->project), "packages", packages));
}

/* Returns whether there are any. */
static gboolean print_problems(const PushStep *step)
{
    if (step->problem)
        output_aside("error: %s: %s\n", step->name, step->problem);
    gboolean any = step->problem != NULL;
    for (guint i = 0; i < step->changes->len; i++) {
        const PushChange *change = step->changes->pdata[i];
        if (!change->blocks)
            continue;
        any = TRUE;
        /* A dry run has shown the diff already. */
        output_aside("error: %s/%s %s; %s\n%s", step->name, change->file, change->conflict,
                     change->action == PUSH_STALE    ? "--prune deletes it"
                     : change->action == PUSH_DELETE ? "--force deletes it all the same"
                                                     : "--force writes the workspace's",
                     !typed.dry_run && change->diff ? change->diff : "");
    }
    return any;
}

static ExitStatus push(const Cli *cli, const PushOptions *options, const GPtrArray *siblings,
                       GError **error)
{
    g_autoptr(PushPlan) plan = push_plan(options, error);
    if (!plan)
        return EXIT_TROUBLE;
    if (siblings)
        push_warn_of_siblings(plan, siblings);
    gboolean as_text = cli->format == FORMAT_TEXT;
    gboolean apply = !typed.dry_run && !push_plan_is_blocked(plan);
    if (apply && !push_apply(plan, as_text ? print_step : print_nothing, error))
        return EXIT_TROUBLE;
    if (as_text && typed.dry_run) {
        print_step(plan, plan->project);
        for (guint i = 0; i < plan->steps->len; i++)
            print_step(plan, plan->steps->pdata[i]);
    }
    if (!as_text)
        print_json(plan, apply);
    else if (apply || typed.dry_run)
        print_totals(plan);
    gboolean any_problem = print_problems(plan->project);
    for (guint i = 0; i < plan->steps->len; i++)
        any_problem |= print_problems(plan->steps->pdata[i]);
    if (!apply && !typed.dry_run)
        g_message("nothing was pushed");
    return any_problem ? EXIT_PROBLEMS : EXIT_FINE;
}

static ExitStatus check(Cli *cli, Environment *environment, const GPtrArray *variants,
                        GPtrArray **siblings, GError **error)
{
    g_autoptr(GPtrArray) cells = cli_select_cells(cli, error);
    if (!cells)
        return EXIT_TROUBLE;
    DriverOptions options = cli_driver_options(cli, environment);
    g_autoptr(CheckReport) report = check_cells(cells, &options, NULL, error);
    if (!report) {
        cli_environment_hint(cli, error);
        return EXIT_TROUBLE;
    }
    check_report_print_failures(report);
    *siblings = push_find_siblings(report, variants);
    guint failed = check_report_count_failed(report);
    if (!failed)
        return EXIT_FINE;
    if (cli->format == FORMAT_JSON)
        check_report_print(report, FORMAT_JSON);
    g_message("nothing was pushed, since %u of %u cells fail the check; --no-check skips it",
              failed, cells->len);
    return EXIT_PROBLEMS;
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
        .want_diffs = typed.dry_run,
        .message = typed.message ? typed.message : "Pushed by ohpcgen " OHPCGEN_VERSION,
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
    g_autoptr(GPtrArray) siblings = NULL;
    ExitStatus status =
        typed.no_check ? EXIT_FINE : check(cli, environment, variants, &siblings, error);
    options.variants = variants;
    options.environment = typed.create_project ? environment : NULL;
    return status == EXIT_FINE ? push(cli, &options, siblings, error) : status;
}

const Command command_push = {
    .name = "push",
    .arguments = "[PACKAGE...]",
    .summary = "Make an OBS project match the workspace",
    .details = "The packages are checked first. Each one that differs gets one commit; what others "
               "have\nadded on the server is kept, and what they have changed stops the push.\n",
    .option_groups =
        OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_ENVIRONMENT | OPTIONS_CACHE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .options = entries,
    .run = run,
};
