/* A git repository, as far as an archive of one commit needs it. Everything is read from git's
 * objects and nothing is checked out, so no setting, filter or umask can change a byte. */
#pragma once

#include "util/process.h"

typedef enum {
    GIT_FOLDER,
    GIT_FILE,
    GIT_EXECUTABLE,
    GIT_LINK,
} GitEntryKind;

typedef struct {
    GitEntryKind kind;
    char *path;
    const char *repository; /* the local copy that has its content; NULL for a folder */
    char *object;
    guint64 size;
} GitEntry;

typedef struct {
    char *commit;
    gint64 time;        /* when it was committed */
    GPtrArray *entries; /* of GitEntry, by the bytes of their paths */
} GitTree;

typedef struct {
    const char *url;
    const char *tag;    /* this or `commit`; with both, they must agree */
    const char *commit; /* a whole id */
    gboolean submodules;
} GitRequest;

/* The local copies are made under `folder`, which must outlive the result. */
GitTree *git_tree_fetch(const GitRequest *request, const char *folder, GError **error);
void git_tree_free(GitTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GitTree, git_tree_free)

/* Starts `git ls-remote` for a repository's tags. It asks for no password. */
Process *git_start_listing_tags(const char *url, GError **error);

/* The content of `entries[0]` and of as many after it, up to `count`, as are worth one call: a
 * GBytes for each, empty for a folder. */
GPtrArray *git_read_entries(GitEntry *const *entries, guint count, GError **error);

/* Writes the tree under `top_dir` as a tar file, compressed with xz if `path` ends in .xz. The
 * bytes depend on nothing but the tree and `top_dir`. */
gboolean git_tree_write_archive(const GitTree *tree, const char *top_dir, const char *path,
                                GError **error);
