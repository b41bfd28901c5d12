#include "build/clean_root.h"

#include <string.h>

#include "build/results.h"
#include "rpmtext/dependency.h"
#include "util/cache.h"
#include "util/file.h"
#include "util/paths.h"
#include "util/text.h"

#define BASE_CONFIG "obs/base-root.conf"

/* The owner of a Binary that was built here. */
typedef struct {
    char *cell;
    char *path;
    char *checksum;
    const Binary *binary;
} OwnRpm;

struct RootSupply {
    PackagePool *pool;
    GPtrArray *own;      /* of OwnRpm */
    ProjectConfig *base; /* ours, when the environment's config makes no root; else NULL */
    GString *config;     /* for obs-build */
};

static void own_rpm_free(gpointer data)
{
    OwnRpm *rpm = data;
    g_free(rpm->cell);
    g_free(rpm->path);
    g_free(rpm->checksum);
    g_free(rpm);
}

void root_supply_free(RootSupply *supply)
{
    package_pool_free(supply->pool);
    g_ptr_array_unref(supply->own);
    g_clear_pointer(&supply->base, project_config_free);
    g_string_free(supply->config, TRUE);
    g_free(supply);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RootSupply, root_supply_free)

/* On OBS the distro's own config defines these, both for the configs below it and for rpm. */
static void add_distro_macros(GString *config, const GPtrArray *macros)
{
    for (guint i = 0; i < macros->len; i++)
        g_string_append_printf(config, "%%define %s\n", (const char *)macros->pdata[i]);
    g_string_append(config, "Macros:\n");
    for (guint i = 0; i < macros->len; i++)
        g_string_append_printf(config, "%%%s\n", (const char *)macros->pdata[i]);
    g_string_append(config, ":Macros\n");
}

static gboolean load_config(RootSupply *supply, const CellGroup *group, GError **error)
{
    const ProjectConfig *given = supply->pool->config;
    if (!given || !given->is_joined)
        add_distro_macros(supply->config, group->distro->macros);
    if (given && given->preinstall->len) {
        g_string_append(supply->config, given->text);
        return TRUE;
    }
    g_autofree char *path = g_build_filename(paths_get_data_dir(), BASE_CONFIG, NULL);
    g_autofree char *base = file_read_text(path, PROJECT_CONFIG_MAX_BYTES, error);
    if (!base)
        return FALSE;
    g_autofree char *text = g_strconcat(base, given ? given->text : NULL, NULL);
    g_string_append(supply->config, text);
    g_message("no project config says what a root of %s starts with, so these roots are a "
              "solver's choice, and may differ from those of OBS",
              group->distro->name);
    supply->base = project_config_parse(given ? given->name : path, text, group->arch,
                                        group->distro->macros, error);
    return supply->base != NULL;
}

RootSupply *root_supply_new(const CellGroup *group, const char *folder, GError **error)
{
    g_autoptr(RootSupply) supply = g_new(RootSupply, 1);
    *supply = (RootSupply){.pool = g_memdup2(group->pool, sizeof *group->pool),
                           .own = g_ptr_array_new_with_free_func(own_rpm_free),
                           .config = g_string_new(NULL)};
    /* The group's own pool is for packages that are yet to be built. */
    supply->pool->resolver = NULL;
    supply->pool->binaries = NULL;
    if (!load_config(supply, group, error))
        return NULL;
    package_pool_open(supply->pool);
    g_autoptr(GPtrArray) earlier = results_read_all(folder);
    for (guint i = 0; i < earlier->len; i++) {
        const BuildRecord *record = earlier->pdata[i];
        g_autoptr(GError) damage = NULL;
        if (record->is_clean && !root_supply_put(supply, record, &damage))
            g_warning("%s", damage->message);
    }
    return g_steal_pointer(&supply);
}

