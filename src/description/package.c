#include "description/package.h"

#include "util/text.h"

static void variant_free(gpointer data)
{
    Variant *variant = data;
    g_free(variant->name);
    g_free(variant->flavor);
    node_free(variant->tree);
    condition_unref(variant->only);
    g_ptr_array_unref(variant->defines);
    g_clear_pointer(&variant->compilers, g_ptr_array_unref);
    g_clear_pointer(&variant->mpis, g_ptr_array_unref);
    g_free(variant);
}

Package *package_new(const char *name, const char *path, const char *files_dir)
{
    Package *package = g_new0(Package, 1);
    package->name = g_strdup(name);
    package->path = g_strdup(path);
    package->files_dir = g_strdup(files_dir);
    package->shared_files = strings_new();
    package->base_paths = strings_new();
    package->base_dirs = strings_new();
    package->shown_paths = g_ptr_array_new();
    package->variants = g_ptr_array_new_with_free_func(variant_free);
    package->variant_names = g_ptr_array_new();
    return package;
}

void package_free(Package *package)
{
    if (!package)
        return;
    g_free(package->name);
    g_free(package->path);
    g_free(package->files_dir);
    g_ptr_array_unref(package->shared_files);
    node_free(package->document);
    node_free(package->versions);
    node_free(package->base);
    g_ptr_array_unref(package->base_paths);
    g_ptr_array_unref(package->base_dirs);
    g_ptr_array_unref(package->shown_paths);
    g_ptr_array_unref(package->variants);
    g_ptr_array_unref(package->variant_names);
    g_free(package);
}

char *package_find_file(const Package *package, const char *name)
{
    for (guint i = 0; i <= package->base_dirs->len; i++) {
        g_autofree char *path =
            g_build_filename(i ? package->base_dirs->pdata[i - 1] : package->files_dir, name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    return g_build_filename(package->files_dir, name, NULL);
}

gboolean package_owns(const Package *package, const Node *node)
{
    return g_str_equal(node->position.file, package->document->position.file);
}

Variant *package_add_variant(Package *package, const char *name, Level level)
{
    Variant *variant = g_new0(Variant, 1);
    variant->package = package;
    variant->name = g_strdup(name);
    variant->level = level;
    variant->only = condition_constant(TRUE);
    variant->defines = strings_new();
    g_ptr_array_add(package->variants, variant);
    g_ptr_array_add(package->variant_names, variant->name);
    return variant;
}

Variant *package_add_described(Package *package, const char *name, Node *tree)
{
    const Description description = description_from(tree);
    Variant *variant = package_add_variant(package, name, level_from_name(description.level.text));
    variant->tree = tree;
    variant->description = description;
    if (!description.name.node)
        variant->description.name.text = variant->name;
    return variant;
}

static Level level_in(const Node *keys)
{
    return level_from_name(node_get_text(keys, "level", "standalone"));
}

void package_read_conditions(Package *package, const ConditionScope *outer, Findings *findings)
{
    /* What it inherits may speak of builds of its base that it does not have. */
    const Node *base_variants = node_get(package->base, "variants");
    Level highest = level_in(package->base);
    for (guint i = 0; i < node_count(base_variants); i++)
        highest = MAX(highest, level_in(node_at(base_variants, i)));
    for (guint i = 0; i < package->variants->len; i++) {
        const Variant *variant = package->variants->pdata[i];
        /* With its level missing, a description should hear of that mistake alone. */
        highest = MAX(highest, variant->description.level.node ? variant->level : LEVEL_MPI);
    }
    for (guint i = 0; i < package->variants->len; i++) {
        Variant *variant = package->variants->pdata[i];
        const Description *own = &variant->description;
        variant->scope = (ConditionScope){.targets = outer->targets,
                                          .workspace_conditions = outer->workspace_conditions,
                                          .variant = variant->name,
                                          .version = own->version.text,
                                          .conditions = own->conditions,
                                          .switches = own->switches,
                                          .variant_names = package->variant_names,
                                          .base_variants = base_variants,
                                          .level = variant->level,
                                          .level_above = highest};
        g_autoptr(Condition) only = own->only
                                        ? condition_parse(own->only, &variant->scope, findings)
                                        : condition_constant(TRUE);
        condition_narrow(&variant->only, only);
    }
}

const Variant *package_find_variant(const Package *package, const char *name)
{
    guint index = 0;
    return g_ptr_array_find_with_equal_func(package->variant_names, name, g_str_equal, &index)
               ? package->variants->pdata[index]
               : NULL;
}

const char *variant_get_label(const Variant *variant)
{
    return variant == variant->package->variants->pdata[0] ? NULL : variant->name;
}

GPtrArray *variant_items(const Variant *variant, const Node *list)
{
    return items_parse(list, &variant->scope, NULL);
}

GPtrArray *variant_select(const Variant *variant, const Node *list, const Target *target)
{
    g_autoptr(GPtrArray) items = variant_items(variant, list);
    return items_select(items, target);
}

gboolean variant_is_further_flavor(const Variant *variant)
{
    return variant->flavor && variant_get_label(variant);
}
