/* In a build, rpm has the distro's macros from the distro's own packages. OBS's scheduler chooses
 * the build root before that, and has only the project config's. */
#include <string.h>

#include "driver/checking.h"
#include "util/file.h"
#include "util/text.h"

#define LARGEST_INCLUDE MIB

static void add_if_missing(GPtrArray *names, const Site *site, const char *name)
{
    if (name && macros_find(site->distro->macros, name) &&
        !macros_find(site->depot->config->macros, name))
        strings_add_once(names, name);
}

static GPtrArray *missing_macros(const Site *site)
{
    GPtrArray *names = strings_new();
    gboolean has_scheduler = site->depot->config && !site->depot->platform->uses_solver;
    for (guint i = 0; has_scheduler && i < site->distro->classes->len; i++) {
        const DistroClass *class = site->distro->classes->pdata[i];
        add_if_missing(names, site, class->macro);
        add_if_missing(names, site, class->version_macro);
    }
    return names;
}

static void append_file(GString *text, const char *path)
{
    g_autoptr(GBytes) bytes =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, LARGEST_INCLUDE, NULL) : NULL;
    if (bytes && g_bytes_get_size(bytes))
        g_string_append(text, g_bytes_get_data(bytes, NULL));
}

/* Those of `names` that occur in the unit's spec, or in what that may include. */
static GPtrArray *mentioned_names(const Unit *unit, const GPtrArray *names)
{
    const Package *package = unit->evaluated.cell.variant->package;
    g_autoptr(GString) text = g_string_new(unit->evaluated.spec->text);
    if (strstr(text->str, "%include") || strstr(text->str, "{load:")) {
        for (guint i = 0; i < package->shared_files->len; i++)
            append_file(text, package->shared_files->pdata[i]);
        g_autoptr(GPtrArray) files =
            package->files_dir ? file_list_dir(package->files_dir) : strings_new();
        for (guint i = 0; i < files->len; i++) {
            g_autofree char *path = g_build_filename(package->files_dir, files->pdata[i], NULL);
            append_file(text, path);
        }
    }
    GPtrArray *mentioned = strings_new();
    for (guint i = 0; i < names->len; i++)
        if (strstr(text->str, names->pdata[i]))
            g_ptr_array_add(mentioned, g_strdup(names->pdata[i]));
    return mentioned;
}

static GPtrArray *macros_without(const GPtrArray *macros, const GPtrArray *names)
{
    GPtrArray *rest = g_ptr_array_new();
    for (guint i = 0; i < macros->len; i++) {
        gboolean goes = FALSE;
        for (guint j = 0; j < names->len; j++)
            goes |= macro_has_name(macros->pdata[i], names->pdata[j]) ||
                    /* One that is made from it, as centos is from rhel. */
                    strstr(strchrnul(macros->pdata[i], '%'), names->pdata[j]);
        if (!goes)
            g_ptr_array_add(rest, macros->pdata[i]);
    }
    return rest;
}

static void add_difference(GPtrArray *lines, const char *verb, const GPtrArray *these,
                           const GPtrArray *those)
{
    g_autoptr(GPtrArray) only = g_ptr_array_new();
    for (guint i = 0; i < these->len; i++)
        if (!strings_contain(those, these->pdata[i]))
            g_ptr_array_add(only, these->pdata[i]);
    g_autofree char *list = strings_join(only, ", ");
    if (only->len)
        g_ptr_array_add(lines, g_strconcat(verb, " ", list, NULL));
}

/* NULL when the scheduler would do the same. */
static char *describe_misreading(const Evaluation *real, const Evaluation *seen)
{
    if (seen->status == EVALUATION_BROKEN)
        return g_strdup_printf("read a spec that stops with: %s", evaluation_get_error(seen)->text);
    if (seen->status != real->status)
        return g_strdup(seen->status == EVALUATION_OK ? "build it for an excluded architecture"
                                                      : "exclude it");
    if (real->status == EVALUATION_EXCLUDED)
        return NULL;
    g_autoptr(GPtrArray) lines = strings_new();
    add_difference(lines, "leave out", real->build_requires, seen->build_requires);
    add_difference(lines, "ask for", seen->build_requires, real->build_requires);
    add_difference(lines, "not ignore", real->build_ignores, seen->build_ignores);
    add_difference(lines, "ignore", seen->build_ignores, real->build_ignores);
    return lines->len ? strings_join(lines, ", and ") : NULL;
}

static void report(Unit *unit, const Evaluation *seen, const GPtrArray *names)
{
    g_autofree char *misreading = describe_misreading(unit->evaluated.evaluation, seen);
    if (!misreading)
        return;
    g_autoptr(GPtrArray) lines = strings_new();
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(lines,
                        g_strdup_printf("'%%%s %s'", (char *)names->pdata[i],
                                        macros_find(unit->site->distro->macros, names->pdata[i])));
    g_autofree char *list = strings_join(names, " or %");
    g_autofree char *definitions = strings_join(lines, " and ");
    CheckProblem *problem = unit_report(
        unit, CELL_UNRESOLVABLE, FALSE, "undefined-distro-macro", NULL,
        "the project config does not define %%%s,\nso OBS's scheduler would %s", list, misreading);
    problem->fix = g_strdup_printf("add %s to a Macros block of %s", definitions,
                                   unit->site->depot->config->name);
}

gboolean scheduler_report(const Checking *checking, const GPtrArray *units, GError **error)
{
    g_autoptr(GPtrArray) missing = missing_macros(checking->site);
    g_autoptr(GPtrArray) suspects = g_ptr_array_new();
    g_autoptr(GHashTable) mentions =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; missing->len && i < units->len; i++) {
        Unit *unit = units->pdata[i];
        gpointer spec = (gpointer)unit->evaluated.spec;
        if (!g_hash_table_contains(mentions, spec))
            g_hash_table_insert(mentions, spec, mentioned_names(unit, missing));
        const GPtrArray *names = g_hash_table_lookup(mentions, spec);
        if (names->len && unit->evaluated.evaluation->status != EVALUATION_BROKEN)
            g_ptr_array_add(suspects, unit);
    }
    if (!suspects->len)
        return TRUE;

    g_autoptr(GPtrArray) macros = macros_without(checking->site->macros, missing);
    g_autoptr(GPtrArray) seen = survey_evaluate(checking->survey, suspects, macros, error);
    for (guint i = 0; seen && i < suspects->len; i++) {
        Unit *unit = suspects->pdata[i];
        report(unit, seen->pdata[i], g_hash_table_lookup(mentions, unit->evaluated.spec));
    }
    return seen != NULL;
}
