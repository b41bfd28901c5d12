/* The scripts of an expanded spec, and what they do with modules. */
#pragma once

#include "lint/shell_text.h"
#include "modulefile/modulefile.h"

/* A module that must be there, and the expanded line that asks for it. */
typedef struct {
    char *module; /* without a version */
    char *line;
    Section section;
} ModuleNeed;

/* A modulefile that a here-document writes. */
typedef struct {
    char *text;                  /* as the shell leaves it */
    const ShellCommand *command; /* that writes it */
    gboolean is_certain;         /* the shell put no value of its own in */
    Modulefile *modulefile;
} WrittenModule;

typedef struct Script {
    GPtrArray *sections;    /* of ShellScript */
    GPtrArray *loads;       /* of ModuleNeed: each `module load` that the build is sure to run */
    GPtrArray *needs;       /* of ModuleNeed: what its modulefiles are sure to ask for */
    GPtrArray *modulefiles; /* of WrittenModule */
    GPtrArray *supplies;    /* the names of the modules that it installs */
    gboolean has_libraries; /* a modulefile adds to LD_LIBRARY_PATH */
} Script;

Script *script_read(const char *expanded);
/* Frees all but `supplies` and `has_libraries`, which are what other packages ask about. */
void script_shrink(Script *script);
void script_free(Script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_free)
