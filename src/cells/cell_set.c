#include "cells/cell_set.h"

#include <string.h>

#include "rpmtext/bare_words.h"
#include "checkout/hand_written.h"
#include "cells/installed.h"
#include "util/graph.h"
#include "cells/visible_macros.h"
#include "obstext/spec.h"
#include "util/text.h"
#include "rpmtext/version.h"

gboolean macro_has_name(const char *definition, const char *name)
{
    return g_str_has_prefix(definition, name) &&
           (!definition[strlen(name)] || g_ascii_isspace(definition[strlen(name)]));
}

const char *macros_find(const GPtrArray *macros, const char *name)
{
    for (guint i = macros ? macros->len : 0; i-- > 0;) {
        if (!macro_has_name(macros->pdata[i], name))
            continue;
        const char *rest = (const char *)macros->pdata[i] + strlen(name);
        return rest + strspn(rest, " \t");
    }
    return NULL;
}

gboolean unit_is_built(const Unit *unit)
{
    return !unit->is_skipped && unit->evaluated.evaluation->status == EVALUATION_OK;
}

char *unit_name(const Unit *unit)
{
    const Evaluation *evaluation = unit->evaluated.evaluation;
    return evaluation && evaluation->name ? g_strdup(evaluation->name)
                                          : cell_obs_name(&unit->evaluated.cell);
}

static void site_free(gpointer data)
{
    Site *site = data;
    g_ptr_array_unref(site->macros);
    g_ptr_array_unref(site->units);
    g_hash_table_unref(site->views);
    g_hash_table_unref(site->config_views);
    g_clear_pointer(&site->depot, depot_free);
    g_free(site);
}

static void unit_free(gpointer data)
{
    Unit *unit = data;
    evaluation_unref(unit->evaluated.evaluation);
    g_clear_pointer(&unit->evaluated.answers, g_ptr_array_unref);
    g_clear_pointer(&unit->checked.problems, g_ptr_array_unref);
    g_clear_pointer(&unit->needs, g_ptr_array_unref);
    g_clear_pointer(&unit->blames, g_ptr_array_unref);
    g_free(unit);
}

static RenderedSpec *rendered_spec_new(const Workspace *workspace, const Variant *variant,
                                       Spec *spec)
{
    const Package *package = variant->package;
    RenderedSpec *rendered = g_new0(RenderedSpec, 1);
    rendered->spec = spec;
    rendered->input =
        (SpecInput){spec->file_name, spec->text, package->files_dir, package->shared_files};
    if (!package->hand_written) {
        /* One that is missing matters only if the spec reads it, and then rpm says so. */
        rendered->local_files = spec_local_files(workspace, variant, NULL);
        rendered->input.files_dir = NULL;
        rendered->input.shared_files = rendered->local_files;
    }
    rendered->older_input = rendered->input;
    rendered->older_input.text = package->hand_written ? ohpc_spec_for_older_rpm(spec->text) : NULL;
    return rendered;
}

static const SpecInput *input_for(const RenderedSpec *rendered, const Distro *distro)
{
    return rendered->older_input.text &&
                   version_compare(distro->rpm_version, FIRST_RPM_WITHOUT_BARE_WORDS) < 0
               ? &rendered->older_input
               : &rendered->input;
}

static void rendered_spec_free(gpointer data)
{
    RenderedSpec *rendered = data;
    spec_free(rendered->spec);
    g_free((char *)rendered->older_input.text);
    g_clear_pointer(&rendered->local_files, g_ptr_array_unref);
    g_free(rendered);
}

void survey_free(Survey *survey)
{
    g_ptr_array_unref(survey->sites);
    g_ptr_array_unref(survey->asked);
    g_ptr_array_unref(survey->units);
    g_hash_table_unref(survey->by_id);
    g_hash_table_unref(survey->specs);
    g_ptr_array_unref(survey->views);
    g_hash_table_unref(survey->readings);
    g_free(survey);
}

