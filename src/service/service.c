#include "service/service.h"

#include <string.h>

#include "description/read.h"
#include "description/sources.h"
#include "document/document.h"
#include "obs/multibuild.h"
#include "render/lock.h"
#include "render/render.h"
#include "service/input.h"
#include "util/error.h"
#include "util/file_batch.h"
#include "util/text.h"
#include "workspace/load.h"
#include "workspace/open.h"

#define MOST_LOCAL_BYTES (64 * MIB)

static gboolean is_wanted(const Input *input, const char *wanted)
{
    g_autofree char *ending = g_strconcat("/", wanted, NULL);
    return g_str_equal(input->name, wanted) || g_str_has_suffix(input->name, ending);
}

/* OBS calls a maintenance branch NAME.PROJECT, and builds NAME.spec in it. */
static char *without_branch_suffix(const char *package)
{
    return package ? g_strndup(package, strcspn(package, ".")) : NULL;
}

static gboolean is_named_after(const Input *input, const char *package)
{
    g_autofree char *stem = g_path_get_basename(input->name);
    *strrchr(stem, '.') = '\0';
    return !g_strcmp0(stem, package);
}

static gboolean may_be_description(const Input *input)
{
    g_autofree char *base = g_path_get_basename(input->name);
    return description_has_extension(base) && !g_str_has_prefix(base, "ohpcgen.y") &&
           *base != '.' && !strstr(input->name, "/.");
}

static GPtrArray *find_candidates(const GPtrArray *inputs, const ServiceRequest *request)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    g_autoptr(GPtrArray) branched = g_ptr_array_new();
    g_autofree char *origin = without_branch_suffix(request->obs_package);
    for (guint i = 0; i < inputs->len; i++) {
        Input *input = inputs->pdata[i];
        if (!may_be_description(input) ||
            (request->description && !is_wanted(input, request->description)))
            continue;
        g_ptr_array_add(all, input);
        if (is_named_after(input, request->obs_package) ||
            (request->variant && is_named_after(input, request->variant)))
            g_ptr_array_add(named, input);
        if (is_named_after(input, origin))
            g_ptr_array_add(branched, input);
    }
    return g_ptr_array_ref(named->len ? named : branched->len ? branched : all);
}

/* Under osc, obs_scm leaves a checkout and an archive of it, and tar adds another. */
static gboolean are_copies(const Input *a, const Input *b)
{
    g_autoptr(GBytes) first = input_read(a, DOCUMENT_MOST_BYTES, NULL);
    g_autoptr(GBytes) second = input_read(b, DOCUMENT_MOST_BYTES, NULL);
    return first && second && g_bytes_equal(first, second);
}

static const Input *find_description(GPtrArray *inputs, const ServiceRequest *request,
                                     GError **error)
{
    g_autoptr(GPtrArray) found = find_candidates(inputs, request);
    if (!found->len) {
        if (!inputs_add_nested(inputs, request->outdir, error))
            return NULL;
        g_ptr_array_unref(found);
        found = find_candidates(inputs, request);
    }
    while (found->len > 1 && are_copies(found->pdata[0], found->pdata[1]))
        g_ptr_array_remove_index(found, 1);
    if (found->len == 1)
        return found->pdata[0];
    if (found->len)
        error_set(error,
                  "both '%s' and '%s' could be the description; name one in the "
                  "'description' parameter",
                  ((Input *)found->pdata[0])->name, ((Input *)found->pdata[1])->name);
    else
        error_set(error,
                  "the package has no description '%s' (links are not followed); add one, or name "
                  "it in the 'description' parameter",
                  request->description ? request->description : "NAME.yaml");
    return NULL;
}

static char *read_text(const Input *input, GError **error)
{
    g_autoptr(GBytes) bytes = input_read(input, DOCUMENT_MOST_BYTES, error);
    return bytes ? file_decode_text(input->name, g_bytes_get_data(bytes, NULL),
                                    g_bytes_get_size(bytes), error)
                 : NULL;
}

