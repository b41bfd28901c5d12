/* What a verdict cannot know: names beyond a snapshot, and what only a build will provide. */
#include <string.h>

#include "resolve/pool/closure.h"
#include "resolve/resolver_parts.h"

typedef struct {
    Packages *packages;
    Outcome *outcome;
    Outcome *outside;
    IdSet reported; /* names */
} Review;

/* A package that is newer than the snapshot may be needed by its siblings. To OBS a second provider
 * is a tie, so there it settles only its own name, with or without the architecture. */
static gboolean settles(const Review *review, Id provider, Id name)
{
    Packages *packages = review->packages;
    if (!packages_is_local(packages, provider))
        return FALSE;
    const char *text = pool_id2str(packages->pool, name);
    g_autofree char *bare = g_strndup(text, strcspn(text, "("));
    return review->outcome->view != VIEW_OBS ||
           g_str_equal(bare, packages_get_binary(packages, provider)->name);
}

static gboolean is_covered(const Review *review, Id package, Id name)
{
    Packages *packages = review->packages;
    gboolean is_covered = TRUE;
    for (guint i = 0; is_covered && i < packages->repositories->len; i++)
        is_covered =
            repository_covers(packages->repositories->pdata[i], pool_id2str(packages->pool, name));
    if (is_covered || name_is_rpmlib(packages->pool, name))
        return TRUE;
    if (package && review->outcome->view == VIEW_OBS && name_is_path(packages->pool, name))
        return TRUE;
    const Id *provider = packages_find_providers(packages, VIEW_ALL, name);
    while (*provider && !settles(review, *provider, name))
        provider++;
    return *provider != 0;
}

static void review_coverage(Review *review, Id package, Id dependency)
{
    g_auto(Queue) names = {0};
    capability_list_names(review->packages->pool, dependency, &names);
    for (int i = 0; i < names.count; i++) {
        Id name = names.elements[i];
        if (is_covered(review, package, name) || !id_set_add(&review->reported, name))
            continue;
        problem_say(outcome_fail(review->outside, PROBLEM_OUTSIDE_SNAPSHOT, package, dependency),
                    "the snapshot does not know who provides %s",
                    pool_id2str(review->packages->pool, name));
    }
}

static void review_presumption(Review *review, Id package, Id dependency)
{
    Packages *packages = review->packages;
    Id successor = GPOINTER_TO_INT(id_table_get(packages->presumed, dependency));
    if (!successor || successor == package || !outcome_find(review->outcome, successor) ||
        *packages_find_providers(packages, review->outcome->view, dependency) != successor ||
        !id_set_add(&review->reported, capability_name(packages->pool, dependency)))
        return;
    Problem *problem =
        outcome_warn(review->outcome, PROBLEM_KNOWN_AFTER_BUILD, package, dependency);
    queue_push(&problem->candidates, successor);
    g_autofree char *need = problem_describe_need(problem, packages);
    problem_say(problem, "only a build can show whether %s provides %s",
                packages_get_binary(packages, successor)->name, need);
}

static void review_wanted(Review *review, const Queue *dependencies)
{
    for (int i = 0; i < dependencies->count; i++) {
        review_coverage(review, 0, dependencies->elements[i]);
        review_presumption(review, 0, dependencies->elements[i]);
    }
}

static void review_package(Review *review, Id package)
{
    Packages *packages = review->packages;
    GHashTable *covered = packages->covered[review->outcome->view];
    gboolean is_open = packages_is_local(packages, package) && !id_table_get(covered, package);
    if (!is_open && !g_hash_table_size(packages->presumed))
        return;
    const Solvable *solvable = packages_at(packages, package);
    for (const Id *each = capability_list(solvable, solvable->requires); *each; each++) {
        if (is_open)
            review_coverage(review, package, *each);
        review_presumption(review, package, *each);
    }
    if (is_open && !review->outside->errors && !review->reported.members.count)
        g_hash_table_add(covered, GINT_TO_POINTER(package));
}

void outcome_add_caveats(Outcome *outcome, Packages *packages, const Wants *wants)
{
    g_autoptr(Outcome) outside = outcome_new(outcome->view);
    Review review = {packages, outcome, outside};
    review_wanted(&review, &wants->named);
    review_wanted(&review, &wants->provided);
    for (guint i = 0; packages->local->nsolvables && i < outcome->picks->len; i++)
        review_package(&review, g_array_index(outcome->picks, Pick, i).package);
    id_set_clear(&review.reported);
    if (outside->errors) {
        g_ptr_array_set_size(outcome->problems, 0);
        outcome_take_problems(outcome, outside);
    }
}
