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

/* Looks upward from `start`. `release` picks a section of an OpenHPC checkout's OBS configuration,
 * and may be NULL. No description is read until it is asked for. */
Workspace *workspace_open(const char *start, const char *release, GError **error);
/* The installed defaults and catalogue, whatever workspace there is. */
Workspace *workspace_open_catalogue(GError **error);
/* A workspace with no packages and no folder: the installed defaults under the settings in
 * `lock_text`, which may be NULL. It reads no file of the user's. */
Workspace *workspace_open_locked(const char *lock_name, const char *lock_text, GError **error);
void workspace_free(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

/* The borrowed Variants that `names` stand for, or all for none. A name is that of a package (all
 * its variants) or of a variant, or a path to a description, a spec or a component folder. A file
 * from outside joins the workspace, in place of any package of its name; so select what the user
 * named before asking for all. */
GPtrArray *workspace_select(Workspace *workspace, char *const *names, GError **error);

/* NULL, with no error, when there is none of that name. */
const Variant *workspace_find_variant(Workspace *workspace, const char *name, GError **error);
GPtrArray *workspace_package_names(const Workspace *workspace);

/* What the words mean in a condition of the settings, for a package of `level`. */
ConditionScope workspace_scope(const Workspace *workspace, Level level);

/* The path that a setting holds, made absolute against the folder of the file that it is in. */
char *setting_resolve_path(const Node *setting);
