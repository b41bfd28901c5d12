#include "render/lock.h"

#include <string.h>

#include "rpmtext/dependency.h"
#include "util/text.h"
#include "workspace/templates.h"
#include "workspace/uses.h"

#define LOCK_FORMAT 1

static const char *const whole_settings[] = {
    "conditions", "module_format", "module_requires", "arches", "distro_classes",
};

static json_t *family_names(const GPtrArray *families)
{
    json_t *names = json_array();
    for (guint i = 0; i < families->len; i++)
        json_array_append_new(names, json_string(((Family *)families->pdata[i])->name));
    return names;
}

static void add_matrix(json_t *lock, const Workspace *workspace)
{
    const Matrix *matrix = &workspace->matrix;
    json_t *names = json_array();
    json_t *distros = json_object();
    for (guint i = 0; i < matrix->distros->len; i++) {
        const Distro *distro = matrix->distros->pdata[i];
        json_array_append_new(names, json_string(distro->name));
        json_object_set_new(distros, distro->name, node_to_json(distro->node));
    }
    g_autoptr(GPtrArray) skip =
        node_strings(node_get(node_get(workspace->settings, "matrix"), "skip"));
    json_object_update_new(lock, json_pack("{s{so so so so so} so}", "matrix", "distros", names,
                                           "arches", json_from_strings(matrix->arches), "compilers",
                                           family_names(matrix->compilers), "mpis",
                                           family_names(matrix->mpis), "skip",
                                           json_from_strings(skip), "distros", distros));
}

static gboolean has_class_in_specs(const GPtrArray *families, const char *class)
{
    for (guint i = 0; i < families->len; i++) {
        const Family *family = families->pdata[i];
        if (family->in_specs && g_str_equal(family->class, class))
            return TRUE;
    }
    return FALSE;
}

/* A family that specs do not know and `text` does not name is left out, so that defining it
 * changes no lock and rebuilds nothing. */
static json_t *family_table(const GPtrArray *families, const char *text)
{
    json_t *table = json_object();
    for (guint i = 0; i < families->len; i++) {
        const Family *family = families->pdata[i];
        if (!family->in_specs && !strstr(text, family->name) &&
            (!strstr(text, family->class) || has_class_in_specs(families, family->class)))
            continue;
        json_t *entry = node_to_json(family->node);
        json_object_set_new(entry, "in_specs", json_string(family->in_specs ? "true" : "false"));
        json_object_set_new(table, family->name, entry);
    }
    return table;
}

static void add_families(json_t *lock, const Targets *targets, const Package *package)
{
    g_autoptr(json_t) read = json_pack("[O]", lock);
    for (guint i = 0; i < package->variants->len; i++)
        json_array_append_new(read, node_to_json(((Variant *)package->variants->pdata[i])->tree));
    g_autofree char *text = json_dumps(read, 0);
    json_object_set_new(lock, "compilers", family_table(targets->compilers, text));
    json_object_set_new(lock, "mpis", family_table(targets->mpis, text));
}

/* The entries of the name map for any text below `node`. */
static void add_system_packages(json_t *used, const Node *table, const Node *node)
{
    for (guint i = 0; i < node_count(node); i++)
        add_system_packages(used, table, node_at(node, i));
    if (!node || !node->text)
        return;
    g_auto(Dependency) dependency = dependency_parse(node->text);
    const Node *entry = node_get(table, dependency.name);
    if (entry)
        json_object_set_new(used, entry->key, node_to_json(entry));
}

static void add_used_packages(json_t *stack, const Workspace *workspace, const Variant *variant)
{
    gboolean is_bundle = build_is_bundle(&variant->description.build);
    g_autoptr(GPtrArray) items = variant_select(variant, variant->description.uses, NULL);
    for (guint i = 0; i < items->len; i++) {
        g_autoptr(Use) use = use_resolve(workspace, variant, items->pdata[i], NULL);
        const Variant *used = use->variant;
        if (used->package != variant->package && (is_bundle || !json_object_get(stack, use->key)))
            json_object_set_new(stack, use->key, stack_entry(workspace, used, is_bundle));
    }
}

static gboolean add_templates(json_t *lock, const Workspace *workspace, const GPtrArray *systems,
                              GError **error)
{
    json_t *templates = json_object();
    json_object_set_new(lock, "templates", templates);
    g_autoptr(GPtrArray) names = template_override_names(workspace);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (g_str_has_prefix(name, "new/") || g_str_has_prefix(name, "page/") ||
            (g_str_has_prefix(name, "build/") && g_str_has_suffix(name, ".spec") &&
             !strings_contain(systems, name)))
            continue;
        g_autofree char *text = template_file_read(workspace, name, error);
        if (!text)
            return FALSE;
        json_object_set_new(templates, name, json_string(*text ? text : "{{! empty }}"));
    }
    return TRUE;
}

char *lock_render(const Workspace *workspace, const Package *package, GError **error)
{
    const Node *settings = workspace->settings;
    const Node *name_map = node_get(settings, "system_packages");
    json_t *stack = json_object();
    json_t *system_packages = json_object();
    g_autoptr(json_t) lock = json_pack("{sisoso}", "format", LOCK_FORMAT, "stack", stack,
                                       "system_packages", system_packages);
    g_autoptr(GPtrArray) systems = strings_new();
    add_system_packages(system_packages, name_map, node_get(settings, "module_requires"));
    for (guint i = 0; i < package->variants->len; i++) {
        const Variant *variant = package->variants->pdata[i];
        add_used_packages(stack, workspace, variant);
        add_system_packages(system_packages, name_map, variant->tree);
        g_ptr_array_add(systems,
                        g_strdup_printf("build/%s.spec", variant->description.build.system.text));
    }
    if (package->base) {
        g_autoptr(json_t) base = node_to_json(package->base);
        json_object_set_new(lock, "bases",
                            json_pack("{so}", node_get_text(package->document, "extends", ""),
                                      json_take_text(json_dumps(base, JSON_COMPACT))));
    }
    add_matrix(lock, workspace);
    for (gsize i = 0; i < G_N_ELEMENTS(whole_settings); i++)
        if (node_get(settings, whole_settings[i]))
            json_object_set_new(lock, whole_settings[i],
                                node_to_json(node_get(settings, whole_settings[i])));
    add_families(lock, workspace->targets, package);
    if (!add_templates(lock, workspace, systems, error))
        return NULL;
    g_autofree char *text = json_dumps(lock, JSON_INDENT(1));
    return g_strconcat(text, "\n", NULL);
}