static Site *get_site(Survey *survey, const Target *target)
{
    for (guint i = 0; i < survey->sites->len; i++) {
        Site *site = survey->sites->pdata[i];
        if (site->distro == target->distro && g_str_equal(site->arch, target->arch))
            return site;
    }
    Site *site = g_new0(Site, 1);
    *site = (Site){target->distro,
                   target->arch,
                   .macros = g_ptr_array_new(),
                   .units = g_ptr_array_new(),
                   .views = g_hash_table_new(NULL, NULL),
                   .config_views = g_hash_table_new(NULL, NULL)};
    g_ptr_array_add(survey->sites, site);
    g_ptr_array_extend(site->macros, site->distro->macros, NULL, NULL);
    if (!survey->options.environment)
        return site;
    site->depot = depot_new(survey->options.environment, site->distro, site->arch);
    if (site->depot->config)
        g_ptr_array_extend(site->macros, site->depot->config->macros, NULL, NULL);
    return site;
}

static gboolean render(Survey *survey, Unit *unit, GError **error)
{
    const Variant *variant = unit->evaluated.cell.variant;
    RenderedSpec *rendered = g_hash_table_lookup(survey->specs, variant);
    if (!rendered) {
        Spec *spec = spec_render(survey->options.workspace, variant, SPEC_STYLE_PLAIN, error);
        if (!spec)
            return FALSE;
        rendered = rendered_spec_new(survey->options.workspace, variant, spec);
        g_hash_table_insert(survey->specs, (gpointer)variant, rendered);
    }
    unit->evaluated.spec = rendered->spec;
    unit->evaluated.answers = answers_new(survey, unit);
    return TRUE;
}

/* Finds the cell's unit, or adds one. */
static Unit *get_unit(Survey *survey, const Cell *cell, gboolean is_asked, GError **error)
{
    g_autofree char *id = cell_id(cell);
    Unit *unit = g_hash_table_lookup(survey->by_id, id);
    if (unit)
        return unit;
    Site *site = get_site(survey, &cell->target);
    unit = g_new0(Unit, 1);
    unit->evaluated.cell = *cell;
    unit->checked.evaluated = &unit->evaluated;
    unit->site = site;
    unit->is_asked = is_asked;
    unit->is_skipped = !is_asked && cell_is_skipped(survey->options.workspace, cell);
    g_ptr_array_add(survey->units, unit);
    g_ptr_array_add(site->units, unit);
    g_hash_table_insert(survey->by_id, g_steal_pointer(&id), unit);
    return render(survey, unit, error) ? unit : NULL;
}

Survey *survey_new(const GPtrArray *cells, const DriverOptions *options, GError **error)
{
    if (options->environment && !environment_load_cells(options->environment, cells, error))
        return NULL;
    g_autoptr(Survey) survey = g_new0(Survey, 1);
    survey->options = *options;
    survey->sites = g_ptr_array_new_with_free_func(site_free);
    survey->units = g_ptr_array_new_with_free_func(unit_free);
    survey->views = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    survey->readings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)scheduler_spec_free);
    survey->asked = g_ptr_array_new();
    survey->by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    survey->specs = g_hash_table_new_full(NULL, NULL, NULL, rendered_spec_free);
    for (guint i = 0; i < cells->len; i++) {
        Unit *unit = get_unit(survey, cells->pdata[i], TRUE, error);
        if (!unit)
            return NULL;
        g_ptr_array_add(survey->asked, unit);
    }
    return g_steal_pointer(&survey);
}

/* Families that only a package's own list has are no reason to build all the others for them. */
static void add_asked_family(GPtrArray *families, const Family *family, const GPtrArray *own)
{
    if (family && !(own && g_ptr_array_find((GPtrArray *)own, family, NULL)))
        graph_add_edge(families, (gpointer)family);
}

static Matrix site_matrix(const Survey *survey, const Site *site)
{
    const Matrix *whole = &survey->options.workspace->matrix;
    Matrix matrix = {g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(),
                     condition_ref(whole->skip)};
    g_ptr_array_add(matrix.distros, (gpointer)site->distro);
    g_ptr_array_add(matrix.arches, (gpointer)site->arch);
    g_ptr_array_extend(matrix.compilers, whole->compilers, NULL, NULL);
    g_ptr_array_extend(matrix.mpis, whole->mpis, NULL, NULL);
    for (guint i = 0; i < survey->asked->len; i++) {
        const Cell *cell = &((Unit *)survey->asked->pdata[i])->evaluated.cell;
        add_asked_family(matrix.compilers, cell->target.compiler, cell->variant->compilers);
        add_asked_family(matrix.mpis, cell->target.mpi, cell->variant->mpis);
    }
    return matrix;
}

