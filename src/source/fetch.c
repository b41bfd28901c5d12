#include "source/fetch.h"

#include <string.h>

#include "net/download.h"
#include "source/archive.h"
#include "source/cache.h"
#include "source/git.h"
#include "util/error.h"
#include "util/text.h"

/* A Source that is not in the cache. */
typedef struct {
    Fetched *fetched;
    char *file;         /* where it lands first */
    Download *download; /* NULL when it has no address to try */
} Job;

static void job_free(gpointer data)
{
    Job *job = data;
    g_free(job->file);
    g_clear_pointer(&job->download, download_free);
    g_free(job);
}

static char *address_of(const char *location)
{
    if (strstr(location, "://"))
        return g_strdup(location);
    g_autofree char *path = g_canonicalize_filename(location, NULL);
    return g_filename_to_uri(path, NULL, NULL);
}

static GPtrArray *addresses_to_try(const Source *source, const FetchOptions *options)
{
    GPtrArray *urls = strings_new();
    g_autofree char *name = g_uri_escape_string(source->file, "+", FALSE);
    for (char *const *mirror = options->mirrors; mirror && *mirror; mirror++) {
        g_autofree char *base = address_of(*mirror);
        g_ptr_array_add(urls,
                        g_strconcat(base, g_str_has_suffix(base, "/") ? "" : "/", name, NULL));
    }
    if (source->url)
        strings_add_once(urls, source->url);
    for (guint i = 0; source->mirrors && i < source->mirrors->len; i++)
        strings_add_once(urls, source->mirrors->pdata[i]);
    for (guint i = urls->len; options->offline && i--;)
        if (!g_str_has_prefix(urls->pdata[i], "file://"))
            g_ptr_array_remove_index(urls, i);
    return urls;
}

static Job *job_new(Fetched *fetched, const FetchOptions *options, const char *folder, guint number)
{
    const Source *source = fetched->source;
    Job *job = g_new(Job, 1);
    *job = (Job){fetched, g_strdup_printf("%s/%u%s", folder, number,
                                          g_str_has_suffix(source->file, ".xz") ? ".xz" : "")};
    g_autoptr(GPtrArray) urls = addresses_to_try(source, options);
    if (!urls->len)
        return job;
    job->download = download_new(urls->pdata[0], job->file);
    for (guint i = 1; i < urls->len; i++)
        g_ptr_array_add(job->download->urls, g_strdup(urls->pdata[i]));
    job->download->expected_digest = g_strdup(source->sha256);
    job->download->check_end = archive_check_end;
    job->download->refuse_html = !g_regex_match_simple("\\.html?$", source->file, 0, 0);
    return job;
}

/* With no checksum to go by, this is all that tells a server's excuse from the file. */
static gboolean check_plausible(const Fetched *fetched, const char *file, GError **error)
{
    if (fetched->source->sha256)
        return TRUE;
    if (!fetched->size)
        return error_set(error, "%s is empty", fetched->origin);
    if (archive_suffix_length(fetched->source->file) && !archive_is_readable(file))
        return error_set(error, "%s is not an archive", fetched->origin);
    return TRUE;
}

static gboolean take_download(const Job *job, GError **error)
{
    Fetched *fetched = job->fetched;
    const Download *download = job->download;
    if (download->error) {
        fetched->mismatched = download->mismatched;
        g_propagate_error(error, g_error_copy(download->error));
        return FALSE;
    }
    fetched->sha256 = g_strdup(download->digest);
    fetched->size = download->size;
    fetched->origin = urls_hide_logins(url_for_display(download->url));
    return check_plausible(fetched, job->file, error);
}

static gboolean make_git_archive(const Job *job, GError **error)
{
    Fetched *fetched = job->fetched;
    const Source *source = fetched->source;
    const GitRequest request = {source->git, source->tag, source->commit, source->submodules};
    g_autoptr(Scratch) scratch = source_cache_scratch_new(error);
    g_autoptr(GitTree) tree = scratch ? git_tree_fetch(&request, scratch->path, error) : NULL;
    if (!tree || !git_tree_write_archive(tree, source->top_dir, job->file, error) ||
        !fetched_measure(fetched, job->file, error))
        return FALSE;
    fetched->origin = url_for_display(source->git);
    fetched->commit = g_strdup(tree->commit);
    fetched->commit_time = tree->time;
    fetched->mismatched = source->sha256 && g_ascii_strcasecmp(source->sha256, fetched->sha256);
    if (fetched->mismatched)
        return error_set(error,
                         "the archive of %s at commit %s has the wrong checksum\n"
                         "  expected %s\n  received %s",
                         fetched->origin, tree->commit, source->sha256, fetched->sha256);
    return TRUE;
}

static gboolean obtain(const Job *job, const FetchOptions *options, GError **error)
{
    const Source *source = job->fetched->source;
    gboolean mirrored = job->download && !job->download->error;
    if (source->git && !mirrored && (!options->offline || g_str_has_prefix(source->git, "file://")))
        return make_git_archive(job, error);
    if (!job->download)
        return error_set(error, "it is not in the cache, and --offline forbids getting it");
    return take_download(job, error);
}

