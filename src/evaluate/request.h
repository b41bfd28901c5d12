/* What rpm is given to evaluate. */
#pragma once

#include <glib.h>

/* It has a file for each state of a spec and its files, with a record for each set of macros. */
#define EVALUATIONS_CACHE "evaluations-1"

/* A spec, and the files that it may read through %{_sourcedir}. */
typedef struct {
    const char *file_name; /* scorep.spec */
    const char *text;
    const char *files_dir;         /* may be NULL, or not exist */
    const GPtrArray *shared_files; /* paths of files to put beside those; may be NULL */
} SpecInput;

typedef struct {
    const SpecInput *spec;
    const char *arch;
    /* Lists of "NAME BODY"; a later definition wins. Requests share work when they have the same
     * arch and the very same `platform_macros` array. Either may be NULL. */
    const GPtrArray *platform_macros;
    const GPtrArray *defines;
    gboolean wants_macros; /* fill in Evaluation.macros */
} EvaluateRequest;
