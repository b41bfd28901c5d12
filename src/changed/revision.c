#include "changed/revision.h"

#include <string.h>

#include "util/error.h"
#include "util/paths.h"
#include "util/process.h"
#include "util/text.h"
#include "workspace/open.h"
#include "workspace/package_index.h"

/* The first line that git prints. */
static char *ask_git(const char *folder, const char *const *argv, GError **error)
{
    g_autoptr(ProcessResult) result =
        process_check(argv, &(ProcessOptions){.folder = folder}, error);
    return result ? g_strndup(result->out, strcspn(result->out, "\n")) : NULL;
}

static char *find_commit(const char *root, const char *name, GError **error)
{
    g_autofree char *peeled = g_strconcat(name, "^{commit}", NULL);
    g_autofree char *commit =
        *name == '-' ? NULL
                     : ask_git(root, ARGV("git", "rev-parse", "--verify", "-q", peeled), NULL);
    if (!commit)
        error_set(error, "git knows no revision '%s'; a shallow clone may have to fetch it", name);
    return g_steal_pointer(&commit);
}

/* Goes through an index of its own, so that the user's repository is not touched, and not through
 * `git archive`, which leaves out what is marked export-ignore. */
static gboolean export_files(const Workspace *today, const char *commit, const char *scratch,
                             GError **error)
{
    g_autofree char *index = g_strconcat("GIT_INDEX_FILE=", scratch, "/index", NULL);
    g_autofree char *prefix = g_strconcat("--prefix=", scratch, "/tree/", NULL);
    ProcessOptions options = {.folder = today->root, .env = ARGV(index)};
    g_autoptr(ProcessResult) read =
        process_check(ARGV("git", "read-tree", commit), &options, error);
    /* A checkout's manual and tests are most of its size. */
    const char *const *list = today->is_ohpc
                                  ? ARGV("git", "ls-files", "-z", "--", ".", ":!docs", ":!tests")
                                  : ARGV("git", "ls-files", "-z");
    g_autoptr(ProcessResult) files = read ? process_check(list, &options, error) : NULL;
    if (!files || !files->out_size)
        return files != NULL;
    options.input = files->out;
    options.input_size = files->out_size;
    g_autoptr(ProcessResult) written =
        process_check(ARGV("git", "checkout-index", "-z", "--stdin", prefix), &options, error);
    return written != NULL;
}

static char *hide_scratch(const Revision *revision, const char *message)
{
    g_autofree char *tree = g_strconcat(revision->scratch->path, "/tree/", NULL);
    return text_replace(message, tree, "");
}

void revision_give_up(const Revision *revision, const char *why)
{
    g_autofree char *shown = hide_scratch(revision, why);
    g_message("every problem counts as new, since %s cannot be checked: %s", revision->name, shown);
}

static Workspace *open_earlier(const Revision *revision, const char *release, GError **error)
{
    g_autoptr(Workspace) workspace = workspace_open(revision->root, release, error);
    if (workspace && g_str_equal(workspace->root, revision->root))
        return g_steal_pointer(&workspace);
    if (workspace)
        error_set(error, "it has no workspace here");
    return NULL;
}

/* A package that was not read from the revision's own files says nothing about it. */
static GPtrArray *find_earlier_cells(const Revision *revision, const MatrixFilter *filter,
                                     const GPtrArray *cells)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    for (guint i = 0; i < cells->len; i++) {
        const Variant *today = ((const Cell *)cells->pdata[i])->variant;
        if (!g_hash_table_add(seen, (gpointer)today))
            continue;
        const Variant *earlier = workspace_find_variant(revision->workspace, today->name, NULL);
        if (earlier && g_str_has_prefix(earlier->package->path, revision->workspace->root))
            g_ptr_array_add(variants, (gpointer)earlier);
    }
    g_autoptr(GError) error = NULL;
    GPtrArray *earlier_cells = matrix_cells(revision->workspace, variants, filter, &error);
    if (!earlier_cells)
        revision_give_up(revision, error->message);
    return earlier_cells;
}

/* `user` is what needs it, for messages. */
static Revision *unpack(const Workspace *today, const char *name, const char *user, GError **error)
{
    if (today->is_catalogue) {
        error_set(error, "%s needs a workspace or a checkout of OpenHPC; enter one, or give -C DIR",
                  user);
        return NULL;
    }
    g_autofree char *prefix =
        ask_git(today->root, ARGV("git", "rev-parse", "--show-prefix"), error);
    if (!prefix) {
        g_prefix_error(error, "%s needs a git repository: ", user);
        return NULL;
    }
    g_autofree char *commit = find_commit(today->root, name, error);
    Scratch *scratch = commit ? scratch_new(NULL, error) : NULL;
    if (!scratch)
        return NULL;
    g_autofree char *tree = g_build_filename(scratch->path, "tree", prefix, NULL);
    g_autoptr(Revision) revision = g_new(Revision, 1);
    *revision = (Revision){g_strdup(name), scratch, g_canonicalize_filename(tree, NULL)};
    return export_files(today, commit, scratch->path, error) ? g_steal_pointer(&revision) : NULL;
}

Revision *revision_open(const Workspace *today, const char *name, const char *release,
                        const MatrixFilter *filter, const GPtrArray *cells, GError **error)
{
    Revision *revision = unpack(today, name, "--changed", error);
    if (!revision)
        return NULL;
    g_autoptr(GError) failure = NULL;
    revision->workspace = open_earlier(revision, release, &failure);
    if (revision->workspace)
        revision->cells = find_earlier_cells(revision, filter, cells);
    else
        revision_give_up(revision, failure->message);
    if (!revision->cells)
        revision->cells = g_ptr_array_new();
    return revision;
}

Revision *revision_export(const Workspace *today, const char *name, const char *release,
                          GError **error)
{
    g_autoptr(Revision) revision = unpack(today, name, "a revision", error);
    g_autoptr(GError) failure = NULL;
    if (!revision || (revision->workspace = open_earlier(revision, release, &failure)))
        return g_steal_pointer(&revision);
    g_autofree char *why = hide_scratch(revision, failure->message);
    error_set(error, "%s cannot be read: %s", name, why);
    return NULL;
}

char *revision_locate(const Revision *revision, const Workspace *today, const char *package,
                      GError **error)
{
    /* The installed catalogue must not stand in for a package that it lacked. */
    if (package_index_find(revision->workspace, package))
        return g_strdup(package);
    g_autofree char *absolute = g_canonicalize_filename(package, NULL);
    g_autofree char *path =
        g_build_filename(revision->root, path_below(absolute, today->root), NULL);
    if (*package && g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    error_set(error, "the workspace has no '%s' at %s", package, revision->name);
    return NULL;
}

void revision_free(Revision *revision)
{
    g_clear_pointer(&revision->cells, g_ptr_array_unref);
    g_clear_pointer(&revision->workspace, workspace_free);
    scratch_free(revision->scratch);
    g_free(revision->root);
    g_free(revision->name);
    g_free(revision);
}
