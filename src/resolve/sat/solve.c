#include "resolve/sat/solve.h"

#include <solv/solver.h>
#include <string.h>

typedef struct {
    Extract *extract;
    Packages *packages;
    const Wants *wants;
    Outcome *outcome;
    IdSet involved;      /* the packages of the solution, or of the problems */
    gboolean lacks_path; /* a failure may come from the file lists that are not loaded */
} Attempt;

/* One rule of a problem, in terms of the whole pool. */
typedef struct {
    SolverRuleinfo type;
    Id source;
    Id target;
    Id dependency;
} Cause;

static const Id *find_providers(const Attempt *attempt, Id dependency)
{
    return packages_find_providers(attempt->packages, VIEW_SOLVER, dependency);
}

static void note_lacking_paths(Attempt *attempt, Id dependency)
{
    g_auto(Queue) names = {0};
    capability_list_names(attempt->packages->pool, dependency, &names);
    for (int i = 0; i < names.count; i++) {
        attempt->lacks_path |= name_is_path(attempt->packages->pool, names.elements[i]) &&
                               !*find_providers(attempt, names.elements[i]);
    }
}

static void require_provider(Attempt *attempt, Id package, Id dependency)
{
    const Pool *pool = attempt->packages->pool;
    if (capability_is_marker(dependency) || capability_is_complex(pool, dependency) ||
        name_is_rpmlib(pool, capability_name(pool, dependency)) ||
        *find_providers(attempt, dependency))
        return;
    outcome_fail_unprovided(attempt->outcome, attempt->packages, package, dependency);
    note_lacking_paths(attempt, dependency);
}

/* The solver names one missing dependency of a package. A user wants to hear of them all. */
static void check_direct(Attempt *attempt)
{
    const Wants *wants = attempt->wants;
    for (int i = 0; i < wants->named.count; i++)
        require_provider(attempt, 0, wants->named.elements[i]);
    for (int i = 0; i < wants->provided.count; i++)
        require_provider(attempt, 0, wants->provided.elements[i]);
    for (int i = 0; i < wants->forbidden.count; i++) {
        if (capability_is_malformed(attempt->packages->pool, wants->forbidden.elements[i]))
            require_provider(attempt, 0, wants->forbidden.elements[i]);
    }
    for (int i = 0; i < wants->packages.count; i++) {
        const Solvable *solvable = packages_at(attempt->packages, wants->packages.elements[i]);
        for (const Id *each = capability_list(solvable, solvable->requires); *each; each++)
            require_provider(attempt, wants->packages.elements[i], *each);
    }
}

/* Both dnf and zypper take a package of the very name before any other provider. */
static void add_namesake_job(const Attempt *attempt, Id dependency, Queue *jobs)
{
    Pool *pool = attempt->packages->pool;
    g_auto(Queue) namesakes = {0};
    for (const Id *each = find_providers(attempt, dependency); *each; each++) {
        if (pool_match_nevr(pool, packages_at(attempt->packages, *each), dependency))
            queue_push(&namesakes, extract_find_copy(attempt->extract, *each));
    }
    if (namesakes.count && !capability_as_rich(pool, dependency))
        queue_push2(jobs, SOLVER_INSTALL | SOLVER_SOLVABLE_ONE_OF,
                    pool_queuetowhatprovides(attempt->extract->pool, &namesakes));
}

/* dnf installs several versions of these side by side, and zypper of the last. */
static void add_multiversion_jobs(const Attempt *attempt, Queue *jobs)
{
    static const char *const marks[] = {"kernel", "installonlypkg(kernel)",
                                        "installonlypkg(kernel-module)", "installonlypkg(vm)",
                                        "multiversion(kernel)"};
    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
        Id mark = pool_str2id(attempt->packages->pool, marks[i], 0);
        for (const Id *each = mark ? find_providers(attempt, mark) : &mark; *each; each++) {
            if (id_set_has(&attempt->extract->closure.packages, *each))
                queue_push2(jobs, SOLVER_MULTIVERSION | SOLVER_SOLVABLE,
                            extract_find_copy(attempt->extract, *each));
        }
    }
}

