#include "report/resolve.h"

#include <string.h>

#include "report/check.h"
#include "report/finding.h"
#include "report/output.h"
#include "util/text.h"

static int compare_entries(gconstpointer a, gconstpointer b)
{
    const Binary *first = (*(const RootEntry *const *)a)->binary;
    const Binary *second = (*(const RootEntry *const *)b)->binary;
    int order = strcmp(first->name, second->name);
    return order ? order : strcmp(first->arch, second->arch);
}

static GPtrArray *sort_root(const Resolution *resolution)
{
    GPtrArray *entries = g_ptr_array_sized_new(resolution->root->len);
    for (guint i = 0; i < resolution->root->len; i++)
        g_ptr_array_add(entries, &g_array_index(resolution->root, RootEntry, i));
    g_ptr_array_sort(entries, compare_entries);
    return entries;
}

static char *describe_reason(const Resolution *resolution, const RootEntry *entry)
{
    g_autofree char *dependency = resolution_why(resolution, entry);
    gboolean is_own_name = g_str_equal(dependency, entry->binary->name);
    if (!entry->needed_by)
        return is_own_name ? g_strdup("asked for") : g_strdup_printf("asked for as %s", dependency);
    return g_strdup_printf("%s needs %s", entry->needed_by->name, is_own_name ? "it" : dependency);
}

static void print_root(const Resolution *resolution)
{
    g_autoptr(GPtrArray) entries = sort_root(resolution);
    int name = 0;
    int version = 0;
    int arch = 0;
    int repository = 0;
    for (guint i = 0; i < entries->len; i++) {
        const Binary *binary = ((const RootEntry *)entries->pdata[i])->binary;
        name = MAX(name, (int)strlen(binary->name));
        version = MAX(version, (int)strlen(binary->evr));
        arch = MAX(arch, (int)strlen(binary->arch));
        repository = MAX(repository, (int)strlen(binary->repository));
    }
    for (guint i = 0; i < entries->len; i++) {
        const Binary *binary = ((const RootEntry *)entries->pdata[i])->binary;
        g_autofree char *reason = describe_reason(resolution, entries->pdata[i]);
        output_print("%-*s  %-*s  %-*s  %-*s  ", name, binary->name, version, binary->evr, arch,
                     binary->arch, repository, binary->repository);
        output_print_coloured(COLOUR_DIM, "%s", reason);
        output_print("\n");
    }
}

/* Of RootEntry, from the one that was asked for down to `entry`. */
static GPtrArray *trace(const Resolution *resolution, const RootEntry *entry)
{
    GPtrArray *chain = g_ptr_array_new();
    g_ptr_array_add(chain, (gpointer)entry);
    /* A package always comes after the one that needed it. */
    for (const RootEntry *each = entry; entry->needed_by;) {
        if ((--each)->binary == entry->needed_by)
            g_ptr_array_insert(chain, 0, (gpointer)(entry = each));
        if (each == &g_array_index(resolution->root, RootEntry, 0))
            break;
    }
    return chain;
}

static void print_why(const Resolution *resolution, const RootEntry *entry)
{
    g_autoptr(GPtrArray) chain = trace(resolution, entry);
    for (guint i = 0; i < chain->len; i++) {
        const RootEntry *link = chain->pdata[i];
        g_autofree char *dependency = resolution_why(resolution, link);
        output_print("%s needs %s: %s %s in '%s'\n",
                     link->needed_by ? link->needed_by->name : "the root", dependency,
                     link->binary->name, link->binary->evr, link->binary->repository);
    }
}

static json_t *entry_to_json(const Resolution *resolution, const RootEntry *entry)
{
    g_autofree char *dependency = resolution_why(resolution, entry);
    json_t *json = binary_to_json(entry->binary);
    json_object_set_new(json, "needed_by",
                        json_from_text(entry->needed_by ? entry->needed_by->name : NULL));
    json_object_set_new(json, "dependency", json_from_text(dependency));
    return json;
}

static json_t *entries_to_json(const Resolution *resolution, const GPtrArray *entries)
{
    json_t *json = json_array();
    for (guint i = 0; i < entries->len; i++)
        json_array_append_new(json, entry_to_json(resolution, entries->pdata[i]));
    return json;
}

static void report_absence(const Resolution *resolution, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < resolution->root->len; i++)
        g_ptr_array_add(names, g_array_index(resolution->root, RootEntry, i).binary->name);
    const char *nearest = text_nearest(name, names);
    output_print("'%s' is not in the root", name);
    output_print(nearest ? "; did you mean '%s'?\n" : "\n", nearest);
}

static const char *status_of(const Roots *roots, const Resolution *resolution)
{
    return resolution->ok ? "ok" : roots->query->install ? "uninstallable" : "unresolvable";
}

