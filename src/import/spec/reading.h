/* A spec as each of its cells has it, and the description that is being made of that. */
#pragma once

#include "compare/compare.h"
#include "compare/explain.h"
#include "import/draft.h"
#include "lint/shell_text.h"

/* One cell, with the switches as they are by default or with one of them turned. */
typedef struct {
    guint index;
    const Cell *cell;
    Traits *traits;
    GPtrArray *sections; /* of ShellScript, with placeholders and the distro's macros left in */
} CellReading;

typedef struct {
    Draft *draft;
    Workspace *workspace;
    Package *package;
    char *text;       /* with plain line ends; it stands in for the file meanwhile */
    GPtrArray *lines; /* of SpecLine */
    GPtrArray
        *settings;   /* of lists of "NAME BODY": the user's defines, then with each switch turned */
    GPtrArray *sets; /* of CellSet: each setting's */
    GPtrArray *readings; /* of CellReading: the cells that are built */
    CellSpace space;     /* the same cells */
    GHashTable *lists;   /* a key to what each cell has under it; see lists.h */
    GPtrArray *sources;  /* the names of those that the description has, in order */
} SpecReading;

/* Fails if no cell of `side` can be read. */
SpecReading *spec_reading_new(const Side *side, GError **error);
void spec_reading_free(SpecReading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpecReading, spec_reading_free)

const GPtrArray *cell_reading_get_lines(const CellReading *cell, const char *aspect);
/* An aspect's first line, or NULL. */
const char *cell_reading_get_value(const CellReading *cell, const char *aspect);
/* The main package's section of this name, or NULL. */
const ShellScript *cell_reading_get_section(const CellReading *cell, const char *name);

/* The comment that stands right above the first line with `text` in it, or above that line's %if,
 * as one sentence; or NULL. */
char *spec_reading_find_reason(const SpecReading *reading, const char *text);
/* Comment lines as prose; NULL if they are code or a mere heading. */
char *comments_to_reason(const char *comments);
