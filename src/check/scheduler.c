/* OBS's scheduler chooses the build root before rpm sees the spec, with a parser of its own and
 * only the project config's macros. rpmbuild then insists on the dependencies that it reads. */
#include <string.h>

#include "cells/visible_macros.h"
#include "check/steps.h"
#include "rpmtext/dependency.h"
#include "util/text.h"

#define KIND "scheduler-misreads"

/* With `extra` macros, which may be NULL, below the project config's. */
static ObsSpec *read_spec(const CellSet *set, const Cell *cell, const GPtrArray *extra)
{
    const ProjectConfig *config = cell->group->pool->config;
    g_autoptr(GPtrArray) defines = cell_defines(cell);
    if (set->options.defines)
        strings_add_all(defines, set->options.defines);
    const RenderedSpec *rendered = g_hash_table_lookup(set->specs, cell->variant);
    /* Distros that look alike share a reading, but `extra` may use what tells them apart. */
    const GPtrArray *macros = !config ? NULL
                              : extra ? config->macros
                                      : visible_config_macros(set, cell);
    return scheduler_read(set->readings,
                          &(EvaluateRequest){&rendered->input, cell->group->arch, macros, defines},
                          extra);
}

/* What rpm read, in the scheduler's terms. It borrows the strings. */
static ObsSpec *restate(const Evaluation *evaluation)
{
    ObsSpec *spec = g_new(ObsSpec, 1);
    *spec = (ObsSpec){g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(),
                      .is_excluded = evaluation->status == EVALUATION_EXCLUDED};
    g_ptr_array_extend(spec->requires, evaluation->build_requires, NULL, NULL);
    g_ptr_array_extend(spec->conflicts, evaluation->build_conflicts, NULL, NULL);
    g_ptr_array_extend(spec->ignores, evaluation->build_ignores, NULL, NULL);
    for (guint i = 0; i < evaluation->obs_requires->len; i++) {
        char *entry = evaluation->obs_requires->pdata[i];
        g_ptr_array_add(*entry == '!' ? spec->conflicts : spec->requires, entry + (*entry == '!'));
    }
    return spec;
}

static void add_difference(GPtrArray *parts, const char *verb, const GPtrArray *these,
                           const GPtrArray *those)
{
    g_autoptr(GPtrArray) only = strings_new();
    for (guint i = 0; i < these->len; i++)
        if (!strings_contain(those, these->pdata[i]))
            strings_add_once(only, these->pdata[i]);
    g_autofree char *list = strings_join(only, ", ");
    if (only->len)
        g_ptr_array_add(parts, g_strconcat(verb, " ", list, NULL));
}

/* What `seen` does that `meant` does not; NULL when they are the same. */
static char *describe_difference(const ObsSpec *meant, const ObsSpec *seen)
{
    if (meant->is_excluded != seen->is_excluded)
        return g_strdup(seen->is_excluded ? "exclude it" : "build it for an excluded architecture");
    if (meant->is_excluded)
        return NULL;
    g_autoptr(GPtrArray) parts = strings_new();
    add_difference(parts, "leave out", meant->requires, seen->requires);
    add_difference(parts, "ask for", seen->requires, meant->requires);
    add_difference(parts, "allow", meant->conflicts, seen->conflicts);
    add_difference(parts, "forbid", seen->conflicts, meant->conflicts);
    add_difference(parts, "not ignore", meant->ignores, seen->ignores);
    add_difference(parts, "ignore", seen->ignores, meant->ignores);
    return parts->len ? strings_join(parts, ", and ") : NULL;
}

/* OBS takes a dependency that it substitutes or ignores out of the spec. */
static gboolean rpmbuild_accepts(const PackagePool *pool, const ObsSpec *seen,
                                 const Resolution *root, const char *dependency)
{
    g_autofree char *name = dependency_name(dependency);
    return strings_contain(seen->requires, dependency) ||
           resolution_find_provider(root, dependency) ||
           (strings_contain(seen->requires, name) &&
            g_hash_table_contains(pool->config->substitutes, name));
}

/* Why no build would come of the root that `seen` asks for; NULL if one would. */
static char *judge_root(const Cell *cell, const ObsSpec *seen, const Resolution *root)
{
    for (guint i = 0; i < root->findings->len; i++)
        if (finding_is_error(root->findings->pdata[i]))
            return g_strdup(resolver_finding_get_line(root->findings->pdata[i]));
    const Evaluation *evaluation = cell->evaluation;
    for (guint i = 0; i < evaluation->build_requires->len; i++) {
        const char *dependency = evaluation->build_requires->pdata[i];
        if (!rpmbuild_accepts(cell->group->pool, seen, root, dependency))
            return g_strdup_printf("rpmbuild stops for lack of %s", dependency);
    }
    for (guint i = 0; i < evaluation->build_conflicts->len; i++) {
        const char *conflict = evaluation->build_conflicts->pdata[i];
        if (!strings_contain(seen->conflicts, conflict) && resolution_find_provider(root, conflict))
            return g_strdup_printf("rpmbuild stops at the conflict with %s", conflict);
    }
    return NULL;
}

