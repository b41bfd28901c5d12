/* Which RPMs make up a fresh root: the one that a cell is built in, and the one it is tested in. */
#pragma once

#include "build/built_cell.h"

/* What the roots of one distro and architecture are made from. */
typedef struct RootSupply RootSupply;

/* The repositories of the group's environment, and in front of them the RPMs that clean builds have
 * left below `folder`. */
RootSupply *root_supply_new(const CellGroup *group, const char *folder, GError **error);
void root_supply_free(RootSupply *supply);
/* Puts a cell's RPMs in the place of its earlier ones. */
gboolean root_supply_put(RootSupply *supply, const BuildRecord *record, GError **error);

typedef struct {
    const RootSupply *supply;
    char *problems;        /* why there is no such root; else NULL, and the rest is set */
    GPtrArray *binaries;   /* of Binary, by name */
    GPtrArray *preinstall; /* the names of those that are unpacked before rpm can run */
    GPtrArray *labels;     /* of char *: bash-5.1.8-9.el9.x86_64 */
    GPtrArray *cells;      /* the names of those whose RPMs it has */
    char *digest;          /* changes with any of its RPMs, and with the project config */
} CleanRoot;

CleanRoot *clean_root_to_build(RootSupply *supply, const BuiltCell *cell, GError **error);
/* What dnf or zypper would install for a cell's RPMs, which have been put, on a bare system. */
CleanRoot *clean_root_to_test(RootSupply *supply, const BuiltCell *cell, gboolean loads_families,
                              GError **error);
void clean_root_free(CleanRoot *root);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CleanRoot, clean_root_free)

/* Notes which of its packages were built here, but not by `cells_of_run`. */
void clean_root_mention_earlier(const CleanRoot *root, const BuiltCell *cell, const char *doing,
                                const GPtrArray *cells_of_run);

/* Fetches its RPMs, and writes the two files from which obs-build makes it. */
gboolean clean_root_write(const CleanRoot *root, const char *rpmlist, const char *config,
                          GError **error);
