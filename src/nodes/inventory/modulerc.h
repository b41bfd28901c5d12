/* What .modulerc files say of other modules. Their commands are picked out, and not run. */
#pragma once

#include "nodes/inventory/inventory.h"

typedef struct ModuleRc ModuleRc;

/* Starts with the site's own files, which this process's variables name. */
ModuleRc *modulerc_new(void);
void modulerc_free(ModuleRc *rc);

/* `within` is the name of the folder that holds the file: "fftw", or "" at the top. */
void modulerc_read(ModuleRc *rc, const char *path, const char *within);

void modulerc_read_default_link(ModuleRc *rc, const char *path, const char *within);

/* A file says that `name` stands for the module `target`. */
typedef struct {
    char *file;
    char *name; /* an alias, or a symbol such as fftw/default */
    char *target;
    gboolean is_local;    /* the file lies among the versions that it speaks of */
    gboolean is_sites;    /* it lies outside MODULEPATH, and may serve several clusters */
    gboolean is_a_choice; /* it has conditions, so that another target may hold instead */
} ModulePointer;

const GPtrArray *modulerc_get_pointers(const ModuleRc *rc);

/* What an alias, or a symbol such as fftw/stable, stands for; NULL when it is none. */
const char *modulerc_get_alias(const ModuleRc *rc, const char *name);
const char *modulerc_get_symbol(const ModuleRc *rc, const char *name);
/* A hidden module loads only by its full name. */
gboolean modulerc_hides(const ModuleRc *rc, const char *name, const char *file);
/* MODULE_BROKEN when nobody may load it, and MODULE_UNDECIDED when that depends. */
ModuleStatus modulerc_forbids(const ModuleRc *rc, const char *name, const char *file);
