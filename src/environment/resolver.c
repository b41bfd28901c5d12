#include "environment/environment.h"

Resolver *platform_open_resolver(const Platform *platform, GError **error)
{
    const ResolverOptions options = {platform->arch, platform->repositories, platform->uses_solver,
                                     platform->project_config};
    return resolver_new(&options, error);
}
