#include "snapshot/package_text.h"

#include <string.h>

#include "rpmtext/dependency.h"
#include "rpmtext/version.h"
#include "util/text.h"

void package_text_append_escaped(GString *text, const char *value)
{
    for (const char *at = value; *at; at++) {
        gboolean is_at_edge = at == value || !at[1];
        if (g_ascii_iscntrl(*at) || *at == '\\' || (is_at_edge && (*at == ' ' || *at == '#')) ||
            (*at & 0x80))
            g_string_append_printf(text, "\\%03o", (guchar)*at);
        else
            g_string_append_c(text, *at);
    }
}

/* A line for each of `values` but `implied`, which may be NULL. */
static void append_lines(GString *text, const char *start, const GPtrArray *values,
                         gboolean keep_order, const char *implied)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    g_ptr_array_extend(lines, (GPtrArray *)values, NULL, NULL);
    if (!keep_order)
        strings_sort(lines);
    for (guint i = 0; i < lines->len; i++) {
        if (!g_strcmp0(lines->pdata[i], implied))
            continue;
        g_string_append_printf(text, "%s ", start);
        package_text_append_escaped(text, lines->pdata[i]);
        g_string_append_c(text, '\n');
    }
}

static void append_package(GString *text, const ReachedPackage *package)
{
    const Binary *binary = package->binary;
    g_autofree char *title = g_strjoin(" ", binary->name, binary->evr, binary->arch, NULL);
    g_autofree char *itself = g_strjoin(" = ", binary->name, binary->evr, NULL);
    g_string_append(text, "package ");
    package_text_append_escaped(text, title);
    g_string_append_c(text, '\n');
    /* OBS's expander takes Requires in order, and can end differently in another. */
    append_lines(text, "  requires", package->requires, TRUE, NULL);
    append_lines(text, "  provides", package->provides, FALSE, itself);
    append_lines(text, "  conflicts", package->conflicts, FALSE, NULL);
    append_lines(text, "  obsoletes", package->obsoletes, FALSE, NULL);
    append_lines(text, "  recommends", package->recommends, TRUE, NULL);
    append_lines(text, "  supplements", package->supplements, FALSE, NULL);
    append_lines(text, "  file", package->files, FALSE, NULL);
}

/* A stream's packages can hide others by what those provide, so such names count too. */
static GHashTable *gather_names(const Reach *reach)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < reach->packages->len; i++) {
        const GPtrArray *provides = ((ReachedPackage *)reach->packages->pdata[i])->provides;
        for (guint j = 0; j < provides->len; j++)
            g_hash_table_add(names, dependency_name(provides->pdata[j]));
    }
    return names;
}

static char *format_module(const ModuleBuild *build, GHashTable *names)
{
    g_autoptr(GPtrArray) packages = g_ptr_array_new();
    for (guint i = 0; i < build->packages->len; i++) {
        g_autofree char *name = g_strdup(build->packages->pdata[i]);
        for (int part = 0; part < 2 && strchr(name, '-'); part++)
            *strrchr(name, '-') = '\0';
        if (g_hash_table_contains(names, name))
            g_ptr_array_add(packages, build->packages->pdata[i]);
    }
    g_autofree char *title = g_strjoin(":", build->name, build->stream, NULL);
    GString *text = g_string_new("module ");
    package_text_append_escaped(text, title);
    g_string_append_c(text, '\n');
    append_lines(text, "  requires", build->requires, TRUE, NULL);
    append_lines(text, "  contains", packages, FALSE, NULL);
    return g_string_free(text, FALSE);
}

static void append_modules(GString *text, const Reach *reach, const Repository *repository)
{
    append_lines(text, "default", repository->default_streams, FALSE, NULL);
    if (!repository->module_builds->len)
        return;
    g_autoptr(GHashTable) names = gather_names(reach);
    g_autoptr(GPtrArray) blocks = strings_new();
    for (guint i = 0; i < repository->module_builds->len; i++) {
        g_autofree char *block = format_module(repository->module_builds->pdata[i], names);
        strings_add_once(blocks, block);
    }
    strings_sort(blocks);
    for (guint i = 0; i < blocks->len; i++)
        g_string_append(text, blocks->pdata[i]);
}

/* The sort is stable, so of two that tie, the first stays the one that is chosen. */
static int compare_packages(gconstpointer a, gconstpointer b)
{
    const Binary *first = (*(ReachedPackage *const *)a)->binary;
    const Binary *second = (*(ReachedPackage *const *)b)->binary;
    int order = strcmp(first->name, second->name);
    return order ? order : version_compare(first->evr, second->evr);
}

char *package_text_format(const Reach *reach, guint number, const Repository *repository)
{
    g_autoptr(GPtrArray) packages = g_ptr_array_new();
    for (guint i = 0; i < reach->packages->len; i++) {
        if (((ReachedPackage *)reach->packages->pdata[i])->repository == number)
            g_ptr_array_add(packages, reach->packages->pdata[i]);
    }
    g_ptr_array_sort(packages, compare_packages);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < packages->len; i++)
        append_package(text, packages->pdata[i]);
    append_modules(text, reach, repository);
    return g_string_free(text, FALSE);
}
