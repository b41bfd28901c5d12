#include "source/git.h"

#include <string.h>

#include "net/settings.h"
#include "util/error.h"
#include "util/file.h"
#include "util/process.h"
#include "util/progress.h"
#include "util/text.h"

#define MOST_NESTED_SUBMODULES 8
#define LISTING_SECONDS 60
#define BATCH_BYTES (32 * MIB)

/* The first few are set inside a git hook, and would turn each command to the user's repository. */
#define GIT_ENVIRONMENT                                                                            \
    "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR",        \
        "GIT_NAMESPACE", "GIT_QUARANTINE_PATH", "GIT_NO_REPLACE_OBJECTS=1", "LC_ALL=C"

typedef struct {
    GitRequest request;
    const char *prefix; /* of its paths in the whole tree: "" or "lib/sub/" */
    int depth;
    gboolean named_by_server; /* by the .gitmodules of a repository that is not on this machine */
    const char *path;         /* of the local copy */
} Repository;

static ProcessResult *git(const char *repository, const char *const *words, const char *input,
                          GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "git");
    g_strv_builder_add(builder, "--git-dir");
    g_strv_builder_add(builder, repository);
    for (; *words; words++)
        g_strv_builder_add(builder, *words);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    const ProcessOptions options = {.env = ARGV(GIT_ENVIRONMENT), .input = input};
    return process_check((const char *const *)argv, &options, error);
}

static gboolean git_over_network(const Repository *repository, const char *const *argv,
                                 GError **error)
{
    /* As for git's own submodules, a server may not point us at a local repository. */
    const ProcessOptions options = {
        .env =
            ARGV(GIT_ENVIRONMENT, repository->named_by_server ? "GIT_PROTOCOL_FROM_USER=0" : NULL),
        .may_prompt = TRUE};
    g_autoptr(ProcessResult) result = process_check(argv, &options, error);
    return result != NULL;
}

Process *git_start_listing_tags(const char *url, GError **error)
{
    static const char *const env[] = {GIT_ENVIRONMENT, "GIT_TERMINAL_PROMPT=0", NULL};
    static const ProcessOptions options = {.env = env, .seconds = LISTING_SECONDS};
    if (g_str_has_prefix(url, "http") && !url_login_is_clear(url)) {
        error_set(error, URL_LOGIN_ADVICE);
        return NULL;
    }
    return process_start(ARGV("git", "ls-remote", "--tags", "--refs", "--", url), &options, error);
}

static char *wanted_revision(const GitRequest *request)
{
    return request->tag ? g_strconcat("refs/tags/", request->tag, NULL) : g_strdup(request->commit);
}

static gboolean copy_repository(const Repository *repository, GError **error)
{
    const char *url = repository->request.url;
    if (g_str_has_prefix(url, "http") && !url_login_is_clear(url))
        return error_set(error, URL_LOGIN_ADVICE);
    const char *path = repository->path;
    g_autofree char *revision = wanted_revision(&repository->request);
    g_autofree char *refspec = g_strconcat(revision, ":refs/wanted", NULL);
    g_autoptr(ProcessResult) made =
        git(path, ARGV("init", "--quiet", "--bare", "--template="), NULL, error);
    g_autoptr(GError) failure = NULL;
    if (!made)
        return FALSE;
    if (git_over_network(repository,
                         ARGV("git", "--git-dir", path, "fetch", "--quiet", "--depth=1",
                              "--no-tags", "--", url, refspec),
                         &failure))
        return TRUE;
    if (repository->request.tag && strstr(failure->message, "couldn't find remote ref"))
        return error_set(error, "it has no tag '%s'", repository->request.tag);

    /* Not every server hands out a single commit. */
    file_remove_tree(path);
    if (!git_over_network(
            repository, ARGV("git", "clone", "--quiet", "--mirror", "--template=", "--", url, path),
            error))
        return FALSE;
    g_autoptr(ProcessResult) found =
        git(path, ARGV("update-ref", "refs/wanted", revision), NULL, NULL);
    return found ||
           error_set(error, "it has no %s '%s'", repository->request.tag ? "tag" : "commit",
                     repository->request.tag ? repository->request.tag : revision);
}

