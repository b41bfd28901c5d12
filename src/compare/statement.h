/* One step of a script. */
#pragma once

#include "lint/shell_text.h"

/* A command, a list or a pipeline of them, or a whole loop, `if` or function. */
typedef struct {
    GPtrArray *words; /* of its first command, as written; none if it starts with a reserved word */
    char *rest;       /* all after those, in one spelling: redirections, `|| exit 1`; or "" */
    char *output;     /* where that first command writes, as written; or NULL */
    gboolean appends;
    gboolean is_alone;            /* it is that command and no more */
    const HereDocument *document; /* the first; or NULL */
    char *source;                 /* as written, with its here-documents */
    char *comments;               /* the lines of them right above it; or "" */
    gboolean is_filled;           /* a variable's words have been put in `words` */
} Statement;
