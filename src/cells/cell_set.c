#include "cells/cell_set.h"

#include <string.h>

#include "checkout/flavors.h"
#include "checkout/hand_written.h"
#include "rpmtext/bare_words.h"
#include "rpmtext/version.h"
#include "util/graph.h"
#include "util/text.h"
#include "workspace/select.h"

gboolean cell_is_built(const Cell *cell)
{
    return !cell->is_skipped && cell->evaluation->status == EVALUATION_OK;
}

char *cell_source_name(const Cell *cell)
{
    const Evaluation *evaluation = cell->evaluation;
    return evaluation && evaluation->name ? g_strdup(evaluation->name) : cell_obs_name(cell);
}

static void group_free(gpointer data)
{
    CellGroup *group = data;
    g_ptr_array_unref(group->macros);
    g_ptr_array_unref(group->cells);
    g_hash_table_unref(group->views);
    g_hash_table_unref(group->config_views);
    g_clear_pointer(&group->pool, package_pool_free);
    g_free(group);
}

static void cell_free(gpointer data)
{
    Cell *cell = data;
    evaluation_unref(cell->evaluation);
    g_clear_pointer(&cell->answers, g_ptr_array_unref);
    g_clear_pointer(&cell->findings, g_ptr_array_unref);
    g_clear_pointer(&cell->needs, g_ptr_array_unref);
    g_clear_pointer(&cell->runs_with, g_ptr_array_unref);
    g_free(cell);
}

static RenderedSpec *rendered_spec_new(const Variant *variant, Spec *spec)
{
    const Package *package = variant->package;
    RenderedSpec *rendered = g_new0(RenderedSpec, 1);
    rendered->spec = spec;
    rendered->sees = g_hash_table_new(g_str_hash, g_str_equal);
    if (package->hand_written) {
        g_autofree char *written = spec->text;
        spec->text = text_replace(written, FLAVOR_MARK, variant->flavor ?: "");
    }
    rendered->input =
        (SpecInput){spec->file_name, spec->text, package->files_dir, package->shared_files};
    if (!package->hand_written) {
        /* One that is missing matters only if the spec reads it, and then rpm says so. */
        rendered->local_files = spec_local_files(variant, NULL);
        rendered->input.files_dir = NULL;
        rendered->input.shared_files = rendered->local_files;
    }
    rendered->older_input = rendered->input;
    rendered->older_input.text = package->hand_written ? ohpc_spec_for_older_rpm(spec->text) : NULL;
    return rendered;
}

static void rendered_spec_free(gpointer data)
{
    RenderedSpec *rendered = data;
    spec_free(rendered->spec);
    g_hash_table_unref(rendered->sees);
    g_free((char *)rendered->older_input.text);
    g_clear_pointer(&rendered->local_files, g_ptr_array_unref);
    g_free(rendered);
}

void cell_set_free(CellSet *set)
{
    scheduler_readings_free(set->readings);
    g_ptr_array_unref(set->groups);
    g_ptr_array_unref(set->asked);
    g_ptr_array_unref(set->cells);
    g_hash_table_unref(set->by_id);
    g_hash_table_unref(set->specs);
    g_ptr_array_unref(set->views);
    g_free(set);
}

static CellGroup *get_group(CellSet *set, const Target *target)
{
    for (guint i = 0; i < set->groups->len; i++) {
        CellGroup *group = set->groups->pdata[i];
        if (group->distro == target->distro && g_str_equal(group->arch, target->arch))
            return group;
    }
    CellGroup *group = g_new0(CellGroup, 1);
    *group = (CellGroup){target->distro,
                         target->arch,
                         .macros = g_ptr_array_new(),
                         .cells = g_ptr_array_new(),
                         .views = g_hash_table_new(NULL, NULL),
                         .config_views = g_hash_table_new(NULL, NULL)};
    g_ptr_array_add(set->groups, group);
    g_ptr_array_extend(group->macros, group->distro->root_macros, NULL, NULL);
    g_ptr_array_extend(group->macros, group->distro->macros, NULL, NULL);
    if (!set->options.environment)
        return group;
    group->pool = package_pool_new(set->options.environment, group->distro, group->arch);
    if (group->pool->config)
        g_ptr_array_extend(group->macros, group->pool->config->macros, NULL, NULL);
    return group;
}