gboolean root_supply_put(RootSupply *supply, const BuildRecord *record, GError **error)
{
    PackagePool *pool = supply->pool;
    g_autofree char *cell = g_path_get_basename(record->folder);
    for (guint i = 0; i < supply->own->len; i++) {
        const OwnRpm *rpm = supply->own->pdata[i];
        if (g_str_equal(rpm->cell, cell) && rpm->binary &&
            g_hash_table_lookup(pool->binaries, rpm->binary->name) == rpm->binary) {
            g_hash_table_remove(pool->binaries, rpm->binary->name);
            resolver_remove_package(pool->resolver, rpm->binary->name);
        }
    }
    for (guint i = 0; i < record->rpms->len; i++) {
        OwnRpm *rpm = g_new(OwnRpm, 1);
        *rpm = (OwnRpm){g_strdup(cell), g_strdup(record->rpms->pdata[i]),
                        g_strdup(record->checksums->pdata[i])};
        g_ptr_array_add(supply->own, rpm);
        rpm->binary = resolver_put_rpm(pool->resolver, rpm->path, rpm, error);
        if (!rpm->binary)
            return FALSE;
        g_hash_table_replace(pool->binaries, rpm->binary->name, (gpointer)rpm->binary);
    }
    return TRUE;
}

void clean_root_free(CleanRoot *root)
{
    g_free(root->problems);
    g_ptr_array_unref(root->binaries);
    g_ptr_array_unref(root->preinstall);
    g_ptr_array_unref(root->labels);
    g_ptr_array_unref(root->cells);
    g_free(root->digest);
    g_free(root);
}

static GPtrArray *list_preinstall_entries(const RootSupply *supply)
{
    return supply->base ? g_ptr_array_ref(supply->base->preinstall)
                        : resolver_list_preinstalled(supply->pool->resolver);
}

/* A project config names all that rpm needs to run. Ours leaves that to their Requires. */
static void add_preinstalled(CleanRoot *root, const Resolution *resolution,
                             const GPtrArray *dependencies)
{
    for (guint i = 0; i < dependencies->len; i++) {
        g_autoptr(GPtrArray) terms = dependency_terms(dependencies->pdata[i], TERMS_POSSIBLE);
        for (guint j = 0; j < terms->len; j++) {
            const Binary *binary = resolution_find_provider(resolution, terms->pdata[j]);
            if (!binary || strings_contain(root->preinstall, binary->name))
                continue;
            strings_add_once(root->preinstall, binary->name);
            g_autoptr(GPtrArray) requires = resolver_get_requires(resolution->resolver, binary);
            if (root->supply->base)
                add_preinstalled(root, resolution, requires);
        }
    }
}

static char *describe_problems(const Resolution *resolution)
{
    g_autoptr(GPtrArray) lines = strings_new();
    for (guint i = 0; i < resolution->findings->len; i++) {
        const Finding *finding = resolution->findings->pdata[i];
        g_autofree char *text =
            g_strconcat(finding->message, finding->fix ? "\nfix: " : NULL, finding->fix, NULL);
        if (finding_is_error(finding))
            strings_add_once(lines, text);
    }
    return strings_join(lines, "\n");
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const Binary *const *)a)->name, (*(const Binary *const *)b)->name);
}

static gboolean add_to_digest(CacheKey *key, Resolver *resolver, const Binary *binary,
                              GError **error)
{
    const OwnRpm *own = binary->owner;
    const PublishedRpm *published = own ? NULL : resolver_get_rpm(resolver, binary, error);
    if (own || published)
        cache_key_add(key, own ? own->checksum : published->identity);
    return own || published;
}

/* Takes `taken`, which is NULL after an error. The earlier RPMs of the cell `to_build`, if any, are
 * left out of the digest, or else each build of it would call for another. */
