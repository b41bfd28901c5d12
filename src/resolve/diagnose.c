/* From a Problem to a Diagnosis that says what to do about it. */
#include <fnmatch.h>
#include <solv/evr.h>
#include <string.h>

#include "resolve/resolver_parts.h"
#include "rpmtext/dependency.h"
#include "util/text.h"

#define MOST_SLIPS 2

static void trace_chain(Diagnosis *diagnosis, Packages *packages, const Outcome *outcome,
                        Id package)
{
    g_autoptr(GHashTable) picks = g_hash_table_new(NULL, NULL);
    for (guint i = outcome->picks->len; i--;) {
        Pick *pick = &g_array_index(outcome->picks, Pick, i);
        g_hash_table_insert(picks, GINT_TO_POINTER(pick->package), pick);
    }
    for (const Pick *pick = g_hash_table_lookup(picks, GINT_TO_POINTER(package)); pick;
         pick = g_hash_table_lookup(picks, GINT_TO_POINTER(pick->needed_by))) {
        g_ptr_array_insert(diagnosis->chain, 0,
                           (gpointer)packages_get_binary(packages, pick->package));
        if (diagnosis->chain->len > 2 * CHAIN_END) {
            g_ptr_array_remove_index(diagnosis->chain, CHAIN_END);
            diagnosis->left_out++;
        }
    }
}

Diagnosis *diagnosis_new(Resolver *resolver, const Outcome *outcome, const Problem *problem)
{
    Packages *packages = resolver->packages;
    Diagnosis *diagnosis = g_new(Diagnosis, 1);
    *diagnosis = (Diagnosis){
        .kind = problem->kind,
        .is_warning = problem->is_warning,
        .dependency =
            problem->dependency ? capability_to_text(packages->pool, problem->dependency) : NULL,
        .chain = g_ptr_array_new(),
        .candidates = g_ptr_array_new(),
        .repositories = strings_new(),
        .message = strings_join(problem->parts, ", "),
    };
    trace_chain(diagnosis, packages, outcome, problem->package);
    for (int i = 0; i < problem->candidates.count; i++)
        g_ptr_array_add(diagnosis->candidates,
                        (gpointer)packages_get_binary(packages, problem->candidates.elements[i]));
    if (g_hash_table_size(packages->local_names))
        g_ptr_array_add(diagnosis->repositories, g_strdup(WORKSPACE_REPOSITORY));
    for (guint i = 0; i < packages->repositories->len; i++)
        g_ptr_array_add(diagnosis->repositories,
                        g_strdup(((const Repository *)packages->repositories->pdata[i])->name));
    return diagnosis;
}

/* 0 when no package of its name stands in its way. */
static Id find_hider(Packages *packages, View view, Id package)
{
    Id name = packages_at(packages, package)->name;
    Id hider = view == VIEW_OBS ? packages_find_named(packages, name)
                                : packages_find_local(packages, name);
    gboolean is_other_arch =
        hider && packages_at(packages, hider)->evr == packages_at(packages, package)->evr &&
        packages_at(packages, hider)->repo == packages_at(packages, package)->repo;
    return is_other_arch ? 0 : hider;
}

/* The newest package that would do, were it not hidden; or 0. */
static Id find_hidden(Packages *packages, View view, Id dependency)
{
    Id best = 0;
    for (const Id *each = packages_find_providers(packages, VIEW_ALL, dependency); *each; each++) {
        if (packages_is_visible(packages, view, *each) ||
            !(packages_state(packages, *each)->shut_out & VIEW_BIT(view) ||
              find_hider(packages, view, *each)))
            continue;
        if (!best || pool_evrcmp(packages->pool, packages_at(packages, *each)->evr,
                                 packages_at(packages, best)->evr, EVRCMP_COMPARE) > 0)
            best = *each;
    }
    return best;
}

static char *advise_on_module(const PackageState *state, View view)
{
    if (!state->is_modular)
        return g_strdup_printf("run 'dnf module disable %.*s'", (int)strcspn(state->module, ":"),
                               state->module);
    if (view == VIEW_SOLVER)
        return g_strdup_printf("run 'dnf module enable %s'", state->module);
    g_autofree char *stream = g_strdelimit(g_strdup(state->module), ":", '-');
    return g_strdup_printf("add 'ExpandFlags: module:%s' to the project config", stream);
}

static char *advise_on_hider(const Diagnosis *diagnosis)
{
    const Binary *hider = diagnosis->hidden_by;
    const Binary *needer =
        diagnosis->chain->len ? diagnosis->chain->pdata[diagnosis->chain->len - 1] : NULL;
    if (g_str_equal(hider->repository, WORKSPACE_REPOSITORY) && needer &&
        !g_str_equal(needer->repository, WORKSPACE_REPOSITORY))
        return g_strdup_printf("build %s in the workspace too", needer->name);
    if (g_str_equal(hider->repository, WORKSPACE_REPOSITORY) ||
        hider->repository == diagnosis->hidden->repository)
        return g_strdup_printf("ask for what %s %s provides", hider->name, hider->evr);
    return g_strdup_printf("put '%s' before '%s'", diagnosis->hidden->repository,
                           hider->repository);
}

