#include "resolve/obs/expander.h"

#include <string.h>

#include "resolve/obs/expansion.h"
#include "util/text.h"

#define MOST_ATTEMPTS 32

/* "a:b,c" is "a:b" and "a:c". OBS cuts at every colon, even that in perl(File::Spec). */
static void read_ignore(Expander *expander, const char *entry)
{
    if (!strchr(entry, ':')) {
        name_rules_add(expander->ignored, entry);
        return;
    }
    g_auto(GStrv) names = g_strsplit_set(entry, ":,", -1);
    for (char **name = names + 1; *name; name++) {
        g_autofree char *pair = g_strconcat(names[0], ":", *name, NULL);
        name_rules_add(expander->ignored, pair);
    }
}

static void read_conflict(Expander *expander, const char *entry)
{
    Pool *pool = expander->packages->pool;
    const char *colon = strchr(entry, ':');
    Id first = colon ? pool_strn2id(pool, entry, (unsigned)(colon - entry), 1) : 0;
    g_auto(GStrv) names = g_strsplit(colon ? colon + 1 : entry, ",", -1);
    for (char **name = names; *name; name++) {
        Id second = pool_str2id(pool, *name, 1);
        id_lists_add(expander->enemies, first, &second, sizeof second);
        if (first)
            id_lists_add(expander->enemies, second, &first, sizeof first);
    }
}

static void read_config(Expander *expander, const ProjectConfig *config)
{
    for (guint i = 0; i < config->prefer->len; i++) {
        const char *entry = config->prefer->pdata[i];
        if (*entry == '-')
            name_rules_add(expander->avoided, entry + 1);
        else
            name_rules_add(expander->preferred, entry);
    }
    for (guint i = 0; i < config->ignore->len; i++)
        read_ignore(expander, config->ignore->pdata[i]);
    for (guint i = 0; i < config->conflict->len; i++)
        read_conflict(expander, config->conflict->pdata[i]);
    expander->ignores_conflicts = project_config_has_flag(config, "ignoreconflicts");
    expander->keeps_file_requires = project_config_has_flag(config, "keepfilerequires");
    expander->takes_recommends = project_config_has_flag(config, "dorecommends");
    expander->takes_supplements = project_config_has_flag(config, "dosupplements");
    if (expander->takes_supplements)
        packages_read_all(expander->packages);
}

Expander *expander_new(Packages *packages, const ProjectConfig *config)
{
    Expander *expander = g_new0(Expander, 1);
    expander->packages = packages;
    expander->guesses = !config;
    expander->preferred = name_rules_new(packages->pool);
    expander->avoided = name_rules_new(packages->pool);
    expander->ignored = name_rules_new(packages->pool);
    expander->enemies = id_lists_new();
    expander->marks = g_array_new(FALSE, TRUE, sizeof(guint8));
    expander->tempers = g_array_new(FALSE, TRUE, sizeof(guint8));
    expander->needs[0] = g_ptr_array_new();
    expander->needs[1] = g_ptr_array_new();
    if (config)
        read_config(expander, config);
    return expander;
}

static void forget_prepared(Expander *expander)
{
    while (expander->prepared.count) {
        Id package = queue_pop(&expander->prepared);
        g_clear_pointer(&expander->needs[0]->pdata[package], g_free);
        g_clear_pointer(&expander->needs[1]->pdata[package], g_free);
        expander->tempers->data[package] = TEMPER_UNKNOWN;
    }
}

void expander_free(Expander *expander)
{
    forget_prepared(expander);
    queue_free(&expander->prepared);
    g_ptr_array_unref(expander->needs[0]);
    g_ptr_array_unref(expander->needs[1]);
    g_array_unref(expander->tempers);
    g_array_unref(expander->marks);
    g_hash_table_unref(expander->enemies);
    name_rules_free(expander->ignored);
    name_rules_free(expander->avoided);
    name_rules_free(expander->preferred);
    g_free(expander);
}

