/* Which cell of the workspace supplies a dependency. Only what the linted cells need is evaluated:
 * a sample cell of each variant shows which names it makes, and the very cells follow on demand. */
#pragma once

#include "evaluate/evaluation.h"
#include "lint/names.h"
#include "lint/script.h"
#include "render/render.h"

const Script *lint_cell_get_script(const Cell *cell);
/* The same, perhaps shrunk: for a cell of another package than the one in hand. */
const Script *lint_cell_get_supplied(const Cell *cell);

typedef struct Suppliers Suppliers;

/* `cells` are the Cells to lint; `variants` all that the workspace has. */
Suppliers *suppliers_new(const Workspace *workspace, const GPtrArray *cells,
                         const GPtrArray *variants);
void suppliers_free(Suppliers *suppliers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suppliers, suppliers_free)

/* The Cells that lack a spec and an evaluation. Fill them in and ask again, until none is left.
 * The array is the caller's. */
GPtrArray *suppliers_wanted(Suppliers *suppliers);
/* The Cells of the cells to lint. */
const GPtrArray *suppliers_get_linted(const Suppliers *suppliers);

gboolean suppliers_is_linted(const Suppliers *suppliers, const Variant *variant);
/* Those, the samples, and the cells that supply them. */
const GPtrArray *suppliers_get_cells(const Suppliers *suppliers);
/* Of Cell: one of each variant for each kind of distro. */
const GPtrArray *suppliers_get_samples(const Suppliers *suppliers);

/* Does a sample provide the name, for these families or others? */
gboolean suppliers_makes(const Suppliers *suppliers, const char *name);
/* Also when it is named after a package whose sample could not be evaluated. */
gboolean suppliers_may_make(const Suppliers *suppliers, const char *name);
/* All that the samples provide, without families. */
GPtrArray *suppliers_list_names(const Suppliers *suppliers);

gboolean binary_provides(const BinaryPackage *binary, const char *name);
/* The one of its packages that provides the name, or NULL. */
const BinaryPackage *lint_cell_find_provider(const Cell *cell, const char *name);
/* The Requires of all of a cell's packages. The strings are borrowed. */
GPtrArray *lint_cell_requires(const Cell *cell);

typedef enum {
    SUPPLY_FOREIGN, /* not the workspace's, as far as can be told */
    SUPPLY_FOUND,
    SUPPLY_NOT_BUILT, /* the workspace makes it, but not for this target */
} SupplyKind;

typedef struct {
    SupplyKind kind;
    const Variant *variant;      /* unless foreign */
    const Cell *cell;            /* when found */
    const BinaryPackage *binary; /* likewise */
} Supply;

Supply suppliers_find(Suppliers *suppliers, const Cell *user, const char *name);

/* All that installing some dependencies brings. */
typedef struct {
    GPtrArray *cells;   /* of Cell */
    GPtrArray *foreign; /* the names of stack packages whose own Requires are not known */
} Supplied;

Supplied suppliers_close(Suppliers *suppliers, const Cell *user, const GPtrArray *dependencies);
void supplied_clear(Supplied *closure);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Supplied, supplied_clear)

/* A variant that installs the module, the one of the highest level up to `level`; or NULL. */
const Variant *suppliers_find_module(const Suppliers *suppliers, const char *module, Level level);