static void explain_hidden(Diagnosis *diagnosis, Packages *packages, View view, Id hidden)
{
    const PackageState *state = packages_state(packages, hidden);
    diagnosis->hidden = packages_get_binary(packages, hidden);
    if (state->shut_out & VIEW_BIT(view)) {
        diagnosis->hidden_module = g_strdup(state->module);
        diagnosis->is_masked = !state->is_modular;
        diagnosis->fix = advise_on_module(state, view);
    } else {
        diagnosis->hidden_by = packages_get_binary(packages, find_hider(packages, view, hidden));
        diagnosis->fix = advise_on_hider(diagnosis);
    }
}

/* A cheap test that spares most names the full comparison. */
static gboolean could_be_slip(const char *a, const char *b)
{
    if (abs((int)strlen(a) - (int)strlen(b)) > MOST_SLIPS)
        return FALSE;
    guint64 letters[2] = {0};
    for (; *a; a++)
        letters[0] ^= (guint64)1 << (g_ascii_tolower(*a) & 63);
    for (; *b; b++)
        letters[1] ^= (guint64)1 << (g_ascii_tolower(*b) & 63);
    return __builtin_popcountll(letters[0] ^ letters[1]) <= MOST_SLIPS;
}

static gboolean is_provided(Packages *packages, View view, const char *text)
{
    return *packages_find_providers(packages, view, pool_str2id(packages->pool, text, 1)) != 0;
}

static char *search_near_name(Packages *packages, View view, const char *typed)
{
    /* Distros disagree on both ends: hwloc-devel, libhwloc-devel, libhwloc-dev. */
    g_autofree char *whole = g_strconcat(typed, g_str_has_suffix(typed, "-dev") ? "el" : "", NULL);
    if (!g_str_equal(whole, typed) && is_provided(packages, view, whole))
        return g_steal_pointer(&whole);
    g_autofree char *other =
        g_str_has_prefix(whole, "lib") ? g_strdup(whole + 3) : g_strconcat("lib", whole, NULL);
    if (is_provided(packages, view, other))
        return g_steal_pointer(&other);
    g_autoptr(GPtrArray) provided = packages_list_provided(packages);
    g_autoptr(GPtrArray) names = strings_new();
    for (guint i = 0; i < provided->len; i++)
        if (could_be_slip(typed, provided->pdata[i]))
            g_ptr_array_add(names, g_strdup(provided->pdata[i]));
    for (guint i = names->len; i-- > 0;)
        if (!is_provided(packages, view, names->pdata[i]))
            g_ptr_array_remove_index_fast(names, i);
    strings_sort(names);
    return g_strdup(text_nearest(typed, names));
}

/* The search reads every name, and the cells of a package all lack the same ones. */
static char *find_near_name(Resolver *resolver, View view, Id name)
{
    Packages *packages = resolver->packages;
    g_autofree char *typed = capability_to_text(packages->pool, name);
    char *key = g_strdup_printf("%u %u %s", view, g_hash_table_size(packages->local_names), typed);
    if (g_hash_table_contains(resolver->near_names, key)) {
        g_autofree char *known = key;
        return g_strdup(g_hash_table_lookup(resolver->near_names, known));
    }
    char *near_name = search_near_name(packages, view, typed);
    g_hash_table_insert(resolver->near_names, key, near_name);
    return g_strdup(near_name);
}

/* The workspace's package whose %files has a pattern or a folder that takes in `path`; or 0. */
static Id find_likely_holder(const Packages *packages, const char *path)
{
    Id holder = 0;
    GHashTableIter each;
    gpointer offers = NULL;
    g_hash_table_iter_init(&each, packages->local_files);
    for (gsize longest = 0; g_hash_table_iter_next(&each, NULL, &offers);) {
        const Offer *offer = &g_array_index((GArray *)offers, Offer, ((GArray *)offers)->len - 1);
        const char *listed = pool_id2str(packages->pool, offer->provide);
        if (strlen(listed) > longest && packages_is_visible(packages, VIEW_ALL, offer->package) &&
            fnmatch(listed, path, FNM_PATHNAME | FNM_LEADING_DIR) == 0) {
            holder = offer->package;
            longest = strlen(listed);
        }
    }
    return holder;
}

