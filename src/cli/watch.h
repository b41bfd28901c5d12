/* --watch: running a command again whenever a file of the workspace is saved. */
#pragma once

#include "cli/cli.h"

/* Prints the first report whole, and then how each differs from the last. A run that fails says
 * why, and the watch goes on. It returns only if it cannot go on. */
ExitStatus cli_watch(Cli *cli, ExitStatus (*run)(Cli *cli, GError **error), GError **error);
