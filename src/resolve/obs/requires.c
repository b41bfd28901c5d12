/* From the dependencies of a chosen package to the expander's tasks. */
#include "resolve/obs/clauses.h"
#include "resolve/obs/expansion.h"

/* A package whose Requires are being read. */
typedef struct {
    const Expansion *expansion;
    Id name;
} Requirer;

/* OBS drops a package's need for a path, unless FileProvides has a package for it. */
static gboolean is_unmapped_path(const Expansion *expansion, Id name)
{
    return name_is_path(expansion->pool, name) && !expansion->expander->keeps_file_requires &&
           !(id_table_get(expansion->packages->granted, name) &&
             *expansion_providers(expansion, name));
}

static gboolean config_ignores(const Requirer *requirer, Id dependency)
{
    const Expansion *expansion = requirer->expansion;
    Id name = capability_name(expansion->pool, dependency);
    return name_rules_rank(expansion->expander->ignored, requirer->name, name) ||
           name_is_rpmlib(expansion->pool, name) || is_unmapped_path(expansion, name);
}

static gboolean request_ignores(const Requirer *requirer, Id dependency)
{
    const Expansion *expansion = requirer->expansion;
    return expansion->ignored && name_rules_rank(expansion->ignored, requirer->name,
                                                 capability_name(expansion->pool, dependency));
}

static gboolean is_ignored(Id dependency, gconstpointer requirer)
{
    return config_ignores(requirer, dependency) || request_ignores(requirer, dependency);
}

/* Ignoring one provider drops the whole dependency, whoever else provides it. */
static gboolean ignores_any(const Expansion *expansion, const NameRules *rules, Id package,
                            const Id *providers)
{
    const Packages *packages = expansion->packages;
    for (; rules && package && *providers; providers++) {
        if (name_rules_rank(rules, packages_at(packages, package)->name,
                            packages_at(packages, *providers)->name))
            return TRUE;
    }
    return FALSE;
}

static gboolean repeats(const GArray *needs, const Need *need)
{
    for (guint i = 0; need->only && i < needs->len; i++) {
        if (g_array_index(needs, Need, i).only == need->only)
            return TRUE;
    }
    return FALSE;
}

/* Ended by a Need with no dependency. One package is often needed under a dozen names. Only a
 * request that ignores some of them has use for more than the first. */
static Need *list_needs(const Expansion *expansion, Id package, gboolean with_repeats)
{
    const Expander *expander = expansion->expander;
    const Solvable *solvable = packages_at(expansion->packages, package);
    Requirer requirer = {expansion, solvable->name};
    GArray *needs = g_array_new(TRUE, FALSE, sizeof(Need));
    for (const Id *each = capability_list(solvable, solvable->requires); *each; each++) {
        Need need = {*each};
        if (!capability_is_complex(expansion->pool, *each) &&
            !capability_is_malformed(expansion->pool, *each)) {
            if (capability_is_marker(*each) || config_ignores(&requirer, *each))
                continue;
            need.providers = expansion_providers(expansion, *each);
            need.only = need.providers[0] && !need.providers[1] ? need.providers[0] : 0;
            if (need.only == package ||
                ignores_any(expansion, expander->ignored, package, need.providers))
                continue;
        }
        if (with_repeats || !repeats(needs, &need))
            g_array_append_val(needs, need);
    }
    return (Need *)g_array_free(needs, FALSE);
}

/* Most of the expander's speed comes from doing this once for all requests. */
static const Need *get_needs(Expansion *expansion, Id package)
{
    Expander *expander = expansion->expander;
    gpointer *needs = &expander->needs[expansion->ignored != NULL]->pdata[package];
    if (!*needs) {
        *needs = list_needs(expansion, package, expansion->ignored != NULL);
        queue_push(&expander->prepared, package);
    }
    return *needs;
}

