#include "verify/published.h"

#include "repo/prepare.h"
#include "rpmtext/version.h"
#include "util/pattern.h"
#include "verify/payload.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Published, published_free)

static gboolean add_earlier(Published *published, const VerifyOptions *options, GError **error)
{
    for (char **address = options->previous; address && *address; address++) {
        Repository *repository = repository_new(NULL, *address);
        repository->name = g_strdup(repository->location);
        g_ptr_array_add(published->earlier, repository);
        g_ptr_array_add(published->repositories, repository);
        if (!repository_add_address(repository, *address, NULL, error))
            return FALSE;
    }
    return repositories_prepare(published->earlier, &options->fetching, error);
}

static gboolean add_environment(Published *published, const VerifyOptions *options,
                                const char *arch, GError **error)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(Target));
    g_array_append_vals(targets, (&(Target){options->distro, arch}), 1);
    if (!environment_load(options->environment, targets, error))
        return FALSE;
    GPtrArray *repositories =
        environment_get_platform(options->environment, options->distro, arch)->repositories;
    g_ptr_array_extend(published->repositories, repositories, NULL, NULL);
    for (guint i = 0; i < repositories->len; i++) {
        const Repository *repository = repositories->pdata[i];
        if (repository_has_file_lists(repository))
            continue;
        g_warning("'%s' has no file lists, so files, folders and interpreters are not judged in "
                  "full; use repositories that have them",
                  repository->name);
        return TRUE;
    }
    published->knows_all_files = TRUE;
    return TRUE;
}

static gboolean is_from_previous(const Published *published, const Binary *binary)
{
    for (guint i = 0; i < published->earlier->len; i++)
        if (g_str_equal(((Repository *)published->earlier->pdata[i])->name, binary->repository))
            return TRUE;
    return FALSE;
}

/* One from --previous wins, then one that sorts below `rpm`, which may be published already. */
static int rank(const Published *published, const RpmFile *rpm, const Binary *binary)
{
    return 2 * is_from_previous(published, binary) + (evr_compare(binary->evr, rpm->version) < 0);
}

static void consider_as_previous(Published *published, const RpmFile *rpm, const Binary *binary)
{
    if (!g_str_equal(binary->arch, rpm->arch) && !g_str_equal(binary->arch, "noarch") &&
        !g_str_equal(rpm->arch, "noarch"))
        return;
    if (evr_compare(binary->evr, rpm->version) > 0 && !is_from_previous(published, binary))
        return;
    const Binary *best = g_hash_table_lookup(published->previous, rpm);
    if (!best || (rank(published, rpm, binary) - rank(published, rpm, best)
                      ?: evr_compare(binary->evr, best->evr)) > 0)
        g_hash_table_insert(published->previous, (gpointer)rpm, (gpointer)binary);
}

static void sort_out_packages(Published *published, const GPtrArray *rpms)
{
    g_autoptr(GHashTable) given = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < rpms->len; i++)
        g_hash_table_add(given, ((RpmFile *)rpms->pdata[i])->name);
    g_autoptr(GHashTable) newest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) binaries = resolver_list_published(published->resolver);
    for (guint i = 0; i < binaries->len; i++) {
        Binary *binary = binaries->pdata[i];
        if (g_hash_table_contains(given, binary->name)) {
            for (guint j = 0; j < rpms->len; j++)
                if (g_str_equal(((RpmFile *)rpms->pdata[j])->name, binary->name))
                    consider_as_previous(published, rpms->pdata[j], binary);
            continue;
        }
        g_autofree char *key = g_strconcat(binary->name, ".", binary->arch, NULL);
        const Binary *best = g_hash_table_lookup(newest, key);
        if (best && evr_compare(binary->evr, best->evr) <= 0)
            continue;
        g_hash_table_remove(published->current, best);
        g_hash_table_add(published->current, binary);
        g_hash_table_insert(newest, g_steal_pointer(&key), binary);
    }
}

static void find_holders(Published *published, GHashTable *base_names)
{
    GHashTableIter each;
    gpointer path = NULL;
    gpointer value = NULL;
    g_hash_table_iter_init(&each, published->previous);
    while (g_hash_table_iter_next(&each, NULL, &value)) {
        g_autoptr(GPtrArray) paths = resolver_get_files(published->resolver, value);
        for (guint i = 0; i < paths->len; i++)
            g_hash_table_add(base_names, g_strdup(path_get_base(paths->pdata[i])));
    }
    published->holders = resolver_find_files(published->resolver, base_names);
    g_hash_table_iter_init(&each, published->holders);
    while (g_hash_table_iter_next(&each, &path, &value)) {
        GPtrArray *holders = value;
        for (guint i = holders->len; i--;)
            if (!g_hash_table_contains(published->current, holders->pdata[i]))
                g_ptr_array_remove_index(holders, i);
        if (!holders->len)
            g_hash_table_iter_remove(&each);
        else if (pattern_matches("/s?bin/[^/]+$", path))
            g_hash_table_add(published->programs, (gpointer)path_get_base(path));
    }
}

Published *published_open(const VerifyOptions *options, const char *arch, const GPtrArray *rpms,
                          GHashTable *base_names, GError **error)
{
    g_autoptr(Published) published = g_new(Published, 1);
    *published = (Published){
        .repositories = g_ptr_array_new(),
        .earlier = g_ptr_array_new_with_free_func((GDestroyNotify)repository_free),
        .current = g_hash_table_new(NULL, NULL),
        .previous = g_hash_table_new(NULL, NULL),
        .programs = g_hash_table_new(g_str_hash, g_str_equal),
    };
    if (!add_earlier(published, options, error) ||
        (options->environment && !add_environment(published, options, arch, error)))
        return NULL;
    published->resolver =
        resolver_new(&(ResolverOptions){arch, published->repositories, .uses_solver = TRUE});
    if (!resolver_load_files(published->resolver, error))
        return NULL;
    sort_out_packages(published, rpms);
    if (options->previous && !g_hash_table_size(published->previous))
        g_warning("--previous has no package of these names for %s, so nothing is compared", arch);
    find_holders(published, base_names);
    return g_steal_pointer(&published);
}

void published_free(Published *published)
{
    g_hash_table_unref(published->programs);
    g_clear_pointer(&published->holders, g_hash_table_unref);
    g_hash_table_unref(published->previous);
    g_hash_table_unref(published->current);
    g_clear_pointer(&published->resolver, resolver_free);
    g_ptr_array_unref(published->repositories);
    g_ptr_array_unref(published->earlier);
    g_free(published);
}

const GPtrArray *published_get_holders(const Published *published, const char *path)
{
    return published ? g_hash_table_lookup(published->holders, path) : NULL;
}

gboolean published_provides(const Published *published, const char *dependency)
{
    if (published_get_holders(published, dependency))
        return TRUE;
    g_autoptr(GPtrArray) providers = resolver_find_providers(published->resolver, dependency);
    for (guint i = 0; i < providers->len; i++)
        if (g_hash_table_contains(published->current, providers->pdata[i]))
            return TRUE;
    return FALSE;
}
