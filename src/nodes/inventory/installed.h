/* The modulefiles in one folder of this node, each checked by itself. */
#pragma once

#include "modulefile/modulefile.h"
#include "nodes/inventory/modulerc.h"

typedef struct {
    ModuleStatus status;
    GPtrArray *problems;
} Health;

void health_note(Health *health, ModuleStatus status, const char *format, ...) G_GNUC_PRINTF(3, 4);

typedef struct {
    char *name;
    char *file;
    Modulefile *read;
    Health health;       /* leaving aside the modules that it needs */
    GPtrArray *programs; /* in the folders that it adds to PATH */
    gboolean is_hidden;  /* by a modulerc file */
    gboolean is_unsure;  /* reading it does not tell all that a load would do */
} InstalledModule;

InstalledModule *installed_module_new(const char *name, const char *file);
void installed_module_free(InstalledModule *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InstalledModule, installed_module_free)

/* Fills in `read` from the modulefile's text. */
void installed_module_read(InstalledModule *module, const char *text);
/* Holds `read` against this node, and fills in the rest. */
void installed_module_check(InstalledModule *module, const InventoryOptions *options);

typedef struct {
    char *path;
    GPtrArray *modules;      /* InstalledModule, by name */
    GHashTable *by_stem;     /* the first part of a name, to a GPtrArray of those that have it */
    GHashTable *short_names; /* to Lmod: the folders that hold a modulefile or a default marker */
    ModuleRc *rc;
} ModuleFolder;

/* A folder that is not there has no modules. */
ModuleFolder *module_folder_read(const char *path, const InventoryOptions *options, GError **error);
void module_folder_free(ModuleFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModuleFolder, module_folder_free)
/* Those of its modules whose names have the same first part as `name`, or NULL. */
const GPtrArray *module_folder_get_versions(const ModuleFolder *folder, const char *name);