static void finish(const Job *job, const FetchOptions *options)
{
    Fetched *fetched = job->fetched;
    if (obtain(job, options, &fetched->error) &&
        source_cache_add(fetched, job->file, &fetched->error) &&
        (fetched->source->sha256 || source_cache_remember(fetched, &fetched->error)))
        return;
    g_clear_pointer(&fetched->path, g_free);
    g_clear_pointer(&fetched->sha256, g_free);
    g_clear_pointer(&fetched->origin, g_free);
    fetched->size = 0;
}

static void fetch_missing(const GPtrArray *missing, const FetchOptions *options)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(Scratch) scratch = source_cache_scratch_new(&failure);
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func(job_free);
    g_autoptr(GPtrArray) downloads = g_ptr_array_new();
    for (guint i = 0; i < missing->len; i++) {
        Fetched *fetched = missing->pdata[i];
        if (!scratch) {
            fetched->error = g_error_copy(failure);
            continue;
        }
        Job *job = job_new(fetched, options, scratch->path, i);
        g_ptr_array_add(jobs, job);
        if (job->download)
            g_ptr_array_add(downloads, job->download);
    }
    download_all(downloads, NULL);
    for (guint i = 0; i < jobs->len; i++)
        finish(jobs->pdata[i], options);
}

static void copy_outcome(Fetched *to, const Fetched *from)
{
    *to = (Fetched){
        to->source,       g_strdup(from->path),   g_strdup(from->sha256),
        from->size,       g_strdup(from->origin), from->error ? g_error_copy(from->error) : NULL,
        from->mismatched, g_strdup(from->commit), from->commit_time};
}

GPtrArray *sources_fetch(const GPtrArray *sources, const FetchOptions *options)
{
    static const FetchOptions defaults;
    options = options ? options : &defaults;
    GPtrArray *results = g_ptr_array_new_with_free_func((GDestroyNotify)fetched_free);
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    /* Variants mostly share their sources: each is fetched for the first that wants it. */
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) first_of = g_ptr_array_new();
    for (guint i = 0; i < sources->len; i++) {
        const Source *source = sources->pdata[i];
        Fetched *fetched = fetched_new(source);
        g_autofree char *identity = source_identity(source);
        g_autofree char *key = g_strconcat(identity, "\n", source->sha256, NULL);
        Fetched *first = g_hash_table_lookup(firsts, key);
        g_ptr_array_add(results, fetched);
        g_ptr_array_add(first_of, first);
        if (first)
            continue;
        g_hash_table_insert(firsts, g_steal_pointer(&key), fetched);
        if (options->no_cache || !source_cache_find(fetched))
            g_ptr_array_add(missing, fetched);
    }
    if (missing->len)
        fetch_missing(missing, options);
    for (guint i = 0; i < results->len; i++)
        if (first_of->pdata[i])
            copy_outcome(results->pdata[i], first_of->pdata[i]);
    return results;
}

static Fetched *fetch_one(const Source *source, const FetchOptions *options, GError **error)
{
    if (source_is_local(source)) {
        error_set(error, "'%s' is a local file, and has no address", source->file);
        return NULL;
    }
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    g_ptr_array_add(sources, (gpointer)source);
    g_autoptr(GPtrArray) results = sources_fetch(sources, options);
    g_autoptr(Fetched) fetched = g_ptr_array_steal_index(results, 0);
    if (!fetched->error)
        return g_steal_pointer(&fetched);
    g_propagate_prefixed_error(error, g_steal_pointer(&fetched->error),
                               "cannot fetch '%s': ", source->file);
    return NULL;
}

char *source_fetch(const Source *source, const FetchOptions *options, GError **error)
{
    g_autoptr(Fetched) fetched = fetch_one(source, options, error);
    return fetched ? g_steal_pointer(&fetched->path) : NULL;
}

char *source_find_cached(const Source *source)
{
    g_autoptr(Fetched) fetched = fetched_new(source);
    return !source_is_local(source) && source_cache_find(fetched) ? g_steal_pointer(&fetched->path)
                                                                  : NULL;
}

Fetched *source_fetch_unchecked(const Source *source, const char *from, gboolean offline,
                                GError **error)
{
    g_autofree char *address = from ? address_of(from) : NULL;
    Source unchecked = from ? (Source){.file = source->file, .url = address} : *source;
    unchecked.sha256 = NULL;
    const FetchOptions options = {.offline = offline, .no_cache = from || !offline};
    Fetched *fetched = fetch_one(&unchecked, &options, error);
    if (fetched) {
        fetched->source = source;
    } else if (!from && source->url && error) {
        g_autofree char *message = (*error)->message;
        (*error)->message =
            g_strconcat(message, "\nif you have the file, give it with --from FILE", NULL);
    }
    return fetched;
}

gboolean source_copy(const char *from, const char *to, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(from, NULL);
    g_autofree char *address = address_of(path);
    g_autoptr(Download) download = download_new(address, to);
    return download_one(download, error);
}
