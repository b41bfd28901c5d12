/* From a variant to the text of its spec. */
#pragma once

#include "render/line_map.h"
#include "render/probe.h"
#include "render/style.h"
#include "workspace/matrix.h"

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
GPtrArray *spec_local_files(const Variant *variant, GError **error);

/* Expands the template `name` of templates/, or the workspace's own file of that name. */
char *render_template(const Workspace *workspace, const char *name, json_t *values, GError **error);
