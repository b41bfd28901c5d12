#include "description/package.h"

#include "util/text.h"

static void variant_free(gpointer data)
{
    Variant *variant = data;
    g_free(variant->name);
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
    g_ptr_array_unref(package->variants);
    g_ptr_array_unref(package->variant_names);
    g_free(package);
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
