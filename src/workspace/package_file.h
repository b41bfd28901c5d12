/* A package that has been found, but perhaps not read yet. */
#pragma once

#include "description/read.h"
#include "workspace/workspace.h"

typedef struct {
    char *name;
    char *path;
    gboolean is_read;
    gboolean is_checked;
    Package *package;   /* NULL until read, and when the file cannot be parsed */
    Findings *findings; /* what is wrong with it */
} PackageFile;

/* Each holds PackageFiles. */
typedef struct PackageIndex {
    GPtrArray *members;
    GPtrArray *others;     /* not built here, though `uses` may name them */
    GPtrArray *catalogue;  /* likewise, and listed only when wanted */
    GPtrArray *stand_ins;  /* for packages of which only a level and perhaps names are known */
    GHashTable *by_module; /* a module's name to the members' Variants; NULL until wanted */
} PackageIndex;

/* The installed ones, unless those are the workspace's members. */
GPtrArray *package_files_get_catalogue(const Workspace *workspace);
/* It looks in a lock, then in the workspace, then in the installed catalogue. */
BaseFinder workspace_base_finder(const Workspace *workspace);

/* With a NULL `name`, the file gives it, once it is read. */
PackageFile *package_file_new(const char *name, const char *path);
/* Takes a package that is complete. */
PackageFile *package_file_new_loaded(Package *package);
void package_file_free(PackageFile *file);

/* Enough to know its variants. */
const Package *package_file_read(PackageFile *file, const Workspace *workspace);
/* Adds the mistakes found so far; TRUE if there are none. */
gboolean package_file_report(const PackageFile *file, Findings *findings);

PackageFile *package_files_find(const GPtrArray *files, const char *name);
/* The PackageFiles of the descriptions and specs in `folder`, and in folders of their own below it.
 */
gboolean package_files_scan(GPtrArray *files, const char *folder, GError **error);
/* The description or spec that a package's own folder holds, or NULL. */
char *package_file_find_in_folder(const char *folder);
/* By its name alone: is it a description or a spec? */
gboolean package_file_has_extension(const char *name);