static CleanRoot *clean_root_new(const RootSupply *supply, Resolution *taken, const char *to_build,
                                 GError **error)
{
    g_autoptr(Resolution) resolution = taken;
    if (!resolution)
        return NULL;
    g_autoptr(CleanRoot) root = g_new(CleanRoot, 1);
    *root = (CleanRoot){supply,
                        resolution->ok ? NULL : describe_problems(resolution),
                        g_ptr_array_new(),
                        strings_new(),
                        strings_new(),
                        strings_new()};
    for (guint i = 0; i < resolution->root->len; i++)
        g_ptr_array_add(root->binaries,
                        (gpointer)g_array_index(resolution->root, RootEntry, i).binary);
    g_ptr_array_sort(root->binaries, compare_names);
    g_autoptr(GPtrArray) entries = list_preinstall_entries(supply);
    add_preinstalled(root, resolution, entries);
    g_autoptr(CacheKey) key = cache_key_new();
    cache_key_add(key, supply->config->str);
    for (guint i = 0; i < root->binaries->len; i++) {
        const Binary *binary = root->binaries->pdata[i];
        const OwnRpm *own = binary->owner;
        gboolean is_its_own = own && g_strcmp0(own->cell, to_build) == 0;
        if (!is_its_own && !add_to_digest(key, resolution->resolver, binary, error))
            return NULL;
        g_ptr_array_add(root->labels,
                        g_strdup_printf("%s-%s.%s", binary->name, binary->evr, binary->arch));
        if (own)
            strings_add_once(root->cells, own->cell);
    }
    root->digest = g_strdup(cache_key_get(key));
    return g_steal_pointer(&root);
}

void clean_root_mention_earlier(const CleanRoot *root, const BuiltCell *cell, const char *doing,
                                const GPtrArray *cells_of_run)
{
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    for (guint i = 0; i < root->cells->len; i++) {
        gboolean is_of_this_run = FALSE;
        for (guint j = 0; j < cells_of_run->len; j++) {
            const BuiltCell *other = cells_of_run->pdata[j];
            is_of_this_run |= other->step->cell->group == cell->step->cell->group &&
                              other->rpms->len && g_str_equal(other->name, root->cells->pdata[i]);
        }
        if (!is_of_this_run)
            g_ptr_array_add(earlier, root->cells->pdata[i]);
    }
    g_autofree char *list = words_list(earlier, 4);
    if (earlier->len)
        g_message("%s %s the %s of an earlier run", cell->name, doing, list);
}

static void add_entries(GPtrArray *wanted, const GPtrArray *entries, const GPtrArray *ignored)
{
    for (guint i = 0; i < entries->len; i++)
        if (!ignored || !strings_contain(ignored, entries->pdata[i]))
            g_ptr_array_add(wanted, g_strdup(entries->pdata[i]));
}

CleanRoot *clean_root_to_build(RootSupply *supply, const BuiltCell *cell, GError **error)
{
    const Evaluation *evaluation = cell->step->cell->evaluation;
    const ProjectConfig *base = supply->base;
    if (!base)
        return clean_root_new(supply, package_pool_build_root(supply->pool, evaluation, error),
                              cell->name, error);
    g_autoptr(GPtrArray) wanted = strings_new();
    add_entries(wanted, base->preinstall, NULL);
    add_entries(wanted, base->required, evaluation->build_ignores);
    add_entries(wanted, base->support, evaluation->build_ignores);
    add_entries(wanted, evaluation->build_requires, NULL);
    add_entries(wanted, evaluation->obs_requires, NULL);
    for (guint i = 0; i < evaluation->build_conflicts->len; i++)
        g_ptr_array_add(wanted, g_strconcat("!", evaluation->build_conflicts->pdata[i], NULL));
    /* The distro's checks install what was built. */
    for (guint i = 0; base->support->len && i < evaluation->prerequires->len; i++)
        if (package_pool_provides(supply->pool, evaluation->prerequires->pdata[i]))
            g_ptr_array_add(wanted, g_strdup(evaluation->prerequires->pdata[i]));
    return clean_root_new(supply,
                          resolver_install_dependencies(supply->pool->resolver, wanted, error),
                          cell->name, error);
}