/* In NAME/ beside the description, right beside it, or in the package itself. That comes last,
 * since osc's local modes leave our earlier copies there. */
static const Input *find_companion(const GPtrArray *inputs, const Input *description,
                                   const char *name)
{
    g_autofree char *stem = g_path_get_basename(description->name);
    *strrchr(stem, '.') = '\0';
    g_autofree char *below = g_build_filename(stem, name, NULL);
    const Input *found = inputs_find_beside(inputs, description, below);
    found = found ? found : inputs_find_beside(inputs, description, name);
    return found ? found : inputs_find_beside(inputs, NULL, name);
}

static Workspace *open_workspace(const GPtrArray *inputs, const Input *description, GError **error)
{
    const Input *lock = inputs_find_beside(inputs, NULL, LOCK_FILE_NAME)
                            ?: find_companion(inputs, description, LOCK_FILE_NAME);
    g_autofree char *text = lock ? read_text(lock, error) : NULL;
    return lock && !text ? NULL : workspace_open_locked(LOCK_FILE_NAME, text, error);
}

static const Variant *choose_variant(const Package *package, const ServiceRequest *request,
                                     GError **error)
{
    const char *name = request->variant ? request->variant : request->obs_package;
    const Variant *variant = name ? package_find_variant(package, name) : NULL;
    g_autofree char *origin = without_branch_suffix(request->obs_package);
    if (!variant && !request->variant && origin)
        variant = package_find_variant(package, origin);
    if (variant || !request->variant)
        return variant ? variant : package->variants->pdata[0];
    g_autofree char *hint = text_suggest(name, package->variant_names);
    error_set(error, "unknown variant '%s'%s", name, hint);
    return NULL;
}

/* A build sees only the package's own files, so patches in a checkout come out with the spec. */
static gboolean add_local_files(GPtrArray *outputs, const char *outdir, const GPtrArray *names,
                                const GPtrArray *inputs, const Input *description, GError **error)
{
    for (guint i = 0; i < names->len; i++) {
        const Node *name = names->pdata[i];
        const Input *file = find_companion(inputs, description, name->text);
        if (!file)
            return position_error(error, &name->position, "the package has no file '%s'",
                                  name->text);
        if (!input_is_nested(file))
            continue;
        GBytes *data = input_read(file, MOST_LOCAL_BYTES, error);
        if (!data)
            return FALSE;
        outputs_add_bytes(outputs, outdir, name->text, data, FALSE);
    }
    return TRUE;
}

gboolean service_run(const ServiceRequest *request, GError **error)
{
    g_autoptr(GPtrArray) inputs = inputs_list_package();
    const Input *description = find_description(inputs, request, error);
    g_autoptr(Workspace) workspace =
        description ? open_workspace(inputs, description, error) : NULL;
    g_autofree char *text = workspace ? read_text(description, error) : NULL;
    g_autoptr(Package) package =
        text ? workspace_parse_description(workspace, description->name, text, error) : NULL;
    const Variant *variant = package ? choose_variant(package, request, error) : NULL;
    g_autoptr(Spec) spec =
        variant ? spec_render(workspace, variant, SPEC_STYLE_PLAIN, error) : NULL;
    if (!spec)
        return FALSE;

    g_autoptr(GPtrArray) outputs = outputs_new();
    g_autoptr(GPtrArray) local_files = description_local_files(variant);
    if (!add_local_files(outputs, request->outdir, local_files, inputs, description, error))
        return FALSE;
    g_autofree char *spec_text = obs_multibuild_spec(workspace, variant, spec->text);
    g_autofree char *flavors = obs_multibuild_text(workspace, variant);
    outputs_add_text(outputs, request->outdir, spec->file_name, spec_text);
    if (flavors)
        outputs_add_text(outputs, request->outdir, "_multibuild", flavors);
    g_autoptr(GPtrArray) written = outputs_write(outputs, error);
    return written != NULL;
}
