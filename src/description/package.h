/* A package is one description or one hand-written spec. Each of its variants is one spec. */
#pragma once

#include "condition/items.h"
#include "description/keys.h"

typedef struct Package Package;

typedef struct Variant {
    Package *package;
    char *name; /* unique in the workspace; the first variant has the package's */
    Level level;
    Node *tree; /* the description with this variant's keys put in; NULL if hand-written */
    Description description; /* filled from that; all zero if hand-written */
    ConditionScope scope;    /* what the words of its conditions mean */
    Condition *only;         /* its cells are those where this holds */
    GPtrArray *defines; /* "NAME BODY", to evaluate or build a hand-written spec as this variant */
    /* For one that comes of `versions`: the same build in the package's own version, and the entry.
     */
    const struct Variant *usual_version;
    const Node *version_entry;

    char *flavor; /* of a hand-written spec's own _multibuild; else NULL */
    /* An OpenHPC checkout's OBS configuration may narrow a package further. */
    GPtrArray *compilers; /* of Family, in place of the matrix's; or NULL */
    GPtrArray *mpis;      /* likewise */
} Variant;

struct Package {
    char *name;
    char *path;      /* the description or the spec */
    char *files_dir; /* its patches and other local files; it may not exist */
    /* Files that its spec reads but that live elsewhere, as OHPC_macros does. Paths. */
    GPtrArray *shared_files;
    Node *document;        /* a description's own keys, checked */
    Node *versions;        /* may be NULL, as may `base` */
    Node *base;            /* the description that it extends, with all that this extends in turn */
    GPtrArray *base_paths; /* of those descriptions, the nearest first */
    GPtrArray *base_dirs;  /* their local files serve it too */
    GPtrArray *shown_paths; /* borrowed: its own and theirs, as their Nodes' positions have them */
    GPtrArray *variants;    /* of Variant */
    GPtrArray *variant_names;
    gboolean hand_written;
    const char
        *draft; /* stands in for a hand-written spec's file while an edit is tried; else NULL */
};

Package *package_new(const char *name, const char *path, const char *files_dir);
void package_free(Package *package);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Package, package_free)

/* The path of a local file: its own, or else one of what it extends. It may not exist. */
char *package_find_file(const Package *package, const char *name);
/* Was this value read from the package's own file, and not from one that it extends? */
gboolean package_owns(const Package *package, const Node *node);

/* With no tree, no defines, and no limit on its cells. */
Variant *package_add_variant(Package *package, const char *name, Level level);
/* Takes `tree`, which has been checked. */
Variant *package_add_described(Package *package, const char *name, Node *tree);
/* Once all those are added. `outer` is the scope of the workspace's own conditions. */
void package_read_conditions(Package *package, const ConditionScope *outer, Findings *findings);
const Variant *package_find_variant(const Package *package, const char *name);

/* Such a one has no files or OBS package of its own: those are the first variant's. */
gboolean variant_is_further_flavor(const Variant *variant);
/* What reports give as "variant": NULL for the package's first. */
const char *variant_get_label(const Variant *variant);

/* For one of its description's lists: the Items, and items_select() of them. */
GPtrArray *variant_items(const Variant *variant, const Node *list);
GPtrArray *variant_select(const Variant *variant, const Node *list, const Target *target);
