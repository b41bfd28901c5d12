#include "report/push.h"

#include "report/output.h"
#include "util/text.h"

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

static const char *verb(const PushPlan *plan, PushAction action)
{
    return plan->options->dry_run ? actions[action].name : actions[action].done;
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

void push_report_step(const PushPlan *plan, const PushStep *step)
{
    if (step->action == PUSH_UNCHANGED && !step->changes->len)
        return;
    output_print_coloured(actions[step->action].colour, "%-9s", verb(plan, step->action));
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
        gboolean is_ahead =
            plan->options->dry_run && action != PUSH_UNCHANGED && action != PUSH_STALE;
        if (counts[action])
            g_ptr_array_add(parts, g_strdup_printf("%u %s%s", counts[action], is_ahead ? "to " : "",
                                                   verb(plan, action)));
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

static void print_problems(const PushPlan *plan, const PushStep *step)
{
    if (step->problem)
        output_aside("error: %s: %s\n", step->name, step->problem);
    for (guint i = 0; i < step->changes->len; i++) {
        const PushChange *change = step->changes->pdata[i];
        if (!change->blocks)
            continue;
        /* A dry run has shown the diff already. */
        output_aside("error: %s/%s %s; %s\n%s", step->name, change->file, change->conflict,
                     change->action == PUSH_STALE    ? "--prune deletes it"
                     : change->action == PUSH_DELETE ? "--force deletes it all the same"
                                                     : "--force writes the workspace's",
                     !plan->options->dry_run && change->diff ? change->diff : "");
    }
}

void push_report_print(const PushPlan *plan, gboolean applied, Format format)
{
    gboolean dry_run = plan->options->dry_run;
    if (format == FORMAT_TEXT && dry_run) {
        push_report_step(plan, plan->project);
        for (guint i = 0; i < plan->steps->len; i++)
            push_report_step(plan, plan->steps->pdata[i]);
    }
    if (format == FORMAT_JSON)
        print_json(plan, applied);
    else if (applied || dry_run)
        print_totals(plan);
    print_problems(plan, plan->project);
    for (guint i = 0; i < plan->steps->len; i++)
        print_problems(plan, plan->steps->pdata[i]);
    if (!applied && !dry_run)
        g_message("nothing was pushed");
}

void push_report_build_paths(const PushPlan *plan)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < plan->repositories->len; i++) {
        const char *name = ((ObsRepository *)plan->repositories->pdata[i])->name;
        const GPtrArray *path = obs_repositories_find(plan->draft.repositories, name)->path;
        g_string_append_printf(lines, "\n  %s:%s", name, path->len ? "" : " nothing");
        for (guint j = 0; j < path->len; j++) {
            const ObsPath *entry = path->pdata[j];
            g_string_append_printf(lines, " %s/%s", entry->project, entry->repository);
        }
    }
    g_message("the check saw only what the project would have on its path. If a package is missing "
              "there, add a project that has it to 'obs_path' in environment '%s':%s",
              plan->options->environment->name, lines->str);
}
