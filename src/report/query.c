#include "report/query.h"

#include "report/cells.h"
#include "report/finding.h"
#include "report/output.h"
#include "util/url.h"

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
        g_autofree char *location = urls_hide_logins(g_strdup(file->location));
        json_array_append_new(array, json_pack("{si so}", "number", file->number, "location",
                                               json_from_text(location)));
    }
    return array;
}

static json_t *messages_to_json(const Cell *cell, gboolean problems)
{
    json_t *array = json_array();
    gboolean is_broken = cell->evaluation->status == EVALUATION_BROKEN;
    for (guint i = 0; i < cell->evaluation->messages->len; i++) {
        const Finding *message = cell->evaluation->messages->pdata[i];
        if ((is_broken && finding_is_error(message)) != problems)
            continue;
        g_autofree char *file = cell_message_file(cell, message);
        const char *kind = problems                    ? "broken"
                           : finding_is_error(message) ? "rpm-error"
                                                       : "rpm-warning";
        json_array_append_new(array, json_pack("{ss sn s[] so so so}", "kind", kind, "dependency",
                                               "chain", "message", json_from_text(message->message),
                                               "file", json_from_text(file), "line",
                                               position_part_to_json(message->position.line)));
    }
    return array;
}

static json_t *evaluated_to_json(const Cell *cell, gboolean with_text)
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
    if (with_text)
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

static void print_heading(const Cell *cell)
{
    const Evaluation *evaluation = cell->evaluation;
    g_autofree char *fallback = cell_obs_name(cell);
    output_print_coloured(COLOUR_BOLD, "%s", evaluation->name ? evaluation->name : fallback);
    if (evaluation->evr)
        output_print(" %s", evaluation->evr);
    output_print(" on %s %s", cell->target.distro->name, cell->target.arch);
    if (evaluation->status != EVALUATION_OK)
        output_print_coloured(evaluation->status == EVALUATION_BROKEN ? COLOUR_RED : COLOUR_DIM,
                              ": %s", evaluation_status_name(evaluation->status));
    output_print("\n");
}

static void print_cell(const Cell *cell, gboolean has_environment)
{
    const Evaluation *evaluation = cell->evaluation;
    print_heading(cell);
    if (evaluation->status == EVALUATION_EXCLUDED)
        return;
    for (guint i = 0; i < evaluation->messages->len; i++) {
        const Finding *message = evaluation->messages->pdata[i];
        g_autofree char *text = cell_describe_message(cell, message);
        output_print("  %s: %s\n", severity_name(message->severity), text);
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

void query_report_print(const CellSet *evaluated, Format format)
{
    const CellOptions *options = &evaluated->options;
    g_autoptr(json_t) array = json_array();
    for (guint i = 0; i < evaluated->asked->len; i++) {
        const Cell *cell = evaluated->asked->pdata[i];
        if (format == FORMAT_JSON) {
            json_array_append_new(array, evaluated_to_json(cell, options->want_text));
        } else {
            output_print("%s", i ? "\n" : "");
            print_cell(cell, options->environment != NULL);
        }
    }
    if (format == FORMAT_JSON)
        output_json(json_pack("{sO}", "cells", array));
}
