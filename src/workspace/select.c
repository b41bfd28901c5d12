#include "workspace/select.h"

#include <string.h>

#include "util/error.h"
#include "util/text.h"
#include "workspace/clashes.h"
#include "workspace/load.h"
#include "workspace/package_index.h"

/* NULL when it has mistakes, which are added to `findings`. */
static const Package *package_file_load(PackageFile *file, const Workspace *workspace,
                                        Findings *findings)
{
    if (package_file_read(file, workspace) && !file->is_checked) {
        file->is_checked = TRUE;
        workspace_check_description(workspace, file->package, file->findings);
    }
    return package_file_report(file, findings) ? file->package : NULL;
}

GPtrArray *workspace_package_names(const Workspace *workspace)
{
    const GPtrArray *members = workspace->packages->members;
    GPtrArray *names = strings_new();
    for (guint i = 0; i < members->len; i++)
        g_ptr_array_add(names, g_strdup(((PackageFile *)members->pdata[i])->name));
    return names;
}

const Variant *workspace_find_variant(Workspace *workspace, const char *name, GError **error)
{
    g_autoptr(Findings) findings = findings_new();
    PackageFile *file = package_index_find(workspace, name);
    const Package *package = file ? package_file_load(file, workspace, findings) : NULL;
    return findings_check(findings, error) && package ? package_find_variant(package, name) : NULL;
}

static gboolean is_path(const char *typed)
{
    return strchr(typed, '/') || package_file_has_extension(typed) || g_str_equal(typed, ".");
}

/* All its variants, unless `name` is that of one besides the first. */
static void select_from(GPtrArray *selected, const Package *package, const char *name)
{
    const Variant *named = name ? package_find_variant(package, name) : NULL;
    for (guint i = 0; i < package->variants->len; i++) {
        Variant *variant = package->variants->pdata[i];
        if ((!named || !variant_get_label(named) || variant == named) &&
            !g_ptr_array_find(selected, variant, NULL))
            g_ptr_array_add(selected, variant);
    }
}

static gboolean check_unique(const GPtrArray *variants, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < variants->len; i++) {
        Variant *variant = variants->pdata[i];
        const Variant *earlier = g_hash_table_lookup(seen, variant->name);
        if (earlier)
            return error_set(error, "'%s' and '%s' both build '%s'; keep one",
                             earlier->package->path, variant->package->path, variant->name);
        g_hash_table_insert(seen, variant->name, variant);
    }
    return TRUE;
}

GPtrArray *workspace_select(Workspace *workspace, char *const *names, GError **error)
{
    guint count = names ? g_strv_length((char **)names) : 0;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    if (!count)
        g_ptr_array_extend(files, workspace->packages->members, NULL, NULL);
    /* Files join first, since one may be what another uses. */
    g_ptr_array_set_size(files, (int)MAX(count, files->len));
    for (guint i = 0; i < count; i++)
        files->pdata[i] = is_path(names[i]) ? package_index_join(workspace, names[i]) : NULL;

    g_autoptr(Findings) findings = findings_new();
    g_autoptr(GPtrArray) selected = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++) {
        const char *name = count ? names[i] : NULL;
        PackageFile *file = name && !is_path(name)
                                ? package_index_find_named(workspace, name, error)
                                : files->pdata[i];
        if (!file)
            return NULL;
        const Package *package = package_file_load(file, workspace, findings);
        if (package)
            select_from(selected, package, name);
    }
    if (!findings_check(findings, error) || !check_unique(selected, error))
        return NULL;
    variants_check_modules(selected, findings);
    return findings_check(findings, error) ? g_steal_pointer(&selected) : NULL;
}
