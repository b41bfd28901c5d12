#include "environment/platform.h"

void platform_free(Platform *platform)
{
    g_ptr_array_unref(platform->repositories);
    g_clear_pointer(&platform->project_config, project_config_free);
    g_free(platform->config);
    g_free(platform->config_name);
    g_free(platform);
}

gboolean platform_covers(const Platform *platform, const char *name)
{
    return repository_covers(platform->repositories->pdata[0], name);
}

Resolver *platform_open_resolver(const Platform *platform)
{
    const ResolverOptions options = {platform->arch, platform->repositories, platform->uses_solver,
                                     platform->project_config, !platform->no_cache};
    return resolver_new(&options);
}
