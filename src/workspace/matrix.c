#include "workspace/matrix.h"

#include "util/text.h"

typedef GPtrArray *(*Matcher)(const Targets *targets, const char *typed, GError **error);

static gboolean add_matches(GPtrArray *axis, const Targets *targets, Matcher match,
                            const char *typed, GError **error)
{
    g_autoptr(GPtrArray) found = match(targets, typed, error);
    for (guint i = 0; found && i < found->len; i++)
        if (!g_ptr_array_find(axis, found->pdata[i], NULL))
            g_ptr_array_add(axis, found->pdata[i]);
    return found != NULL;
}

static GPtrArray *read_axis(const Workspace *workspace, const char *key, Matcher match,
                            Findings *findings)
{
    const Node *matrix = node_get(workspace->settings, "matrix");
    const Node *names = node_get(matrix, key);
    if (!node_item_count(names))
        findings_add_mistake(findings, &(names ? names : workspace->settings)->position,
                             "the matrix needs at least one of '%s'", key);
    GPtrArray *axis = g_ptr_array_new();
    for (guint i = 0; i < node_item_count(names); i++) {
        const Node *name = node_item(names, i);
        g_autoptr(GError) error = NULL;
        if (!add_matches(axis, workspace->targets, match, name->text, &error))
            findings_add_mistake(findings, &name->position, "%s", error->message);
    }
    return axis;
}

static void put_in_specs(const GPtrArray *families)
{
    for (guint i = 0; i < families->len; i++)
        ((Family *)families->pdata[i])->in_specs = TRUE;
}

void matrix_read(const Workspace *workspace, Matrix *matrix, Findings *findings)
{
    matrix->distros = read_axis(workspace, "distros", targets_match_distros, findings);
    matrix->arches = read_axis(workspace, "arches", targets_match_arches, findings);
    matrix->compilers = read_axis(workspace, "compilers", targets_match_compilers, findings);
    matrix->mpis = read_axis(workspace, "mpis", targets_match_mpis, findings);
    put_in_specs(matrix->compilers);
    put_in_specs(matrix->mpis);
    matrix->skip = condition_constant(FALSE);
    ConditionScope scope = workspace_scope(workspace, LEVEL_MPI);
    const Node *rules = node_get(node_get(workspace->settings, "matrix"), "skip");
    for (guint i = 0; i < node_item_count(rules); i++) {
        g_autoptr(Condition) rule = condition_parse(node_item(rules, i), &scope, findings);
        condition_widen(&matrix->skip, rule);
    }
}

static gboolean narrow_axis(GPtrArray **axis, GPtrArray *whole, char *const *typed,
                            const Targets *targets, Matcher match, GError **error)
{
    *axis = typed ? g_ptr_array_new() : g_ptr_array_ref(whole);
    for (; typed && *typed; typed++) {
        g_auto(GStrv) names = g_strsplit(*typed, ",", -1);
        for (char **name = names; *name; name++)
            if (!add_matches(*axis, targets, match, g_strstrip(*name), error))
                return FALSE;
    }
    return TRUE;
}

gboolean matrix_narrow(const Workspace *workspace, const MatrixFilter *filter, Matrix *matrix,
                       GError **error)
{
    static const MatrixFilter no_filter;
    filter = filter ? filter : &no_filter;
    const Matrix *whole = &workspace->matrix;
    const Targets *targets = workspace->targets;
    *matrix = (Matrix){.skip = condition_ref(whole->skip),
                       .compilers_are_typed = filter->compilers != NULL,
                       .mpis_are_typed = filter->mpis != NULL};
    return narrow_axis(&matrix->distros, whole->distros, filter->distros, targets,
                       targets_match_distros, error) &&
           narrow_axis(&matrix->arches, whole->arches, filter->arches, targets,
                       targets_match_arches, error) &&
           narrow_axis(&matrix->compilers, whole->compilers, filter->compilers, targets,
                       targets_match_compilers, error) &&
           narrow_axis(&matrix->mpis, whole->mpis, filter->mpis, targets, targets_match_mpis,
                       error);
}

void matrix_clear(Matrix *matrix)
{
    g_clear_pointer(&matrix->distros, g_ptr_array_unref);
    g_clear_pointer(&matrix->arches, g_ptr_array_unref);
    g_clear_pointer(&matrix->compilers, g_ptr_array_unref);
    g_clear_pointer(&matrix->mpis, g_ptr_array_unref);
    g_clear_pointer(&matrix->skip, condition_unref);
}

static void add_family_cells(GPtrArray *cells, const Matrix *matrix, Cell cell)
{
    const Variant *variant = cell.variant;
    const GPtrArray *compilers =
        variant->compilers && !matrix->compilers_are_typed ? variant->compilers : matrix->compilers;
    const GPtrArray *mpis = variant->mpis && !matrix->mpis_are_typed ? variant->mpis : matrix->mpis;
    gboolean has_compiler = variant->level >= LEVEL_COMPILER;
    gboolean has_mpi = variant->level >= LEVEL_MPI;
    for (guint i = 0; i < (has_compiler ? compilers->len : 1); i++) {
        for (guint j = 0; j < (has_mpi ? mpis->len : 1); j++) {
            cell.target.compiler = has_compiler ? compilers->pdata[i] : NULL;
            cell.target.mpi = has_mpi ? mpis->pdata[j] : NULL;
            g_ptr_array_add(cells, g_memdup2(&cell, sizeof cell));
        }
    }
}

GPtrArray *matrix_all_cells(const Matrix *matrix, const GPtrArray *variants)
{
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < variants->len; i++)
        for (guint j = 0; j < matrix->distros->len; j++)
            for (guint k = 0; k < matrix->arches->len; k++)
                add_family_cells(cells, matrix,
                                 (Cell){variants->pdata[i],
                                        {matrix->distros->pdata[j], matrix->arches->pdata[k]}});
    return cells;
}

gboolean cell_is_skipped(const Workspace *workspace, const Cell *cell)
{
    return condition_holds_for_any_family(workspace->matrix.skip, &cell->target) ||
           !condition_holds(cell->variant->only, &cell->target);
}

GPtrArray *matrix_cells(const Workspace *workspace, const GPtrArray *variants,
                        const MatrixFilter *filter, GError **error)
{
    g_auto(Matrix) matrix = {0};
    if (!matrix_narrow(workspace, filter, &matrix, error))
        return NULL;
    g_autoptr(GPtrArray) all = matrix_all_cells(&matrix, variants);
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < all->len; i++)
        if (!cell_is_skipped(workspace, all->pdata[i]))
            g_ptr_array_add(cells, g_steal_pointer(&all->pdata[i]));
    return cells;
}
