#include "roots/roots.h"

#include <string.h>

#include "util/error.h"

static GPtrArray *list_dependencies(char **words)
{
    GPtrArray *dependencies = g_ptr_array_new();
    for (; words && *words; words++) {
        if (*g_strstrip(*words))
            g_ptr_array_add(dependencies, *words);
    }
    return dependencies;
}

static void root_clear(gpointer data)
{
    Root *root = data;
    g_free(root->label);
    resolution_free(root->resolution);
}

void roots_free(Roots *roots)
{
    g_array_unref(roots->all);
    resolver_free(roots->resolver);
    g_clear_pointer(&roots->empty_config, project_config_free);
    g_free(roots);
}

static Roots *roots_new(const RootQuery *query, gboolean is_strict)
{
    Roots *roots = g_new(Roots, 1);
    *roots = (Roots){query, g_array_new(FALSE, FALSE, sizeof(Root)), TRUE};
    g_array_set_clear_func(roots->all, root_clear);
    Platform platform = *query->platform;
    /* Each tie then fails, as on an OBS that was given no config. */
    if (is_strict && !platform.project_config)
        platform.project_config = roots->empty_config =
            project_config_parse("", "", platform.arch, NULL, NULL);
    roots->resolver = platform_open_resolver(&platform);
    return roots;
}

/* Only a build root with no label gets OBS's further tests, and advice. */
static gboolean add_root(Roots *roots, const char *label, char **words, GError **error)
{
    const RootQuery *query = roots->query;
    g_autoptr(GPtrArray) dependencies = list_dependencies(words);
    g_autoptr(GPtrArray) subpackages = list_dependencies(query->subpackages);
    g_autoptr(GPtrArray) prerequires = list_dependencies(query->prerequires);
    BuildRequest request = {dependencies, .subpackages = subpackages, .prerequires = prerequires};
    Resolution *resolution =
        query->install ? resolver_install_dependencies(roots->resolver, dependencies, error)
        : label        ? resolver_expand(roots->resolver, dependencies, error)
                       : resolver_build_root(roots->resolver, &request, error);
    if (!resolution)
        return FALSE;
    const Root root = {g_strdup(label), resolution};
    g_array_append_val(roots->all, root);
    roots->ok &= resolution->ok;
    /* A name beyond a snapshot leaves no verdict to give. */
    const Finding *first = resolution->findings->len ? resolution->findings->pdata[0] : NULL;
    if (first && first->rule == problem_kind_name(PROBLEM_OUTSIDE_SNAPSHOT))
        return error_set(error, "%s; %s", resolver_finding_get_line(first),
                         query->environment->is_sample
                             ? "a sample has only what the catalogue needs, so choose a real "
                               "environment with --env"
                             : "use the environment that it was taken from");
    return TRUE;
}

Roots *roots_resolve(const RootQuery *query, char **dependencies, GError **error)
{
    g_autoptr(Roots) roots = roots_new(query, FALSE);
    return add_root(roots, NULL, dependencies, error) ? g_steal_pointer(&roots) : NULL;
}

Roots *roots_resolve_lines(const RootQuery *query, char *text, GError **error)
{
    g_autoptr(Roots) roots = roots_new(query, TRUE);
    for (char *line = NULL; (line = strsep(&text, "\n"));) {
        g_auto(GStrv) fields = g_strsplit(g_strchomp(line), "\t", -1);
        if (*fields && !add_root(roots, fields[0], fields + 1, error))
            return NULL;
    }
    return g_steal_pointer(&roots);
}

const RootEntry *roots_find(const Roots *roots, const char *name)
{
    const Resolution *resolution = g_array_index(roots->all, Root, 0).resolution;
    const Binary *provider = resolution_find_provider(resolution, name);
    return resolution_find(resolution, provider ? provider->name : name);
}
