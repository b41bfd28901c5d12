/* An EasyBuild recipe as a description. docs/reference/importing.md says what becomes what. */
#pragma once

#include "import/draft.h"
#include "workspace/workspace.h"

Draft *easyconfig_import(const Workspace *workspace, const char *path, GError **error);
/* The same for `text`, as if it were at `path`. */
Draft *easyconfig_import_text(const Workspace *workspace, const char *path, const char *text,
                              GError **error);