static gboolean render(CellSet *set, Cell *cell, GError **error)
{
    const Variant *variant = cell->variant;
    RenderedSpec *rendered = g_hash_table_lookup(set->specs, variant);
    if (!rendered) {
        Spec *spec = spec_render(set->options.workspace, variant, SPEC_STYLE_PLAIN, error);
        if (!spec)
            return FALSE;
        rendered = rendered_spec_new(variant, spec);
        g_hash_table_insert(set->specs, (gpointer)variant, rendered);
    }
    cell->spec = rendered->spec;
    cell->answers = answers_new(cell, cell->group->macros, set->options.defines);
    return TRUE;
}

/* The set's own copy of `wanted`, which is added if it is new. */
static Cell *get_cell(CellSet *set, const Cell *wanted, gboolean is_asked, GError **error)
{
    g_autofree char *id = cell_id(wanted);
    Cell *cell = g_hash_table_lookup(set->by_id, id);
    if (cell)
        return cell;
    CellGroup *group = get_group(set, &wanted->target);
    cell = g_new0(Cell, 1);
    *cell = (Cell){wanted->variant, wanted->target};
    cell->group = group;
    cell->is_asked = is_asked;
    cell->is_skipped = !is_asked && cell_is_skipped(set->options.workspace, wanted);
    g_ptr_array_add(set->cells, cell);
    g_ptr_array_add(group->cells, cell);
    g_hash_table_insert(set->by_id, g_steal_pointer(&id), cell);
    return render(set, cell, error) ? cell : NULL;
}

CellSet *cell_set_new(const GPtrArray *cells, const CellOptions *options, GError **error)
{
    if (options->environment && !environment_load_cells(options->environment, cells, error))
        return NULL;
    g_autoptr(CellSet) set = g_new0(CellSet, 1);
    set->options = *options;
    set->groups = g_ptr_array_new_with_free_func(group_free);
    set->cells = g_ptr_array_new_with_free_func(cell_free);
    set->views = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    set->readings = scheduler_readings_new(options->no_cache);
    set->asked = g_ptr_array_new();
    set->by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    set->specs = g_hash_table_new_full(NULL, NULL, NULL, rendered_spec_free);
    for (guint i = 0; i < cells->len; i++) {
        Cell *cell = get_cell(set, cells->pdata[i], TRUE, error);
        if (!cell)
            return NULL;
        g_ptr_array_add(set->asked, cell);
    }
    return g_steal_pointer(&set);
}

/* Families that only a package's own list has are no reason to build all the others for them. */
static void add_asked_family(GPtrArray *families, const Family *family, const GPtrArray *own)
{
    if (family && !(own && g_ptr_array_find((GPtrArray *)own, family, NULL)))
        graph_add_edge(families, (gpointer)family);
}

static Matrix group_matrix(const CellSet *set, const CellGroup *group)
{
    const Matrix *whole = &set->options.workspace->matrix;
    Matrix matrix = {g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(),
                     condition_ref(whole->skip)};
    g_ptr_array_add(matrix.distros, (gpointer)group->distro);
    g_ptr_array_add(matrix.arches, (gpointer)group->arch);
    g_ptr_array_extend(matrix.compilers, whole->compilers, NULL, NULL);
    g_ptr_array_extend(matrix.mpis, whole->mpis, NULL, NULL);
    for (guint i = 0; i < set->asked->len; i++) {
        const Cell *cell = set->asked->pdata[i];
        add_asked_family(matrix.compilers, cell->target.compiler, cell->variant->compilers);
        add_asked_family(matrix.mpis, cell->target.mpi, cell->variant->mpis);
    }
    return matrix;
}

gboolean cell_set_add_siblings(CellSet *set, CellGroup *group, GError **error)
{
    g_autoptr(GPtrArray) variants = workspace_select(set->options.workspace, NULL, error);
    if (!variants)
        return FALSE;
    g_auto(Matrix) matrix = group_matrix(set, group);
    g_autoptr(GPtrArray) cells = matrix_all_cells(&matrix, variants);
    /* In the workspace's order, whatever was asked for: of two namesakes the same one must win. */
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cells->len; i++) {
        Cell *cell = get_cell(set, cells->pdata[i], FALSE, error);
        if (!cell)
            return FALSE;
        if (g_hash_table_add(placed, cell))
            g_ptr_array_add(ordered, cell);
    }
    for (guint i = 0; i < group->cells->len; i++)
        if (!g_hash_table_contains(placed, group->cells->pdata[i]))
            g_ptr_array_add(ordered, group->cells->pdata[i]);
    g_ptr_array_unref(group->cells);
    group->cells = g_steal_pointer(&ordered);
    return TRUE;
}

Cell *cell_set_find(const CellSet *set, const Cell *like)
{
    g_autofree char *id = cell_id(like);
    return g_hash_table_lookup(set->by_id, id);
}
