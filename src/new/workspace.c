#include "new/workspace.h"

#include "checkout/checkout.h"
#include "render/render.h"
#include "util/error.h"
#include "util/file.h"
#include "util/file_batch.h"
#include "workspace/open.h"

static gboolean add_package(GPtrArray *outputs, const char *specs, const Variant *variant,
                            GError **error)
{
    g_autofree char *files_dir = g_build_filename(specs, variant->package->name, NULL);
    g_autoptr(GPtrArray) files = spec_local_files(variant, error);
    return files && outputs_add_copy(outputs, specs, variant->package->path, error) &&
           outputs_add_copies(outputs, files_dir, files, error);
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
    outputs_add_text(outputs, folder, "ohpcgen.yaml", settings);

    g_autofree char *specs = g_build_filename(folder, "specs", NULL);
    g_autoptr(GPtrArray) variants =
        copied ? workspace_select(catalogue, copied, error) : g_ptr_array_new();
    for (guint i = 0; variants && i < variants->len; i++)
        if (!add_package(outputs, specs, variants->pdata[i], error))
            return NULL;
    if (!variants)
        return NULL;
    g_autofree char *other_spelling = g_build_filename(folder, "ohpcgen.yml", NULL);
    const char *existing = g_file_test(other_spelling, G_FILE_TEST_EXISTS)
                               ? other_spelling
                               : outputs_find_existing(outputs);
    if (existing) {
        error_set(error, "'%s' exists already", existing);
        return NULL;
    }
    return file_make_dir(specs, error) ? outputs_write(outputs, error) : NULL;
}