static void list_jobs(const Attempt *attempt, Queue *jobs)
{
    const Wants *wants = attempt->wants;
    for (int i = 0; i < wants->packages.count; i++)
        queue_push2(jobs, SOLVER_INSTALL | SOLVER_SOLVABLE,
                    extract_find_copy(attempt->extract, wants->packages.elements[i]));
    for (int i = 0; i < wants->named.count; i++)
        add_namesake_job(attempt, wants->named.elements[i], jobs);
    queue_push2(jobs, SOLVER_INSTALL | SOLVER_SOLVABLE, attempt->extract->request);
    add_multiversion_jobs(attempt, jobs);
}

static Cause read_rule(const Attempt *attempt, Solver *solver, Id rule)
{
    Cause cause = {0};
    cause.type = solver_ruleinfo(solver, rule, &cause.source, &cause.target, &cause.dependency);
    if ((cause.type & SOLVER_RULE_TYPEMASK) != SOLVER_RULE_PKG && cause.type != SOLVER_RULE_INFARCH)
        return (Cause){cause.type};
    const Extract *extract = attempt->extract;
    cause.source = extract->originals.elements[cause.source];
    cause.target = extract->originals.elements[cause.target];
    cause.dependency = GPOINTER_TO_INT(id_table_get(extract->meanings, cause.dependency));
    return cause;
}

/* How much a rule tells of why the problem is one. Most rules are only links in the chain. */
static int weigh(const Attempt *attempt, const Cause *cause)
{
    switch (cause->type) {
    case SOLVER_RULE_PKG_NOTHING_PROVIDES_DEP:
        return 5;
    case SOLVER_RULE_PKG_CONFLICTS:
    case SOLVER_RULE_PKG_OBSOLETES:
        return 4;
    case SOLVER_RULE_PKG_SAME_NAME:
    case SOLVER_RULE_PKG_IMPLICIT_OBSOLETES:
    case SOLVER_RULE_INFARCH:
        return 3;
    case SOLVER_RULE_PKG_REQUIRES:
        return capability_is_complex(attempt->packages->pool, cause->dependency) ? 2 : 1;
    default:
        return 0;
    }
}

static char *describe(const Attempt *attempt, Id package)
{
    const Binary *binary = packages_get_binary(attempt->packages, package);
    return binary ? g_strdup_printf("%s-%s.%s", binary->name, binary->evr, binary->arch)
                  : g_strdup("the request");
}

static void report_conflict(Attempt *attempt, const Cause *cause)
{
    g_autofree char *source = describe(attempt, cause->source);
    g_autofree char *target = describe(attempt, cause->target);
    g_autofree char *text = capability_to_text(attempt->packages->pool, cause->dependency);
    Problem *problem = outcome_fail(attempt->outcome, PROBLEM_CONFLICT,
                                    cause->source ? cause->source : cause->target, 0);
    if (cause->source)
        queue_push(&problem->candidates, cause->source);
    if (cause->target)
        queue_push(&problem->candidates, cause->target);

    if (cause->type == SOLVER_RULE_PKG_OBSOLETES)
        problem_say(problem, "%s obsoletes %s", source, target);
    else if (cause->type == SOLVER_RULE_PKG_CONFLICTS)
        problem_say(problem, "%s conflicts with %s", source, cause->target ? target : text);
    else if (cause->type == SOLVER_RULE_INFARCH)
        problem_say(problem, "%s has an inferior architecture", source);
    else if (cause->target)
        problem_say(problem, "%s and %s cannot both be installed", source, target);
    else
        problem_say(problem, "%s cannot be installed", source);
}

static void report_problem(Attempt *attempt, Solver *solver, Id problem, GArray *reported)
{
    g_auto(Queue) rules = {0};
    solver_findallproblemrules(solver, problem, &rules);
    Cause best = {0};
    for (int i = 0; i < rules.count; i++) {
        Cause cause = read_rule(attempt, solver, rules.elements[i]);
        id_set_add(&attempt->involved, cause.source);
        id_set_add(&attempt->involved, cause.target);
        if (cause.dependency)
            note_lacking_paths(attempt, cause.dependency);
        if (weigh(attempt, &cause) > weigh(attempt, &best))
            best = cause;
    }
    /* Each job that a package is in fails for the same reason. */
    for (guint i = 0; i < reported->len; i++)
        if (memcmp(&g_array_index(reported, Cause, i), &best, sizeof best) == 0)
            return;
    g_array_append_val(reported, best);
    if (best.type == SOLVER_RULE_PKG_NOTHING_PROVIDES_DEP || best.type == SOLVER_RULE_PKG_REQUIRES)
        outcome_fail_unprovided(attempt->outcome, attempt->packages, best.source, best.dependency);
    else
        report_conflict(attempt, &best);
}

