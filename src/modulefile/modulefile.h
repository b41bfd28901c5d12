/* What loading a Tcl or Lua modulefile would do, found by reading it. Nothing is run: plain
 * variables, strings and conditions are followed, and the rest is marked as undecided. */
#pragma once

#include "util/file.h"

#define MODULEFILE_SIZE_LIMIT MIB
#define MODULEFILE_TCL_MARK "#%Module"

typedef enum {
    MODULEFILE_TCL,
    MODULEFILE_LUA,
} ModulefileSyntax;

typedef enum {
    MODULE_PREPEND_PATH, /* name: the variable; value: one entry. `module use` is MODULEPATH */
    MODULE_APPEND_PATH,
    MODULE_SETENV,      /* name: the variable; value */
    MODULE_DEPENDS_ON,  /* value: one module */
    MODULE_LOAD,        /* value: one module; `module load`, `module add` and always-load */
    MODULE_TRY_LOAD,    /* value: one module, which may be missing */
    MODULE_PREREQ,      /* value: one module; conditional when it is one of several choices */
    MODULE_FAMILY,      /* value */
    MODULE_TEST_PATH,   /* value: a path that it looks for, with `file exists` or isDir() */
    MODULE_REFUSE,      /* it stops with an error; value: the message */
    MODULE_NOT_FOLLOWED /* value: a command that may do any of the above, such as `source` */
} ModuleActionKind;

typedef struct {
    ModuleActionKind kind;
    int line;             /* from 1; 0 when it was seen in a load */
    char *name;           /* NULL when the kind has none, or it is undecided */
    char *value;          /* NULL when undecided */
    gboolean conditional; /* under a condition, or after an early end, that is undecided */
} ModuleAction;

typedef struct {
    GPtrArray *actions; /* ModuleAction, in order; none from branches that are not taken */
    char *syntax_error; /* why no module system could read it to the end; NULL when sound */
    int syntax_error_line;
    gboolean may_fail; /* it reads a variable, or runs a program, that may not be there */
} Modulefile;

typedef enum {
    TRUTH_NO,
    TRUTH_YES,
    TRUTH_UNDECIDED,
} Truth;

typedef enum {
    PATH_EXISTS,
    PATH_IS_FOLDER,
    PATH_IS_FILE,
    PATH_IS_PROGRAM,
} PathTest;

/* What is known of the place where the module is loaded. Any member may be NULL. */
typedef struct {
    const char *file;      /* the modulefile's own path */
    const char *full_name; /* "fftw/3.3.10" */
    Truth (*test_path)(const char *path, PathTest test, gpointer data);
    gpointer data;
} ModuleSurroundings;

Modulefile *modulefile_new(void);
ModuleAction *modulefile_add(Modulefile *modulefile, ModuleActionKind kind, const char *name,
                             const char *value);
void modulefile_free(Modulefile *modulefile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Modulefile, modulefile_free)

/* Lua when the name ends in .lua. A Tcl modulefile must also start with "#%Module". */
ModulefileSyntax modulefile_syntax_of(const char *path);

/* The entries of a search path. An address such as https://host:8080/x is one entry. */
char **module_path_split(const char *value, const char *separator);

/* Whether the action prepends or appends to a search path. */
gboolean module_action_adds_path(const ModuleAction *action);
/* Whether it names a module that must be there: depends-on, load or prereq. */
gboolean module_action_needs_module(const ModuleAction *action);

/* The paths that it puts into the environment: an entry of a search path, or the value of a
 * variable when that is made of absolute paths. */
GPtrArray *module_action_paths(const ModuleAction *action);
/* Whether it adds to a search path whose entries have to be folders, as PATH's do. */
gboolean module_action_wants_folder(const ModuleAction *action);
/* A sentence on what cannot be known about it, when that could hide a fault; otherwise NULL. */
char *module_action_doubt(const ModuleAction *action);

/* Whether `wanted`, as given to `module load`, may mean this module: "fftw" or "fftw/3" for
 * fftw/3.3.10. */
gboolean module_name_matches(const char *wanted, const char *full_name);
/* The same, except that a name with a part that starts with a dot has to be given in full. */
gboolean module_name_may_load(const char *wanted, const char *full_name);
/* Whether a file of this name can be a modulefile, and not a default marker or a backup. */
gboolean modulefile_name_is_possible(const char *base_name);
