/* Choosing among several providers. Each test is put to all open choices, and the next is tried
 * only if it settled none, because one pick may settle others. */
#include <string.h>

#include "resolve/obs/expansion.h"
#include "util/text.h"

typedef struct {
    Task *task;
    Queue options;
} Choice;

typedef gboolean (*OptionTest)(const Expansion *expansion, const Choice *choice, Id package);
typedef void (*Narrowing)(Expansion *expansion, Choice *choice);

/* Keeps the options that pass, unless none does. */
static void keep_passing(const Expansion *expansion, Choice *choice, OptionTest passes)
{
    int kept = 0;
    for (int i = 0; i < choice->options.count; i++) {
        if (passes(expansion, choice, choice->options.elements[i]))
            choice->options.elements[kept++] = choice->options.elements[i];
    }
    if (kept)
        queue_truncate(&choice->options, kept);
}

static void keep_only(Choice *choice, Id package)
{
    queue_empty(&choice->options);
    queue_push(&choice->options, package);
}

static guint rank_in(const Expansion *expansion, const NameRules *rules, const Choice *choice,
                     Id package)
{
    const Packages *packages = expansion->packages;
    Id requirer = choice->task->package ? packages_at(packages, choice->task->package)->name : 0;
    return name_rules_rank(rules, requirer, packages_at(packages, package)->name);
}

static gboolean is_not_avoided(const Expansion *expansion, const Choice *choice, Id package)
{
    return !rank_in(expansion, expansion->expander->avoided, choice, package);
}

/* The option that comes first in Prefer, or 0. Counts those that are in it at all. */
static Id find_preferred(const Expansion *expansion, const Choice *choice, guint *count)
{
    Id best = 0;
    guint best_rank = G_MAXUINT;
    for (int i = 0; i < choice->options.count; i++) {
        Id package = choice->options.elements[i];
        guint rank = rank_in(expansion, expansion->expander->preferred, choice, package);
        *count += rank != 0;
        if (rank && rank < best_rank) {
            best = package;
            best_rank = rank;
        }
    }
    return best;
}

static void narrow_to_sole_preferred(Expansion *expansion, Choice *choice)
{
    keep_passing(expansion, choice, is_not_avoided);
    guint count = 0;
    Id preferred = find_preferred(expansion, choice, &count);
    if (count == 1)
        keep_only(choice, preferred);
}

static void narrow_to_first_preferred(Expansion *expansion, Choice *choice)
{
    guint count = 0;
    Id preferred = find_preferred(expansion, choice, &count);
    if (preferred)
        keep_only(choice, preferred);
}

static gboolean is_recommended(const Expansion *expansion, G_GNUC_UNUSED const Choice *choice,
                               Id package)
{
    return expansion_has(expansion, package, MARK_RECOMMENDED);
}

static void narrow_to_recommended(Expansion *expansion, Choice *choice)
{
    const GArray *picks = expansion->outcome->picks;
    while (expansion->recommenders < picks->len) {
        Id package = g_array_index(picks, Pick, expansion->recommenders++).package;
        const Solvable *solvable = packages_at(expansion->packages, package);
        for (const Id *each = capability_list(solvable, solvable->recommends); *each; each++) {
            for (const Id *provider = expansion_providers(expansion, *each); *provider; provider++)
                expansion_mark(expansion, *provider, MARK_RECOMMENDED);
        }
    }
    keep_passing(expansion, choice, is_recommended);
}

static gboolean is_supplementing(const Expansion *expansion, G_GNUC_UNUSED const Choice *choice,
                                 Id package)
{
    return expansion_is_supplementing(expansion, package);
}

static void narrow_to_supplementing(Expansion *expansion, Choice *choice)
{
    if (expansion->expander->takes_supplements)
        keep_passing(expansion, choice, is_supplementing);
}

