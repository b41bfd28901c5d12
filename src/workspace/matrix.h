/* The matrix: which cells there are. */
#pragma once

#include "workspace/cell.h"
#include "workspace/workspace.h"

/* What the user typed after --distro and the like; NULL where nothing. */
typedef struct {
    char **distros;
    char **arches;
    char **compilers;
    char **mpis;
    char **variants;
} MatrixFilter;

/* From the `matrix` setting. */
void matrix_read(const Workspace *workspace, Matrix *matrix, Findings *findings);
/* The workspace's matrix, with each axis that `filter` names replaced. Clear it after use. */
gboolean matrix_narrow(const Workspace *workspace, const MatrixFilter *filter, Matrix *matrix,
                       GError **error);
void matrix_clear(Matrix *matrix);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matrix, matrix_clear)

/* The Cells of `variants` in `matrix`, skipped ones included. The array owns them. */
GPtrArray *matrix_all_cells(const Matrix *matrix, const GPtrArray *variants);
/* Is it left out, by the workspace's skip rules or by its description's `only`? */
gboolean cell_is_skipped(const Workspace *workspace, const Cell *cell);
/* The Cells that `filter` leaves and that are not skipped. `filter` may be NULL. */
GPtrArray *matrix_cells(const Workspace *workspace, const GPtrArray *variants,
                        const MatrixFilter *filter, GError **error);
