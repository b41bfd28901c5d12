#include "resolve/resolver.h"

#include "resolve/request.h"
#include "resolve/resolver_parts.h"
#include "resolve/sat/solve.h"
#include "util/text.h"

Resolver *resolver_new(const ResolverOptions *options)
{
    Packages *packages = packages_new(options);
    Resolver *resolver = g_new(Resolver, 1);
    *resolver = (Resolver){
        .packages = packages,
        .config = options->config,
        .uses_solver = options->uses_solver,
        .expander = expander_new(packages, options->config),
        .extract = extract_new(packages, options->arch),
        .solutions = options->keeps_solutions ? solutions_open(packages, options) : NULL,
        .near_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .located = g_hash_table_new(NULL, NULL),
        .rpms = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)published_rpm_free),
    };
    return resolver;
}

void resolver_free(Resolver *resolver)
{
    g_info("the solver ran %u times", resolver->extract->fillings);
    g_hash_table_unref(resolver->rpms);
    g_hash_table_unref(resolver->located);
    g_hash_table_unref(resolver->near_names);
    g_clear_pointer(&resolver->solutions, solutions_close);
    extract_free(resolver->extract);
    expander_free(resolver->expander);
    packages_free(resolver->packages);
    g_free(resolver);
}

const Binary *resolver_put_package(Resolver *resolver, const LocalPackage *package)
{
    if (resolver->solutions)
        solutions_note_package(resolver->solutions, package);
    return packages_get_binary(resolver->packages, packages_put(resolver->packages, package));
}

const Binary *resolver_put_rpm(Resolver *resolver, const char *path, gpointer owner, GError **error)
{
    /* They know nothing of built packages. */
    g_clear_pointer(&resolver->solutions, solutions_close);
    return packages_get_binary(resolver->packages,
                               packages_put_rpm(resolver->packages, path, owner, error));
}

void resolver_remove_package(Resolver *resolver, const char *name)
{
    packages_remove(resolver->packages, pool_str2id(resolver->packages->pool, name, 1));
}

static GArray *list_root(Packages *packages, const Outcome *outcome)
{
    guint count = outcome->errors ? 0 : outcome->picks->len;
    GArray *root = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(RootEntry)), count);
    for (guint i = 0; i < count; i++) {
        const Pick *pick = &g_array_index(outcome->picks, Pick, i);
        g_array_index(root, RootEntry, i) =
            (RootEntry){packages_get_binary(packages, pick->package),
                        packages_get_binary(packages, pick->needed_by), pick->dependency};
    }
    return root;
}

/* Takes `taken`, which is NULL after an error. */
static Resolution *conclude(Resolver *resolver, Outcome *taken, const Wants *wants,
                            gboolean diagnoses)
{
    g_autoptr(Outcome) outcome = taken;
    if (!outcome)
        return NULL;
    outcome_add_caveats(outcome, resolver->packages, wants);
    Resolution *resolution = g_new(Resolution, 1);
    *resolution = (Resolution){
        .ok = !outcome->errors,
        .root = list_root(resolver->packages, outcome),
        .findings = finding_list_new(),
        .errors = strings_new(),
        .resolver = resolver,
    };
    for (guint i = 0; i < outcome->problems->len; i++) {
        const Problem *problem = outcome->problems->pdata[i];
        Diagnosis *diagnosis = diagnosis_new(resolver, outcome, problem);
        diagnosis->is_of_install = wants->packages.count > 0;
        if (diagnoses)
            diagnosis_add_advice(diagnosis, resolver, outcome->view, problem);
        g_ptr_array_add(resolution->findings, diagnosis_to_finding(diagnosis));
        diagnosis_free(diagnosis);
        if (!problem->is_warning)
            strings_add_all(resolution->errors, problem->parts);
    }
    return resolution;
}

/* dnf and zypper know nothing of #!BuildIgnore. */
static Outcome *solve_build(Resolver *resolver, const BuildRequest *request, Wants *wants,
                            GError **error)
{
    BuildRequest plain = {request->requires, request->conflicts};
    request_list_wants(resolver->packages, &plain, resolver->config, NULL, STAGE_BUILDING, wants);
    return solve(resolver->extract, resolver->solutions, wants, error);
}

Resolution *resolver_build_root(Resolver *resolver, const BuildRequest *request, GError **error)
{
    g_auto(Wants) wants = {0};
    Outcome *outcome = resolver->uses_solver
                           ? solve_build(resolver, request, &wants, error)
                           : resolver_test_as_obs(resolver, request, &wants, error);
    return conclude(resolver, outcome, &wants, TRUE);
}

Resolution *resolver_expand(Resolver *resolver, const GPtrArray *dependencies, GError **error)
{
    g_auto(Wants) wants = {0};
    BuildRequest request = {dependencies};
    Outcome *outcome = resolver->uses_solver ? solve_build(resolver, &request, &wants, error)
                                             : resolver_expand_as_obs(resolver, &request, &wants);
    return conclude(resolver, outcome, &wants, FALSE);
}

Resolution *resolver_install(Resolver *resolver, const GPtrArray *binaries, GError **error)
{
    g_auto(Wants) wants = {0};
    for (guint i = 0; i < binaries->len; i++)
        queue_pushunique(&wants.packages, ((const Binary *)binaries->pdata[i])->id);
    return conclude(resolver, solve(resolver->extract, resolver->solutions, &wants, error), &wants,
                    TRUE);
}

Resolution *resolver_install_dependencies(Resolver *resolver, const GPtrArray *dependencies,
                                          GError **error)
{
    g_auto(Wants) wants = {0};
    request_add_entries(resolver->packages->pool, dependencies, &wants);
    return conclude(resolver, solve(resolver->extract, resolver->solutions, &wants, error), &wants,
                    TRUE);
}

void resolution_free(Resolution *resolution)
{
    g_array_unref(resolution->root);
    g_ptr_array_unref(resolution->findings);
    g_ptr_array_unref(resolution->errors);
    g_free(resolution);
}

const char *resolver_finding_get_line(const Finding *finding)
{
    return json_string_value(json_object_get(finding->details, "message"));
}