static void add_need(Expansion *expansion, Id package, const Need *need)
{
    if (!need->providers) {
        if (capability_is_malformed(expansion->pool, need->dependency))
            outcome_fail_unprovided(expansion->outcome, expansion->packages, package,
                                    need->dependency);
        else
            expansion_add_complex(expansion, package, need->dependency, ROLE_REQUIRES);
        return;
    }
    if (expansion->ignored) {
        Requirer requirer = {expansion, packages_at(expansion->packages, package)->name};
        if (request_ignores(&requirer, need->dependency) ||
            ignores_any(expansion, expansion->ignored, package, need->providers))
            return;
    }
    Task task = {package, need->dependency, need->providers, ROLE_REQUIRES};
    LIST_ADD(expansion->tasks, task);
    if (need->only)
        expansion_mark(expansion, need->only, MARK_AWAITED);
}

void expansion_add_requires(Expansion *expansion, Id package)
{
    for (const Need *need = get_needs(expansion, package); need->dependency; need++) {
        if (!expansion_has(expansion, need->only, MARK_CHOSEN | MARK_AWAITED))
            add_need(expansion, package, need);
    }
}

void expansion_add_task(Expansion *expansion, const Task *task)
{
    if (task->role != ROLE_REQUIRES ||
        (!ignores_any(expansion, expansion->expander->ignored, task->package, task->options) &&
         !ignores_any(expansion, expansion->ignored, task->package, task->options)))
        LIST_ADD(expansion->tasks, *task);
}

/* Acts on a clause as far as what is chosen allows. TRUE when it must be looked at again. */
static gboolean apply_clause(Expansion *expansion, const Task *clause)
{
    /* It is sorted, so the packages that it asks for come last. */
    const Id *wanted = clause->options;
    guint unchosen = 0;
    Id last_unchosen = 0;
    for (; *wanted < 0; wanted++) {
        if (!expansion_has(expansion, -*wanted, MARK_CHOSEN)) {
            unchosen++;
            last_unchosen = -*wanted;
        }
    }
    if (*wanted ? expansion_has_any(expansion, wanted) : clause->role == ROLE_RECOMMENDS)
        return FALSE;
    if (unchosen > (*wanted ? 0 : 1))
        return TRUE;

    if (*wanted) {
        Task task = {clause->package, clause->dependency, wanted, clause->role};
        expansion_add_task(expansion, &task);
    } else if (unchosen) {
        expansion_bar(expansion, last_unchosen, clause->package, FALSE);
    } else {
        for (const Id *literal = clause->options; *literal; literal++) {
            if (-*literal != clause->package)
                expansion_fail_conflict(expansion, clause->package, -*literal, FALSE)->dependency =
                    clause->role == ROLE_REQUIRES ? clause->dependency : 0;
        }
    }
    return FALSE;
}

static void fail_never_met(Expansion *expansion, Id package, Id dependency, Role role)
{
    if (role == ROLE_REQUIRES) {
        outcome_fail_unprovided(expansion->outcome, expansion->packages, package, dependency);
    } else if (role == ROLE_CONFLICTS) {
        g_autofree char *text = capability_to_text(expansion->pool, dependency);
        problem_say(outcome_fail(expansion->outcome, PROBLEM_CONFLICT, package, 0),
                    "%s%s with always true %s", package ? expansion_name(expansion, package) : "",
                    package ? " conflicts" : "conflict", text);
    }
}

