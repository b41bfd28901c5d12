/* The commands with which obs-build makes a root in a cell's tree, and builds or tests in it. */
#pragma once

#include "build/clean_root.h"
#include "build/rpmbuild.h"

/* Says what this machine lacks for it. */
gboolean obs_build_check_host(GError **error);

/* These three add LoggedCommands. The first two fetch the RPMs of `root`. */
gboolean obs_build_add_build(GPtrArray *commands, const BuiltCell *cell, const CleanRoot *root,
                             const RpmbuildOptions *options, GError **error);
gboolean obs_build_add_test_root(GPtrArray *commands, const BuiltCell *cell, const CleanRoot *root,
                                 GError **error);
void obs_build_add_test(GPtrArray *commands, const BuiltCell *cell, const char *script);

/* Where the spec and its sources go. */
char *obs_build_sources(const char *tree);
/* rpm's %_topdir, as seen from inside the root and from outside. NULL until a build has begun. */
char *obs_build_topdir(const char *tree, char **outside);
/* Of char *, ended by NULL: opens a shell in the test root if there is one, else in the other. */
GPtrArray *obs_build_shell(const char *tree, gboolean *is_test_root);