void roots_print_one(const Roots *roots, const char *why, gboolean names_distro)
{
    const Resolution *resolution = g_array_index(roots->all, Root, 0).resolution;
    const Platform *platform = roots->query->platform;
    const RootEntry *subject = why ? roots_find(roots, why) : NULL;
    if (subject)
        print_why(resolution, subject);
    else if (why && resolution->ok)
        report_absence(resolution, why);
    else
        print_root(resolution);
    g_autoptr(GHashTable) explanations =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) reasons = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < resolution->findings->len; i++) {
        const Finding *finding = resolution->findings->pdata[i];
        char *explanation = finding_explain(finding);
        if (!g_hash_table_add(explanations, explanation))
            continue;
        g_autofree char *abridged = explanation_abridge(explanation, reasons);
        g_autofree char *text = text_replace(abridged, "\n", "\n  ");
        if (!finding_is_error(finding)) {
            g_warning("no project config is known, and OBS would need one\n  %s", text);
            continue;
        }
        output_print_coloured(COLOUR_RED, "error: ");
        output_print("%s on %s%s%s\n  %s\n", status_of(roots, resolution),
                     names_distro ? platform->distro->name : "", names_distro ? " " : "",
                     platform->arch, text);
    }
}

static json_t *root_to_json(const Roots *roots, const Root *root, const char *why)
{
    const Resolution *resolution = root->resolution;
    g_autoptr(GPtrArray) entries = sort_root(resolution);
    json_t *problems = json_array();
    for (guint i = 0; i < resolution->findings->len; i++)
        json_array_append(problems, ((const Finding *)resolution->findings->pdata[i])->details);
    json_t *json = json_pack("{so ss so so}", "label", json_from_text(root->label), "status",
                             status_of(roots, resolution), "packages",
                             entries_to_json(resolution, entries), "problems", problems);
    if (why) {
        const RootEntry *subject = roots_find(roots, why);
        g_autoptr(GPtrArray) chain = subject ? trace(resolution, subject) : g_ptr_array_new();
        json_object_set_new(json, "why", entries_to_json(resolution, chain));
    }
    return json;
}

void roots_print_json(const Roots *roots, const char *why)
{
    const RootQuery *query = roots->query;
    json_t *list = json_array();
    for (guint i = 0; i < roots->all->len; i++)
        json_array_append_new(list, root_to_json(roots, &g_array_index(roots->all, Root, i), why));
    output_json(json_pack(
        "{so ss ss ss so}", "environment", environment_to_json(query->environment), "distro",
        query->platform->distro->name, "arch", query->platform->arch, "rules",
        query->platform->uses_solver || query->install ? "solver" : "obs", "roots", list));
}

/* The packages of all the roots in the order of their names, since sorting each root by itself
 * would take longer than choosing it. */
typedef struct {
    GPtrArray *entries; /* of RootEntry: one for each package */
    GArray *places;     /* of guint, by a Binary's id: its place among those */
} NameOrder;

static guint *get_place(const NameOrder *order, const RootEntry *entry)
{
    if ((guint)entry->binary->id >= order->places->len)
        g_array_set_size(order->places, entry->binary->id + 1);
    return &g_array_index(order->places, guint, entry->binary->id);
}

static void sort_all_roots(const Roots *roots, const NameOrder *order)
{
    for (guint i = 0; i < roots->all->len; i++) {
        const GArray *root = g_array_index(roots->all, Root, i).resolution->root;
        for (guint j = 0; j < root->len; j++)
            if (!(*get_place(order, &g_array_index(root, RootEntry, j)))++)
                g_ptr_array_add(order->entries, &g_array_index(root, RootEntry, j));
    }
    g_ptr_array_sort(order->entries, compare_entries);
    for (guint i = 0; i < order->entries->len; i++)
        *get_place(order, order->entries->pdata[i]) = i;
}

static GPtrArray *list_names(const GArray *root, const NameOrder *order)
{
    g_autofree char *is_in_root = g_malloc0(order->entries->len + 1);
    for (guint i = 0; i < root->len; i++)
        is_in_root[*get_place(order, &g_array_index(root, RootEntry, i))] = TRUE;
    GPtrArray *names = g_ptr_array_sized_new(root->len);
    for (guint i = 0; i < order->entries->len; i++)
        if (is_in_root[i])
            g_ptr_array_add(names, ((const RootEntry *)order->entries->pdata[i])->binary->name);
    return names;
}

void roots_print_lines(const Roots *roots)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    g_autoptr(GArray) places = g_array_new(FALSE, TRUE, sizeof(guint));
    const NameOrder order = {entries, places};
    sort_all_roots(roots, &order);
    for (guint i = 0; i < roots->all->len; i++) {
        const Root *root = &g_array_index(roots->all, Root, i);
        const Resolution *resolution = root->resolution;
        g_autoptr(GPtrArray) names = list_names(resolution->root, &order);
        g_autofree char *fields = strings_join(resolution->ok ? names : resolution->errors, "\t");
        output_print("%s\t%s%s%s\n", root->label, status_of(roots, resolution), *fields ? "\t" : "",
                     fields);
    }
}
