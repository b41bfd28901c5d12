/* The workspace as a git revision had it, in a temporary folder. */
#pragma once

#include "util/scratch.h"
#include "workspace/matrix.h"

typedef struct {
    char *name;
    Scratch *scratch;
    char *root;
    Workspace *workspace; /* NULL when there was none, or it cannot be read */
    GPtrArray *cells;     /* of Cell: those that it had of today's variants */
} Revision;

/* `cells` are today's, and `release` and `filter` what chose them. Fails when git does not know
 * `name`. Interrupts are deferred until it is freed. */
Revision *revision_open(const Workspace *today, const char *name, const char *release,
                        const MatrixFilter *filter, const GPtrArray *cells, GError **error);
/* With no cells. It also fails when its workspace cannot be read. */
Revision *revision_export(const Workspace *today, const char *name, const char *release,
                          GError **error);
/* What selects there the package that has this name or path today. */
char *revision_locate(const Revision *revision, const Workspace *today, const char *package,
                      GError **error);
void revision_free(Revision *revision);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Revision, revision_free)

/* Notes that it cannot be checked, so that every problem counts as new. */
void revision_give_up(const Revision *revision, const char *why);
