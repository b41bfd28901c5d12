#include "build/host_root.h"

#include <string.h>

#include "build/results.h"
#include "rpmtext/dependency.h"
#include "util/cache.h"
#include "util/text.h"
#include "verify/rpm_file.h"

static GPtrArray *read_own_packages(const BuiltCell *cell)
{
    g_autofree char *folder = g_path_get_dirname(cell->folder);
    g_autoptr(GPtrArray) records = results_read_all(folder);
    GPtrArray *packages = g_ptr_array_new_with_free_func((GDestroyNotify)rpm_file_free);
    for (guint i = 0; i < records->len; i++) {
        const GPtrArray *rpms = ((BuildRecord *)records->pdata[i])->rpms;
        for (guint j = 0; j < rpms->len; j++) {
            RpmFile *package = rpm_file_read(rpms->pdata[j], NULL);
            if (package)
                g_ptr_array_add(packages, package);
        }
    }
    return packages;
}

static void remove_those_used(GPtrArray *packages, const GPtrArray *dependencies)
{
    for (guint i = 0; i < dependencies->len; i++) {
        g_autoptr(GPtrArray) names = dependency_names(dependencies->pdata[i], TERMS_POSSIBLE);
        for (guint j = 0; j < packages->len; j++) {
            gboolean is_used = FALSE;
            for (guint k = 0; k < names->len; k++)
                is_used |=
                    strings_contain(((RpmFile *)packages->pdata[j])->provides, names->pdata[k]);
            if (!is_used)
                continue;
            g_autoptr(RpmFile) used = g_ptr_array_steal_index(packages, j);
            remove_those_used(packages, used->requires);
            j = G_MAXUINT; /* the list has changed, so it starts again */
        }
    }
}

char *host_root_digest(const BuiltCell *cell, GError **error)
{
    g_autoptr(ProcessResult) settings = process_check(ARGV("rpm", "--showrc"), NULL, error);
    /* It fails where rpm has no database, and nothing is installed there. */
    g_autoptr(ProcessResult) installed =
        settings ? process_run(ARGV("rpm", "-qa", "--qf", "%{NAME} %{SHA256HEADER} %{SIGMD5}\\n"),
                               NULL, error)
                 : NULL;
    if (!installed)
        return NULL;
    g_autoptr(GPtrArray) unused = read_own_packages(cell);
    remove_those_used(unused, cell->step->cell->evaluation->build_requires);
    g_autoptr(GHashTable) left_out = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < unused->len; i++)
        g_hash_table_add(left_out, ((RpmFile *)unused->pdata[i])->name);
    /* Before its first build, a cell's own packages are in no record. */
    const GPtrArray *own = cell->step->cell->evaluation->packages;
    for (guint i = 0; i < own->len; i++)
        g_hash_table_add(left_out, ((BinaryPackage *)own->pdata[i])->name);

    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (char *rest = installed->out; rest;) {
        char *line = strsep(&rest, "\n");
        g_autofree char *name = g_strndup(line, strcspn(line, " "));
        if (!g_hash_table_contains(left_out, name))
            g_ptr_array_add(lines, line);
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