static void run_solver(Attempt *attempt)
{
    extract_fill(attempt->extract, attempt->wants);
    g_auto(Queue) jobs = {0};
    list_jobs(attempt, &jobs);
    Solver *solver = solver_create(attempt->extract->pool);
    solver_set_flag(solver, SOLVER_FLAG_IGNORE_RECOMMENDED, 1);
    int problems = solver_solve(solver, &jobs);
    g_autoptr(GArray) reported = g_array_new(FALSE, FALSE, sizeof(Cause));
    for (Id problem = 1; problem <= problems; problem++)
        report_problem(attempt, solver, problem, reported);
    const Queue *originals = &attempt->extract->originals;
    for (Id copy = attempt->extract->request + 1; !problems && copy < originals->count; copy++) {
        if (solver_get_decisionlevel(solver, copy) > 0)
            id_set_add(&attempt->involved, originals->elements[copy]);
    }
    solver_free(solver);
}

static void add_pick(Attempt *attempt, IdSet *traced, Pick pick)
{
    if (pick.package && id_set_add(traced, pick.package))
        g_array_append_val(attempt->outcome->picks, pick);
}

static void trace_dependency(Attempt *attempt, IdSet *traced, Id package, Id dependency)
{
    for (const Id *each = find_providers(attempt, dependency); *each; each++) {
        if (id_set_has(&attempt->involved, *each))
            add_pick(attempt, traced, (Pick){*each, package, dependency});
    }
}

/* Finds the shortest chain to each package that is involved. */
static void trace(Attempt *attempt)
{
    const Wants *wants = attempt->wants;
    const Packages *packages = attempt->packages;
    g_auto(IdSet) traced = {0};
    for (int i = 0; i < wants->packages.count; i++) {
        Id package = wants->packages.elements[i];
        add_pick(attempt, &traced, (Pick){package, 0, packages_at(packages, package)->name});
    }
    for (int i = 0; i < wants->named.count; i++)
        trace_dependency(attempt, &traced, 0, wants->named.elements[i]);
    for (int i = 0; i < wants->provided.count; i++)
        trace_dependency(attempt, &traced, 0, wants->provided.elements[i]);
    for (int i = 0; i < traced.members.count; i++) {
        Id package = traced.members.elements[i];
        const Solvable *solvable = packages_at(packages, package);
        for (const Id *each = capability_list(solvable, solvable->requires); *each; each++)
            trace_dependency(attempt, &traced, package, *each);
    }
    /* The solver may also have taken a package to make some condition true. */
    for (int i = 0; i < attempt->involved.members.count; i++) {
        Id package = attempt->involved.members.elements[i];
        if (!package || id_set_has(&traced, package))
            continue;
        const Solvable *solvable = packages_at(packages, package);
        add_pick(attempt, &traced, (Pick){package, 0, solvable->name});
        /* A recalled answer has searched for nothing, and the caveats ask what was presumed. */
        for (const Id *each = capability_list(solvable, solvable->requires); *each; each++)
            find_providers(attempt, *each);
    }
}

Outcome *solve(Extract *extract, Solutions *solutions, const Wants *wants, GError **error)
{
    Packages *packages = extract->packages;
    g_autoptr(Outcome) outcome = outcome_new(VIEW_SOLVER);
    Attempt attempt = {extract, packages, wants, outcome};
    check_direct(&attempt);
    if (!outcome->errors && !(solutions && solutions_recall(solutions, wants, &attempt.involved))) {
        run_solver(&attempt);
        if (solutions && !outcome->errors)
            solutions_keep(solutions, wants, &extract->closure.packages.members,
                           &attempt.involved.members);
    }
    trace(&attempt);
    id_set_clear(&attempt.involved);
    if (!attempt.lacks_path || packages->repos_with_files == packages->repositories->len)
        return g_steal_pointer(&outcome);
    return packages_load_files(packages, error) ? solve(extract, solutions, wants, error) : NULL;
}
