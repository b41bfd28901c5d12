#include "outdated/listing.h"

#include <string.h>

#include "net/download.h"
#include "source/git.h"
#include "util/cache.h"
#include "util/file.h"
#include "util/interrupt.h"
#include "util/pattern.h"
#include "util/progress.h"
#include "util/scratch.h"
#include "util/text.h"

#define CACHE_KIND "releases-1"
#define FRESH_SECONDS 3600
#define DAYS_KEPT 90
#define MOST_PAGE_BYTES (32 * MIB)
#define MOST_GITS_AT_ONCE 6
#define TICK_MICROSECONDS 10000

static void listing_free(gpointer data)
{
    Listing *listing = data;
    g_free(listing->address);
    g_clear_pointer(&listing->names, g_ptr_array_unref);
    g_free(listing->failure);
    g_free(listing);
}

GPtrArray *listings_new(void)
{
    return g_ptr_array_new_with_free_func(listing_free);
}

const Listing *listings_get(GPtrArray *listings, ListingKind kind, const char *address)
{
    for (guint i = 0; i < listings->len; i++) {
        const Listing *known = listings->pdata[i];
        if (known->kind == kind && g_str_equal(known->address, address))
            return known;
    }
    Listing *listing = g_new(Listing, 1);
    *listing = (Listing){kind, g_strdup(address)};
    g_ptr_array_add(listings, listing);
    return listing;
}

static gint64 now(void)
{
    return g_get_real_time() / G_USEC_PER_SEC;
}

/* A hash, since the address may hold a login. */
static char *key_of(const Listing *listing)
{
    g_autofree char *text = g_strdup_printf("%d %s", listing->kind, listing->address);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static gboolean take_from_cache(Listing *listing, gboolean of_any_age)
{
    g_autofree char *key = key_of(listing);
    g_autoptr(json_t) entry = cache_read_json(CACHE_KIND, key);
    gint64 time = json_integer_value(json_object_get(entry, "time"));
    if (!entry || (!of_any_age && ABS(now() - time) > FRESH_SECONDS))
        return FALSE;
    listing->names = json_to_strings(json_object_get(entry, "names"));
    listing->time = time;
    return TRUE;
}

/* Takes `names`. */
static void keep_names(Listing *listing, GPtrArray *names)
{
    listing->names = names;
    listing->time = now();
    g_autofree char *key = key_of(listing);
    g_autoptr(json_t) entry =
        json_pack("{sI so}", "time", (json_int_t)listing->time, "names", json_from_strings(names));
    cache_write_json(CACHE_KIND, key, entry);
}

static void add_link(GPtrArray *names, const char *link)
{
    g_autofree char *name = pattern_find("([^/#]+)(?:/|/download)?(?:#.*)?$", link);
    char *plain = name ? g_uri_unescape_string(name, NULL) : NULL;
    if (plain && strchr(plain, '?'))
        g_ptr_array_add(names, g_strndup(plain, strcspn(plain, "?")));
    if (plain)
        g_ptr_array_add(names, plain);
}

/* An FTP server lists a folder as plain words. PyPI marks the files that were withdrawn. */
static GPtrArray *names_on_page(const char *page)
{
    g_autoptr(GPtrArray) anchors = pattern_find_all(
        "(?is)<!--.*?-->(*SKIP)(*FAIL)|<a\\s(?:[^>\"']|\"[^\"]*\"|'[^']*')*+>", page);
    if (!anchors->len)
        return pattern_find_all("\\S+", page);
    GPtrArray *names = strings_new();
    for (guint i = 0; i < anchors->len; i++) {
        g_autofree char *link =
            pattern_find("(?i)\\shref\\s*=\\s*[\"']?([^\"'\\s>]+)", anchors->pdata[i]);
        if (link && !pattern_matches("\\sdata-yanked\\b", anchors->pdata[i]))
            add_link(names, link);
    }
    return names;
}

static void take_page(Listing *listing, Download *download)
{
    g_autoptr(GBytes) page =
        download->error ? NULL : file_read(download->path, MOST_PAGE_BYTES, &download->error);
    if (download->error)
        listing->failure = g_strdup(download->error->message);
    else
        keep_names(listing, names_on_page(g_bytes_get_data(page, NULL) ?: ""));
}

static gboolean read_pages(const GPtrArray *pages, GError **error)
{
    if (!pages->len)
        return TRUE;
    g_autoptr(Scratch) scratch = scratch_new(NULL, error);
    if (!scratch)
        return FALSE;
    g_autoptr(GPtrArray) downloads = g_ptr_array_new_with_free_func((GDestroyNotify)download_free);
    for (guint i = 0; i < pages->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/%u", scratch->path, i);
        Download *download = download_new(((const Listing *)pages->pdata[i])->address, path);
        download->limit = MOST_PAGE_BYTES;
        g_ptr_array_add(downloads, download);
    }
    download_all(downloads, NULL);
    for (guint i = 0; i < pages->len; i++)
        take_page(pages->pdata[i], downloads->pdata[i]);
    return interrupt_check(error);
}

/* git does not pass on how long a server wants us to wait, so that server is left alone. */
static void spare_server(const Listing *refused, GPtrArray *waiting)
{
    for (guint i = waiting->len; i--;) {
        Listing *listing = waiting->pdata[i];
        if (!url_same_origin(listing->address, refused->address))
            continue;
        listing->failure = g_strdup("not asked, since its server has had too many requests");
        g_ptr_array_remove_index(waiting, i);
    }
}

static void take_tags(Listing *listing, Process *git, GPtrArray *waiting)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(ProcessResult) result = process_wait(git, &failure);
    if (result && !result->status) {
        keep_names(listing, pattern_find_all("\\trefs/tags/(\\S+)", result->out));
        return;
    }
    g_autofree char *said = !result             ? g_strdup(failure->message)
                            : result->timed_out ? g_strdup("no answer in time")
                                                : pattern_find("(?m)^fatal: (.+)", result->err);
    listing->failure = urls_hide_logins(g_strconcat("git: ", said ?: "it failed", NULL));
    if (result && pattern_matches("(?:error:|HTTP) 429\\b", result->err))
        spare_server(listing, waiting);
}

