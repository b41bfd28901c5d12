/* Conflicts and Obsoletes under OBS's rules: they rule providers out or fail, and replace nothing.
 */
#include "resolve/obs/clauses.h"
#include "resolve/obs/expansion.h"

void expansion_bar(Expansion *expansion, Id package, Id by, gboolean is_obsoleted)
{
    Bar bar = {package, by, is_obsoleted};
    expansion_mark(expansion, package, MARK_BARRED);
    g_array_append_val(expansion->bars, bar);
}

Problem *expansion_fail_conflict(Expansion *expansion, Id package, Id other, gboolean obsoletes)
{
    Problem *problem = outcome_fail(expansion->outcome, PROBLEM_CONFLICT, package, 0);
    if (package)
        queue_push(&problem->candidates, package);
    queue_push(&problem->candidates, other);
    problem_say(problem, "%s%s%s %s", package ? expansion_name(expansion, package) : "",
                package ? " " : "", obsoletes ? "obsoletes" : "conflicts with",
                expansion_name(expansion, other));
    return problem;
}

static void oppose(Expansion *expansion, Id package, Id other, gboolean obsoletes)
{
    if (expansion_has(expansion, other, MARK_CHOSEN))
        expansion_fail_conflict(expansion, package, other, obsoletes);
    else
        expansion_bar(expansion, other, package, obsoletes);
}

void expansion_add_enemies(Expansion *expansion, Id package)
{
    Id name = package ? packages_at(expansion->packages, package)->name : 0;
    const GArray *names = id_table_get(expansion->expander->enemies, name);
    for (guint i = 0; names && i < names->len; i++) {
        Id enemy = packages_find_named(expansion->packages, g_array_index(names, Id, i));
        if (enemy)
            oppose(expansion, package, enemy, FALSE);
    }
}

/* Obsoletes go by package names, and Conflicts by what packages provide. */
static gboolean hits(const Expansion *expansion, Id package, Id dependency, gboolean obsoletes,
                     Id provider)
{
    return provider != package &&
           (!obsoletes || pool_match_nevr(expansion->pool,
                                          packages_at(expansion->packages, provider), dependency));
}

static gboolean may_hit(const Expansion *expansion, Id package, const Id *list, gboolean obsoletes)
{
    for (; *list; list++) {
        if (capability_is_malformed(expansion->pool, *list) ||
            capability_is_complex(expansion->pool, *list))
            return TRUE;
        for (const Id *other = expansion_providers(expansion, *list); *other; other++) {
            if (hits(expansion, package, *list, obsoletes, *other))
                return TRUE;
        }
    }
    return FALSE;
}

gboolean expansion_is_hostile(const Expansion *expansion, Id package)
{
    Expander *expander = expansion->expander;
    guint8 *temper = &g_array_index(expander->tempers, guint8, package);
    if (*temper == TEMPER_UNKNOWN) {
        const Solvable *solvable = packages_at(expansion->packages, package);
        gboolean is_hostile =
            id_table_get(expander->enemies, solvable->name) ||
            may_hit(expansion, package, capability_list(solvable, solvable->conflicts), FALSE) ||
            may_hit(expansion, package, capability_list(solvable, solvable->obsoletes), TRUE);
        *temper = is_hostile ? TEMPER_HOSTILE : TEMPER_PEACEFUL;
        queue_push(&expander->prepared, package);
    }
    return *temper == TEMPER_HOSTILE;
}

static void add_list(Expansion *expansion, Id package, const Id *list, gboolean obsoletes)
{
    for (; *list; list++) {
        if (!obsoletes && capability_is_malformed(expansion->pool, *list)) {
            outcome_fail_unprovided(expansion->outcome, expansion->packages, package, *list);
        } else if (!obsoletes && capability_is_complex(expansion->pool, *list)) {
            expansion_add_complex(expansion, package, *list, ROLE_CONFLICTS);
        } else {
            for (const Id *other = expansion_providers(expansion, *list); *other; other++) {
                if (hits(expansion, package, *list, obsoletes, *other))
                    oppose(expansion, package, *other, obsoletes);
            }
        }
    }
}

