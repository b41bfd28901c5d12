#include "resolve/pool/streams.h"

#include <string.h>

#include "util/text.h"

static GPtrArray *list_builds(const GPtrArray *repositories)
{
    GPtrArray *builds = g_ptr_array_new();
    for (guint i = 0; i < repositories->len; i++) {
        const Repository *repository = repositories->pdata[i];
        if (repository->module_builds)
            g_ptr_array_extend(builds, repository->module_builds, NULL, NULL);
    }
    return builds;
}

/* A module's name to the stream that is on. */
static GHashTable *streams_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static gboolean is_configured(const ProjectConfig *config, const ModuleBuild *build)
{
    g_autofree char *flag = g_strdup_printf("module:%s-%s", build->name, build->stream);
    return strings_contain(config->expand_flags, flag);
}

static void enable_configured(GHashTable *streams, const GPtrArray *builds,
                              const ProjectConfig *config)
{
    for (guint i = 0; i < builds->len; i++) {
        const ModuleBuild *build = builds->pdata[i];
        if (is_configured(config, build))
            g_hash_table_insert(streams, g_strdup(build->name), g_strdup(build->stream));
    }
}

/* `requirement` is "NAME:" and a list of streams that will do, or of "-STREAM" that will not. */
static gboolean accepts(const char *requirement, const char *stream)
{
    const char *colon = strchr(requirement, ':');
    g_auto(GStrv) listed = g_strsplit(colon ? colon + 1 : "", ",", -1);
    gboolean names_any = FALSE;
    for (char **each = listed; *each; each++) {
        gboolean is_refusal = **each == '-';
        if (g_str_equal(*each + is_refusal, stream))
            return !is_refusal;
        names_any |= !is_refusal;
    }
    return !names_any;
}

static char *required_module(const char *requirement)
{
    return g_strndup(requirement, strcspn(requirement, ":"));
}

/* With `may_enable`, a module that is still off is no obstacle. */
static gboolean needs_are_met(GHashTable *streams, const ModuleBuild *build, gboolean may_enable)
{
    for (guint i = 0; build->requires && i < build->requires->len; i++) {
        const char *requirement = build->requires->pdata[i];
        g_autofree char *name = required_module(requirement);
        const char *stream = g_hash_table_lookup(streams, name);
        if (stream ? !accepts(requirement, stream) : !may_enable && !g_str_equal(name, "platform"))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_on(GHashTable *streams, const ModuleBuild *build)
{
    return g_strcmp0(g_hash_table_lookup(streams, build->name), build->stream) == 0;
}

/* Turns on a stream that `requirement` accepts, if its module has none yet. */
static gboolean enable_required(GHashTable *streams, const GPtrArray *builds,
                                const char *requirement)
{
    g_autofree char *name = required_module(requirement);
    for (guint i = 0; !g_hash_table_contains(streams, name) && i < builds->len; i++) {
        const ModuleBuild *build = builds->pdata[i];
        if (g_str_equal(build->name, name) && accepts(requirement, build->stream) &&
            needs_are_met(streams, build, TRUE))
            return g_hash_table_insert(streams, g_strdup(name), g_strdup(build->stream));
    }
    return FALSE;
}

static void enable_needs(GHashTable *streams, const GPtrArray *builds)
{
    for (gboolean has_grown = TRUE; has_grown;) {
        has_grown = FALSE;
        for (guint i = 0; i < builds->len; i++) {
            const ModuleBuild *build = builds->pdata[i];
            if (!is_on(streams, build) || !needs_are_met(streams, build, TRUE))
                continue;
            for (guint j = 0; build->requires && j < build->requires->len; j++)
                has_grown |= enable_required(streams, builds, build->requires->pdata[j]);
        }
    }
}

static void enable_defaults(GHashTable *streams, const GPtrArray *repositories)
{
    for (guint i = repositories->len; i-- > 0;) {
        const GPtrArray *defaults = ((Repository *)repositories->pdata[i])->default_streams;
        for (guint j = 0; defaults && j < defaults->len; j++) {
            const char *colon = strchr(defaults->pdata[j], ':');
            if (colon)
                g_hash_table_insert(streams, required_module(defaults->pdata[j]),
                                    g_strdup(colon + 1));
        }
    }
}

GHashTable *streams_for_solver(const ResolverOptions *options)
{
    g_autoptr(GPtrArray) builds = list_builds(options->repositories);
    g_autoptr(GHashTable) streams = streams_new();
    enable_defaults(streams, options->repositories);
    if (options->uses_solver && options->config)
        enable_configured(streams, builds, options->config);
    enable_needs(streams, builds);

    GHashTable *active = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < builds->len; i++) {
        if (is_on(streams, builds->pdata[i]) && needs_are_met(streams, builds->pdata[i], FALSE))
            g_hash_table_add(active, builds->pdata[i]);
    }
    return active;
}

GHashTable *streams_for_obs(const ResolverOptions *options)
{
    if (!options->config)
        return streams_for_solver(options);
    g_autoptr(GPtrArray) builds = list_builds(options->repositories);
    g_autoptr(GHashTable) streams = streams_new();
    enable_configured(streams, builds, options->config);

    GHashTable *active = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < builds->len; i++) {
        if (is_configured(options->config, builds->pdata[i]) &&
            needs_are_met(streams, builds->pdata[i], FALSE))
            g_hash_table_add(active, builds->pdata[i]);
    }
    return active;
}