/* What a build will provide is never guessed, so the spec has to say it. */
static char *advise_on_unbuilt(Packages *packages, const char *name)
{
    if (*name != '/')
        return g_strdup("if a package of the workspace is to provide it, say so with a Provides: "
                        "only its build could show that");
    const Binary *holder = packages_get_binary(packages, find_likely_holder(packages, name));
    return holder ? g_strdup_printf("ask for %s by name: only its build can show whether it has "
                                    "that path",
                                    holder->name)
                  : NULL;
}

static gboolean is_workspace_need(const Diagnosis *diagnosis, const Packages *packages)
{
    const GPtrArray *chain = diagnosis->chain;
    return chain->len ? packages_is_local(packages, ((Binary *)chain->pdata[chain->len - 1])->id)
                      : g_hash_table_size(packages->local_names) > 0;
}

static void diagnose_unknown(Diagnosis *diagnosis, Resolver *resolver, View view, Id dependency)
{
    Packages *packages = resolver->packages;
    Id name = capability_name(packages->pool, dependency);
    if (capability_as_rich(packages->pool, dependency) ||
        *packages_find_providers(packages, view, name))
        return;
    diagnosis->near_name = find_near_name(resolver, view, name);
    const char *text = pool_id2str(packages->pool, name);
    if (!diagnosis->fix && name_is_found_by_build(text) && is_workspace_need(diagnosis, packages))
        diagnosis->fix = advise_on_unbuilt(packages, text);
}

static void diagnose_outside(Diagnosis *diagnosis, Resolver *resolver, View view, Id dependency)
{
    const GPtrArray *repositories = resolver->packages->repositories;
    diagnosis->fix =
        g_strdup(repositories->len && ((const Repository *)repositories->pdata[0])->is_sample
                     ? "check in a real environment; a sample has only what the catalogue needs"
                     : "take the snapshot again, or check in its environment");
    diagnose_unknown(diagnosis, resolver, view, dependency);
}

static void diagnose_missing(Diagnosis *diagnosis, Resolver *resolver, View view, Id dependency)
{
    Packages *packages = resolver->packages;
    Id hidden = find_hidden(packages, view, dependency);
    if (hidden)
        explain_hidden(diagnosis, packages, view, hidden);
    else if (!ISRELDEP(dependency) && strpbrk(diagnosis->dependency, "<>=") &&
             !strchr(diagnosis->dependency, '('))
        diagnosis->fix =
            g_strdup("put blanks around the comparison, or rpm takes it all for a name");
    else
        diagnose_unknown(diagnosis, resolver, view, dependency);
}

/* For a soname, the library's own package comes before any that bundles a copy. */
static int rank_for_soname(const Binary *binary, const char *soname)
{
    g_autofree char *library = g_strndup(soname, strcspn(soname, "."));
    if (g_str_equal(binary->repository, WORKSPACE_REPOSITORY))
        return 0;
    return g_str_has_prefix(binary->name, library)   ? 3
           : g_str_has_suffix(binary->name, "-ohpc") ? 1
                                                     : 2;
}

static char *advise_on_choice(const Diagnosis *diagnosis)
{
    const char *wanted = diagnosis->dependency;
    gboolean is_soname = wanted && strstr(wanted, ".so") && name_is_found_by_build(wanted);
    const Binary *best = diagnosis->candidates->pdata[0];
    const Binary *private_copy = NULL;
    for (guint i = 0; is_soname && i < diagnosis->candidates->len; i++) {
        const Binary *candidate = diagnosis->candidates->pdata[i];
        if (rank_for_soname(candidate, wanted) > rank_for_soname(best, wanted))
            best = candidate;
        if (!rank_for_soname(candidate, wanted))
            private_copy = candidate;
    }
    if (private_copy && rank_for_soname(best, wanted))
        return g_strdup_printf(
            "keep %s from providing it, or add 'Prefer: %s' to the project config",
            private_copy->name, best->name);
    return g_strdup_printf("add 'Prefer: %s' to the project config", best->name);
}

void diagnosis_add_advice(Diagnosis *diagnosis, Resolver *resolver, View view,
                          const Problem *problem)
{
    const Binary *first = diagnosis->candidates->len ? diagnosis->candidates->pdata[0] : NULL;
    if (problem->kind == PROBLEM_NOTHING_PROVIDES)
        diagnose_missing(diagnosis, resolver, view, problem->dependency);
    else if (problem->kind == PROBLEM_HAVE_CHOICE && first)
        diagnosis->fix = advise_on_choice(diagnosis);
    else if (problem->kind == PROBLEM_FILE_DEPENDENCY && first)
        diagnosis->fix = g_strdup_printf("add 'FileProvides: %s %s' to the project config",
                                         diagnosis->dependency, first->name);
    else if (problem->kind == PROBLEM_OUTSIDE_SNAPSHOT)
        diagnose_outside(diagnosis, resolver, view, problem->dependency);
}
