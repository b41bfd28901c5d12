#include "new/workspace.h"

#include "checkout/checkout.h"
#include "render/render.h"
#include "util/error.h"
#include "util/file.h"
#include "util/file_batch.h"
#include "util/paths.h"
#include "workspace/open.h"
#include "workspace/package_file.h"

static gboolean add_package(GPtrArray *outputs, const char *specs, const Variant *variant,
                            GError **error)
{
    g_autofree char *files_dir = g_build_filename(specs, variant->package->name, NULL);
    g_autoptr(GPtrArray) files = spec_local_files(variant, error);
    return files && outputs_add_copy(outputs, specs, variant->package->path, error) &&
           outputs_add_copies(outputs, files_dir, files, error);
}

/* A description replaces such a spec, and so may have its name. */
static gboolean is_component(const Workspace *workspace, const PackageFile *file)
{
    return workspace->ohpc &&
           g_str_has_prefix(path_below(file->path, workspace->root), "components/");
}

GPtrArray *workspace_init(const char *folder, char *const *copied, GError **error)
{
    g_autoptr(Workspace) catalogue = workspace_open_catalogue(error);
    g_autoptr(json_t) values = json_pack("{sb}", "in_checkout", ohpc_tree_is_at(folder));
    g_autofree char *settings =
        catalogue ? render_template(catalogue, "new/ohpcgen.yaml", values, error) : NULL;
    if (!settings)
        return NULL;
    g_autoptr(GPtrArray) outputs = outputs_new();
    g_autofree char *usual = g_build_filename(folder, "ohpcgen.yaml", NULL);
    g_autofree char *other_spelling = g_build_filename(folder, "ohpcgen.yml", NULL);
    gboolean has_other = g_file_test(other_spelling, G_FILE_TEST_EXISTS);
    gboolean joins = copied && (has_other || g_file_test(usual, G_FILE_TEST_EXISTS));
    if (!joins)
        outputs_add_text(outputs, folder, "ohpcgen.yaml", settings);

    g_autoptr(Workspace) own = joins ? workspace_open(folder, NULL, error) : NULL;
    if (joins && !own)
        return NULL;
    const Node *folders = own ? node_get(own->settings, "packages") : NULL;
    g_autofree char *specs = node_item_count(folders) ? setting_resolve_path(node_item(folders, 0))
                                                      : g_build_filename(folder, "specs", NULL);
    g_autoptr(GPtrArray) variants =
        copied ? workspace_select(catalogue, copied, error) : g_ptr_array_new();
    for (guint i = 0; variants && i < variants->len; i++)
        if (!add_package(outputs, specs, variants->pdata[i], error))
            return NULL;
    if (!variants)
        return NULL;
    const char *existing = has_other && !joins ? other_spelling : outputs_find_existing(outputs);
    for (guint i = 0; own && !existing && i < variants->len; i++) {
        const Package *package = ((Variant *)variants->pdata[i])->package;
        const PackageFile *namesake = package_files_find(own->packages->members, package->name);
        existing = namesake && !is_component(own, namesake) ? namesake->path : NULL;
    }
    if (existing) {
        error_set(error, "'%s' exists already, and init replaces no file; %s", existing,
                  own ? "remove it first to get a fresh copy"
                      : "add to that workspace with 'ohpcgen new' or 'ohpcgen init --copy'");
        return NULL;
    }
    return file_make_dir(specs, error) ? outputs_write(outputs, error) : NULL;
}
