#include "cells/cells.h"

#include <string.h>

#include "cells/installed.h"

char *cell_id(const Cell *cell)
{
    const Target *target = &cell->target;
    return g_strjoin("/", cell->variant->name, target->distro->name, target->arch,
                     target->compiler ? target->compiler->name : NULL,
                     target->mpi ? target->mpi->name : NULL, NULL);
}

char *evaluated_cell_message_file(const EvaluatedCell *cell, const RpmMessage *message)
{
    const Package *package = cell->cell.variant->package;
    if (!message->file)
        return g_strdup(package->hand_written ? package->path : cell->spec->file_name);
    g_autofree char *own =
        package->files_dir ? g_build_filename(package->files_dir, message->file, NULL) : NULL;
    if (own && g_file_test(own, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&own);
    for (guint i = 0; package->shared_files && i < package->shared_files->len; i++) {
        g_autofree char *name = g_path_get_basename(package->shared_files->pdata[i]);
        if (g_str_equal(name, message->file))
            return g_strdup(package->shared_files->pdata[i]);
    }
    return g_strdup(message->file);
}

char *evaluated_cell_describe_message(const EvaluatedCell *cell, const RpmMessage *message)
{
    g_autofree char *path = evaluated_cell_message_file(cell, message);
    g_autofree char *here = g_get_current_dir();
    gboolean is_below = g_str_has_prefix(path, here) && path[strlen(here)] == '/';
    g_autoptr(GString) text = g_string_new(is_below ? path + strlen(here) + 1 : path);
    if (message->line)
        g_string_append_printf(text, ":%d", message->line);
    if (!message->file && !cell->cell.variant->package->hand_written)
        g_string_append(text, " (generated)");
    return g_strconcat(text->str, ": ", message->text, NULL);
}

/* Only installed() needs a build root, and so the siblings and the repositories. */
static GPtrArray *sites_that_ask(const Survey *survey)
{
    GPtrArray *sites = g_ptr_array_new();
    for (guint i = 0; i < survey->asked->len; i++) {
        const Unit *unit = survey->asked->pdata[i];
        if (unit->site->depot && answers_are_open(unit) &&
            !g_ptr_array_find(sites, unit->site, NULL))
            g_ptr_array_add(sites, unit->site);
    }
    return sites;
}

EvaluatedCells *cells_evaluate(const GPtrArray *cells, const DriverOptions *options, GError **error)
{
    g_autoptr(Survey) survey = survey_new(cells, options, error);
    if (!survey)
        return NULL;
    g_autoptr(GPtrArray) sites = sites_that_ask(survey);
    for (guint i = 0; i < sites->len; i++)
        if (!survey_add_siblings(survey, sites->pdata[i], error))
            return NULL;
    if (!survey_evaluate_new(survey, error))
        return NULL;
    for (guint i = 0; i < sites->len; i++) {
        Site *site = sites->pdata[i];
        if (!answers_decide(survey, site, error))
            return NULL;
        depot_close(site->depot);
    }
    EvaluatedCells *result = g_new0(EvaluatedCells, 1);
    result->cells = survey->asked;
    result->survey = g_steal_pointer(&survey);
    return result;
}

void evaluated_cells_free(EvaluatedCells *cells)
{
    survey_free(cells->survey);
    g_free(cells);
}