void expansion_add_complex(Expansion *expansion, Id package, Id dependency, Role role)
{
    Requirer requirer = {expansion, packages_at(expansion->packages, package)->name};
    g_auto(Queue) clauses = {0};
    if (!clauses_build(expansion->packages, dependency, role == ROLE_CONFLICTS,
                       package && role == ROLE_REQUIRES ? is_ignored : NULL, &requirer, &clauses)) {
        Problem *problem =
            outcome_fail(expansion->outcome, PROBLEM_BAD_DEPENDENCY, package, dependency);
        g_autofree char *need = problem_describe_need(problem, expansion->packages);
        problem_say(problem, "too many ways to meet %s", need);
    }
    if (!clauses.count)
        return;
    if (!clauses.elements[0]) {
        fail_never_met(expansion, package, dependency, role);
        return;
    }
    Id *kept = g_memdup2(clauses.elements, clauses.count * sizeof(Id));
    g_ptr_array_add(expansion->lists, kept);
    for (const Id *each = kept; each < kept + clauses.count; each = clause_skip(each)) {
        Task clause = {package, dependency, each, role};
        if (apply_clause(expansion, &clause))
            g_array_append_val(expansion->conditions, clause);
    }
}

void expansion_review_conditions(Expansion *expansion)
{
    Task *clauses = (Task *)expansion->conditions->data;
    guint kept = 0;
    for (guint i = 0; i < expansion->conditions->len; i++) {
        if (apply_clause(expansion, &clauses[i]))
            clauses[kept++] = clauses[i];
    }
    g_array_set_size(expansion->conditions, kept);
}

static gboolean is_met(const Expansion *expansion, Id dependency)
{
    if (!capability_is_complex(expansion->pool, dependency))
        return expansion_has_any(expansion, expansion_providers(expansion, dependency));
    const Reldep rich = *GETRELDEP(expansion->pool, dependency);
    gboolean first = is_met(expansion, rich.name);
    const Reldep *branches = capability_as_rich(expansion->pool, rich.evr);
    if (branches && branches->flags == REL_ELSE) {
        Id otherwise = branches->evr;
        return is_met(expansion, branches->name) == (rich.flags == REL_COND)
                   ? first
                   : is_met(expansion, otherwise);
    }
    gboolean second = is_met(expansion, rich.evr);
    if (rich.flags == REL_COND || rich.flags == REL_UNLESS)
        second = !second;
    return rich.flags == REL_OR || rich.flags == REL_COND ? first || second : first && second;
}

gboolean expansion_is_supplementing(const Expansion *expansion, Id package)
{
    const Solvable *solvable = packages_at(expansion->packages, package);
    const Id *each = capability_list(solvable, solvable->supplements);
    while (*each && !is_met(expansion, *each))
        each++;
    return *each != 0;
}

/* Once a plain Recommends has a provider that fits, OBS treats it as a Requires. */
static void add_recommends(Expansion *expansion, Id package)
{
    const Solvable *solvable = packages_at(expansion->packages, package);
    for (const Id *each = capability_list(solvable, solvable->recommends); *each; each++) {
        if (capability_is_complex(expansion->pool, *each)) {
            expansion_add_complex(expansion, package, *each, ROLE_RECOMMENDS);
            continue;
        }
        Task task = {package, *each, expansion_providers(expansion, *each), ROLE_REQUIRES};
        const Id *option = task.options;
        while (*option && !expansion_admits(expansion, *option, NULL))
            option++;
        if (*option && !expansion_has_any(expansion, task.options))
            expansion_add_task(expansion, &task);
    }
}

void expansion_add_weak(Expansion *expansion)
{
    const GArray *picks = expansion->outcome->picks;
    while (expansion->expander->takes_recommends && expansion->recommends_taken < picks->len)
        add_recommends(expansion,
                       g_array_index(picks, Pick, expansion->recommends_taken++).package);
    if (expansion->tasks.count || !expansion->expander->takes_supplements)
        return;
    for (Id package = 1; package < expansion->pool->nsolvables; package++) {
        const Solvable *solvable = packages_at(expansion->packages, package);
        if (solvable->supplements && !expansion_has(expansion, package, MARK_CHOSEN) &&
            packages_is_visible(expansion->packages, VIEW_OBS, package) &&
            expansion_admits(expansion, package, NULL) &&
            expansion_is_supplementing(expansion, package))
            expansion_decide(expansion, package, &(Task){.dependency = solvable->name});
    }
}