void expansion_add_conflicts(Expansion *expansion, Id package)
{
    if (expansion->expander->ignores_conflicts)
        return;
    const Solvable *solvable = packages_at(expansion->packages, package);
    add_list(expansion, package, capability_list(solvable, solvable->conflicts), FALSE);
    add_list(expansion, package, capability_list(solvable, solvable->obsoletes), TRUE);
}

/* The chosen packages that together make a complex conflict true. */
static void find_complex_clashes(const Expansion *expansion, Id dependency, Queue *clashes)
{
    g_auto(Queue) clauses = {0};
    clauses_build(expansion->packages, dependency, TRUE, NULL, NULL, &clauses);
    for (int start = 0; start < clauses.count;) {
        const Id *clause = clauses.elements + start;
        const Id *literal = clause;
        while (*literal < 0 && expansion_has(expansion, -*literal, MARK_CHOSEN))
            literal++;
        for (const Id *each = clause; !*literal && *each; each++)
            queue_push(clashes, -*each);
        start = (int)(clause_skip(clause) - clauses.elements);
    }
}

/* Does the list hit a package that is chosen? */
static gboolean list_clashes(const Expansion *expansion, Id package, const Id *list,
                             gboolean obsoletes, Problem *problem)
{
    if (!*list)
        return FALSE;
    g_auto(Queue) clashes = {0};
    for (; *list; list++) {
        if (!obsoletes && capability_is_complex(expansion->pool, *list)) {
            find_complex_clashes(expansion, *list, &clashes);
            continue;
        }
        for (const Id *other = expansion_providers(expansion, *list); *other; other++) {
            if (expansion_has(expansion, *other, MARK_CHOSEN) &&
                hits(expansion, package, *list, obsoletes, *other))
                queue_push(&clashes, *other);
        }
    }
    for (int i = 0; problem && i < clashes.count; i++) {
        queue_pushunique(&problem->candidates, clashes.elements[i]);
        problem_say(problem, "(provider %s %s %s)", expansion_name(expansion, package),
                    obsoletes ? "obsoletes" : "conflicts with",
                    expansion_name(expansion, clashes.elements[i]));
    }
    return clashes.count > 0;
}

static void remark_on_bars(const Expansion *expansion, Id package, Problem *problem)
{
    const char *name = expansion_name(expansion, package);
    guint remarks = problem->parts->len;
    for (guint i = 0; i < expansion->bars->len; i++) {
        const Bar *bar = &g_array_index(expansion->bars, Bar, i);
        if (bar->package != package || !bar->by)
            continue;
        queue_pushunique(&problem->candidates, bar->by);
        problem_say(problem, "(provider %s is %s %s)", name,
                    bar->is_obsoleted ? "obsoleted by" : "in conflict with",
                    expansion_name(expansion, bar->by));
    }
    if (problem->parts->len == remarks)
        problem_say(problem, "(provider %s is in conflict)", name);
}

gboolean expansion_admits(Expansion *expansion, Id package, Problem *problem)
{
    gboolean is_out = expansion_has(expansion, package, MARK_BARRED);
    if (is_out && problem)
        remark_on_bars(expansion, package, problem);
    if (expansion->expander->ignores_conflicts || !expansion_is_hostile(expansion, package))
        return !is_out;
    const Solvable *solvable = packages_at(expansion->packages, package);
    is_out |= list_clashes(expansion, package, capability_list(solvable, solvable->conflicts),
                           FALSE, problem);
    is_out |= list_clashes(expansion, package, capability_list(solvable, solvable->obsoletes), TRUE,
                           problem);
    return !is_out;
}

void expansion_fail_barred(Expansion *expansion, const Pick *pick)
{
    Problem *problem = outcome_fail(expansion->outcome, PROBLEM_CONFLICT, 0, pick->dependency);
    queue_push(&problem->candidates, pick->package);
    problem_say(problem, "%s is in conflict", expansion_name(expansion, pick->package));
}
