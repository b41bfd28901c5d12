#include "report/lint.h"
#include "changed/changed.h"
#include "cli/environment.h"
#include "fix/fix.h"
#include "report/output.h"

static struct {
    char *changed;
    char *explain;
    char **only;
    gboolean list;
    gboolean strict;
    gboolean fix;
    gboolean dry_run;
    gboolean sources;
} chosen;

static const GOptionEntry lint_options[] = {
    {"changed", 0, 0, G_OPTION_ARG_FILENAME, &chosen.changed,
     "Report only what this git revision does not have too", "REV"},
    {"strict", 0, 0, G_OPTION_ARG_NONE, &chosen.strict, "Fail on warnings too"},
    {"sources", 0, 0, G_OPTION_ARG_NONE, &chosen.sources,
     "Download the sources that are not at hand, so that %prep and the patches can be tried"},
    {"fix", 0, 0, G_OPTION_ARG_NONE, &chosen.fix,
     "Mend what has one right answer, and report the rest"},
    {"dry-run", 'n', 0, G_OPTION_ARG_NONE, &chosen.dry_run,
     "With --fix, print a diff and change nothing"},
    {"rule", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &chosen.only, "Run only this rule. May be repeated",
     "RULE"},
    {"rules", 0, 0, G_OPTION_ARG_NONE, &chosen.list, "List the rules"},
    {"explain", 0, 0, G_OPTION_ARG_FILENAME, &chosen.explain,
     "Say what a rule finds, what it spares, and how to mend the mistake", "RULE"},
    {NULL},
};

static GPtrArray *find_rules(char *const *names, GError **error)
{
    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    for (; names && *names; names++) {
        const Rule *rule = rule_find(*names, error);
        if (!rule)
            return NULL;
        g_ptr_array_add(rules, (gpointer)rule);
    }
    return g_steal_pointer(&rules);
}

static LintResult *lint_chosen(Cli *cli, const GPtrArray *cells, const GPtrArray *rules,
                               GError **error)
{
    g_autoptr(Revision) revision = NULL;
    if (chosen.changed) {
        revision =
            revision_open(cli->workspace, chosen.changed, cli->release, &cli->filter, cells, error);
        if (!revision)
            return NULL;
    }
    const CellOptions cell_options = cli_cell_options(cli, NULL);
    LintOptions options = cli_lint_options(cli, chosen.sources);
    options.rules = rules->len ? rules : NULL;
    g_autoptr(LintResult) report = lint_cells(cells, &cell_options, &options, error);
    if (report && revision &&
        !revision_discount_findings(revision, report, &cell_options, &options, error))
        return NULL;
    return g_steal_pointer(&report);
}

/* Afterwards the workspace is read anew. With --dry-run, `has_diff` tells whether there was one. */
static gboolean fix(Cli *cli, const GPtrArray *rules, gboolean *has_diff, GError **error)
{
    g_autoptr(GPtrArray) cells = cli_select_cells(cli, error);
    g_autoptr(LintResult) report = cells ? lint_chosen(cli, cells, rules, error) : NULL;
    const CellOptions cell_options = cli_cell_options(cli, NULL);
    const LintOptions options = cli_lint_options(cli, chosen.sources);
    g_autoptr(GPtrArray) edits =
        report ? fix_findings(report, &cell_options, &options, error) : NULL;
    g_clear_pointer(&report, lint_result_free);
    g_clear_pointer(&cli->workspace, workspace_free);
    if (!edits || !chosen.dry_run)
        return edits && edits_save(edits, error);
    g_autofree char *diff = edits_diff(edits, error);
    if (diff)
        output_print("%s", diff);
    *has_diff = edits->len > 0;
    return diff != NULL;
}

static ExitStatus run_lint(Cli *cli, GError **error)
{
    if (chosen.list || chosen.explain) {
        const Rule *rule = chosen.explain ? rule_find(chosen.explain, error) : NULL;
        if (chosen.explain && !rule)
            return EXIT_TROUBLE;
        lint_rules_print(rule, cli->format);
        return EXIT_FINE;
    }
    g_autoptr(GPtrArray) rules = find_rules(chosen.only, error);
    if (rules && chosen.dry_run && (!chosen.fix || cli->format != FORMAT_TEXT))
        error_set_code(error, ERROR_USAGE, "--dry-run goes with --fix, and prints only a diff");
    gboolean has_diff = FALSE;
    if (!rules || *error || (chosen.fix && !fix(cli, rules, &has_diff, error)))
        return EXIT_TROUBLE;
    if (chosen.dry_run)
        return has_diff ? EXIT_PROBLEMS : EXIT_FINE;
    g_autoptr(GPtrArray) cells = cli_select_cells(cli, error);
    g_autoptr(LintResult) report = cells ? lint_chosen(cli, cells, rules, error) : NULL;
    if (!report)
        return EXIT_TROUBLE;
    lint_report_print(report, cli->format, cells->len, chosen.changed);
    const GPtrArray *findings = report->findings->all;
    return finding_list_count(findings, SEVERITY_ERROR) ||
                   (chosen.strict && finding_list_count(findings, SEVERITY_WARNING))
               ? EXIT_PROBLEMS
               : EXIT_FINE;
}

const Command command_lint = {
    .name = "lint",
    .arguments = "[PACKAGE...]",
    .summary = "Find mistakes in descriptions and specs",
    .details = "It reads each package for every distro, architecture, compiler and MPI, and needs "
               "no repositories. Reading a spec runs the shell commands and Lua in its macros.",
    .examples = "# Look at every package\n"
                "ohpcgen lint\n"
                "# See what can be mended, as a diff\n"
                "ohpcgen lint --fix --dry-run\n"
                "# Learn what a rule is about\n"
                "ohpcgen lint --explain unapplied-patch\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_CACHE | OPTIONS_DEFINE,
    .formats = FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_GITHUB),
    .options = lint_options,
    .run = run_lint,
};
