/* Macros that we do not know, where a verdict would hang on them. */
#include "cells/messages.h"
#include "cells/unknown_macros.h"
#include "check/steps.h"
#include "util/text.h"

static Finding *report_macro(Cell *cell, const char *name, const char *where)
{
    Finding *finding = cell_report(
        cell, CELL_UNKNOWN, FALSE, "unknown-macro", NULL,
        "%s %%%s,\nwhich nothing defines here, though its distro or OBS project may", where, name);
    finding->fix = g_strdup_printf(
        "define it in the distro's 'macros' or the project config, or with --define '%s BODY'",
        name);
    finding->details = json_pack("{ss}", "macro", name);
    return finding;
}

static void collect_macros(const Cell *cell, const GPtrArray *dependencies, GPtrArray *names)
{
    for (guint i = 0; i < dependencies->len; i++) {
        g_autofree char *name = cell_find_macro_in(cell, dependencies->pdata[i]);
        if (name)
            strings_add_once(names, name);
    }
}

gboolean doubts_report(Cell *cell)
{
    const Evaluation *evaluation = cell->evaluation;
    g_autofree char *stopped_at = cell_find_unknown_macro(cell);
    if (stopped_at) {
        const Finding *error = evaluation_get_error(evaluation);
        g_autofree char *file = cell_message_file(cell, error);
        report_macro(cell, stopped_at, "rpm stops at")->position =
            (Position){g_intern_string(file), evaluation_get_error_line(evaluation, error)};
        return TRUE;
    }
    if (cell_is_stopped_by_host(cell)) {
        g_autofree char *said = cell_describe_message(cell, evaluation_get_error(evaluation));
        cell_report(cell, CELL_UNKNOWN, FALSE, "broken", NULL,
                    "%s\nIts shell found that on this machine, and a build root may differ", said);
        return TRUE;
    }
    if (evaluation->status != EVALUATION_OK)
        return FALSE;
    for (guint i = 0; i < evaluation->unknown_arches->len; i++)
        report_macro(cell, evaluation->unknown_arches->pdata[i], "takes architectures from");
    g_autoptr(GPtrArray) names = strings_new();
    collect_macros(cell, evaluation->build_requires, names);
    collect_macros(cell, evaluation->build_conflicts, names);
    for (guint i = 0; i < evaluation->packages->len; i++)
        collect_macros(cell, ((BinaryPackage *)evaluation->packages->pdata[i])->requires, names);
    for (guint i = 0; i < names->len; i++)
        report_macro(cell, names->pdata[i], "has a dependency with");
    return FALSE;
}

gboolean doubts_cover(const Cell *cell, const char *dependency)
{
    g_autofree char *name =
        dependency && cell->status != CELL_OK ? cell_find_macro_in(cell, dependency) : NULL;
    return name != NULL;
}