static Resolution *install_on_bare_system(const RootSupply *supply, const GPtrArray *names,
                                          gboolean loads_families, GError **error)
{
    g_autoptr(GPtrArray) entries = list_preinstall_entries(supply);
    g_autoptr(GPtrArray) wanted = strings_new();
    add_entries(wanted, entries, NULL);
    add_entries(wanted, names, NULL);
    /* obs-build enters a root through su, and a test loads its families as a spec does. */
    const char *const extras[] = {"util-linux", loads_families ? "ohpc-buildroot" : NULL, NULL};
    for (const char *const *extra = extras; *extra; extra++)
        if (package_pool_provides(supply->pool, *extra))
            strings_add_once(wanted, *extra);
    return resolver_install_dependencies(supply->pool->resolver, wanted, error);
}

CleanRoot *clean_root_to_test(RootSupply *supply, const BuiltCell *cell, gboolean loads_families,
                              GError **error)
{
    /* Another cell may have built packages of the same names since. */
    if (!root_supply_put(supply, cell->record, error))
        return NULL;
    g_autoptr(GPtrArray) names = strings_new();
    for (guint i = supply->own->len - cell->rpms->len; i < supply->own->len; i++)
        strings_add_once(names, ((OwnRpm *)supply->own->pdata[i])->binary->name);
    g_autoptr(Resolution) chosen = install_on_bare_system(supply, names, loads_families, error);
    if (!chosen || chosen->ok || names->len == 1)
        return clean_root_new(supply, g_steal_pointer(&chosen), NULL, error);
    /* Subpackages may exclude each other. Each must then do alone, and the main one is tested. */
    const char *main_name = cell->step->cell->evaluation->name;
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GPtrArray) one = strings_new();
        strings_add_once(one, names->pdata[i]);
        g_autoptr(Resolution) alone = install_on_bare_system(supply, one, loads_families, error);
        if (!alone || !alone->ok)
            return clean_root_new(supply, g_steal_pointer(&alone), NULL, error);
        if (!chosen->ok || g_str_equal(names->pdata[i], main_name)) {
            resolution_free(chosen);
            chosen = g_steal_pointer(&alone);
        }
    }
    return clean_root_new(supply, g_steal_pointer(&chosen), NULL, error);
}

/* Where /lib64 is a link that filesystem brings, nothing may be unpacked there before it. obs-build
 * goes by Requires, in which libgcc does not say so and glibc is part of a cycle. */
static char *config_with_order(const CleanRoot *root)
{
    GString *text = g_string_new(NULL);
    gboolean needs_order = root->supply->base && strings_contain(root->preinstall, "filesystem");
    for (guint i = 0; needs_order && i < root->preinstall->len; i++)
        if (!g_str_equal(root->preinstall->pdata[i], "filesystem"))
            g_string_append_printf(text, "Order: filesystem:%s\n",
                                   (const char *)root->preinstall->pdata[i]);
    return g_string_free(g_string_append(text, root->supply->config->str), FALSE);
}

gboolean clean_root_write(const CleanRoot *root, const char *rpmlist, const char *config,
                          GError **error)
{
    const RootSupply *supply = root->supply;
    Resolver *resolver = supply->pool->resolver;
    g_autoptr(GPtrArray) published = g_ptr_array_new();
    for (guint i = 0; i < root->binaries->len; i++)
        if (!((const Binary *)root->binaries->pdata[i])->owner)
            g_ptr_array_add(published, resolver_get_rpm(resolver, root->binaries->pdata[i], NULL));
    if (!published_rpms_fetch(published, error))
        return FALSE;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < root->binaries->len; i++) {
        const Binary *binary = root->binaries->pdata[i];
        const OwnRpm *own = binary->owner;
        g_string_append_printf(list, "%s %s\n", binary->name,
                               own ? own->path
                                   : resolver_get_rpm(resolver, binary, NULL)->file.path);
    }
    g_autofree char *preinstall = strings_join(root->preinstall, " ");
    g_autofree char *runscripts =
        strings_join((supply->base ?: supply->pool->config)->runscripts, " ");
    g_string_append_printf(list, "preinstall: %s\nrunscripts: %s\n", preinstall, runscripts);
    g_autofree char *text = config_with_order(root);
    return file_write(rpmlist, list->str, -1, error) && file_write(config, text, -1, error);
}
