/* librpm evaluates specs in forked children, as another distro would. Most callers want
 * cells/cells.h, which renders the specs and gathers each cell's macros. */
#pragma once

#include "evaluate/evaluation.h"

#define EVALUATE_DEFAULT_SECONDS 30
#define EVALUATE_MEMORY_MIB 1024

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
} EvaluateRequest;

typedef struct {
    int jobs;
    gboolean no_cache; /* the cache is neither read nor written */
    gboolean want_text;
} EvaluateOptions;

/* That of the librpm in use. */
const char *evaluate_get_rpm_version(void);

/* One Evaluation for each EvaluateRequest in `requests`, in order. A spec that fails, hangs or
 * crashes gives a broken Evaluation, not an error. The process must have one thread. */
GPtrArray *evaluate_all(const GArray *requests, const EvaluateOptions *options, GError **error);
