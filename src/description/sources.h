/* A description's sources and patches. */
#pragma once

#include "description/version.h"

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
GPtrArray *description_sources(const Variant *variant);
GPtrArray *description_patches(const Variant *variant);
/* The names of the local ones among them, as Nodes of text with their positions. */
GPtrArray *description_local_files(const Variant *variant);

/* The folder that %prep enters, with its placeholders still in it. */
char *description_source_dir(const Variant *variant);

Source *source_new(const Variant *variant, const Node *node);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)
/* The file that `url` would be saved as. */
char *source_url_file_name(const char *url);
gboolean patch_is_for_version(const Variant *variant, const Node *patch);
/* Does %prep unpack this item of `sources`? */
gboolean source_is_unpacked(const Node *source, gboolean is_main);
