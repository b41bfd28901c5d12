#include "export/export.h"

#include "render/lock.h"
#include "render/scram.h"
#include "source/fetch.h"
#include "util/file_batch.h"

/* OpenHPC checks its downloads against this file, which needs every one of them in the cache. */
static gboolean add_checksums(GPtrArray *outputs, const char *folder, const Variant *variant,
                              GError **error)
{
    g_autoptr(GPtrArray) sources = description_sources(variant);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < sources->len; i++) {
        const Source *source = sources->pdata[i];
        if (source_is_local(source))
            continue;
        g_autofree char *path = source_find_cached(source);
        if (!path) {
            g_message("no ohpc.checksums for '%s' yet; run 'ohpcgen fetch %s' first", variant->name,
                      variant->name);
            return TRUE;
        }
        g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
        if (!file)
            return FALSE;
        g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
        g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA512, bytes);
        g_string_append_printf(text, "SHA512 (%s) = %s\n", source->file, sum);
    }
    if (text->len)
        outputs_add_text(outputs, folder, "ohpc.checksums", text->str);
    return TRUE;
}

static gboolean add_variant(GPtrArray *outputs, const char *top, Workspace *workspace,
                            const Variant *variant, const ExportOptions *options, GError **error)
{
    gboolean is_component = options->style == SPEC_STYLE_OHPC;
    gboolean is_described = !variant->package->hand_written;
    g_autofree char *folder = g_build_filename(top, variant->name, NULL);
    g_autofree char *specs = g_build_filename(folder, is_component ? "SPECS" : NULL, NULL);
    g_autofree char *sources = g_build_filename(folder, is_component ? "SOURCES" : NULL, NULL);
    g_autoptr(Spec) spec = spec_render(workspace, variant, options->style, error);
    if (!spec)
        return FALSE;
    outputs_add_text(outputs, specs, spec->file_name, spec->text);
    if (options->lock && is_described) {
        g_autofree char *lock = lock_render(workspace, variant->package, error);
        if (!lock)
            return FALSE;
        outputs_add_text(outputs, folder, LOCK_FILE_NAME, lock);
    }
    if (options->scram && is_described) {
        g_autofree char *name = g_strconcat(variant->name, ".xml", NULL);
        g_autofree char *tool = render_scram(workspace, variant, error);
        if (!tool)
            return FALSE;
        outputs_add_text(outputs, folder, name, tool);
    }
    g_autoptr(GPtrArray) local_files = spec_local_files(variant, error);
    return local_files && outputs_add_copies(outputs, sources, local_files, error) &&
           (!is_component || !is_described || add_checksums(outputs, sources, variant, error));
}

GPtrArray *export_specs(Workspace *workspace, const GPtrArray *variants, const char *folder,
                        const ExportOptions *options, GError **error)
{
    g_autoptr(GPtrArray) outputs = outputs_new();
    for (guint i = 0; i < variants->len; i++) {
        const Variant *variant = variants->pdata[i];
        /* The variants of a hand-written spec are one file. */
        if (variant->package->hand_written && i &&
            ((Variant *)variants->pdata[i - 1])->package == variant->package)
            continue;
        if (!variant_is_further_flavor(variant) &&
            !add_variant(outputs, folder, workspace, variant, options, error))
            return NULL;
    }
    return outputs_write(outputs, error);
}
