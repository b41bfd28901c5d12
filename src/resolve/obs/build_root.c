/* The expansions and tests that OBS's scheduler puts a package through. */
#include "resolve/request.h"
#include "resolve/resolver.h"
#include "resolve/resolver_parts.h"
#include "util/text.h"

/* The config's Preinstall and VMinstall, by name. */
typedef struct {
    GPtrArray *preinstall;
    GPtrArray *vminstall;
} Base;

static void base_clear(Base *base)
{
    g_clear_pointer(&base->preinstall, g_ptr_array_unref);
    g_clear_pointer(&base->vminstall, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Base, base_clear)

/* Replaces `names` with their expansion, or returns why it cannot. */
static Outcome *expand_list(Resolver *resolver, const char *label, GPtrArray **names)
{
    g_auto(Wants) wants = {0};
    request_add_entries(resolver->packages->pool, *names, &wants);
    g_autoptr(Outcome) outcome = expander_run(resolver->expander, &wants);
    if (outcome->errors) {
        g_ptr_array_set_size(outcome->problems, 1);
        char **message = (char **)((Problem *)outcome->problems->pdata[0])->parts->pdata;
        g_autofree char *bare = *message;
        *message = g_strdup_printf("%s: %s", label, bare);
        return g_steal_pointer(&outcome);
    }
    g_ptr_array_unref(*names);
    *names = g_ptr_array_new();
    for (guint i = 0; i < outcome->picks->len; i++) {
        Id package = g_array_index(outcome->picks, Pick, i).package;
        g_ptr_array_add(*names, packages_get_binary(resolver->packages, package)->name);
    }
    strings_sort(*names);
    return NULL;
}

/* NULL, or the failure of "ExpandFlags: preinstallexpand". */
static Outcome *find_base(Resolver *resolver, Base *base)
{
    const ProjectConfig *config = resolver->config;
    if (!config)
        return NULL;
    *base = (Base){g_ptr_array_ref(config->preinstall), g_ptr_array_ref(config->vminstall)};
    if (!project_config_has_flag(config, "preinstallexpand"))
        return NULL;
    Outcome *failure = expand_list(resolver, "preinstalls", &base->preinstall);
    if (failure || !config->vminstall->len)
        return failure;

    GPtrArray *both = g_ptr_array_new();
    g_ptr_array_extend(both, base->preinstall, NULL, NULL);
    for (guint i = 0; i < config->preinstall->len; i++) {
        char *entry = config->preinstall->pdata[i];
        if (*entry == '-' && !strings_contain(config->vminstall, entry + 1))
            g_ptr_array_add(both, entry);
    }
    g_ptr_array_extend(both, config->vminstall, NULL, NULL);
    g_ptr_array_unref(base->vminstall);
    base->vminstall = both;
    return expand_list(resolver, "vminstalls", &base->vminstall);
}

GPtrArray *resolver_list_preinstalled(Resolver *resolver)
{
    g_auto(Base) base = {0};
    Outcome *failure = find_base(resolver, &base);
    if (failure)
        outcome_free(failure);
    return base.preinstall ? g_ptr_array_ref(base.preinstall) : g_ptr_array_new();
}

Outcome *resolver_expand_as_obs(Resolver *resolver, const BuildRequest *request, Wants *wants)
{
    g_auto(Base) base = {0};
    Outcome *failure = find_base(resolver, &base);
    request_list_wants(resolver->packages, request, resolver->config, base.preinstall,
                       STAGE_BUILDING, wants);
    return failure ? failure : expander_run(resolver->expander, wants);
}

/* The packages that OBS could choose and whose file lists have the path. */
static void find_holders(Packages *packages, Id path, Queue *holders)
{
    for (const Id *each = packages_find_providers(packages, VIEW_ALL, path); *each; each++) {
        Id holder = packages_find_named(packages, packages_at(packages, *each)->name);
        if (holder == *each || (holder && packages_is_local(packages, holder)))
            queue_pushunique(holders, holder);
    }
}

static gboolean is_unmapped_path(Packages *packages, Id dependency)
{
    return !ISRELDEP(dependency) && name_is_path(packages->pool, dependency) &&
           !*packages_find_providers(packages, VIEW_OBS, dependency);
}

static gboolean search_holders(Packages *packages, Id path, Queue *holders, GError **error)
{
    find_holders(packages, path, holders);
    if (holders->count)
        return TRUE;
    if (!packages_load_files(packages, error))
        return FALSE;
    find_holders(packages, path, holders);
    return TRUE;
}

/* With no config, asks for a package that has each path, as a FileProvides line would. */
static gboolean map_paths(Packages *packages, Wants *wants, Outcome *warnings, GError **error)
{
    for (int i = 0; i < wants->named.count; i++) {
        Id path = wants->named.elements[i];
        g_auto(Queue) holders = {0};
        if (is_unmapped_path(packages, path) && !search_holders(packages, path, &holders, error))
            return FALSE;
        if (!holders.count)
            continue;
        Problem *problem = outcome_warn(warnings, PROBLEM_FILE_DEPENDENCY, 0, path);
        queue_insertn(&problem->candidates, 0, holders.count, holders.elements);
        problem_say(problem, "nothing provides %s", pool_id2str(packages->pool, path));
        wants->named.elements[i] = packages_at(packages, holders.elements[0])->name;
    }
    return TRUE;
}

/* The verdict stands without file lists. They only tell which line would mend it. */
static void name_holders(Packages *packages, const Outcome *outcome)
{
    for (guint i = 0; i < outcome->problems->len; i++) {
        Problem *problem = outcome->problems->pdata[i];
        if (problem->kind == PROBLEM_NOTHING_PROVIDES &&
            is_unmapped_path(packages, problem->dependency) &&
            search_holders(packages, problem->dependency, &problem->candidates, NULL) &&
            problem->candidates.count)
            problem->kind = PROBLEM_FILE_DEPENDENCY;
    }
}

/* These are taken by name, past Substitute and #!BuildIgnore, and with no dependencies. */
static void require_by_name(Packages *packages, const GPtrArray *names, gboolean joins_root,
                            Outcome *outcome)
{
    for (guint i = 0; i < names->len; i++) {
        Id name = pool_str2id(packages->pool, names->pdata[i], 1);
        Pick pick = {packages_find_named(packages, name), 0, name};
        if (!pick.package)
            problem_say(outcome_fail(outcome, PROBLEM_NOTHING_PROVIDES, 0, name),
                        "missing pre/vminstalls: %s", (const char *)names->pdata[i]);
        else if (joins_root && !outcome_find(outcome, pick.package))
            g_array_append_val(outcome->picks, pick);
    }
}

static Outcome *test_with_config(Resolver *resolver, const BuildRequest *request, Wants *wants)
{
    Packages *packages = resolver->packages;
    g_auto(Base) base = {0};
    Outcome *outcome = find_base(resolver, &base);
    for (Stage stage = STAGE_SCHEDULING; stage <= STAGE_BUILDING; stage++) {
        if (outcome && outcome->errors)
            break;
        g_clear_pointer(&outcome, outcome_free);
        wants_clear(wants);
        request_list_wants(packages, request, resolver->config, base.preinstall, stage, wants);
        outcome = expander_run(resolver->expander, wants);
    }
    if (outcome->errors) {
        name_holders(packages, outcome);
    } else {
        require_by_name(packages, base.preinstall, TRUE, outcome);
        require_by_name(packages, base.vminstall, FALSE, outcome);
    }
    return outcome;
}

Outcome *resolver_test_as_obs(Resolver *resolver, const BuildRequest *request, Wants *wants,
                              GError **error)
{
    if (resolver->config)
        return test_with_config(resolver, request, wants);
    request_list_wants(resolver->packages, request, NULL, NULL, STAGE_BUILDING, wants);
    g_autoptr(Outcome) warnings = outcome_new(VIEW_OBS);
    if (!map_paths(resolver->packages, wants, warnings, error))
        return NULL;
    Outcome *outcome = expander_run(resolver->expander, wants);
    outcome_take_problems(outcome, warnings);
    return outcome;
}
