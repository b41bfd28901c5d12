#include "cells/package_pool.h"

Depot *depot_new(const Environment *environment, const Distro *distro, const char *arch)
{
    Depot *depot = g_new0(Depot, 1);
    depot->platform = environment_get_platform(environment, distro, arch);
    depot->config = depot->platform->project_config;
    return depot;
}

void depot_free(Depot *depot)
{
    depot_close(depot);
    g_free(depot);
}

gboolean depot_open(Depot *depot, GError **error)
{
    if (depot->resolver)
        return TRUE;
    depot->resolver = platform_open_resolver(depot->platform, error);
    if (depot->resolver)
        depot->binaries = g_hash_table_new(g_str_hash, g_str_equal);
    return depot->resolver != NULL;
}

void depot_close(Depot *depot)
{
    g_clear_pointer(&depot->binaries, g_hash_table_unref);
    g_clear_pointer(&depot->resolver, resolver_free);
}

void depot_put(Depot *depot, const Evaluation *evaluation, gpointer owner)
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
        const Binary *binary = resolver_put_package(depot->resolver, &local);
        g_hash_table_replace(depot->binaries, binary->name, (gpointer)binary);
    }
}

void depot_remove(Depot *depot, const Evaluation *evaluation, gconstpointer owner)
{
    for (guint i = 0; i < evaluation->packages->len; i++) {
        const BinaryPackage *package = evaluation->packages->pdata[i];
        const Binary *binary = g_hash_table_lookup(depot->binaries, package->name);
        if (binary && binary->owner == owner) {
            g_hash_table_remove(depot->binaries, package->name);
            resolver_remove_package(depot->resolver, package->name);
        }
    }
}

Resolution *depot_build_root(const Depot *depot, const Evaluation *evaluation, GError **error)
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
    return resolver_build_root(depot->resolver, &request, error);
}

const Binary *depot_find_published(const Depot *depot, const char *name)
{
    g_autoptr(GPtrArray) providers = resolver_find_providers(depot->resolver, name);
    for (guint i = 0; i < providers->len; i++) {
        const Binary *binary = providers->pdata[i];
        if (!binary->owner && g_str_equal(binary->name, name))
            return binary;
    }
    return NULL;
}

gboolean depot_provides(const Depot *depot, const char *dependency)
{
    g_autoptr(GPtrArray) providers = resolver_find_providers(depot->resolver, dependency);
    return providers->len > 0;
}
