/* Loading a module with this node's Lmod or Environment Modules, which runs the modulefile. */
#pragma once

#include "modulefile/modulefile.h"

typedef struct {
    char *program;
    gboolean is_lmod;
} ModuleSystem;

/* That of this shell, or else one in a usual place; NULL when there is none. */
ModuleSystem *module_system_find(void);
void module_system_free(ModuleSystem *system);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModuleSystem, module_system_free)

/* A user's shell after some `module` commands. */
typedef struct {
    char **environment; /* NULL when the last command did not work */
    char *failure;      /* then, why */
    gboolean is_unsure; /* the failure may be none for a user, as when it took too long */
} ModuleShell;

void module_shell_free(ModuleShell *shell);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModuleShell, module_shell_free)

/* This process's environment after `module purge`. */
ModuleShell *module_shell_new(const ModuleSystem *system);
/* `shell` must not have failed. What the module's `prereq` asks for is loaded first. */
ModuleShell *module_shell_load(const ModuleSystem *system, const ModuleShell *shell,
                               const char *name, const char *module_path);
ModuleShell *module_shell_unload(const ModuleSystem *system, const ModuleShell *shell,
                                 const char *name);
/* The entries of a variable such as LOADEDMODULES; none when it is not set. */
char **module_shell_list(const ModuleShell *shell, const char *variable);
gboolean module_shell_has_loaded(const ModuleShell *shell, const char *name);