static Problem *report(Expansion *expansion, const Choice *choice, gboolean is_warning)
{
    Problem *problem = (is_warning ? outcome_warn : outcome_fail)(
        expansion->outcome, PROBLEM_HAVE_CHOICE, choice->task->package, choice->task->dependency);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < choice->options.count; i++)
        g_ptr_array_add(names, (gpointer)expansion_name(expansion, choice->options.elements[i]));
    strings_sort(names);
    g_autofree char *listed = strings_join(names, " ");
    g_autofree char *need = problem_describe_need(problem, expansion->packages);
    problem_say(problem, "have choice for %s: %s", need, listed);
    queue_insertn(&problem->candidates, 0, choice->options.count, choice->options.elements);
    return problem;
}

static gboolean is_doubted(const Expansion *expansion, Id package)
{
    for (int i = 0; i < expansion->doubted->count; i++) {
        if (expansion->doubted->elements[i] == package)
            return TRUE;
    }
    return FALSE;
}

/* What a Prefer line would most likely name: the namesake, the workspace's, the plainest name. */
static int compare_guesses(gconstpointer a, gconstpointer b, gpointer data)
{
    const Expansion *expansion = ((gpointer *)data)[0];
    const Task *task = ((gpointer *)data)[1];
    const Packages *packages = expansion->packages;
    Id first = *(const Id *)a;
    Id second = *(const Id *)b;
    Id wanted = capability_name(expansion->pool, task->dependency);
    const char *first_name = expansion_name(expansion, first);
    const char *second_name = expansion_name(expansion, second);
    int order = is_doubted(expansion, first) - is_doubted(expansion, second);
    if (!order)
        order = (packages_at(packages, second)->name == wanted) -
                (packages_at(packages, first)->name == wanted);
    if (!order)
        order = packages_is_local(packages, second) - packages_is_local(packages, first);
    if (!order)
        order = (int)strlen(first_name) - (int)strlen(second_name);
    return order ? order : strcmp(first_name, second_name);
}

static void sort_by_likelihood(Expansion *expansion, Choice *choice)
{
    gpointer context[] = {expansion, choice->task};
    qsort_r(choice->options.elements, choice->options.count, sizeof(Id), compare_guesses, context);
}

static void give_up(Expansion *expansion, GArray *choices)
{
    for (guint i = 0; i < choices->len; i++) {
        Choice *choice = &g_array_index(choices, Choice, i);
        sort_by_likelihood(expansion, choice);
        report(expansion, choice, expansion->expander->guesses);
        if (expansion->expander->guesses) {
            queue_push(&expansion->guessed, choice->options.elements[0]);
            expansion_decide(expansion, choice->options.elements[0], choice->task);
            return;
        }
    }
}

static void choice_clear(gpointer choice)
{
    queue_free(&((Choice *)choice)->options);
}

/* A task that is settled here stays on the list, where the next round finds it met. */
void expansion_settle_choices(Expansion *expansion)
{
    static const Narrowing narrowings[] = {narrow_to_sole_preferred, narrow_to_first_preferred,
                                           narrow_to_recommended, narrow_to_supplementing};
    g_autoptr(GArray) choices = g_array_new(FALSE, FALSE, sizeof(Choice));
    g_array_set_clear_func(choices, choice_clear);
    for (guint i = 0; i < expansion->tasks.count; i++) {
        Choice choice = {&expansion->tasks.items[i]};
        for (const Id *option = choice.task->options; *option; option++) {
            if (expansion_admits(expansion, *option, NULL))
                queue_push(&choice.options, *option);
        }
        g_array_append_val(choices, choice);
    }
    for (gsize step = 0; step < G_N_ELEMENTS(narrowings) && !expansion->batch.count; step++) {
        for (guint i = 0; i < choices->len; i++) {
            Choice *choice = &g_array_index(choices, Choice, i);
            narrowings[step](expansion, choice);
            if (choice->options.count == 1)
                expansion_decide(expansion, choice->options.elements[0], choice->task);
        }
    }
    if (!expansion->batch.count)
        give_up(expansion, choices);
}
