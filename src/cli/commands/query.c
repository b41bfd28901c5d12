#include "report/cells.h"
#include "report/check.h"
#include "report/output.h"

static gboolean expanded;

static const GOptionEntry options[] = {
    {"expanded", 0, 0, G_OPTION_ARG_NONE, &expanded, "Show each spec with its macros expanded",
     NULL},
    {NULL},
};

typedef struct {
    const char *key;
    const char *tag;
    glong offset;
} List;

static const List cell_lists[] = {
    {"build_requires", "BuildRequires", G_STRUCT_OFFSET(Evaluation, build_requires)},
    {"build_conflicts", "BuildConflicts", G_STRUCT_OFFSET(Evaluation, build_conflicts)},
    {"build_ignores", "#!BuildIgnore", G_STRUCT_OFFSET(Evaluation, build_ignores)},
    {NULL},
};

static const List package_lists[] = {
    {"requires", "Requires", G_STRUCT_OFFSET(BinaryPackage, requires)},
    {"provides", "Provides", G_STRUCT_OFFSET(BinaryPackage, provides)},
    {"conflicts", "Conflicts", G_STRUCT_OFFSET(BinaryPackage, conflicts)},
    {"obsoletes", "Obsoletes", G_STRUCT_OFFSET(BinaryPackage, obsoletes)},
    {"recommends", "Recommends", G_STRUCT_OFFSET(BinaryPackage, recommends)},
    {"supplements", "Supplements", G_STRUCT_OFFSET(BinaryPackage, supplements)},
    {NULL},
};

static void set_lists(json_t *object, gconstpointer owner, const List *lists)
{
    for (; lists->key; lists++)
        json_object_set_new(object, lists->key,
                            json_from_strings(G_STRUCT_MEMBER(GPtrArray *, owner, lists->offset)));
}

