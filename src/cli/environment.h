/* From the command line to an environment. */
#pragma once

#include "cells/cell_set.h"
#include "cli/cli.h"
#include "environment/environment.h"
#include "lint/options.h"

/* What --env, --repo and --prjconf choose. A `name` that is not NULL replaces all three, for a
 * command that takes further environments. */
EnvironmentOptions cli_environment_options(const Cli *cli, const char *name);
/* That environment, not loaded yet. */
Environment *cli_environment_new(Cli *cli, const char *name, GError **error);
/* The same, loaded for the targets of some Cells, with the hint below on failure. */
Environment *cli_environment_open(Cli *cli, const char *name, const GPtrArray *cells,
                                  GError **error);

/* For a command that loads an environment itself: when `error` is an ERROR_NETWORK from the
 * environment of --env, adds the same command with `--env sample` to it. */
void cli_environment_hint(const Cli *cli, GError **error);

/* From --define, -j and --no-cache. The workspace must be open; `environment` may be NULL. */
CellOptions cli_cell_options(const Cli *cli, Environment *environment);
LintOptions cli_lint_options(const Cli *cli, gboolean fetches_sources);

/* For a command that can do without: `environment` stays NULL unless an option names one. */
gboolean cli_open_environment_if_given(Cli *cli, const GPtrArray *cells, Environment **environment,
                                       GError **error);
