#include "outdated/outdated.h"

#include <string.h>

#include "description/version.h"
#include "outdated/place.h"
#include "rpmtext/dependency.h"
#include "util/pattern.h"
#include "util/text.h"
#include "util/url.h"

/* The newest folders may hold nothing but pre-releases. */
#define MOST_FOLDERS 3

/* One package's way through its upstream's listings. */
typedef struct {
    ReleaseCheck *check;
    Place *place;
    char *version;      /* the package's, to compare with */
    guint step;         /* of the place */
    GPtrArray *pending; /* of Listing, borrowed: those of that step */
    gboolean is_listed; /* upstream has `version` */
    char *gap;          /* what could not be looked at, or NULL */
    char *puzzle;       /* a name or a folder that may be a later release, or NULL */
    GPtrArray *later;   /* of Listing, borrowed: those in folders after the package's own */
} Search;

const char *currency_name(Currency status)
{
    static const char *const names[] = {"current", "outdated", "unknown", "skipped"};
    return names[status];
}

/* In rpm's order, except that 1.2.0 is no later than 1.2. */
static int compare_versions(const char *a, const char *b)
{
    g_autofree char *full_a = version_for_rpm(a);
    g_autofree char *full_b = version_for_rpm(b);
    g_autofree char *short_a = pattern_replace("(?:\\.0+)+(?=~|$)", full_a, "");
    g_autofree char *short_b = pattern_replace("(?:\\.0+)+(?=~|$)", full_b, "");
    return version_compare(short_a, short_b);
}

