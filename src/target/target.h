/* What a package is built for: distros, architectures, compiler and MPI families. */
#pragma once

#include "document/node.h"
#include "rpmtext/macro.h"

typedef enum {
    LEVEL_STANDALONE,
    LEVEL_COMPILER,
    LEVEL_MPI,
} Level;

extern const char *const level_names[];

/* A word that conditions use for some distros: suse, leap, el, alma. */
typedef struct {
    const char *name;
    const char *macro;         /* non-zero on these distros and on no other */
    const char *version_macro; /* their version as one number */
    GArray *version_weights;   /* of guint: 15.6 is 150600 with 10000 and 100 */
} DistroClass;

typedef struct {
    const char *name;           /* leap15.5 */
    const char *version;        /* 15.5 */
    GPtrArray *classes;         /* of DistroClass, the most specific first: leap, suse */
    const char *rpm_version;    /* 4.14.3 */
    const char *obs_repository; /* its repository in an OBS project: Leap_15.5 */
    GPtrArray *macros;          /* "NAME BODY" */
    GPtrArray *root_macros;     /* likewise: stand-ins for those that each of its build roots has */
    const Node *node;           /* its definition */
} Distro;

typedef struct {
    const char *name;  /* gnu14 */
    const char *class; /* gnu */
    guint generation;  /* 14; 0 when the name has no number */
    char *needs;       /* what a package built with it requires, as a spec writes that */
    char *filter;      /* the body of a macro for its requires_exclude; "" for none */
    gboolean in_specs; /* generated specs know it by themselves */
    const Node *node;  /* its definition */
} Family;

typedef struct {
    const Distro *distro;
    const char *arch;
    const Family *compiler; /* NULL below LEVEL_COMPILER */
    const Family *mpi;      /* NULL below LEVEL_MPI */
} Target;

/* Every target that is defined, whether or not the matrix has it. */
typedef struct {
    GPtrArray *distro_classes; /* of DistroClass */
    GPtrArray *distros;        /* of Distro */
    GPtrArray *arches;         /* of char * */
    GPtrArray *compilers;      /* of Family */
    GPtrArray *mpis;           /* of Family */
    const Node *settings;
} Targets;

/* Borrows from `settings`, a workspace's merged tree. */
Targets *targets_new(const Node *settings, Findings *findings);
void targets_free(Targets *targets);

/* These take names as people type them: Leap_15.5, almalinux9, arm64. A name may stand for several
 * (leap15, el9, gnu). The results are borrowed Distro, char * and Family; an unknown name is an
 * error that offers the nearest. */
GPtrArray *targets_match_distros(const Targets *targets, const char *typed, GError **error);
GPtrArray *targets_match_arches(const Targets *targets, const char *typed, GError **error);
GPtrArray *targets_match_compilers(const Targets *targets, const char *typed, GError **error);
GPtrArray *targets_match_mpis(const Targets *targets, const char *typed, GError **error);

/* By exact name; NULL when there is none. */
const Family *family_find(const GPtrArray *families, const char *name);
const DistroClass *targets_find_class(const Targets *targets, const char *name);

/* The values of a class's version macro that a version covers: 15 covers 150000 to 159999. */
typedef struct {
    guint64 first;
    guint64 beyond;
} VersionRange;

VersionRange distro_class_range(const DistroClass *class, const char *version);

/* LEVEL_STANDALONE for anything but the other two names. */
Level level_from_name(const char *name);

/* The OBS flavor under which a generated spec builds these families: "gnu14-mpich", "intel". The
 * empty flavor builds the matrix's first compiler and MPI. NULL at LEVEL_STANDALONE. */
char *target_flavor(const Target *target);
