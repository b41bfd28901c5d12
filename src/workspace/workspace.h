/* A workspace: the installed defaults, the user's settings over them, and the packages. */
#pragma once

#include "description/package.h"

typedef struct {
    GPtrArray *distros;   /* of Distro */
    GPtrArray *arches;    /* of char * */
    GPtrArray *compilers; /* of Family; the first is a spec's default */
    GPtrArray *mpis;      /* likewise */
    Condition *skip;
    /* Families that the user asked for win over a variant's own. */
    gboolean compilers_are_typed;
    gboolean mpis_are_typed;
} Matrix;

typedef struct {
    char *root;            /* NULL for workspace_open_locked() */
    gboolean is_catalogue; /* there is no workspace, so the installed one serves, read-only */
    gboolean is_ohpc;      /* a checkout of OpenHPC */
    gboolean lacks_lock;   /* workspace_open_locked() was given none */
    Node *settings;        /* obs/defaults.yaml and obs/distros.yaml under ohpcgen.yaml */
    Targets *targets;
    Matrix matrix;
    struct OhpcTree *ohpc; /* for a checkout of OpenHPC */
    struct PackageIndex *packages;
    GHashTable *templates; /* a name to that template, once it has been parsed */
} Workspace;

/* What the words mean in a condition of the settings, for a package of `level`. */
ConditionScope workspace_scope(const Workspace *workspace, Level level);

/* The path that a setting holds, made absolute against the folder of the file that it is in. */
char *setting_resolve_path(const Node *setting);