/* With dots where the name has 1_81_0 or 13-4-0. NULL for the name of something else. */
static char *version_in(const char *name, const PlaceStep *step)
{
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *spelled =
        g_regex_match(step->names, name, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    if (!spelled || !pattern_matches("^\\d[\\w.+~-]*$", spelled))
        return NULL;
    return pattern_replace(strchr(spelled, '.') ? "_(?=\\d)" : "[_-](?=\\d)", spelled, ".");
}

/* Any word but these few may mean a pre-release, or a file that is no source. */
static gboolean is_release(const char *version)
{
    return !version[version_release_length(version)] &&
           pattern_matches("(?i)^\\d+(?:[.-]\\d+)*(?:[a-z]|[._-]?(?:post|patch|pl|p)\\d+)?$",
                           version);
}

/* Among versions such as 1.2, a tag such as 20120503 is no later release. */
static gboolean is_in_scheme(const char *version, const char *own)
{
    return !pattern_matches("^\\d{6}|^\\d{4}[.-]\\d\\d[.-]\\d\\d$", version) ||
           pattern_matches("^\\d{4}", own);
}

static void note_gap(Search *search, const char *gap)
{
    search->gap = search->gap ?: g_strdup(gap);
}

/* Later than the package, with a word that marks neither a release nor a pre-release: 2.0.Final. */
static gboolean is_puzzling(const Search *search, const char *version)
{
    g_autofree char *numbers = pattern_find("^\\d+(?:[.-]\\d+)*", version);
    return !is_release(version) && !version[version_release_length(version)] &&
           compare_versions(numbers, search->version) > 0 &&
           version_limits_admit(search->place->versions, numbers);
}

static void read_releases(Search *search, const Listing *listing, const PlaceStep *step)
{
    char **newest = &search->check->newest;
    for (guint i = 0; i < listing->names->len; i++) {
        g_autofree char *version = version_in(listing->names->pdata[i], step);
        if (!version || !is_in_scheme(version, search->version))
            continue;
        search->is_listed |= !compare_versions(version, search->version);
        if (!search->puzzle && is_puzzling(search, version))
            search->puzzle = g_strdup(listing->names->pdata[i]);
        if (is_release(version) && version_limits_admit(search->place->versions, version) &&
            (!*newest || compare_versions(version, *newest) > 0)) {
            g_free(*newest);
            *newest = g_steal_pointer(&version);
        }
    }
}

static int newest_folder_first(gconstpointer a, gconstpointer b, gpointer step)
{
    g_autofree char *first = version_in(*(char *const *)a, step);
    g_autofree char *second = version_in(*(char *const *)b, step);
    return compare_versions(second, first);
}

static void enter_folders(Search *search, const Listing *listing, PlaceStep *step,
                          GPtrArray *listings)
{
    g_autoptr(GPtrArray) folders = strings_new();
    for (guint i = 0; i < listing->names->len; i++) {
        g_autofree char *version = version_in(listing->names->pdata[i], step);
        int order = version ? compare_versions(version, step->folder_version) : -1;
        if (version && !search->puzzle && is_in_scheme(version, search->version) &&
            is_puzzling(search, version))
            search->puzzle = g_strdup(listing->names->pdata[i]);
        if (!order || (order > 0 && is_release(version) && is_in_scheme(version, search->version) &&
                       version_limits_admit(search->place->versions, version)))
            strings_add_once(folders, listing->names->pdata[i]);
    }
    g_ptr_array_sort_with_data(folders, newest_folder_first, step);
    const PlaceStep *next = search->place->steps->pdata[search->step];
    for (guint i = 0; i < MIN(folders->len, MOST_FOLDERS); i++) {
        g_autofree char *folder = g_uri_escape_string(folders->pdata[i], NULL, FALSE);
        g_autofree char *address = g_strconcat(listing->address, folder, "/", next->path, NULL);
        const Listing *inside = listings_get(listings, LISTING_PAGE, address);
        g_autofree char *version = version_in(folders->pdata[i], step);
        g_ptr_array_add(search->pending, (gpointer)inside);
        if (compare_versions(version, step->folder_version) > 0 ||
            g_ptr_array_find(search->later, listing, NULL))
            g_ptr_array_add(search->later, (gpointer)inside);
    }
}

/* A later folder with not even a pre-release in it may hold a release under another name. */
static void note_strange_folder(Search *search, const Listing *listing, const PlaceStep *step)
{
    if (search->puzzle || !g_ptr_array_find(search->later, listing, NULL))
        return;
    for (guint i = 0; i < listing->names->len; i++)
        if (g_regex_match(step->names, listing->names->pdata[i], 0, NULL))
            return;
    search->puzzle = url_for_display(listing->address);
}

/* Reads the listings that it has waited for, and asks for the next. */
static void advance(Search *search, GPtrArray *listings)
{
    g_autoptr(GPtrArray) arrived = search->pending;
    search->pending = g_ptr_array_new();
    PlaceStep *step = arrived->len ? search->place->steps->pdata[search->step++] : NULL;
    for (guint i = 0; i < arrived->len; i++) {
        const Listing *listing = arrived->pdata[i];
        if (listing->failure) {
            note_gap(search, listing->failure);
            continue;
        }
        search->check->time = MIN(search->check->time ?: listing->time, listing->time);
        note_strange_folder(search, listing, step);
        if (step->folder_version)
            enter_folders(search, listing, step, listings);
        else
            read_releases(search, listing, step);
    }
}

/* A limit that a bump or a pin has left behind would hide every later release. */
static gboolean is_within_limits(const Search *search)
{
    g_autofree char *release = g_strndup(search->version, strcspn(search->version, "~"));
    return version_limits_admit(search->place->versions, release);
}

static void conclude(const Search *search)
{
    ReleaseCheck *check = search->check;
    check->status = search->place->is_skipped ? CURRENCY_SKIPPED : CURRENCY_UNKNOWN;
    check->reason = g_strdup(search->place->steps->len ? search->gap : search->place->obstacle);
    if (check->newest && compare_versions(check->newest, search->version) > 0)
        check->status = CURRENCY_OUTDATED;
    else if (!check->reason && !is_within_limits(search))
        check->reason = g_strdup_printf("its own version is outside '%s'; mend 'versions' in "
                                        "'upstream'",
                                        search->place->versions);
    else if (!check->reason && search->puzzle)
        check->reason =
            g_strdup_printf("'%s' may be a release; see 'match' in 'upstream'", search->puzzle);
    else if (!check->reason && search->is_listed)
        check->status = CURRENCY_CURRENT;
    else if (!check->reason)
        check->reason = g_strdup_printf("%s lists neither %s nor a later release", check->address,
                                        check->row->version);
}

static void search_free(gpointer data)
{
    Search *search = data;
    place_free(search->place);
    g_free(search->version);
    g_ptr_array_unref(search->pending);
    g_ptr_array_unref(search->later);
    g_free(search->gap);
    g_free(search->puzzle);
    g_free(search);
}

static void check_free(gpointer data)
{
    ReleaseCheck *check = data;
    g_free(check->newest);
    g_free(check->address);
    g_free(check->reason);
    g_free(check);
}

/* Takes `place`. */
static Search *search_new(ReleaseCheck *check, Place *place, GPtrArray *listings)
{
    const Variant *variant = check->row->variant;
    Search *search = g_new(Search, 1);
    *search = (Search){check, place,
                       variant->package->hand_written ? g_strdup(check->row->version)
                                                      : description_rpm_version(variant),
                       .pending = g_ptr_array_new(), .later = g_ptr_array_new()};
    if (place->steps->len) {
        const char *address = ((const PlaceStep *)place->steps->pdata[0])->path;
        check->address = url_for_display(address);
        g_ptr_array_add(search->pending, (gpointer)listings_get(listings, place->kind, address));
    }
    return search;
}

static gboolean says_the_same(const ReleaseCheck *a, const ReleaseCheck *b)
{
    return a->row->variant->package == b->row->variant->package && a->status == b->status &&
           !g_strcmp0(a->row->version, b->row->version) && !g_strcmp0(a->newest, b->newest);
}

static void drop_further_variants(GPtrArray *checks)
{
    for (guint i = checks->len; i--;) {
        const ReleaseCheck *check = checks->pdata[i];
        gboolean is_told = FALSE;
        for (guint j = 0; variant_get_label(check->row->variant) && j < checks->len; j++) {
            const ReleaseCheck *other = checks->pdata[j];
            is_told |= !variant_get_label(other->row->variant) && says_the_same(check, other);
        }
        if (is_told)
            g_ptr_array_remove_index(checks, i);
    }
}

GPtrArray *releases_check(const PackageTable *table, gboolean offline, gboolean no_cache,
                          GError **error)
{
    g_autoptr(GPtrArray) checks = g_ptr_array_new_with_free_func(check_free);
    g_autoptr(GPtrArray) searches = g_ptr_array_new_with_free_func(search_free);
    g_autoptr(GPtrArray) listings = listings_new();
    guint most_steps = 0;
    for (guint i = 0; i < table->rows->len; i++) {
        Place *place = place_find(table->rows->pdata[i], error);
        if (!place)
            return NULL;
        ReleaseCheck *check = g_new(ReleaseCheck, 1);
        *check = (ReleaseCheck){table->rows->pdata[i]};
        g_ptr_array_add(checks, check);
        g_ptr_array_add(searches, search_new(check, place, listings));
        most_steps = MAX(most_steps, place->steps->len);
    }
    for (guint step = 0; step < most_steps; step++) {
        if (!listings_read(listings, offline, no_cache, error))
            return NULL;
        for (guint i = 0; i < searches->len; i++)
            advance(searches->pdata[i], listings);
    }
    for (guint i = 0; i < searches->len; i++)
        conclude(searches->pdata[i]);
    drop_further_variants(checks);
    return g_steal_pointer(&checks);
}