static gboolean identify_commit(const Repository *repository, GitTree *tree, GError **error)
{
    g_autoptr(ProcessResult) result =
        git(repository->path, ARGV("rev-list", "--timestamp", "-1", "refs/wanted^{commit}"), NULL,
            error);
    if (!result)
        return FALSE;
    char *commit = NULL;
    gint64 time = g_ascii_strtoll(result->out, &commit, 10);
    g_strstrip(commit);
    const GitRequest *request = &repository->request;
    if (request->commit && !g_str_equal(request->commit, commit))
        return error_set(error, "'%s' is commit %s, not %s",
                         request->tag ? request->tag : request->commit, commit, request->commit);
    if (!repository->depth) {
        tree->commit = g_strdup(commit);
        tree->time = time;
    }
    return TRUE;
}

/* git takes ./x and ../x as relative to the repository above, as if that were a folder. */
static char *absolute_url(const char *base, const char *url)
{
    if (!g_str_has_prefix(url, "./") && !g_str_has_prefix(url, "../"))
        return g_strdup(url);
    g_autofree char *folder = g_strconcat(base, g_str_has_suffix(base, "/") ? "" : "/", NULL);
    for (; g_str_has_prefix(url, "./") || g_str_has_prefix(url, "../");
         url = strchr(url, '/') + 1) {
        if (url[1] != '.' || !*folder)
            continue;
        gsize end = strlen(folder) - 1;
        while (end && !strchr("/:", folder[end - 1]))
            end--;
        folder[end] = '\0';
    }
    return g_strconcat(folder, url, NULL);
}

static char *find_submodule_url(const Repository *repository, const char *path, GError **error)
{
    g_autoptr(ProcessResult) listing =
        git(repository->path, ARGV("config", "-z", "--blob", "refs/wanted:.gitmodules", "--list"),
            NULL, NULL);
    /* Each record is "submodule.NAME.path\nVALUE". */
    g_autofree char *ending = g_strconcat(".path\n", path, NULL);
    g_autofree char *url_key = NULL;
    const char *first = listing ? listing->out : "";
    const char *end = first + (listing ? listing->out_size : 0);
    for (const char *record = first; record < end && !url_key; record += strlen(record) + 1)
        if (g_str_has_suffix(record, ending))
            url_key = g_strdup_printf("%.*s.url\n", (int)(strlen(record) - strlen(ending)), record);
    for (const char *record = first; record < end && url_key; record += strlen(record) + 1)
        if (g_str_has_prefix(record, url_key))
            return absolute_url(repository->request.url, record + strlen(url_key));
    error_set(error, "its .gitmodules gives no address for submodule '%s'", path);
    return NULL;
}

static gboolean add_repository(Repository *repository, const char *folder, GitTree *tree,
                               GError **error);

static gboolean add_submodule(const Repository *parent, const char *path, const char *commit,
                              const char *folder, GitTree *tree, GError **error)
{
    if (parent->depth == MOST_NESTED_SUBMODULES)
        return error_set(error, "submodules nest deeper than the limit of %d", parent->depth);
    g_autofree char *url = find_submodule_url(parent, path, error);
    g_autofree char *prefix = g_strconcat(parent->prefix, path, "/", NULL);
    const char *parent_url = parent->request.url;
    gboolean parent_is_local = g_str_has_prefix(parent_url, "file://") || *parent_url == '/';
    Repository submodule = {{url, NULL, commit, TRUE}, prefix, parent->depth + 1, !parent_is_local};
    return url && add_repository(&submodule, folder, tree, error);
}

static GitEntryKind kind_of(guint64 mode)
{
    const guint64 type = mode & 0170000;
    if (type == 0100000)
        return mode & 0100 ? GIT_EXECUTABLE : GIT_FILE;
    return type == 0120000 ? GIT_LINK : GIT_FOLDER;
}

/* `record` is "MODE TYPE OBJECT SIZE\tPATH". */
static gboolean add_entry(const Repository *repository, const char *record, const char *folder,
                          GitTree *tree, GError **error)
{
    g_auto(GStrv) halves = g_strsplit(record, "\t", 2);
    g_auto(GStrv) fields = g_strsplit(halves[0], " ", 4);
    if (g_strv_length(halves) != 2 || g_strv_length(fields) != 4)
        return error_set(error, "cannot understand git's listing: %s", record);
    const char *path = halves[1];
    g_autofree char *enclosed = g_strconcat("/", path, "/", NULL);
    if (strstr(enclosed, "/../") || strstr(enclosed, "/.git/"))
        return error_set(error, "it holds the path '%s', which git would not check out", path);

    GitEntry *entry = g_new(GitEntry, 1);
    GitEntryKind kind = kind_of(g_ascii_strtoull(fields[0], NULL, 8));
    *entry = (GitEntry){kind, g_strconcat(repository->prefix, path, NULL),
                        kind == GIT_FOLDER ? NULL : repository->path, g_strdup(fields[2]),
                        g_ascii_strtoull(fields[3], NULL, 10)};
    g_ptr_array_add(tree->entries, entry);
    if (!g_str_equal(fields[1], "commit"))
        return TRUE;
    if (repository->request.submodules)
        return add_submodule(repository, path, entry->object, folder, tree, error);
    g_message("submodule '%s' is left empty; 'submodules: true' includes it", path);
    return TRUE;
}

