/* What rpm makes of one spec for one target. */
#pragma once

#include "evaluate/rpm_message.h"

typedef enum {
    EVALUATION_OK,
    EVALUATION_EXCLUDED, /* by ExclusiveArch or ExcludeArch */
    EVALUATION_BROKEN,   /* it does not parse, or its parsing hung or crashed */
} EvaluationStatus;

/* Dependencies are text, here and below: "bash", "otf2 >= 3.0", "(a or b)". No list has rpmlib()
 * entries or repeats. Those that a build finds by itself, such as sonames, are not known. */
typedef struct {
    char *name;
    char *evr;           /* 1:8.4-1.el9, without an epoch unless it has one */
    char *arch;          /* the target's, or noarch */
    GPtrArray *requires; /* of every kind: Requires(post) and scriptlets' interpreters too */
    GPtrArray *provides; /* its own name among them */
    GPtrArray *conflicts;
    GPtrArray *obsoletes;
    GPtrArray *recommends;
    GPtrArray *supplements;
    GPtrArray *files;       /* the absolute paths and patterns in its %files, less %exclude */
    GPtrArray *bare_files;  /* those of them that are %dir or %ghost, and so bring no content */
    GPtrArray *documents;   /* what %doc and %license take from the sources */
    gboolean has_file_list; /* %files -f: it has more files, which only a build can tell */
} BinaryPackage;

typedef struct {
    int number;
    char *location; /* as the tag has it, expanded: an address or a file name */
} SpecFile;

/* The name that rpm looks for among the package's files. */
const char *spec_file_name(const SpecFile *file);
gboolean spec_file_has_address(const SpecFile *file);

/* Immutable and counted. The lists are never NULL. Unless it is EVALUATION_OK they are empty, but
 * for `messages`, and the strings are NULL; one that is excluded may have them all the same. */
typedef struct Evaluation {
    EvaluationStatus status;
    GPtrArray *messages; /* of Finding, as rpm_message_new() makes them; an error when broken */

    char *name;
    char *version;
    char *release;
    char *evr;
    char *summary;
    char *license;
    char *url; /* "" when it has none */
    GPtrArray *build_requires;
    GPtrArray *build_conflicts;
    GPtrArray *prerequires;    /* Requires(pre), Requires(post) and PreReq: OBS installs them too */
    GPtrArray *build_ignores;  /* the words of the #!BuildIgnore lines that apply */
    GPtrArray *obs_requires;   /* from #!BuildRequires, and as "!x" from #!BuildConflicts */
    GPtrArray *unknown_arches; /* undefined macros that its preamble takes architectures from */
    gboolean generates_build_requires; /* it has more, which only a build can tell */
    GPtrArray *packages; /* of BinaryPackage: those with a %files, which alone are built */
    GPtrArray *sources;  /* of SpecFile, by number */
    GPtrArray *patches;  /* likewise */
    char *text;          /* the spec with its macros expanded, when asked for */
    GPtrArray *macros;   /* likewise, "NAME BODY" at its end; macros.h says which */

    GBytes *record; /* holds the strings */
} Evaluation;

/* For record_decode(): empty ones, whose strings will point into `record`. */
Evaluation *evaluation_new(GBytes *record);
BinaryPackage *evaluation_add_package(Evaluation *evaluation);

Evaluation *evaluation_ref(Evaluation *evaluation);
void evaluation_unref(Evaluation *evaluation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Evaluation, evaluation_unref)

/* "ok", "excluded" or "broken". */
const char *evaluation_status_name(EvaluationStatus status);
/* The source or patch of this name, or NULL. */
const SpecFile *evaluation_find_file(const Evaluation *evaluation, const char *name);
gboolean evaluation_makes_package(const Evaluation *evaluation, const char *name);
/* The first error; NULL when there is none. */
const Finding *evaluation_get_error(const Evaluation *evaluation);
/* The first error at which rpmbuild would stop, or NULL. A spec that parses can have one: without
 * its sources at hand, rpm passes over a %setup or %patch that it cannot make sense of. */
const Finding *evaluation_get_fatal_error(const Evaluation *evaluation);
/* That error's line. For a bad expression, rpm gives it only with a later message. */
int evaluation_get_error_line(const Evaluation *evaluation, const Finding *error);
