#include "build/host_root.h"

#include <string.h>

#include "build/results.h"
#include "rpmtext/dependency.h"
#include "util/cache.h"
#include "util/text.h"
#include "verify/rpm_file.h"

typedef struct {
    char *name;
    char *build; /* changes with each build of it */
    char **provides;
    char **requires;
    gboolean is_used;
} Installed;

static void installed_free(gpointer data)
{
    Installed *package = data;
    g_free(package->name);
    g_free(package->build);
    g_strfreev(package->provides);
    g_strfreev(package->requires);
    g_free(package);
}

static GPtrArray *list_installed(GError **error)
{
    /* It fails where rpm has no database, and nothing is installed there. */
    g_autoptr(ProcessResult) result = process_run(
        ARGV("rpm", "-qa", "--qf",
             "%{NAME}\t%{SHA256HEADER} %{SIGMD5}\t[%{PROVIDENAME}\v]\t[%{REQUIRENAME}\v]\n"),
        NULL, error);
    if (!result)
        return NULL;
    GPtrArray *packages = g_ptr_array_new_with_free_func(installed_free);
    for (char *rest = result->out; rest;) {
        g_auto(GStrv) fields = g_strsplit(strsep(&rest, "\n"), "\t", -1);
        if (g_strv_length(fields) != 4)
            continue;
        Installed *package = g_new(Installed, 1);
        *package = (Installed){g_strdup(fields[0]), g_strdup(fields[1]),
                               g_strsplit(fields[2], "\v", -1), g_strsplit(fields[3], "\v", -1)};
        g_ptr_array_add(packages, package);
    }
    return packages;
}

/* The RpmFiles in the cell's output folder, by name. */
static GHashTable *read_built_here(const BuiltCell *cell)
{
    g_autofree char *folder = g_path_get_dirname(cell->folder);
    g_autoptr(GPtrArray) records = results_read_all(folder);
    GHashTable *packages =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)rpm_file_free);
    for (guint i = 0; i < records->len; i++) {
        const GPtrArray *rpms = ((BuildRecord *)records->pdata[i])->rpms;
        for (guint j = 0; j < rpms->len; j++) {
            RpmFile *package = rpm_file_read(rpms->pdata[j], NULL);
            if (package)
                g_hash_table_replace(packages, package->name, package);
        }
    }
    return packages;
}

static void want(GHashTable *wanted, const char *dependency)
{
    g_autoptr(GPtrArray) names = *dependency ? dependency_names(dependency, TERMS_POSSIBLE) : NULL;
    for (guint i = 0; names && i < names->len; i++)
        g_hash_table_add(wanted, g_strdup(names->pdata[i]));
}

static gboolean is_wanted(GHashTable *wanted, const Installed *package, const RpmFile *built_here)
{
    for (char **name = package->provides; *name; name++)
        if (g_hash_table_contains(wanted, *name))
            return TRUE;
    for (guint i = 0; built_here && i < built_here->entries->len; i++)
        if (g_hash_table_contains(wanted, ((RpmEntry *)built_here->entries->pdata[i])->path))
            return TRUE;
    return FALSE;
}

/* The way to a package that was built here may lead through those from elsewhere. */
static void mark_used(const GPtrArray *installed, GHashTable *built_here, const GPtrArray *requires)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < requires->len; i++)
        want(wanted, requires->pdata[i]);
    for (guint before = 0; before != g_hash_table_size(wanted);) {
        before = g_hash_table_size(wanted);
        for (guint i = 0; i < installed->len; i++) {
            Installed *package = installed->pdata[i];
            if (package->is_used ||
                !is_wanted(wanted, package, g_hash_table_lookup(built_here, package->name)))
                continue;
            package->is_used = TRUE;
            for (char **dependency = package->requires; *dependency; dependency++)
                want(wanted, *dependency);
        }
    }
}

char *host_root_digest(const BuiltCell *cell, GError **error)
{
    g_autoptr(ProcessResult) settings = process_check(ARGV("rpm", "--showrc"), NULL, error);
    g_autoptr(GPtrArray) installed = settings ? list_installed(error) : NULL;
    if (!installed)
        return NULL;
    const Evaluation *evaluation = cell->step->cell->evaluation;
    g_autoptr(GHashTable) built_here = read_built_here(cell);
    mark_used(installed, built_here, evaluation->build_requires);
    g_autoptr(GPtrArray) lines = strings_new();
    for (guint i = 0; i < installed->len; i++) {
        const Installed *package = installed->pdata[i];
        if (!evaluation_makes_package(evaluation, package->name) &&
            (package->is_used || !g_hash_table_contains(built_here, package->name)))
            g_ptr_array_add(lines, g_strjoin(" ", package->name, package->build, NULL));
    }
    strings_sort(lines);
    g_autoptr(CacheKey) key = cache_key_new();
    cache_key_add(key, settings->out);
    for (guint i = 0; i < lines->len; i++)
        cache_key_add(key, lines->pdata[i]);
    return g_strdup(cache_key_get(key));
}

gboolean host_has_cell(const Cell *cell)
{
    const Evaluation *evaluation = cell->evaluation;
    const char *name = evaluation->packages->len
                           ? ((const BinaryPackage *)evaluation->packages->pdata[0])->name
                           : evaluation->name;
    g_autofree char *label = g_strconcat(name, "-", evaluation->version, NULL);
    g_autoptr(ProcessResult) result =
        process_check(ARGV("rpm", "--query", "--quiet", "--", label), NULL, NULL);
    return result != NULL;
}

gboolean host_meets(const char *text)
{
    g_auto(Dependency) dependency = dependency_parse(text);
    g_autoptr(ProcessResult) result = process_check(
        ARGV("rpm", "--query", "--whatprovides", "--qf", "%{EVR}\\n", "--", dependency.name), NULL,
        NULL);
    g_auto(GStrv) versions = g_strsplit(result ? g_strstrip(result->out) : "", "\n", -1);
    for (char **version = versions; *version; version++)
        if (dependency_admits(&dependency, *version))
            return TRUE;
    return FALSE;
}