static Resolution *resolve_as_seen(const Cell *cell, const ObsSpec *seen, GError **error)
{
    Evaluation misread = *cell->evaluation;
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    misread.build_requires = seen->requires;
    misread.build_conflicts = seen->conflicts;
    misread.build_ignores = seen->ignores;
    misread.obs_requires = none;
    return package_pool_build_root(cell->group->pool, &misread, error);
}

/* Those of the distro's macros that change the reading, each quoted as a config has it. */
static GPtrArray *list_lacking_macros(const CellSet *set, const Cell *cell)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_ptr_array_extend(all, cell->group->distro->root_macros, NULL, NULL);
    g_ptr_array_extend(all, cell->group->distro->macros, NULL, NULL);
    g_autoptr(ObsSpec) best = read_spec(set, cell, all);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    g_ptr_array_extend(kept, (GPtrArray *)all, NULL, NULL);
    GPtrArray *lacking = strings_new();
    for (guint i = kept->len; i-- > 0;) {
        char *macro = g_ptr_array_steal_index(kept, i);
        g_autoptr(ObsSpec) without = read_spec(set, cell, kept);
        g_autofree char *difference = describe_difference(best, without);
        if (difference) {
            g_ptr_array_insert(kept, (gint)i, macro);
            g_ptr_array_insert(lacking, 0, g_strdup_printf("'%%%s'", macro));
        }
    }
    return lacking;
}

static gboolean comes_of_script(const char *dependency)
{
    return strstr(dependency, "MACRO") || strstr(dependency, "%{lua:");
}

/* No release of OBS runs a script, or knows a macro that the config lacks. */
static gboolean may_pass_on_later_obs(const ObsSpec *seen, const GPtrArray *lacking)
{
    for (guint i = 0; i < seen->requires->len; i++)
        if (comes_of_script(seen->requires->pdata[i]))
            return FALSE;
    return seen->is_doubtful && !lacking->len;
}

static char *advise(const Cell *cell, const GPtrArray *lacking)
{
    const char *config = cell->group->pool->config->name;
    g_autofree char *list = strings_join(lacking, " and ");
    return lacking->len ? g_strdup_printf("add %s to a Macros block of %s", list, config)
                        : g_strdup_printf("let these lines hang on no shell, Lua or BuildArch, and "
                                          "only on macros of the spec or of %s",
                                          config);
}

static gboolean compare_readings(const CellSet *set, Cell *cell, GError **error)
{
    g_autoptr(ObsSpec) meant = restate(cell->evaluation);
    g_autoptr(ObsSpec) seen = read_spec(set, cell, NULL);
    g_autofree char *difference = describe_difference(meant, seen);
    if (!difference)
        return TRUE;
    g_autofree char *result = NULL;
    if (meant->is_excluded == seen->is_excluded) {
        g_autoptr(Resolution) root = resolve_as_seen(cell, seen, error);
        if (!root || !(result = judge_root(cell, seen, root)))
            return root != NULL;
    }
    g_autoptr(GPtrArray) lacking = list_lacking_macros(set, cell);
    gboolean may_pass = may_pass_on_later_obs(seen, lacking);
    cell_report(cell, may_pass ? CELL_OK : CELL_UNRESOLVABLE, FALSE, KIND, NULL,
                "%s does not read the spec as rpm does:\nit would %s%s%s",
                may_pass ? "an older OBS's scheduler" : "OBS's scheduler", difference,
                result ? "\nso " : "", result ? result : "")
        ->fix = advise(cell, lacking);
    return TRUE;
}

/* With no project config any macro may be defined, but shell and Lua run under none. */
static void warn_of_scripts(const CellSet *set, Cell *cell)
{
    const char *text = cell->spec->text;
    if (!cell->variant->package->hand_written || (!strstr(text, "%(") && !strstr(text, "%{lua:")))
        return;
    g_autoptr(ObsSpec) seen = read_spec(set, cell, cell->group->macros);
    for (guint i = 0; !seen->is_excluded && i < seen->requires->len; i++) {
        const char *dependency = seen->requires->pdata[i];
        if (comes_of_script(dependency))
            cell_report(cell, CELL_OK, FALSE, KIND, dependency,
                        "OBS's scheduler runs no shell and no Lua,\nand would ask for %s",
                        dependency);
    }
}

gboolean scheduler_report(const GroupCheck *check, const GPtrArray *cells, GError **error)
{
    const PackagePool *pool = check->group->pool;
    for (guint i = 0; !pool->platform->uses_solver && i < cells->len; i++) {
        Cell *cell = cells->pdata[i];
        if (cell->status > CELL_EXCLUDED)
            continue;
        if (!pool->config)
            warn_of_scripts(check->set, cell);
        else if (!compare_readings(check->set, cell, error))
            return FALSE;
    }
    return TRUE;
}
