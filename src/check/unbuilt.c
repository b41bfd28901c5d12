/* Packages that the workspace has but will not build here. A published one of the same name would
 * hide the gap until it is gone from the repository, or until its age shows. */
#include "cells/unknown_macros.h"
#include "check/steps.h"
#include "rpmtext/dependency.h"
#include "util/text.h"

static gboolean has_packages(const Cell *cell)
{
    return cell->evaluation && cell->evaluation->packages->len;
}

/* A Variant to one of its cells that shows what it builds: at this group, if there is one. */
static GHashTable *find_models(const CellSet *set, const CellGroup *group)
{
    GHashTable *models = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < set->cells->len; i++) {
        Cell *cell = set->cells->pdata[i];
        gpointer variant = (gpointer)cell->variant;
        if (has_packages(cell) && (cell->group == group || !g_hash_table_contains(models, variant)))
            g_hash_table_insert(models, variant, cell);
    }
    return models;
}

static void swap_family(char **name, const Family *from, const Family *to)
{
    if (!from || !to || from == to)
        return;
    g_autofree char *old = g_strconcat("-", from->name, NULL);
    g_autofree char *new = g_strconcat("-", to->name, NULL);
    g_autofree char *earlier = *name;
    *name = text_replace(earlier, old, new);
}

static void add_unbuilt(GHashTable *unbuilt_packages, const CellGroup *group, char *name,
                        UnbuiltPackage unbuilt)
{
    const UnbuiltPackage *known = g_hash_table_lookup(unbuilt_packages, name);
    /* Of two cells that would make one name, the one that is meant to be built matters. */
    if (g_hash_table_contains(group->pool->binaries, name) || (known && !known->cell->is_skipped))
        g_free(name);
    else
        g_hash_table_insert(unbuilt_packages, name, g_memdup2(&unbuilt, sizeof unbuilt));
}

/* For a spec that rpm cannot read: does it say "Name: NAME", with no macro for a suffix? */
static gboolean is_named_plainly(const Cell *cell)
{
    g_autofree char *name = g_regex_escape_string(cell->variant->name, -1);
    g_autofree char *pattern = g_strdup_printf("^Name:\\s*%s\\s*$", name);
    return g_regex_match_simple(pattern, cell->spec->text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

/* `main_name`, and the names that the spec's %package lines would give beside it. */
static void add_guesses(GHashTable *unbuilt_packages, Cell *cell, const char *main_name)
{
    const char *const macros[][2] = {
        {"%{name}", main_name},
        {"%name", main_name},
        {"%{pname}", cell->variant->name},
        {"%{PROJ_DELIM}", "-ohpc"},
        {"%{compiler_family}", cell_value_on(cell, AXIS_COMPILER)},
        {"%{mpi_family}", cell_value_on(cell, AXIS_MPI)},
    };
    add_unbuilt(unbuilt_packages, cell->group, g_strdup(main_name), (UnbuiltPackage){cell});
    g_autoptr(GRegex) line =
        g_regex_new("^%package[ \\t]+(-n[ \\t]*)?(\\S+)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(line, cell->spec->text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *is_whole = g_match_info_fetch(match, 1);
        g_autofree char *word = g_match_info_fetch(match, 2);
        char *name = *is_whole ? g_strdup(word) : g_strjoin("-", main_name, word, NULL);
        for (gsize i = 0; i < G_N_ELEMENTS(macros); i++) {
            g_autofree char *earlier = name;
            name = text_replace(earlier, macros[i][0], macros[i][1] ? macros[i][1] : "");
        }
        add_unbuilt(unbuilt_packages, cell->group, name, (UnbuiltPackage){cell});
    }
}

static void add_cell(GHashTable *unbuilt_packages, Cell *cell, const Cell *model)
{
    if (!model) {
        g_autofree char *name = cell_obs_name(cell);
        g_autofree char *usual = g_strconcat(name, "-ohpc", NULL);
        add_guesses(unbuilt_packages, cell, usual);
        if (is_named_plainly(cell))
            add_guesses(unbuilt_packages, cell, name);
        return;
    }
    const Target *shown = &model->target;
    const Evaluation *evaluation = model->evaluation;
    for (guint i = 0; i < evaluation->packages->len; i++) {
        char *name = g_strdup(((BinaryPackage *)evaluation->packages->pdata[i])->name);
        swap_family(&name, shown->compiler, cell->target.compiler);
        swap_family(&name, shown->mpi, cell->target.mpi);
        add_unbuilt(unbuilt_packages, cell->group, name,
                    (UnbuiltPackage){cell, evaluation->version});
    }
}

GHashTable *unbuilt_find(const CellSet *set, const CellGroup *group)
{
    GHashTable *unbuilt_packages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) models = find_models(set, group);
    for (guint i = 0; i < group->cells->len; i++) {
        Cell *cell = group->cells->pdata[i];
        if (!cell_is_built(cell))
            add_cell(unbuilt_packages, cell,
                     has_packages(cell) ? cell : g_hash_table_lookup(models, cell->variant));
    }
    return unbuilt_packages;
}

static char *describe_absence(const Cell *cell)
{
    if (!cell->is_skipped)
        return g_strdup_printf("the spec of %s excludes %s", cell->variant->name,
                               cell->target.arch);
    g_autofree char *name = cell_obs_name(cell);
    return g_strdup_printf("the workspace skips %s on %s", name, cell->target.arch);
}

static Finding *report_broken(const UnbuiltPackage *unbuilt, Cell *cell, gboolean at_install,
                              const char *dependency)
{
    const Cell *sibling = unbuilt->cell;
    CellStatus failure = at_install ? CELL_UNINSTALLABLE : CELL_DEPENDENCY_FAILED;
    g_autofree char *macro = cell_find_unknown_macro(sibling);
    Finding *finding =
        cell_report(cell, macro ? CELL_UNKNOWN : failure, at_install,
                    macro ? RULE_DEPENDENCY_UNKNOWN : "dependency-failed", dependency,
                    "needs %s\nbut the spec of %s %s", dependency, sibling->variant->name,
                    macro ? "cannot be read here" : "is broken");
    finding->cause = sibling;
    return finding;
}

Finding *unbuilt_report(const UnbuiltPackage *unbuilt, Cell *cell, gboolean at_install,
                        const char *dependency, const Binary *published)
{
    const Cell *absent = unbuilt->cell;
    if (!absent->is_skipped && absent->evaluation->status == EVALUATION_BROKEN)
        return report_broken(unbuilt, cell, at_install, dependency);

    CellStatus status = at_install ? CELL_UNINSTALLABLE : CELL_UNRESOLVABLE;
    g_autofree char *absence = describe_absence(absent);
    Finding *finding = NULL;
    if (!published) {
        finding = cell_report(cell, status, at_install, "not-built", dependency, "needs %s\nbut %s",
                              dependency, absence);
    } else {
        g_autofree char *version = evr_version(published->evr);
        gboolean is_current = g_strcmp0(version, unbuilt->version) == 0;
        finding = cell_report(cell, is_current ? CELL_OK : status, at_install, "stale-package",
                              dependency, "needs %s\nbut %s,\nso it would get the %s %s from '%s'",
                              dependency, absence, is_current ? "published" : "stale",
                              published->evr, published->repository);
    }
    finding->fix = g_strdup_printf("build %s there, or skip what needs it", absent->variant->name);
    return finding;
}