static void expansion_init(Expansion *expansion, Expander *expander, const Wants *wants)
{
    Packages *packages = expander->packages;
    if (expander->generation != packages->generation)
        forget_prepared(expander);
    expander->generation = packages->generation;
    g_array_set_size(expander->marks, packages->pool->nsolvables);
    g_array_set_size(expander->tempers, packages->pool->nsolvables);
    g_ptr_array_set_size(expander->needs[0], packages->pool->nsolvables);
    g_ptr_array_set_size(expander->needs[1], packages->pool->nsolvables);
    *expansion = (Expansion){
        .expander = expander,
        .packages = packages,
        .pool = packages->pool,
        .outcome = outcome_new(VIEW_OBS),
        .ignored = wants->ignored.count ? name_rules_new(packages->pool) : NULL,
        .marks = (guint8 *)expander->marks->data,
        .conditions = g_array_new(FALSE, FALSE, sizeof(Task)),
        .bars = g_array_new(FALSE, FALSE, sizeof(Bar)),
        .lists = g_ptr_array_new_with_free_func(g_free),
    };
    for (int i = 0; i < wants->ignored.count; i++) {
        g_autofree char *entry = capability_to_text(packages->pool, wants->ignored.elements[i]);
        name_rules_add(expansion->ignored, entry);
    }
}

static void expansion_clear(Expansion *expansion)
{
    for (int i = 0; i < expansion->marked.count; i++)
        expansion->marks[expansion->marked.elements[i]] = 0;
    queue_free(&expansion->marked);
    queue_free(&expansion->guessed);
    g_clear_pointer(&expansion->ignored, name_rules_free);
    g_free(expansion->batch.items);
    g_free(expansion->tasks.items);
    g_array_unref(expansion->conditions);
    g_array_unref(expansion->bars);
    g_ptr_array_unref(expansion->lists);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Expansion, expansion_clear)

/* The one provider that has the dependency's own name and version, or 0. */
static Id find_namesake(const Expansion *expansion, const Task *task)
{
    Id namesake = 0;
    for (const Id *provider = task->options; *provider; provider++) {
        if (!pool_match_nevr(expansion->pool, packages_at(expansion->packages, *provider),
                             task->dependency))
            continue;
        if (namesake)
            return 0;
        namesake = *provider;
    }
    return namesake;
}

static void add_wanted(Expansion *expansion, const Queue *dependencies, Role role, gboolean by_name)
{
    for (int i = 0; i < dependencies->count; i++) {
        Id dependency = dependencies->elements[i];
        Task task = {0, dependency, expansion_providers(expansion, dependency), role};
        Id namesake = by_name ? find_namesake(expansion, &task) : 0;
        if (capability_is_malformed(expansion->pool, dependency)) {
            outcome_fail_unprovided(expansion->outcome, expansion->packages, 0, dependency);
        } else if (capability_is_complex(expansion->pool, dependency)) {
            expansion_add_complex(expansion, 0, dependency, role);
        } else if (role == ROLE_CONFLICTS) {
            for (const Id *provider = task.options; *provider; provider++)
                expansion_bar(expansion, *provider, 0, FALSE);
        } else if (namesake) {
            expansion_decide(expansion, namesake, &task);
        } else {
            expansion_add_task(expansion, &task);
        }
    }
}

static void start(Expansion *expansion, const Wants *wants)
{
    expansion_add_enemies(expansion, 0);
    add_wanted(expansion, &wants->forbidden, ROLE_CONFLICTS, FALSE);
    add_wanted(expansion, &wants->provided, ROLE_REQUIRES, FALSE);
    add_wanted(expansion, &wants->named, ROLE_REQUIRES, TRUE);
    g_auto(Queue) reported = {0};
    for (guint i = 0; i < expansion->batch.count; i++) {
        const Pick *pick = &expansion->batch.items[i];
        int count = reported.count;
        if (expansion_has(expansion, pick->package, MARK_BARRED))
            queue_pushunique(&reported, pick->package);
        if (reported.count > count)
            expansion_fail_barred(expansion, pick);
    }
}

/* The whole batch counts as chosen before any of its dependencies is looked at. That is why the
 * order of a package's Requires does not change the verdict. */
static void choose_batch(Expansion *expansion)
{
    GArray *picks = expansion->outcome->picks;
    guint first = picks->len;
    guint fresh = 0;
    for (guint i = 0; i < expansion->batch.count; i++) {
        const Pick *pick = &expansion->batch.items[i];
        if (expansion_has(expansion, pick->package, MARK_CHOSEN))
            continue;
        expansion_mark(expansion, pick->package, MARK_CHOSEN);
        expansion->batch.items[fresh++] = *pick;
    }
    g_array_append_vals(picks, expansion->batch.items, fresh);
    expansion->batch.count = 0;
    expansion_review_conditions(expansion);
    if (expansion->outcome->errors)
        return;
    for (guint i = first; i < picks->len; i++) {
        Id package = g_array_index(picks, Pick, i).package;
        expansion_add_requires(expansion, package);
        if (expansion_is_hostile(expansion, package)) {
            expansion_add_enemies(expansion, package);
            expansion_add_conflicts(expansion, package);
        }
    }
}

