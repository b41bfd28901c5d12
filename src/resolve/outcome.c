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

static void fault_free(gpointer data)
{
    Fault *fault = data;
    queue_free(&fault->candidates);
    g_ptr_array_unref(fault->parts);
    g_free(fault);
}

Outcome *outcome_new(View view)
{
    Outcome *outcome = g_new0(Outcome, 1);
    outcome->view = view;
    outcome->picks = g_array_sized_new(FALSE, FALSE, sizeof(Pick), 512);
    outcome->faults = g_ptr_array_new_with_free_func(fault_free);
    return outcome;
}

void outcome_free(Outcome *outcome)
{
    g_array_unref(outcome->picks);
    g_ptr_array_unref(outcome->faults);
    g_free(outcome);
}

Fault *outcome_warn(Outcome *outcome, ProblemKind kind, Id package, Id dependency)
{
    Fault *fault = g_new(Fault, 1);
    *fault = (Fault){kind, TRUE, package, dependency, .parts = strings_new()};
    g_ptr_array_add(outcome->faults, fault);
    return fault;
}

Fault *outcome_fail(Outcome *outcome, ProblemKind kind, Id package, Id dependency)
{
    Fault *fault = outcome_warn(outcome, kind, package, dependency);
    fault->is_warning = FALSE;
    outcome->errors++;
    return fault;
}

void outcome_take_faults(Outcome *outcome, Outcome *from)
{
    while (from->faults->len)
        g_ptr_array_add(outcome->faults, g_ptr_array_steal_index(from->faults, 0));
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

void fault_say(Fault *fault, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_ptr_array_add(fault->parts, g_strdup_vprintf(format, args));
    va_end(args);
}

char *fault_describe_need(const Fault *fault, Packages *packages)
{
    g_autofree char *text = capability_to_text(packages->pool, fault->dependency);
    const Binary *needer = packages_get_binary(packages, fault->package);
    return needer ? g_strconcat(text, " needed by ", needer->name, NULL) : g_steal_pointer(&text);
}

static void remark_on_versions(Fault *fault, Packages *packages, Id provider)
{
    Pool *pool = packages->pool;
    Id name = capability_name(pool, fault->dependency);
    const Solvable *solvable = packages_at(packages, provider);
    for (const Id *provide = capability_list(solvable, solvable->provides); *provide; provide++) {
        const Reldep *relation = ISRELDEP(*provide) ? GETRELDEP(pool, *provide) : NULL;
        if (!relation || relation->name != name || fault->parts->len > MOST_VERSIONS_SHOWN)
            continue;
        const char *version = pool_id2str(pool, relation->evr);
        queue_pushunique(&fault->candidates, provider);
        if (name == solvable->name && relation->evr == solvable->evr)
            fault_say(fault, "(got version %s)", version);
        else
            fault_say(fault, "(got version %s provided by %s)", version,
                      pool_id2str(pool, solvable->name));
    }
}

Fault *outcome_fail_unprovided(Outcome *outcome, Packages *packages, Id package, Id dependency)
{
    Pool *pool = packages->pool;
    if (capability_is_malformed(pool, dependency)) {
        Fault *fault = outcome_fail(outcome, PROBLEM_BAD_DEPENDENCY, package, dependency);
        g_autofree char *text = capability_to_text(pool, dependency);
        fault_say(fault, "cannot parse dependency %s%s%s", text, package ? " from " : "",
                  package ? packages_get_binary(packages, package)->name : "");
        return fault;
    }
    Fault *fault = outcome_fail(outcome, PROBLEM_NOTHING_PROVIDES, package, dependency);
    g_autofree char *need = fault_describe_need(fault, packages);
    fault_say(fault, "nothing provides %s", need);
    if (ISRELDEP(dependency) && !capability_as_rich(pool, dependency)) {
        const Id *provider =
            packages_find_providers(packages, outcome->view, capability_name(pool, dependency));
        for (; *provider; provider++)
            remark_on_versions(fault, packages, *provider);
    }
    return fault;
}
