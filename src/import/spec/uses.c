/* The packages of the stack that a spec requires and loads. */
#include "import/spec/parts.h"

#include <string.h>

#include "rpmtext/dependency.h"
#include "util/pattern.h"
#include "util/text.h"
#include "workspace/package_index.h"
#include "workspace/uses.h"

/* Those that open %build. A later one may depend on what comes before it, and stays shell. */
static GPtrArray *find_loads(const CellReading *cell)
{
    g_autofree char *text = strings_join(cell_reading_get_lines(cell, "%build"), "\n");
    g_autofree char *opening =
        pattern_find("^(?:(?:\\. \\S+/OHPC_setup_|module load ).*\n?)*", text);
    return pattern_find_all("(?m)^module load (\\S+)$", opening);
}

/* NULL unless the catalogue has the package at this level. */
static char *find_known_module(const Workspace *catalogue, const char *name, Level level,
                               gboolean *is_taken)
{
    g_autoptr(Findings) unheard = findings_new();
    const Variant *known = package_index_find_usable(catalogue, name, NULL, unheard);
    g_autoptr(GPtrArray) modules =
        known && known->level == level ? stack_names(known, NAME_MODULE) : NULL;
    *is_taken = known && !modules;
    return modules ? g_strdup(((Name *)modules->pdata[0])->text) : NULL;
}

static json_t *use_to_json(const char *package, const char *level, gboolean for_build,
                           gboolean for_run, gboolean for_module)
{
    if (for_build && for_module && !level)
        return json_string(package);
    json_t *times = json_array();
    if (for_build)
        json_array_append_new(times, json_string("build"));
    if (for_run)
        json_array_append_new(times, json_string(for_module ? "module" : "run"));
    json_t *use = json_pack("{ss ss* so}", "package", package, "level", level, "for", times);
    if (for_build && for_module)
        json_object_del(use, "for");
    return use;
}

static int place_of_load(const char *dependency, const char *loads)
{
    g_autofree char *name = pattern_find("^(?:python[\\d.]+-)?([^\\s-]*)", dependency);
    g_autoptr(GPtrArray) words = pattern_find_all("[^\\s/-]+", loads);
    guint at = words->len;
    g_ptr_array_find_with_equal_func(words, name, g_str_equal, &at);
    return (int)at;
}

/* The build loads them in the order of `uses`. */
static int loaded_earlier(gconstpointer a, gconstpointer b, gpointer loads)
{
    return place_of_load(*(char *const *)a, loads) - place_of_load(*(char *const *)b, loads);
}

GPtrArray *import_uses(SpecReading *reading, const CellReading *cell, const Workspace *catalogue)
{
    const GPtrArray *to_build = cell_reading_get_lines(cell, "BuildRequires");
    const GPtrArray *to_run = cell_reading_get_lines(cell, "Requires");
    g_autoptr(GPtrArray) loads = find_loads(cell);
    g_autoptr(GPtrArray) seen = strings_new();
    GPtrArray *loaded = strings_new();
    g_autoptr(GPtrArray) dependencies = strings_new();
    strings_add_all(dependencies, to_build);
    strings_add_all(dependencies, to_run);
    const ShellScript *build = cell_reading_get_section(cell, "%build");
    g_autoptr(GPtrArray) lines =
        pattern_find_all("(?m)^\\s*module (?:load|add) .*", build ? build->text : "");
    g_autofree char *order = strings_join(lines, " ");
    g_ptr_array_sort_with_data(dependencies, loaded_earlier, order);
    for (guint i = 0; i < dependencies->len; i++) {
        const char *dependency = dependencies->pdata[i];
        g_autofree char *general = cell_generalize(cell->cell, dependency);
        g_auto(GStrv) parts = pattern_groups(
            "^(python[\\d.]+-)?([\\w.+-]+?)(-\\{\\{compiler}})?(-\\{\\{mpi}})?-ohpc( .*)?$",
            general);
        if (!parts || strings_contain(seen, dependency))
            continue;
        g_ptr_array_add(seen, g_strdup(dependency));
        Level level = *parts[4] ? LEVEL_MPI : *parts[3] ? LEVEL_COMPILER : LEVEL_STANDALONE;
        gboolean is_taken = FALSE;
        g_autofree char *known = find_known_module(catalogue, parts[2], level, &is_taken);
        const char *module = known ?: parts[2];
        g_autofree char *depends = g_strconcat("depends-on ", module, NULL);
        gboolean for_run = strings_contain(to_run, dependency);
        gboolean for_build =
            strings_contain(to_build, dependency) && strings_contain(loads, module);
        gboolean for_module =
            for_run && strings_contain(cell_reading_get_lines(cell, ASPECT_MODULE), depends);
        if (is_taken || (*parts[1] && !known) || !(for_build || for_module))
            continue;
        g_autofree char *package = g_strconcat(parts[2], parts[5], NULL);
        g_autofree char *written =
            g_strconcat(parts[2], level == LEVEL_STANDALONE ? "%" : "-%", NULL);
        g_autofree char *why = spec_reading_find_reason(reading, written);
        list_add(
            reading, cell, "uses",
            use_to_json(package, known ? NULL : level_names[level], for_build, for_run, for_module),
            why);
        if (for_build)
            g_ptr_array_add(loaded, g_strdup(module));
    }
    return loaded;
}