gboolean survey_add_siblings(Survey *survey, Site *site, GError **error)
{
    g_autoptr(GPtrArray) variants = workspace_select(survey->options.workspace, NULL, error);
    if (!variants)
        return FALSE;
    g_auto(Matrix) matrix = site_matrix(survey, site);
    g_autoptr(GPtrArray) cells = matrix_all_cells(&matrix, variants);
    /* In the workspace's order, whatever was asked for: of two namesakes the same one must win. */
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cells->len; i++) {
        Unit *unit = get_unit(survey, cells->pdata[i], FALSE, error);
        if (!unit)
            return FALSE;
        if (g_hash_table_add(placed, unit))
            g_ptr_array_add(units, unit);
    }
    for (guint i = 0; i < site->units->len; i++)
        if (!g_hash_table_contains(placed, site->units->pdata[i]))
            g_ptr_array_add(units, site->units->pdata[i]);
    g_ptr_array_unref(site->units);
    site->units = g_steal_pointer(&units);
    return TRUE;
}

static GPtrArray *unit_defines(const Survey *survey, const Unit *unit)
{
    GPtrArray *defines = cell_defines(&unit->evaluated.cell);
    const GPtrArray *typed = survey->options.defines;
    for (guint i = 0; typed && i < typed->len; i++)
        g_ptr_array_add(defines, g_strdup(typed->pdata[i]));
    answers_add_defines(unit, defines);
    return defines;
}

GPtrArray *survey_evaluate(const Survey *survey, const GPtrArray *units, const GPtrArray *macros,
                           GError **error)
{
    g_autoptr(GArray) requests = g_array_new(FALSE, FALSE, sizeof(EvaluateRequest));
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < units->len; i++) {
        const Unit *unit = units->pdata[i];
        RenderedSpec *rendered = g_hash_table_lookup(survey->specs, unit->evaluated.cell.variant);
        g_ptr_array_add(lists, unit_defines(survey, unit));
        const EvaluateRequest request = {input_for(rendered, unit->site->distro), unit->site->arch,
                                         macros ? macros : views_get_macros(survey, unit),
                                         lists->pdata[i]};
        g_array_append_val(requests, request);
    }
    const DriverOptions *options = &survey->options;
    return evaluate_all(
        requests, &(EvaluateOptions){options->jobs, options->no_cache, options->want_text}, error);
}

/* Of a variant whose cells are all skipped, one is evaluated, to learn its packages' names. */
static GPtrArray *unevaluated_units(const Survey *survey)
{
    GPtrArray *units = g_ptr_array_new();
    g_autoptr(GHashTable) covered = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < survey->units->len; i++) {
        Unit *unit = survey->units->pdata[i];
        if (!unit->is_skipped)
            g_hash_table_add(covered, (gpointer)unit->evaluated.cell.variant);
    }
    for (guint i = 0; i < survey->units->len; i++) {
        Unit *unit = survey->units->pdata[i];
        gboolean is_first = g_hash_table_add(covered, (gpointer)unit->evaluated.cell.variant);
        if (!unit->evaluated.evaluation && (!unit->is_skipped || is_first))
            g_ptr_array_add(units, unit);
    }
    return units;
}

gboolean survey_evaluate_new(Survey *survey, GError **error)
{
    g_autoptr(GPtrArray) units = unevaluated_units(survey);
    g_autoptr(GPtrArray) evaluations = survey_evaluate(survey, units, NULL, error);
    for (guint i = 0; evaluations && i < units->len; i++)
        ((Unit *)units->pdata[i])->evaluated.evaluation = evaluation_ref(evaluations->pdata[i]);
    return evaluations != NULL;
}