static void fail_all_in_conflict(Expansion *expansion, const Task *task)
{
    Problem *problem =
        outcome_fail(expansion->outcome, PROBLEM_CONFLICT, task->package, task->dependency);
    g_autofree char *need = problem_describe_need(problem, expansion->packages);
    problem_say(problem, "conflict for providers of %s", need);
    for (const Id *option = task->options; *option; option++) {
        queue_pushunique(&problem->candidates, *option);
        expansion_admits(expansion, *option, problem);
    }
}

/* TRUE when the task must wait for a choice. At first, any with several providers does. */
static gboolean work_on(Expansion *expansion, const Task *task, gboolean weighs_conflicts)
{
    if (!task->options[0]) {
        outcome_fail_unprovided(expansion->outcome, expansion->packages, task->package,
                                task->dependency);
        return FALSE;
    }
    if (expansion_has_any(expansion, task->options))
        return FALSE;
    if (task->options[1] && !weighs_conflicts)
        return TRUE;
    Id admitted = 0;
    for (const Id *option = task->options; *option; option++) {
        if (!expansion_admits(expansion, *option, NULL))
            continue;
        if (admitted)
            return TRUE;
        admitted = *option;
    }
    if (admitted)
        expansion_decide(expansion, admitted, task);
    else if (task->role != ROLE_RECOMMENDS)
        fail_all_in_conflict(expansion, task);
    return FALSE;
}

/* TRUE when nothing was decided, and tasks are left. */
static gboolean work_on_all(Expansion *expansion, gboolean weighs_conflicts)
{
    Task *tasks = expansion->tasks.items;
    guint kept = 0;
    for (guint i = 0; i < expansion->tasks.count; i++) {
        if (work_on(expansion, &tasks[i], weighs_conflicts))
            tasks[kept++] = tasks[i];
    }
    expansion->tasks.count = kept;
    return kept && !expansion->batch.count;
}

static void walk(Expansion *expansion)
{
    const Outcome *outcome = expansion->outcome;
    while (!outcome->errors) {
        if (expansion->batch.count) {
            choose_batch(expansion);
        } else if (!expansion->tasks.count) {
            expansion_add_weak(expansion);
            if (!expansion->tasks.count && !expansion->batch.count)
                return;
        } else if (work_on_all(expansion, FALSE) && !outcome->errors &&
                   work_on_all(expansion, TRUE)) {
            expansion_settle_choices(expansion);
        }
    }
}

/* The nearest guess that brought `package` in, or 0. */
static Id find_guess_above(const Expansion *expansion, Id package)
{
    for (const Pick *pick = outcome_find(expansion->outcome, package); pick;
         pick = outcome_find(expansion->outcome, pick->needed_by)) {
        for (int i = 0; i < expansion->guessed.count; i++) {
            if (expansion->guessed.elements[i] == pick->package)
                return pick->package;
        }
    }
    return 0;
}

/* TRUE when it found a guess to blame that was not doubted yet. */
static gboolean doubt_guesses(const Expansion *expansion, Queue *doubted)
{
    int count = doubted->count;
    for (guint i = 0; expansion->guessed.count && i < expansion->outcome->problems->len; i++) {
        const Problem *problem = expansion->outcome->problems->pdata[i];
        if (problem->is_warning)
            continue;
        Id guess = find_guess_above(expansion, problem->package);
        for (int j = 0; !guess && j < problem->candidates.count; j++)
            guess = find_guess_above(expansion, problem->candidates.elements[j]);
        if (guess)
            queue_pushunique(doubted, guess);
    }
    return doubted->count > count;
}

/* A failure below a guess is ours and not the user's, so the other providers get their turn. */
Outcome *expander_run(Expander *expander, const Wants *wants)
{
    g_auto(Queue) doubted = {0};
    g_autoptr(Outcome) first = NULL;
    for (guint attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        g_auto(Expansion) expansion = {0};
        expansion_init(&expansion, expander, wants);
        g_autoptr(Outcome) outcome = expansion.outcome;
        expansion.doubted = &doubted;
        start(&expansion, wants);
        walk(&expansion);
        if (!outcome->errors)
            return g_steal_pointer(&outcome);
        if (!first)
            first = g_steal_pointer(&outcome);
        if (!doubt_guesses(&expansion, &doubted))
            break;
    }
    return g_steal_pointer(&first);
}
