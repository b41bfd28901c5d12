/* Packages' specs and local files, written to a folder. */
#pragma once

#include "render/render.h"

typedef struct {
    SpecStyle style; /* SPEC_STYLE_OHPC also lays the files out as an OpenHPC component */
    gboolean lock;
    gboolean scram;
} ExportOptions;

/* Writes FOLDER/NAME/ for each of `variants`, and nothing unless all of them render. Returns the
 * paths written. */
GPtrArray *export_specs(Workspace *workspace, const GPtrArray *variants, const char *folder,
                        const ExportOptions *options, GError **error);
