#include "render/render.h"

#include "description/sources.h"
#include "render/probe.h"
#include "render/values/values.h"
#include "template/template.h"
#include "util/file.h"
#include "util/text.h"
#include "workspace/templates.h"

#define MOST_SPEC_BYTES (16 * MIB)

static char *read_template(const char *name, gconstpointer workspace, GError **error)
{
    return template_file_read(workspace, name, error);
}

char *render_template(const Workspace *workspace, const char *name, json_t *values, GError **error)
{
    return template_expand(name, values, read_template, workspace, workspace->templates, NULL,
                           error);
}

/* rpm takes a spec in any encoding, so these bytes are not decoded. */
static Spec *read_hand_written(const Package *package, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(package->path, MOST_SPEC_BYTES, error);
    if (!bytes)
        return NULL;
    Spec *spec = g_new0(Spec, 1);
    *spec = (Spec){g_path_get_basename(package->path),
                   g_strdup(package->draft ?: g_bytes_get_data(bytes, NULL)), probes_new()};
    return spec;
}

Spec *spec_render(Workspace *workspace, const Variant *variant, SpecStyle style, GError **error)
{
    if (variant->package->hand_written)
        return read_hand_written(variant->package, error);
    if (!templates_check_keys(workspace, variant, error))
        return NULL;
    g_auto(Writer) writer = {0};
    writer_init(&writer, workspace, variant, style);
    g_autoptr(json_t) values = json_object();
    values_add_identity(&writer, values);
    values_add_dependencies(&writer, values);
    values_add_sources(&writer, values);
    values_add_build(&writer, values);
    values_add_module(&writer, values);
    values_add_files(&writer, values);
    values_add_system(&writer, values);
    values_add_changelog(&writer, values);
    values_add_setup(&writer, values);

    g_autoptr(Spec) spec = g_new0(Spec, 1);
    spec->file_name = g_strconcat(variant->name, ".spec", NULL);
    spec->probes = g_ptr_array_ref(writer.probes);
    spec->line_map = line_map_ref(writer.line_map);
    const char *top =
        template_is_format_1(workspace, "spec/main.spec") ? "format1/main.spec" : "spec/main.spec";
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(TemplateSpan));
    spec->text =
        template_expand(top, values, read_template, workspace, workspace->templates, spans, error);
    line_map_place(spec->line_map, spans);
    return spec->text ? g_steal_pointer(&spec) : NULL;
}

void spec_free(Spec *spec)
{
    g_free(spec->file_name);
    g_free(spec->text);
    g_ptr_array_unref(spec->probes);
    g_clear_pointer(&spec->line_map, line_map_unref);
    g_free(spec);
}

static GPtrArray *hand_written_files(const Package *package)
{
    GPtrArray *paths = strings_new();
    g_autoptr(GPtrArray) names = file_list_dir(package->files_dir);
    for (guint i = 0; i < package->shared_files->len; i++)
        strings_add_once(paths, package->shared_files->pdata[i]);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(package->files_dir, name, NULL);
        g_autofree char *ending = g_strconcat("/", name, NULL);
        gboolean is_shared = FALSE;
        for (guint j = 0; j < package->shared_files->len; j++)
            is_shared |= g_str_has_suffix(package->shared_files->pdata[j], ending);
        /* A lone spec's folder may hold other specs, and OBS takes no hidden file. */
        if (*name != '.' && !is_shared && !g_str_has_suffix(name, ".spec") &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR))
            strings_add_once(paths, path);
    }
    return paths;
}

GPtrArray *spec_local_files(const Variant *variant, GError **error)
{
    const Package *package = variant->package;
    if (package->hand_written)
        return hand_written_files(package);
    g_autoptr(GPtrArray) paths = strings_new();
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(GPtrArray) names = description_local_files(variant);
    for (guint i = 0; i < names->len; i++) {
        const Node *name = names->pdata[i];
        g_autofree char *path = package_find_file(package, name->text);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            strings_add_once(paths, path);
        else
            findings_add_mistake(
                findings, &name->position,
                "there is no file '%s'; local files go in the folder '%s' beside the "
                "description",
                name->text, package->name);
    }
    return findings_check(findings, error) ? g_steal_pointer(&paths) : NULL;
}
