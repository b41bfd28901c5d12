#include "report/cells.h"
#include "report/check.h"
#include "report/output.h"
#include "util/graph.h"
#include "order/order.h"
#include "util/text.h"

static char **after;

static const GOptionEntry options[] = {
    {"after", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &after,
     "Only this package and what a change to it rebuilds", "PACKAGE"},
    {NULL},
};

/* Borrowed BuildSteps: the part of the workspace's order that was asked for. */
typedef struct {
    GPtrArray *cells;
    GPtrArray *variants;
} Plan;

static void plan_clear(Plan *plan)
{
    g_ptr_array_unref(plan->cells);
    g_ptr_array_unref(plan->variants);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

static const Variant *variant_of(gconstpointer step)
{
    return ((const BuildStep *)step)->cell->cell.variant;
}

/* `changed` may be NULL. */
static Plan plan_new(GPtrArray *steps, const GPtrArray *merged, GPtrArray *named,
                     const GPtrArray *changed)
{
    Plan plan = {g_ptr_array_new(), g_ptr_array_new()};
    g_autoptr(GPtrArray) rebuilt = changed ? order_after(steps, changed) : g_ptr_array_ref(steps);
    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < rebuilt->len; i++) {
        const BuildStep *step = rebuilt->pdata[i];
        if (step->cell->evaluation->status != EVALUATION_EXCLUDED &&
            g_ptr_array_find(named, variant_of(step), NULL)) {
            g_ptr_array_add(plan.cells, (gpointer)step);
            g_hash_table_add(present, (gpointer)variant_of(step));
        }
    }
    for (guint i = 0; i < merged->len; i++)
        if (g_hash_table_contains(present, variant_of(merged->pdata[i])))
            g_ptr_array_add(plan.variants, merged->pdata[i]);
    return plan;
}

static json_t *names_to_json(const GPtrArray *steps, gboolean of_cells)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (guint i = 0; i < steps->len; i++) {
        const Cell *cell = &((BuildStep *)steps->pdata[i])->cell->cell;
        g_ptr_array_add(names, of_cells ? cell_id(cell) : g_strdup(cell->variant->name));
    }
    strings_sort(names);
    return json_from_strings(names);
}

static json_t *steps_to_json(const GPtrArray *steps, gboolean of_cells)
{
    json_t *array = json_array();
    for (guint i = 0; i < steps->len; i++) {
        const BuildStep *step = steps->pdata[i];
        const Variant *variant = variant_of(step);
        json_t *object =
            of_cells ? cell_to_json(step->cell)
                     : json_pack("{so so so}", "package", json_from_text(variant->package->name),
                                 "variant", json_from_text(variant_get_label(variant)), "id",
                                 json_from_text(variant->name));
        json_object_set_new(object, "stage", json_integer(step->stage));
        json_object_set_new(object, "needs", names_to_json(step->needs, of_cells));
        json_object_set_new(object, "direct", names_to_json(step->direct, of_cells));
        json_object_set_new(object, "cycle", step->cycle ? json_integer(step->cycle) : json_null());
        json_array_append_new(array, object);
    }
    return array;
}

static char *dot_name(gconstpointer step)
{
    g_autofree char *doubled = text_replace(variant_of(step)->name, "\\", "\\\\");
    return text_replace(doubled, "\"", "\\\"");
}

/* An arrow leads from a package to one that is built after it. */
static void print_dot(const GPtrArray *steps)
{
    output_print("digraph order {\n  rankdir=LR;\n");
    for (guint i = 0; i < steps->len; i++) {
        const BuildStep *step = steps->pdata[i];
        g_autofree char *name = dot_name(step);
        output_print("  \"%s\"%s;\n", name, step->cycle ? " [color=red]" : "");
        for (guint j = 0; j < step->needs->len; j++) {
            gconstpointer need = step->needs->pdata[j];
            g_autofree char *first = dot_name(need);
            if (g_ptr_array_find((GPtrArray *)steps, need, NULL))
                output_print("  \"%s\" -> \"%s\"%s;\n", first, name,
                             g_ptr_array_find(step->direct, need, NULL) ? "" : " [style=dotted]");
        }
    }
    output_print("}\n");
}

