#include "report/resolve.h"

#include <string.h>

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

void resolve_print_root(const Resolution *resolution)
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

void resolve_print_why(const Resolution *resolution, const RootEntry *entry)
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

void resolve_print_problems(const Resolution *resolution, const char *heading)
{
    for (guint i = 0; i < resolution->problems->len; i++) {
        const Problem *problem = resolution->problems->pdata[i];
        g_autoptr(GPtrArray) lines = problem_explain(problem);
        g_autofree char *text = strings_join(lines, "\n  ");
        if (problem->is_warning) {
            g_warning("no project config is known, and OBS would need one\n  %s", text);
            continue;
        }
        output_print_coloured(COLOUR_RED, "error: ");
        output_print("%s\n  %s\n", heading, text);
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

json_t *resolve_to_json(const char *label, const Resolution *resolution, const char *failure)
{
    g_autoptr(GPtrArray) entries = sort_root(resolution);
    json_t *problems = json_array();
    for (guint i = 0; i < resolution->problems->len; i++)
        json_array_append_new(problems, problem_to_json(resolution->problems->pdata[i]));
    return json_pack("{so ss so so}", "label", json_from_text(label), "status",
                     resolution->ok ? "ok" : failure, "packages",
                     entries_to_json(resolution, entries), "problems", problems);
}

json_t *resolve_why_to_json(const Resolution *resolution, const RootEntry *entry)
{
    g_autoptr(GPtrArray) chain = entry ? trace(resolution, entry) : g_ptr_array_new();
    return entries_to_json(resolution, chain);
}
