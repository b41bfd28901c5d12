#include "push/siblings.h"

#include "cells/cell_set.h"
#include "push/wanted.h"
#include "util/graph.h"
#include "util/text.h"

GPtrArray *push_find_siblings(const CheckReport *report, const GPtrArray *chosen)
{
    GPtrArray *siblings = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_extend(queue, report->set->asked, NULL, NULL);
    for (guint i = 0; i < queue->len; i++) {
        Cell *cell = queue->pdata[i];
        if (!g_hash_table_add(seen, cell))
            continue;
        if (cell->needs)
            g_ptr_array_extend(queue, cell->needs, NULL, NULL);
        const Variant *variant = cell->variant;
        if (!g_ptr_array_find((GPtrArray *)chosen, variant, NULL))
            graph_add_edge(siblings, (gpointer)variant);
    }
    return siblings;
}

void push_warn_of_siblings(const PushPlan *plan, const GPtrArray *siblings)
{
    if (!siblings->len)
        return;
    PushOptions options = *plan->options;
    options.variants = siblings;
    options.is_everything = options.prune = options.dry_run = FALSE;
    options.fetch.offline = TRUE;
    g_autoptr(GError) failure = NULL;
    g_autoptr(PushPlan) theirs = push_plan_new(&options);
    theirs->project->action = plan->project->action;
    theirs->repositories = g_ptr_array_ref(plan->repositories);
    gboolean planned = push_plan_packages(theirs, &failure);

    g_autoptr(GPtrArray) names = strings_new();
    for (guint i = 0; !planned && i < siblings->len; i++)
        strings_add_once(names, ((Variant *)siblings->pdata[i])->name);
    for (guint i = 0; planned && i < theirs->steps->len; i++) {
        const PushStep *step = theirs->steps->pdata[i];
        if (step->files)
            strings_add_once(names, step->wanted->variant->name);
    }
    strings_sort(names);
    g_autofree char *list = strings_join(names, " ");
    if (failure)
        g_warning("the check counted on packages that this push leaves out (%s), and they cannot "
                  "be compared with the server's: %s",
                  list, failure->message);
    else if (names->len)
        g_warning("the check counted on packages that the project lacks, or has in another state, "
                  "and that this push leaves out: %s",
                  list);
}