static gboolean add_entries(const Repository *repository, const char *folder, GitTree *tree,
                            GError **error)
{
    g_autoptr(ProcessResult) listing =
        git(repository->path, ARGV("ls-tree", "-r", "-t", "-l", "-z", "refs/wanted"), NULL, error);
    if (!listing)
        return FALSE;
    const char *end = listing->out + listing->out_size;
    for (const char *record = listing->out; record < end; record += strlen(record) + 1)
        if (!add_entry(repository, record, folder, tree, error))
            return FALSE;
    return TRUE;
}

static gboolean add_repository(Repository *repository, const char *folder, GitTree *tree,
                               GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/%u.git", folder, tree->entries->len);
    g_autofree char *address = url_for_display(repository->request.url);
    repository->path = g_intern_string(path);
    progress_show("fetching %s", address);
    gboolean copied = copy_repository(repository, error);
    progress_clear();
    if (copied && identify_commit(repository, tree, error) &&
        add_entries(repository, folder, tree, error))
        return TRUE;
    g_prefix_error(error, "%s: ", address);
    return FALSE;
}

static void entry_free(gpointer data)
{
    GitEntry *entry = data;
    g_free(entry->path);
    g_free(entry->object);
    g_free(entry);
}

static int compare_entries(gconstpointer a, gconstpointer b)
{
    return strcmp((*(GitEntry *const *)a)->path, (*(GitEntry *const *)b)->path);
}

GitTree *git_tree_fetch(const GitRequest *request, const char *folder, GError **error)
{
    g_autoptr(GitTree) tree = g_new0(GitTree, 1);
    tree->entries = g_ptr_array_new_with_free_func(entry_free);
    if (!add_repository(&(Repository){*request, ""}, folder, tree, error))
        return NULL;
    g_ptr_array_sort(tree->entries, compare_entries);
    return g_steal_pointer(&tree);
}

void git_tree_free(GitTree *tree)
{
    g_free(tree->commit);
    g_ptr_array_unref(tree->entries);
    g_free(tree);
}

/* How many of `entries` to read at once, and from which repository. */
static guint plan_batch(GitEntry *const *entries, guint count, const char **repository)
{
    guint64 bytes = 0;
    for (guint i = 0; i < count; i++) {
        if (!entries[i]->repository)
            continue;
        bytes += entries[i]->size;
        if (*repository && (*repository != entries[i]->repository || bytes > BATCH_BYTES))
            return i;
        *repository = entries[i]->repository;
    }
    return count;
}

GPtrArray *git_read_entries(GitEntry *const *entries, guint count, GError **error)
{
    const char *repository = NULL;
    count = plan_batch(entries, count, &repository);
    g_autoptr(GString) objects = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        if (entries[i]->repository)
            g_string_append_printf(objects, "%s\n", entries[i]->object);
    g_autoptr(ProcessResult) result =
        repository ? git(repository, ARGV("cat-file", "--batch=%(objectsize)"), objects->str, error)
                   : NULL;
    if (repository && !result)
        return NULL;

    /* Each answer is "SIZE\nCONTENT\n". */
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    gsize at = 0;
    for (guint i = 0; i < count; i++) {
        if (!result || !entries[i]->repository) {
            g_ptr_array_add(contents, g_bytes_new(NULL, 0));
            continue;
        }
        g_autofree char *head = g_strdup_printf("%" G_GUINT64_FORMAT "\n", entries[i]->size);
        gsize next = at + strlen(head) + entries[i]->size + 1;
        if (next > result->out_size || strncmp(result->out + at, head, strlen(head)) != 0) {
            error_set(error, "git cannot read '%s'", entries[i]->path);
            return NULL;
        }
        g_ptr_array_add(contents, g_bytes_new(result->out + at + strlen(head), entries[i]->size));
        at = next;
    }
    return g_steal_pointer(&contents);
}
