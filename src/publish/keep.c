#include "publish/keep.h"

#include <string.h>

#include "rpmtext/dependency.h"
#include "util/text.h"

typedef struct {
    Release *release;
    const char *provide; /* NULL for a file */
} Offer;

static int compare_packages(const Release *a, const Release *b)
{
    return strcmp(a->rpm->name, b->rpm->name) ?: strcmp(a->arch, b->arch);
}

static int compare_releases(gconstpointer left, gconstpointer right)
{
    const Release *a = *(Release *const *)left;
    const Release *b = *(Release *const *)right;
    return compare_packages(a, b) ?: evr_compare(b->rpm->version, a->rpm->version);
}

static void add_offer(GHashTable *offers, const char *name, Offer offer)
{
    GArray *list = g_hash_table_lookup(offers, name);
    if (list)
        g_array_append_val(list, offer);
}

static GPtrArray *list_needs(const Release *release)
{
    GPtrArray *terms = g_ptr_array_new_with_free_func(g_free);
    const GPtrArray *needs = release->rpm->needs;
    for (guint i = 0; !release_is_source(release) && i < needs->len; i++)
        g_ptr_array_extend_and_steal(terms, dependency_terms(needs->pdata[i], TERMS_POSSIBLE));
    return terms;
}

/* Each name that some release needs, to a GArray of Offer. */
static GHashTable *index_offers(const GPtrArray *releases)
{
    GHashTable *offers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < releases->len; i++) {
        g_autoptr(GPtrArray) needs = list_needs(releases->pdata[i]);
        for (guint j = 0; j < needs->len; j++)
            g_hash_table_insert(offers, dependency_name(needs->pdata[j]),
                                g_array_new(FALSE, FALSE, sizeof(Offer)));
    }
    for (guint i = 0; i < releases->len; i++) {
        Release *release = releases->pdata[i];
        const RpmFile *rpm = release->rpm;
        for (guint j = 0; j < rpm->offers->len; j++) {
            g_autofree char *name = dependency_name(rpm->offers->pdata[j]);
            add_offer(offers, name, (Offer){release, rpm->offers->pdata[j]});
        }
        for (guint j = 0; j < rpm->entries->len; j++)
            add_offer(offers, ((RpmEntry *)rpm->entries->pdata[j])->path, (Offer){release});
    }
    return offers;
}

/* The one with the fewest newer releases. NULL when only the distro can have it. */
static Release *find_provider(GHashTable *offers, const Release *release, const char *text,
                              const char *arch)
{
    g_autofree char *name = dependency_name(text);
    const GArray *list = g_hash_table_lookup(offers, name);
    Release *best = NULL;
    for (guint i = 0; i < list->len; i++) {
        const Offer *offer = &g_array_index(list, Offer, i);
        if (offer->provide && !provide_meets(offer->provide, text))
            continue;
        if (offer->release == release)
            return NULL;
        const char *offered_for = offer->release->arch;
        if ((g_str_equal(offered_for, arch) || g_str_equal(offered_for, "noarch")) &&
            (!best || offer->release->newer < best->newer))
            best = offer->release;
    }
    return best;
}

static gboolean has_new_release(const GPtrArray *releases, const Release *of)
{
    for (guint i = 0; i < releases->len; i++) {
        const Release *release = releases->pdata[i];
        if (release->is_new && !release->newer && !compare_packages(release, of))
            return TRUE;
    }
    return FALSE;
}

/* Adds to `kept` what `release` needs on a machine of that arch. */
static void keep_needed(Update *update, GHashTable *offers, const Release *release,
                        const char *arch, GPtrArray *kept)
{
    g_autoptr(GPtrArray) needs = list_needs(release);
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < needs->len; i++) {
        Release *provider = find_provider(offers, release, needs->pdata[i], arch);
        if (!provider)
            continue;
        if (!provider->is_kept) {
            provider->is_kept = TRUE;
            provider->needed_by = release->file;
            g_ptr_array_add(kept, provider);
        }
        if (provider->newer && !release->newer &&
            (release->is_new || has_new_release(update->releases, provider)) &&
            g_hash_table_add(reported, provider))
            update_report(update, SEVERITY_WARNING, "holds-back", release,
                          "it needs %s, which %s provides and its newest release does not, so a "
                          "machine that has it cannot upgrade %s; build it again",
                          (char *)needs->pdata[i], provider->file, provider->rpm->name);
    }
}

void keep_releases(Update *update, guint count)
{
    GPtrArray *releases = update->releases;
    g_ptr_array_sort(releases, compare_releases);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    g_autoptr(GPtrArray) arches = strings_new();
    for (guint i = 0; i < releases->len; i++) {
        Release *release = releases->pdata[i];
        const Release *above = i ? releases->pdata[i - 1] : NULL;
        release->newer = above && !compare_packages(above, release) ? above->newer + 1 : 0;
        release->is_kept = !count || release->newer < count;
        if (release->is_kept)
            g_ptr_array_add(kept, release);
        if (!release_is_source(release) && !g_str_equal(release->arch, "noarch"))
            strings_add_once(arches, release->arch);
    }
    if (!arches->len)
        strings_add_once(arches, "noarch");
    g_autoptr(GHashTable) offers = index_offers(releases);
    for (guint i = 0; i < kept->len; i++) {
        const Release *release = kept->pdata[i];
        for (guint j = 0; j < arches->len; j++)
            if (g_str_equal(release->arch, arches->pdata[j]) ||
                g_str_equal(release->arch, "noarch"))
                keep_needed(update, offers, release, arches->pdata[j], kept);
    }
}
