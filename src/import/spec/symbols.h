/* Having rpm decide a spec's conditions and expand its own macros, but leave the rest of its
 * scripts as a description would write them. This machine's values for a distro's macros must not
 * get in. */
#pragma once

#include "workspace/cell.h"

#include "evaluate/evaluation.h"

typedef struct {
    char *text; /* the spec to evaluate */
    GHashTable
        *branches; /* the line of each %if or %else that no cell has taken yet, to its text */
} Symbols;

/* `lines` are the SpecLines of `text`. */
Symbols *symbols_new(const char *text, const GPtrArray *lines);
void symbols_free(Symbols *symbols);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symbols, symbols_free)

/* The text of an evaluation of `symbols->text`, as a description's shell. */
char *symbols_restore(Symbols *symbols, const Cell *cell, const Evaluation *evaluation);
/* Says which branches none of those evaluations took. */
void symbols_note_unreached(const Symbols *symbols);

/* With placeholders and OpenHPC's macros in place of the cell's own values. */
char *symbols_name_values(const Cell *cell, const char *text);
/* With {{version}} where the version stands by itself. */
char *symbols_name_version(const Cell *cell, const char *text);
