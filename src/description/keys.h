/* A description, with a member for each of its keys. To add a key, add it here and in keys.c.
 * Lists stay Nodes, since their items may have conditions; see variant_select(). */
#pragma once

#include "document/schema.h"

typedef struct {
    const Node *node;
    const Node *rpm, *module, *prefix, *variables;
    Text module_version;
} Names;

typedef struct {
    const Node *before, *instead, *after, *args;
} Phase;

typedef struct {
    const Node *node;
    Text system, dir;
    const Node *env;
    Flag autoreconf, parallel, self_test, keep_static, untouched;
    Phase prep, configure, compile, install, check;
} Build;

typedef struct {
    const Node *node;
    Text format, family, help;
    Flag is_default;
    const Node *env, *prepend, *lines;
} Module;

typedef struct {
    const Node *node;
    const Node *root, *links, *must_exist, *sonames;
    Text mounted;
} External;

typedef struct {
    const Node *node;
    Text name;
    const Node *libs, *uses, *folders, *flags;
} Scram;

typedef struct {
    const Node *requires, *recommends, *provides, *conflicts, *obsoletes;
    const Node *requires_pre, *requires_post, *requires_preun, *requires_postun,
        *requires_posttrans;
} Relations;

/* Where `outdated` looks for releases. */
typedef struct {
    const Node *node;
    Text url, git, pypi, match, versions;
    Flag skip;
} Upstream;

/* What an OBS worker must have. */
typedef struct {
    const Node *node;
    const Node *disk, *memory, *physical_memory, *processors, *jobs;
    const Node *cpu_flags, *host_labels, *sandbox, *kernel;
    const Node *arch; /* a table of more of these */
} Constraints;

typedef struct {
    const Node *node;
    Text name, suffix, epoch, version, release, summary, description, license, url, group;
    Text level, layout, supplies_compiler, supplies_mpi, area, install_dir, source_dir;
    Flag noarch, python, devel;
    const Node *services, *users, *folders, *changelog;
    const Node *only, *switches, *conditions, *macros;
    const Node *sources, *patches, *uses;
    const Node *build_requires, *build_conflicts, *build_ignore;
    const Node *requires_exclude, *provides_exclude;
    const Node *docs, *license_files, *files, *subpackages, *scriptlets, *tests, *waive;
    Relations relations;
    Names names;
    Build build;
    External external;
    Module module;
    Scram scram;
    Upstream upstream;
    Constraints constraints;
} Description;

/* The items of its lists and tables. */

typedef struct {
    const Node *node;
    Text location, url, sha256, file, git, tag, commit, date;
    const Node *mirrors;
    Flag submodules, unpack;
} SourceItem;

typedef struct {
    const Node *node;
    Text file, strip, versions;
} PatchItem;

typedef struct {
    const Node *node;
    Text package, variant, subpackage, level;
    const Node *times;
} UseItem;

typedef struct {
    const Node *node;
    Text name, summary, description;
    Flag noarch;
    const Node *files, *scriptlets;
    Relations relations;
} SubpackageItem;

typedef struct {
    const Node *node;
    Flag by_default;
    Text why;
} SwitchItem;

typedef struct {
    const Node *node;
    Text run, name;
} TestItem;

typedef struct {
    const Node *node;
    Text rule, reason, about;
    const Node *package;
} WaiverItem;

typedef struct {
    const Node *node;
    Text name, home, description;
} UserItem;

typedef struct {
    const Node *node;
    Text path, mode, owner;
} FolderItem;

typedef struct {
    const Node *node;
    Text date, author, version;
    const Node *changes;
} ChangelogItem;

/* These take checked Nodes, or NULL, and borrow from them. */
Description description_from(const Node *tree);
SourceItem source_item(const Node *node);
PatchItem patch_item(const Node *node);
UseItem use_item(const Node *node);
SubpackageItem subpackage_item(const Node *node);
SwitchItem switch_item(const Node *node);
TestItem test_item(const Node *node);
WaiverItem waiver_item(const Node *node);
UserItem user_item(const Node *node);
FolderItem folder_item(const Node *node);
ChangelogItem changelog_item(const Node *node);
Constraints constraints_item(const Node *node);

/* NULL for a day that does not exist. */
GDateTime *changelog_date_parse(const char *text);

/* Does it install in the distro's own folders? */
gboolean description_is_system(const Description *description);
/* The compiler or MPI family that it is, or NULL. */
const char *description_supplied_family(const Description *description);
gboolean build_is_python(const Build *build);
/* It builds nothing, and only requires what it uses. */
gboolean build_is_bundle(const Build *build);

extern const Field description_fields[];
/* A workspace file has these too. */
extern const Field names_fields[];
extern const Field waiver_fields[];
/* A hand-written spec has these in a comment. */
extern const Field upstream_fields[];
