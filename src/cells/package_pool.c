#include "cells/package_pool.h"

PackagePool *package_pool_new(const Environment *environment, const Distro *distro,
                              const char *arch)
{
    PackagePool *pool = g_new0(PackagePool, 1);
    pool->platform = environment_get_platform(environment, distro, arch);
    pool->config = pool->platform->project_config;
    return pool;
}

void package_pool_free(PackagePool *pool)
{
    package_pool_close(pool);
    g_free(pool);
}

void package_pool_open(PackagePool *pool)
{
    if (pool->resolver)
        return;
    pool->resolver = platform_open_resolver(pool->platform);
    pool->binaries = g_hash_table_new(g_str_hash, g_str_equal);
}

void package_pool_close(PackagePool *pool)
{
    g_clear_pointer(&pool->binaries, g_hash_table_unref);
    g_clear_pointer(&pool->resolver, resolver_free);
}

void package_pool_put(PackagePool *pool, const Evaluation *evaluation, gpointer owner)
{
    for (guint i = 0; evaluation->status == EVALUATION_OK && i < evaluation->packages->len; i++) {
        const BinaryPackage *package = evaluation->packages->pdata[i];
        const LocalPackage local = {.name = package->name,
                                    .evr = package->evr,
                                    .arch = package->arch,
                                    .provides = package->provides,
                                    .requires = package->requires,
                                    .conflicts = package->conflicts,
                                    .obsoletes = package->obsoletes,
                                    .recommends = package->recommends,
                                    .supplements = package->supplements,
                                    .files = package->files,
                                    .owner = owner};
        const Binary *binary = resolver_put_package(pool->resolver, &local);
        g_hash_table_replace(pool->binaries, binary->name, (gpointer)binary);
    }
}

void package_pool_remove(PackagePool *pool, const Evaluation *evaluation, gconstpointer owner)
{
    for (guint i = 0; i < evaluation->packages->len; i++) {
        const BinaryPackage *package = evaluation->packages->pdata[i];
        const Binary *binary = g_hash_table_lookup(pool->binaries, package->name);
        if (binary && binary->owner == owner) {
            g_hash_table_remove(pool->binaries, package->name);
            resolver_remove_package(pool->resolver, package->name);
        }
    }
}

Resolution *package_pool_build_root(const PackagePool *pool, const Evaluation *evaluation,
                                    GError **error)
{
    g_autoptr(GPtrArray) requires = g_ptr_array_new();
    g_ptr_array_extend(requires, evaluation->build_requires, NULL, NULL);
    g_ptr_array_extend(requires, evaluation->obs_requires, NULL, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < evaluation->packages->len; i++)
        g_ptr_array_add(names, ((BinaryPackage *)evaluation->packages->pdata[i])->name);
    const BuildRequest request = {.requires = requires,
                                  .conflicts = evaluation->build_conflicts,
                                  .ignores = evaluation->build_ignores,
                                  .subpackages = names,
                                  .prerequires = evaluation->prerequires};
    return resolver_build_root(pool->resolver, &request, error);
}

const Binary *package_pool_find_published(const PackagePool *pool, const char *name)
{
    g_autoptr(GPtrArray) providers = resolver_find_providers(pool->resolver, name);
    for (guint i = 0; i < providers->len; i++) {
        const Binary *binary = providers->pdata[i];
        if (!binary->owner && g_str_equal(binary->name, name))
            return binary;
    }
    return NULL;
}

gboolean package_pool_provides(const PackagePool *pool, const char *dependency)
{
    g_autoptr(GPtrArray) providers = resolver_find_providers(pool->resolver, dependency);
    return providers->len > 0;
}