static json_t *packages_to_json(const GPtrArray *packages)
{
    json_t *array = json_array();
    for (guint i = 0; i < packages->len; i++) {
        const BinaryPackage *package = packages->pdata[i];
        json_t *object =
            json_pack("{so so so}", "name", json_from_text(package->name), "evr",
                      json_from_text(package->evr), "arch", json_from_text(package->arch));
        set_lists(object, package, package_lists);
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *files_to_json(const GPtrArray *files)
{
    json_t *array = json_array();
    for (guint i = 0; i < files->len; i++) {
        const SpecFile *file = files->pdata[i];
        json_array_append_new(array, json_pack("{si so}", "number", file->number, "location",
                                               json_from_text(file->location)));
    }
    return array;
}

static json_t *messages_to_json(const EvaluatedCell *cell, gboolean problems)
{
    json_t *array = json_array();
    gboolean is_broken = cell->evaluation->status == EVALUATION_BROKEN;
    for (guint i = 0; i < cell->evaluation->messages->len; i++) {
        const RpmMessage *message = cell->evaluation->messages->pdata[i];
        if ((is_broken && message->is_error) != problems)
            continue;
        g_autofree char *file = evaluated_cell_message_file(cell, message);
        const char *kind = problems ? "broken" : message->is_error ? "rpm-error" : "rpm-warning";
        json_array_append_new(
            array, json_pack("{ss sn s[] so so so}", "kind", kind, "dependency", "chain", "message",
                             json_from_text(message->text), "file", json_from_text(file), "line",
                             message->line ? json_integer(message->line) : json_null()));
    }
    return array;
}

static json_t *evaluated_to_json(const EvaluatedCell *cell)
{
    const Evaluation *evaluation = cell->evaluation;
    json_t *object = cell_to_json(cell);
    json_object_set_new(object, "version", json_from_text(evaluation->version));
    json_object_set_new(object, "release", json_from_text(evaluation->release));
    set_lists(object, evaluation, cell_lists);
    json_object_set_new(object, "packages", packages_to_json(evaluation->packages));
    json_object_set_new(object, "sources", files_to_json(evaluation->sources));
    json_object_set_new(object, "patches", files_to_json(evaluation->patches));
    json_object_set_new(object, "installed", cell_answers_to_json(cell));
    json_object_set_new(object, "status", json_string(evaluation_status_name(evaluation->status)));
    json_object_set_new(object, "problems", messages_to_json(cell, TRUE));
    json_object_set_new(object, "warnings", messages_to_json(cell, FALSE));
    if (expanded)
        json_object_set_new(object, "text", json_from_text(evaluation->text));
    return object;
}

static void print_lists(int indent, gconstpointer owner, const List *lists)
{
    for (; lists->key; lists++) {
        const GPtrArray *items = G_STRUCT_MEMBER(GPtrArray *, owner, lists->offset);
        for (guint i = 0; i < items->len; i++)
            output_print("%*s%s: %s\n", indent, "", lists->tag, (char *)items->pdata[i]);
    }
}

static void print_answer(const ProbeAnswer *answer, gboolean has_environment)
{
    output_print("  installed(%s): ", answer->probe->package);
    if (!answer->decided)
        output_print_coloured(COLOUR_YELLOW, "undecided, %s, so what depends on it may differ",
                              has_environment ? "as its build root cannot be resolved"
                                              : "without --env");
    else if (answer->repository)
        output_print("%s from '%s'", answer->version, answer->repository);
    else
        output_print("%s", answer->version ? answer->version : "not in the build root");
    output_print("\n");
}

static void print_heading(const EvaluatedCell *cell)
{
    const Evaluation *evaluation = cell->evaluation;
    g_autofree char *fallback = cell_obs_name(&cell->cell);
    output_print_coloured(COLOUR_BOLD, "%s", evaluation->name ? evaluation->name : fallback);
    if (evaluation->evr)
        output_print(" %s", evaluation->evr);
    output_print(" on %s %s", cell->cell.target.distro->name, cell->cell.target.arch);
    if (evaluation->status != EVALUATION_OK)
        output_print_coloured(evaluation->status == EVALUATION_BROKEN ? COLOUR_RED : COLOUR_DIM,
                              ": %s", evaluation_status_name(evaluation->status));
    output_print("\n");
}

static void print_cell(const EvaluatedCell *cell, gboolean has_environment)
{
    const Evaluation *evaluation = cell->evaluation;
    print_heading(cell);
    if (evaluation->status == EVALUATION_EXCLUDED)
        return;
    for (guint i = 0; i < evaluation->messages->len; i++) {
        const RpmMessage *message = evaluation->messages->pdata[i];
        g_autofree char *text = evaluated_cell_describe_message(cell, message);
        output_print("  %s: %s\n", message->is_error ? "error" : "warning", text);
    }
    for (guint i = 0; i < cell->answers->len; i++)
        print_answer(cell->answers->pdata[i], has_environment);
    if (evaluation->text) {
        output_print("%s", evaluation->text);
        return;
    }
    print_lists(2, evaluation, cell_lists);
    for (guint i = 0; i < evaluation->packages->len; i++) {
        const BinaryPackage *package = evaluation->packages->pdata[i];
        output_print("  Package: %s-%s.%s\n", package->name, package->evr, package->arch);
        print_lists(4, package, package_lists);
    }
}

static ExitStatus report(const Cli *cli, const GPtrArray *cells, gboolean has_environment)
{
    ExitStatus status = EXIT_FINE;
    g_autoptr(json_t) array = json_array();
    for (guint i = 0; i < cells->len; i++) {
        const EvaluatedCell *cell = cells->pdata[i];
        if (cell->evaluation->status == EVALUATION_BROKEN)
            status = EXIT_PROBLEMS;
        if (cli->format == FORMAT_JSON) {
            json_array_append_new(array, evaluated_to_json(cell));
        } else {
            output_print("%s", i ? "\n" : "");
            print_cell(cell, has_environment);
        }
    }
    if (cli->format == FORMAT_JSON)
        output_json(json_pack("{sO}", "cells", array));
    return status;
}

static ExitStatus run(Cli *cli, GError **error)
{
    g_autoptr(GPtrArray) cells = cli_select_cells(cli, error);
    if (!cells)
        return EXIT_TROUBLE;
    g_autoptr(Environment) environment = NULL;
    if (!cli_open_environment_if_given(cli, cells, &environment, error))
        return EXIT_TROUBLE;
    DriverOptions driver = cli_driver_options(cli, environment);
    driver.want_text = expanded;
    g_autoptr(EvaluatedCells) evaluated = cells_evaluate(cells, &driver, error);
    return evaluated ? report(cli, evaluated->cells, environment != NULL) : EXIT_TROUBLE;
}

const Command command_query = {
    .name = "query",
    .arguments = "[PACKAGE...]",
    .summary = "Show what rpm makes of each cell",
    .details = "Without --env or --repo it reads no repository, and installed() stays\n"
               "undecided. Evaluating a spec runs its shell and Lua.",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_ENVIRONMENT | OPTIONS_CACHE |
                     OPTIONS_DEFINE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .options = options,
    .run = run,
};