/* Empties `waiting`. */
static gboolean read_tags(GPtrArray *waiting, GError **error)
{
    g_autoptr(GPtrArray) gits = g_ptr_array_new_with_free_func((GDestroyNotify)process_free);
    g_autoptr(GPtrArray) asked = g_ptr_array_new();
    while (waiting->len + asked->len && interrupt_check(NULL)) {
        progress_show("listing tags: %u repositories to go", waiting->len + asked->len);
        while (waiting->len && gits->len < MOST_GITS_AT_ONCE) {
            Listing *listing = g_ptr_array_remove_index(waiting, 0);
            g_autoptr(GError) failure = NULL;
            Process *git = git_start_listing_tags(listing->address, &failure);
            if (git) {
                g_ptr_array_add(gits, git);
                g_ptr_array_add(asked, listing);
            } else {
                listing->failure = g_strdup(failure->message);
            }
        }
        g_usleep(TICK_MICROSECONDS);
        for (guint i = gits->len; i--;) {
            if (!process_is_over(gits->pdata[i]))
                continue;
            take_tags(g_ptr_array_remove_index(asked, i), gits->pdata[i], waiting);
            g_ptr_array_remove_index(gits, i);
        }
    }
    progress_clear();
    return interrupt_check(error);
}

gboolean listings_read(const GPtrArray *listings, gboolean offline, gboolean no_cache,
                       GError **error)
{
    g_autoptr(GPtrArray) pages = g_ptr_array_new();
    g_autoptr(GPtrArray) repositories = g_ptr_array_new();
    for (guint i = 0; i < listings->len; i++) {
        Listing *listing = listings->pdata[i];
        if (listing->names || listing->failure || (!no_cache && take_from_cache(listing, offline)))
            continue;
        if (offline)
            listing->failure = g_strdup("its releases are not cached");
        else
            g_ptr_array_add(listing->kind == LISTING_GIT ? repositories : pages, listing);
    }
    cache_prune(CACHE_KIND, DAYS_KEPT);
    return read_tags(repositories, error) && read_pages(pages, error);
}