/* Returns how many there are. */
static guint warn_of_cycles(const GPtrArray *shown, const GPtrArray *merged)
{
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < shown->len; i++) {
        guint cycle = ((BuildStep *)shown->pdata[i])->cycle;
        if (!cycle || !g_hash_table_add(told, GUINT_TO_POINTER(cycle)))
            continue;
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        for (guint j = 0; j < merged->len; j++)
            if (((BuildStep *)merged->pdata[j])->cycle == cycle)
                g_ptr_array_add(names, variant_of(merged->pdata[j])->name);
        g_autofree char *list = words_list(names, names->len);
        g_warning("a build cycle runs through %s, so no order suits it", list);
    }
    return g_hash_table_size(told);
}

/* Any of them may need, or be needed by, those asked for. Returns how many there are. */
static guint warn_of_broken(const GPtrArray *cells)
{
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cells->len; i++) {
        const EvaluatedCell *cell = cells->pdata[i];
        if (cell->evaluation->status != EVALUATION_BROKEN ||
            !g_hash_table_add(told, (gpointer)cell->cell.variant))
            continue;
        g_autofree char *text =
            evaluated_cell_describe_message(cell, evaluation_get_error(cell->evaluation));
        g_warning("%s is broken on %s %s, so its place there is unknown: %s",
                  cell->cell.variant->name, cell->cell.target.distro->name, cell->cell.target.arch,
                  text);
    }
    return g_hash_table_size(told);
}

static ExitStatus report(const Cli *cli, const GPtrArray *cells, GPtrArray *named,
                         const GPtrArray *changed)
{
    g_autoptr(GPtrArray) steps = order_cells(cells);
    g_autoptr(GPtrArray) merged = order_variants(steps);
    g_auto(Plan) plan = plan_new(steps, merged, named, changed);
    if (cli->format == FORMAT_JSON)
        output_json(json_pack("{so so}", "packages", steps_to_json(plan.variants, FALSE), "cells",
                              steps_to_json(plan.cells, TRUE)));
    else if (cli->format == FORMAT_DOT)
        print_dot(plan.variants);
    for (guint i = 0; cli->format == FORMAT_TEXT && i < plan.variants->len; i++)
        output_print("%s\n", variant_of(plan.variants->pdata[i])->name);
    guint troubles = warn_of_broken(cells);
    troubles += warn_of_cycles(plan.variants, merged);
    return troubles ? EXIT_PROBLEMS : EXIT_FINE;
}

/* The whole workspace is ordered, since two packages can be tied through a third. */
static ExitStatus run(Cli *cli, GError **error)
{
    g_autoptr(GPtrArray) changed = NULL;
    if (!cli_get_workspace(cli, error) ||
        (after && !(changed = workspace_select(cli->workspace, after, error))))
        return EXIT_TROUBLE;
    g_autoptr(GPtrArray) asked = cli_select_cells(cli, error);
    g_autoptr(GPtrArray) variants = asked ? workspace_select(cli->workspace, NULL, error) : NULL;
    g_autoptr(GPtrArray) cells =
        variants ? matrix_cells(cli->workspace, variants, &cli->filter, error) : NULL;
    if (!cells)
        return EXIT_TROUBLE;
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    for (guint i = 0; i < asked->len; i++)
        graph_add_edge(named, (gpointer)((Cell *)asked->pdata[i])->variant);

    g_autoptr(Environment) environment = NULL;
    if (!cli_open_environment_if_given(cli, cells, &environment, error))
        return EXIT_TROUBLE;
    const DriverOptions driver = cli_driver_options(cli, environment);
    g_autoptr(EvaluatedCells) evaluated = cells_evaluate(cells, &driver, error);
    return evaluated ? report(cli, evaluated->cells, named, changed) : EXIT_TROUBLE;
}

const Command command_order = {
    .name = "order",
    .arguments = "[PACKAGE...]",
    .summary = "List packages in the order in which they can be built",
    .details = "It reads no repository unless --env or --repo is given, to decide installed().",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_ENVIRONMENT | OPTIONS_CACHE |
                     OPTIONS_DEFINE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_DOT),
    .options = options,
    .run = run,
};
