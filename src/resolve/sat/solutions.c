#include "resolve/sat/solutions.h"

#include <solv/solvversion.h>
#include <string.h>

#include "util/cache.h"
#include "util/cache_file.h"

#define CACHE_KIND "solutions-1"
#define DIGEST_LENGTH 64
/* The answers for a deep chain would grow with the square of its depth. */
#define MOST_SEEN 1000

/* Of a package of the workspace. */
typedef struct {
    char offered[DIGEST_LENGTH + 1]; /* its name, its paths and its Provides without versions */
    char whole[DIGEST_LENGTH + 1];   /* all that the solver reads */
} Digests;

/* A record starts with this. Then come Ids: the workspace's that were seen, and all the chosen. */
typedef struct {
    char seen_digest[DIGEST_LENGTH];
    int seen_count;
} Heading;

struct Solutions {
    Packages *packages;
    char *platform;    /* the digest of what is published */
    CacheFile *file;   /* opened on first use */
    GArray *digests;   /* of Digests, by Id less that of the workspace's first package */
    CacheKey *offered; /* of all the workspace's packages; may be NULL */
    guint generation;  /* of `packages`, for which that was made */
};

Solutions *solutions_open(Packages *packages, const ResolverOptions *options)
{
    g_autoptr(CacheKey) key = cache_key_new();
    cache_key_add_stamp(key, "/proc/self/exe");
    cache_key_add(key, solv_version);
    cache_key_add(key, options->arch);
    for (guint i = 0; i < options->repositories->len; i++)
        repository_add_to_key(options->repositories->pdata[i], key);
    /* They turn module streams on. */
    cache_key_add_list(key, options->uses_solver && options->config ? options->config->expand_flags
                                                                    : NULL);
    Solutions *solutions = g_new(Solutions, 1);
    *solutions = (Solutions){packages, g_strdup(cache_key_get(key)),
                             .digests = g_array_new(FALSE, FALSE, sizeof(Digests))};
    return solutions;
}

void solutions_close(Solutions *solutions)
{
    if (solutions->file)
        cache_files_save(&(GList){solutions->file});
    g_clear_pointer(&solutions->file, cache_file_free);
    g_clear_pointer(&solutions->offered, cache_key_free);
    g_array_unref(solutions->digests);
    g_free(solutions->platform);
    g_free(solutions);
}

void solutions_note_package(Solutions *solutions, const LocalPackage *package)
{
    g_autoptr(CacheKey) offered = cache_key_new();
    cache_key_add(offered, package->name);
    cache_key_add_list(offered, package->files);
    for (guint i = 0; package->provides && i < package->provides->len; i++) {
        const char *provide = package->provides->pdata[i];
        Id id = capability_parse(solutions->packages->pool, provide);
        cache_key_add(offered, pool_id2str(solutions->packages->pool,
                                           capability_name(solutions->packages->pool, id)));
    }
    g_autoptr(CacheKey) whole = cache_key_copy(offered);
    cache_key_add(whole, package->evr);
    cache_key_add(whole, package->arch);
    const GPtrArray *lists[] = {package->provides, package->requires, package->conflicts,
                                package->obsoletes};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        cache_key_add_list(whole, lists[i]);
    Digests digests;
    g_strlcpy(digests.offered, cache_key_get(offered), sizeof digests.offered);
    g_strlcpy(digests.whole, cache_key_get(whole), sizeof digests.whole);
    g_array_append_val(solutions->digests, digests);
}

/* NULL unless it is a package of the workspace that nothing has replaced. */
static const Digests *get_digests(const Solutions *solutions, Id package)
{
    const Repo *local = solutions->packages->local;
    return package >= local->start && package < local->end &&
                   packages_state(solutions->packages, package)->views
               ? &g_array_index(solutions->digests, Digests, package - local->start)
               : NULL;
}

static void digest_offered(Solutions *solutions)
{
    const Packages *packages = solutions->packages;
    g_clear_pointer(&solutions->offered, cache_key_free);
    solutions->offered = cache_key_new();
    solutions->generation = packages->generation;
    for (Id package = packages->local->start; package < packages->local->end; package++)
        cache_key_add(solutions->offered, get_digests(solutions, package)
                                              ? get_digests(solutions, package)->offered
                                              : "");
    g_autofree char *with_files = g_strdup_printf("%u", packages->repos_with_files);
    cache_key_add(solutions->offered, with_files);
}

static char *make_key(Solutions *solutions, const Wants *wants)
{
    if (!solutions->offered || solutions->generation != solutions->packages->generation)
        digest_offered(solutions);
    g_autoptr(CacheKey) key = cache_key_copy(solutions->offered);
    const Queue *lists[] = {&wants->named, &wants->provided, &wants->forbidden};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (int j = 0; j < lists[i]->count; j++)
            cache_key_add(key, pool_dep2str(solutions->packages->pool, lists[i]->elements[j]));
        cache_key_add(key, "");
    }
    g_autoptr(GBytes) ids =
        g_bytes_new_static(wants->packages.elements, wants->packages.count * sizeof(Id));
    cache_key_add_bytes(key, ids);
    return g_strdup(cache_key_get(key));
}

static Heading make_heading(const Solutions *solutions, const Id *seen, int count)
{
    g_autoptr(CacheKey) key = cache_key_new();
    for (int i = 0; i < count; i++)
        cache_key_add(key, get_digests(solutions, seen[i]) ? get_digests(solutions, seen[i])->whole
                                                           : "");
    Heading heading = {.seen_count = count};
    memcpy(heading.seen_digest, cache_key_get(key), DIGEST_LENGTH);
    return heading;
}

gboolean solutions_recall(Solutions *solutions, const Wants *wants, IdSet *chosen)
{
    if (!solutions->file)
        solutions->file = cache_file_open(CACHE_KIND, solutions->platform);
    g_autofree char *key = make_key(solutions, wants);
    GBytes *record = cache_file_get(solutions->file, key);
    if (!record)
        return FALSE;
    /* The copy is aligned. */
    gsize size = g_bytes_get_size(record);
    g_autofree Heading *then = g_memdup2(g_bytes_get_data(record, NULL), size);
    const Id *ids = (const Id *)(then + 1);
    const Heading now = make_heading(solutions, ids, then->seen_count);
    if (memcmp(then, &now, sizeof now) != 0)
        return FALSE;
    for (gsize i = then->seen_count; i < (size - sizeof now) / sizeof(Id); i++) {
        packages_read(solutions->packages, ids[i]);
        id_set_add(chosen, ids[i]);
    }
    return TRUE;
}

void solutions_keep(Solutions *solutions, const Wants *wants, const Queue *seen,
                    const Queue *chosen)
{
    int count = 0;
    while (count < seen->count &&
           packages_is_local(solutions->packages, seen->elements[seen->count - count - 1]))
        count++;
    if (count > MOST_SEEN)
        return;
    const Id *own = seen->elements + seen->count - count;
    const Heading heading = make_heading(solutions, own, count);
    GByteArray *bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const guint8 *)&heading, sizeof heading);
    g_byte_array_append(bytes, (const guint8 *)own, count * sizeof(Id));
    g_byte_array_append(bytes, (const guint8 *)chosen->elements, chosen->count * sizeof(Id));
    g_autoptr(GBytes) record = g_byte_array_free_to_bytes(bytes);
    g_autofree char *key = make_key(solutions, wants);
    cache_file_put(solutions->file, key, record);
}
