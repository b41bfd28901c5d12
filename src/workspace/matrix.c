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
                            Diagnostics *diagnostics)
{
    const Node *matrix = node_get(workspace->settings, "matrix");
    const Node *names = node_get(matrix, key);
    if (!node_item_count(names))
        diagnostics_add(diagnostics, &(names ? names : workspace->settings)->position,
                        "the matrix needs at least one of '%s'", key);
    GPtrArray *axis = g_ptr_array_new();
    for (guint i = 0; i < node_item_count(names); i++) {
        const Node *name = node_item(names, i);
        g_autoptr(GError) error = NULL;
        if (!add_matches(axis, workspace->targets, match, name->text, &error))
            diagnostics_add(diagnostics, &name->position, "%s", error->message);
    }
    return axis;
}

static void put_in_specs(const GPtrArray *families)
{
    for (guint i = 0; i < families->len; i++)
        ((Family *)families->pdata[i])->in_specs = TRUE;
}

void matrix_read(const Workspace *workspace, Matrix *matrix, Diagnostics *diagnostics)
{
    matrix->distros = read_axis(workspace, "distros", targets_match_distros, diagnostics);
    matrix->arches = read_axis(workspace, "arches", targets_match_arches, diagnostics);
    matrix->compilers = read_axis(workspace, "compilers", targets_match_compilers, diagnostics);
    matrix->mpis = read_axis(workspace, "mpis", targets_match_mpis, diagnostics);
    put_in_specs(matrix->compilers);
    put_in_specs(matrix->mpis);
    matrix->skip = condition_constant(FALSE);
    ConditionScope scope = workspace_scope(workspace, LEVEL_MPI);
    const Node *rules = node_get(node_get(workspace->settings, "matrix"), "skip");
    for (guint i = 0; i < node_item_count(rules); i++) {
        g_autoptr(Condition) rule = condition_parse(node_item(rules, i), &scope, diagnostics);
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

const char *cell_value_on(const Cell *cell, Axis axis)
{
    const Target *target = &cell->target;
    const char *const values[AXIS_COUNT] = {cell->variant->name, target->distro->name, target->arch,
                                            target->compiler ? target->compiler->name : NULL,
                                            target->mpi ? target->mpi->name : NULL};
    return values[axis];
}

char *cell_obs_name(const Cell *cell)
{
    const Target *target = &cell->target;
    return g_strjoin("-", cell->variant->name, target->compiler ? target->compiler->name : NULL,
                     target->mpi ? target->mpi->name : NULL, NULL);
}

/* These are the macros of a line in the table of templates/spec/families.spec. */
static void define_family(GPtrArray *defines, const char *prefix, const Family *family)
{
    if (!family || family->in_specs)
        return;
    g_autofree char *generation = g_strdup_printf("%u", family->generation);
    const char *const columns[][2] = {{"class", family->class},
                                      {"generation", generation},
                                      {"needs", family->needs},
                                      {"filter", family->filter}};
    for (gsize i = 0; i < G_N_ELEMENTS(columns); i++)
        if (*columns[i][1])
            g_ptr_array_add(defines, g_strdup_printf("%s%s_%s %s", prefix, columns[i][0],
                                                     family->name, columns[i][1]));
}

GPtrArray *cell_defines(const Cell *cell)
{
    GPtrArray *defines = strings_new();
    for (guint i = 0; i < cell->variant->defines->len; i++)
        strings_add_once(defines, cell->variant->defines->pdata[i]);
    if (cell->target.compiler)
        g_ptr_array_add(defines,
                        g_strconcat("compiler_family ", cell->target.compiler->name, NULL));
    if (cell->target.mpi)
        g_ptr_array_add(defines, g_strconcat("mpi_family ", cell->target.mpi->name, NULL));
    if (cell->variant->tree) {
        define_family(defines, "", cell->target.compiler);
        define_family(defines, "mpi_", cell->target.mpi);
    }
    return defines;
}
