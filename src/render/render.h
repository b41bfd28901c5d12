/* From a variant to the text of its spec, and to the other files made from a description. */
#pragma once

#include "render/line_map.h"
#include "workspace/matrix.h"

typedef enum {
    SPEC_STYLE_PLAIN, /* stands alone */
    SPEC_STYLE_OHPC,  /* includes OHPC_macros */
} SpecStyle;

/* A package whose version in the build root the spec asks for, through installed(). */
typedef struct {
    char *package;
    /* Defining it as the version, or as "none", keeps the spec from asking the host. Any define of
     * it must be given, since an evaluation must not depend on the host. */
    char *macro;
    Condition *needed; /* the cells that ask at all; see condition_holds() */
    GPtrArray *tests;  /* of Condition: each CONDITION_INSTALLED on this package */
} Probe;

/* Does %prep fail when the build root lacks the package? */
gboolean probe_needs_version(const Probe *probe);

typedef struct Spec {
    char *file_name; /* scorep.spec */
    char *text;
    GPtrArray *probes; /* of Probe */
    LineMap *line_map; /* NULL for a hand-written one */
} Spec;

/* For a hand-written spec, this reads the file. */
Spec *spec_render(Workspace *workspace, const Variant *variant, SpecStyle style, GError **error);
void spec_free(Spec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spec, spec_free)

/* The paths of the local files that belong beside the spec: a description's patches and local
 * sources, or all of a hand-written spec's SOURCES with its shared files. */
GPtrArray *spec_local_files(const Workspace *workspace, const Variant *variant, GError **error);

typedef struct {
    char *name;
    char *script; /* for bash, in an empty folder; it loads the cell's families and module first */
} ModuleTest;

/* Of ModuleTest: the description's `tests` that apply to `cell`. None for a hand-written spec. */
GPtrArray *render_tests(Workspace *workspace, const Cell *cell, GError **error);

/* A described variant's SCRAM tool file. */
char *render_scram(const Workspace *workspace, const Variant *variant, GError **error);

/* Expands the template `name` of templates/, or the workspace's own file of that name. */
char *render_template(const Workspace *workspace, const char *name, json_t *values, GError **error);
