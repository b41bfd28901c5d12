/* Which cell of the workspace supplies a dependency. Only what the linted cells need is evaluated:
 * a sample cell of each variant shows which names it makes, and the very cells follow on demand. */
#pragma once

#include "evaluate/evaluation.h"
#include "lint/names.h"
#include "lint/script.h"
#include "render/render.h"

const Script *lint_cell_get_script(const Cell *cell);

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
