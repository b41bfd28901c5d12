/* Packages that the workspace has but will not build here. A published one of the same name would
 * hide the gap until it is gone from the repository, or until its age shows. */
#include "check/steps.h"
#include "rpmtext/names.h"
#include "util/text.h"

static gboolean has_packages(const Unit *unit)
{
    return unit->evaluated.evaluation && unit->evaluated.evaluation->packages->len;
}

/* A Variant to one of its units that shows what it builds: at this site, if there is one. */
static GHashTable *find_models(const Survey *survey, const Site *site)
{
    GHashTable *models = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < survey->units->len; i++) {
        Unit *unit = survey->units->pdata[i];
        gpointer variant = (gpointer)unit->evaluated.cell.variant;
        if (has_packages(unit) && (unit->site == site || !g_hash_table_contains(models, variant)))
            g_hash_table_insert(models, variant, unit);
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

static void add_absentee(GHashTable *absentees, const Site *site, char *name, Absentee absentee)
{
    const Absentee *known = g_hash_table_lookup(absentees, name);
    /* Of two cells that would make one name, the one that is meant to be built matters. */
    if (g_hash_table_contains(site->depot->binaries, name) || (known && !known->unit->is_skipped))
        g_free(name);
    else
        g_hash_table_insert(absentees, name, g_memdup2(&absentee, sizeof absentee));
}

/* For a spec that rpm cannot read: does it say "Name: NAME", with no macro for a suffix? */
static gboolean is_named_plainly(const Unit *unit)
{
    g_autofree char *name = g_regex_escape_string(unit->evaluated.cell.variant->name, -1);
    g_autofree char *pattern = g_strdup_printf("^Name:\\s*%s\\s*$", name);
    return g_regex_match_simple(pattern, unit->evaluated.spec->text,
                                G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

/* `main_name`, and the names that the spec's %package lines would give beside it. */
static void add_guesses(GHashTable *absentees, Unit *unit, const char *main_name)
{
    const Cell *cell = &unit->evaluated.cell;
    const char *const macros[][2] = {
        {"%{name}", main_name},
        {"%name", main_name},
        {"%{pname}", cell->variant->name},
        {"%{PROJ_DELIM}", "-ohpc"},
        {"%{compiler_family}", cell_value_on(cell, AXIS_COMPILER)},
        {"%{mpi_family}", cell_value_on(cell, AXIS_MPI)},
    };
    add_absentee(absentees, unit->site, g_strdup(main_name), (Absentee){unit});
    g_autoptr(GRegex) line =
        g_regex_new("^%package[ \\t]+(-n[ \\t]*)?(\\S+)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(line, unit->evaluated.spec->text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *is_whole = g_match_info_fetch(match, 1);
        g_autofree char *word = g_match_info_fetch(match, 2);
        char *name = *is_whole ? g_strdup(word) : g_strjoin("-", main_name, word, NULL);
        for (gsize i = 0; i < G_N_ELEMENTS(macros); i++) {
            g_autofree char *earlier = name;
            name = text_replace(earlier, macros[i][0], macros[i][1] ? macros[i][1] : "");
        }
        add_absentee(absentees, unit->site, name, (Absentee){unit});
    }
}

static void add_unit(GHashTable *absentees, Unit *unit, const Unit *model)
{
    const Cell *cell = &unit->evaluated.cell;
    if (!model) {
        g_autofree char *name = cell_obs_name(cell);
        g_autofree char *usual = g_strconcat(name, "-ohpc", NULL);
        add_guesses(absentees, unit, usual);
        if (is_named_plainly(unit))
            add_guesses(absentees, unit, name);
        return;
    }
    const Target *shown = &model->evaluated.cell.target;
    const Evaluation *evaluation = model->evaluated.evaluation;
    for (guint i = 0; i < evaluation->packages->len; i++) {
        char *name = g_strdup(((BinaryPackage *)evaluation->packages->pdata[i])->name);
        swap_family(&name, shown->compiler, cell->target.compiler);
        swap_family(&name, shown->mpi, cell->target.mpi);
        add_absentee(absentees, unit->site, name, (Absentee){unit, evaluation->version});
    }
}

GHashTable *absentees_find(const Survey *survey, const Site *site)
{
    GHashTable *absentees = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) models = find_models(survey, site);
    for (guint i = 0; i < site->units->len; i++) {
        Unit *unit = site->units->pdata[i];
        if (!unit_is_built(unit))
            add_unit(absentees, unit,
                     has_packages(unit)
                         ? unit
                         : g_hash_table_lookup(models, unit->evaluated.cell.variant));
    }
    return absentees;
}

static char *describe_absence(const Unit *unit)
{
    const Cell *cell = &unit->evaluated.cell;
    if (!unit->is_skipped)
        return g_strdup_printf("the spec of %s excludes %s", cell->variant->name,
                               cell->target.arch);
    g_autofree char *name = cell_obs_name(cell);
    return g_strdup_printf("the workspace skips %s on %s", name, cell->target.arch);
}

static CheckProblem *report_broken(const Absentee *absentee, Unit *unit, gboolean at_install,
                                   const char *dependency)
{
    CheckProblem *problem =
        unit_report(unit, at_install ? CELL_UNINSTALLABLE : CELL_DEPENDENCY_FAILED, at_install,
                    "dependency-failed", dependency, "needs %s\nbut the spec of %s is broken",
                    dependency, absentee->unit->evaluated.cell.variant->name);
    problem->cause = &absentee->unit->checked;
    return problem;
}

CheckProblem *absentee_report(const Absentee *absentee, Unit *unit, gboolean at_install,
                              const char *dependency, const Binary *published)
{
    const Unit *absent = absentee->unit;
    if (!absent->is_skipped && absent->evaluated.evaluation->status == EVALUATION_BROKEN)
        return report_broken(absentee, unit, at_install, dependency);

    CellStatus status = at_install ? CELL_UNINSTALLABLE : CELL_UNRESOLVABLE;
    g_autofree char *absence = describe_absence(absent);
    CheckProblem *problem = NULL;
    if (!published) {
        problem = unit_report(unit, status, at_install, "not-built", dependency, "needs %s\nbut %s",
                              dependency, absence);
    } else {
        g_autofree char *version = names_version(published->evr);
        gboolean is_current = g_strcmp0(version, absentee->version) == 0;
        problem = unit_report(unit, is_current ? CELL_OK : status, at_install, "stale-package",
                              dependency, "needs %s\nbut %s,\nso it would get the %s %s from '%s'",
                              dependency, absence, is_current ? "published" : "stale",
                              published->evr, published->repository);
    }
    problem->fix = g_strdup_printf("build %s there, or skip what needs it",
                                   absent->evaluated.cell.variant->name);
    return problem;
}
