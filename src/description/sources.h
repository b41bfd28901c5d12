/* A description's version, sources and patches. */
#pragma once

#include "description/read.h"

typedef struct {
    const Node *node;
    char *file;         /* its name in SOURCES */
    char *url;          /* NULL for a local file and for git */
    GPtrArray *mirrors; /* further addresses of the same file */
    const char *sha256; /* NULL when the description has none */
    char *git;          /* the repository, for an archive that `fetch` makes; else NULL */
    char *tag;          /* with `git`: this or `commit`, or both */
    const char *commit;
    gboolean submodules;
    char *top_dir; /* with `git`: the one folder in the archive */
} Source;

typedef struct {
    const Node *node;
    char *file; /* in the package's files_dir */
    guint strip;
} Patch;

/* Every Source and Patch that some cell uses, in the spec's order and with placeholders filled in.
 * A patch whose `versions` leave out the description's version is not among them. */
GPtrArray *description_sources(const Workspace *workspace, const Variant *variant);
GPtrArray *description_patches(const Workspace *workspace, const Variant *variant);
/* The names of the local ones among them, as Nodes of text with their positions. */
GPtrArray *description_local_files(const Workspace *workspace, const Variant *variant);

/* The Version tag: 1.5.0rc1 gives 1.5.0~rc1, and a snapshot of a commit sorts before the release
 * that it names. */
char *description_rpm_version(const Workspace *workspace, const Variant *variant);
/* The version in the prefix and the module's name: upstream's, with a snapshot's mark. */
char *description_path_version(const Variant *variant);

/* The first item of `sources`, if it has no condition. */
const Node *description_get_main_source(const Variant *variant);
/* The folder that %prep enters, with its placeholders still in it. */
char *description_source_dir(const Variant *variant);

Source *source_new(const Variant *variant, const Node *node);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)
/* The file that `url` would be saved as. */
char *source_url_file_name(const char *url);
gboolean patch_is_for_version(const Variant *variant, const Node *patch);
