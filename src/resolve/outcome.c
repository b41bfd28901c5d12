#include "resolve/outcome.h"

#include "util/text.h"

#define MOST_VERSIONS_SHOWN 4

void wants_clear(Wants *wants)
{
    queue_free(&wants->named);
    queue_free(&wants->provided);
    queue_free(&wants->forbidden);
    queue_free(&wants->ignored);
    queue_free(&wants->packages);
}

static void problem_free(gpointer data)
{
    Problem *problem = data;
    queue_free(&problem->candidates);
    g_ptr_array_unref(problem->parts);
    g_free(problem);
}

Outcome *outcome_new(View view)
{
    Outcome *outcome = g_new0(Outcome, 1);
    outcome->view = view;
    outcome->picks = g_array_sized_new(FALSE, FALSE, sizeof(Pick), 512);
    outcome->problems = g_ptr_array_new_with_free_func(problem_free);
    return outcome;
}

void outcome_free(Outcome *outcome)
{
    g_array_unref(outcome->picks);
    g_ptr_array_unref(outcome->problems);
    g_free(outcome);
}

Problem *outcome_warn(Outcome *outcome, ProblemKind kind, Id package, Id dependency)
{
    Problem *problem = g_new(Problem, 1);
    *problem = (Problem){kind, TRUE, package, dependency, .parts = strings_new()};
    g_ptr_array_add(outcome->problems, problem);
    return problem;
}

Problem *outcome_fail(Outcome *outcome, ProblemKind kind, Id package, Id dependency)
{
    Problem *problem = outcome_warn(outcome, kind, package, dependency);
    problem->is_warning = FALSE;
    outcome->errors++;
    return problem;
}

void outcome_take_problems(Outcome *outcome, Outcome *from)
{
    while (from->problems->len)
        g_ptr_array_add(outcome->problems, g_ptr_array_steal_index(from->problems, 0));
    outcome->errors += from->errors;
    from->errors = 0;
}

const Pick *outcome_find(const Outcome *outcome, Id package)
{
    for (guint i = 0; i < outcome->picks->len; i++) {
        if (g_array_index(outcome->picks, Pick, i).package == package)
            return &g_array_index(outcome->picks, Pick, i);
    }
    return NULL;
}

void problem_say(Problem *problem, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_ptr_array_add(problem->parts, g_strdup_vprintf(format, args));
    va_end(args);
}

char *problem_describe_need(const Problem *problem, Packages *packages)
{
    g_autofree char *text = capability_to_text(packages->pool, problem->dependency);
    const Binary *needer = packages_get_binary(packages, problem->package);
    return needer ? g_strconcat(text, " needed by ", needer->name, NULL) : g_steal_pointer(&text);
}

static void remark_on_versions(Problem *problem, Packages *packages, Id provider)
{
    Pool *pool = packages->pool;
    Id name = capability_name(pool, problem->dependency);
    const Solvable *solvable = packages_at(packages, provider);
    for (const Id *provide = packages_get_provides(packages, provider); *provide; provide++) {
        const Reldep *relation = ISRELDEP(*provide) ? GETRELDEP(pool, *provide) : NULL;
        if (!relation || relation->name != name || problem->parts->len > MOST_VERSIONS_SHOWN)
            continue;
        const char *version = pool_id2str(pool, relation->evr);
        queue_pushunique(&problem->candidates, provider);
        if (name == solvable->name && relation->evr == solvable->evr)
            problem_say(problem, "(got version %s)", version);
        else
            problem_say(problem, "(got version %s provided by %s)", version,
                        pool_id2str(pool, solvable->name));
    }
}

Problem *outcome_fail_unprovided(Outcome *outcome, Packages *packages, Id package, Id dependency)
{
    Pool *pool = packages->pool;
    if (capability_is_malformed(pool, dependency)) {
        Problem *problem = outcome_fail(outcome, PROBLEM_BAD_DEPENDENCY, package, dependency);
        g_autofree char *text = capability_to_text(pool, dependency);
        problem_say(problem, "cannot parse dependency %s%s%s", text, package ? " from " : "",
                    package ? packages_get_binary(packages, package)->name : "");
        return problem;
    }
    Problem *problem = outcome_fail(outcome, PROBLEM_NOTHING_PROVIDES, package, dependency);
    g_autofree char *need = problem_describe_need(problem, packages);
    problem_say(problem, "nothing provides %s", need);
    if (ISRELDEP(dependency) && !capability_as_rich(pool, dependency)) {
        const Id *provider =
            packages_find_providers(packages, outcome->view, capability_name(pool, dependency));
        for (; *provider; provider++)
            remark_on_versions(problem, packages, *provider);
    }
    return problem;
}
