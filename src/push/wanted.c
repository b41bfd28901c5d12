#include "push/wanted.h"

#include "description/placeholder.h"
#include "obs/documents.h"
#include "obs/multibuild.h"
#include "push/checkout_files.h"
#include "render/lock.h"
#include "render/render.h"
#include "util/error.h"
#include "util/text.h"

typedef struct {
    const PushOptions *options;
    /* The families as typed, on every distro and architecture, typed or not. Build flags come from
     * this, so that a narrowed push leaves the same flags as a full one. */
    Matrix wide;
    GPtrArray *places;
    GPtrArray *wanted;
    GHashTable *names;
} Builder;

static void wanted_free(gpointer data)
{
    Wanted *wanted = data;
    GPtrArray *arrays[] = {wanted->disabled, wanted->places, wanted->files, wanted->sources,
                           wanted->generated};
    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_clear_pointer(&arrays[i], g_ptr_array_unref);
    g_free(wanted->name);
    g_free(wanted->url);
    g_free(wanted);
}

static char *place_of(const Distro *distro, const char *arch)
{
    return g_strconcat(distro->obs_repository, "/", arch, NULL);
}

static GPtrArray *cells_of(const Matrix *matrix, const Variant *variant)
{
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    g_ptr_array_add(variants, (gpointer)variant);
    return matrix_all_cells(matrix, variants);
}

static gboolean same_families(const Target *a, const Target *b)
{
    return a->compiler == b->compiler && a->mpi == b->mpi;
}

/* The places where a cell with the families of `like` is built, or any cell for NULL. */
static GPtrArray *built_places(const Builder *builder, const GPtrArray *cells, const Cell *like)
{
    GPtrArray *places = strings_new();
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        Target target = cell->target;
        if ((like && !same_families(&target, &like->target)) ||
            cell_is_skipped(builder->options->workspace, cell))
            continue;
        g_autofree char *place = place_of(target.distro, target.arch);
        strings_add_once(places, place);
    }
    return places;
}

static gboolean any_built(const Builder *builder, const GPtrArray *cells, const Cell *like)
{
    g_autoptr(GPtrArray) places = built_places(builder, cells, like);
    return places->len > 0;
}

/* `built` is NULL for a package that is built nowhere. */
static Wanted *add_wanted(Builder *builder, const Variant *variant, const char *name,
                          const GPtrArray *built, GError **error)
{
    if (!obs_check_package_name(name, error))
        return NULL;
    const Wanted *earlier = g_hash_table_lookup(builder->names, name);
    if (earlier) {
        error_set(error, "'%s' and '%s' would both be the OBS package '%s'; rename one",
                  earlier->variant->name, variant->name, name);
        return NULL;
    }
    ObsLayout layout = builder->options->layout;
    Wanted *wanted = g_new(Wanted, 1);
    *wanted = (Wanted){
        g_strdup(name),
        variant,
        layout == LAYOUT_SERVICE && !variant->tree ? LAYOUT_MULTIBUILD : layout,
        strings_new(),
        g_ptr_array_ref(builder->places),
        .url = placeholders_fill(variant->description.url.text, variant, PLACEHOLDERS_PLAIN)};
    g_ptr_array_add(builder->wanted, wanted);
    g_hash_table_insert(builder->names, wanted->name, wanted);
    if (!built || !built->len)
        strings_add_once(wanted->disabled, OBS_EVERYWHERE);
    for (guint i = 0; built && built->len && i < builder->places->len; i++)
        if (!strings_contain(built, builder->places->pdata[i]))
            strings_add_once(wanted->disabled, builder->places->pdata[i]);
    return wanted;
}

static gboolean check_file_name(const Wanted *wanted, const char *name, GError **error)
{
    if (*name == '.' || !g_utf8_validate(name, -1, NULL) ||
        g_regex_match_simple("[[:cntrl:]]|^_meta$|^_service:", name, 0, 0))
        return error_set(error, "OBS does not take a file named '%s'", name);
    if (obs_files_find(wanted->files, name) || g_str_equal(name, OBS_MANIFEST))
        return error_set(error, "two of its files are named '%s'", name);
    return TRUE;
}

static gboolean add_path(Wanted *wanted, const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    return check_file_name(wanted, name, error) &&
           obs_file_set_path(obs_files_add(wanted->files, name, NULL, NULL), path, error);
}

/* It takes `text`, and adds nothing for NULL. */
static gboolean add_text(Wanted *wanted, const char *name, char *text, GError **error)
{
    g_autofree char *own = text;
    return !own || (check_file_name(wanted, name, error) &&
                    obs_files_add_text(wanted->files, name, own) != NULL);
}

/* Sets `download` if some are left to the server. */
static gboolean add_tarballs(const PushOptions *options, Wanted *wanted, gboolean *download,
                             GError **error)
{
    wanted->sources = description_sources(wanted->variant);
    for (guint i = 0; i < wanted->sources->len; i++) {
        const Source *source = wanted->sources->pdata[i];
        gboolean is_left = source->url && options->tarballs == TARBALLS_DOWNLOAD;
        *download |= is_left;
        if (is_left || source_is_local(source))
            continue;
        if (source->url && !source->sha256)
            return position_error(error, &source->node->position,
                                  "'%s' has no sha256, so it cannot be verified for upload; "
                                  "'ohpcgen fetch %s' shows the sum",
                                  source->file, wanted->variant->name);
        if (!check_file_name(wanted, source->file, error))
            return FALSE;
        obs_files_add(wanted->files, source->file, NULL, source->sha256)->source = source;
    }
    return TRUE;
}

static gboolean add_recipe(const PushOptions *options, Wanted *wanted, const Spec *spec,
                           GError **error)
{
    const Workspace *workspace = options->workspace;
    const Variant *variant = wanted->variant;
    if (wanted->layout == LAYOUT_LINK && variant->level != LEVEL_STANDALONE)
        return add_text(wanted, spec->file_name, g_strdup(spec->text), error);
    g_autofree char *text = obs_multibuild_spec(workspace, variant, spec->text);
    g_autofree char *flavors = obs_multibuild_text(workspace, variant);
    if (wanted->layout != LAYOUT_SERVICE)
        return add_text(wanted, spec->file_name, g_steal_pointer(&text), error) &&
               add_text(wanted, "_multibuild", g_steal_pointer(&flavors), error);

    wanted->generated = obs_files_new();
    g_autofree char *name = g_strconcat("_service:ohpcgen:", spec->file_name, NULL);
    obs_files_add_text(wanted->generated, name, text);
    if (flavors)
        obs_files_add_text(wanted->generated, "_service:ohpcgen:_multibuild", flavors);
    g_autofree char *lock = lock_render(workspace, variant->package, error);
    return lock && add_path(wanted, variant->package->path, error) &&
           add_text(wanted, LOCK_FILE_NAME, g_steal_pointer(&lock), error);
}

static gboolean add_files(const PushOptions *options, Wanted *wanted, GError **error)
{
    const Variant *variant = wanted->variant;
    g_autoptr(Spec) spec = spec_render(options->workspace, variant, SPEC_STYLE_PLAIN, error);
    g_autoptr(GPtrArray) paths = spec ? spec_local_files(variant, error) : NULL;
    wanted->files = obs_files_new();
    if (!paths || !add_recipe(options, wanted, spec, error))
        return FALSE;
    for (guint i = 0; i < paths->len; i++)
        if (!add_path(wanted, paths->pdata[i], error))
            return FALSE;

    /* A hand-written spec has no checksums to verify, so its addresses are left to the server. */
    gboolean download = !variant->tree &&
                        g_regex_match_simple("^(Source|Patch)\\d*\\s*:.*/", spec->text,
                                             G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    g_autoptr(GError) failure = NULL;
    char *constraints = obs_constraints_text(options->workspace->targets,
                                             variant->description.constraints.node, &failure);
    if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    if (!add_text(wanted, "_constraints", constraints, error) ||
        !push_add_checkout_constraints(options->workspace, wanted->name, wanted->files, error) ||
        (variant->tree ? !add_tarballs(options, wanted, &download, error)
                       : !push_add_checkout_service(options->workspace, variant->package, download,
                                                    wanted->files, error)))
        return FALSE;
    return (!variant->tree && wanted_has_services(wanted)) ||
           add_text(wanted, "_service",
                    obs_service_text(wanted->generated ? variant : NULL, download), error);
}

/* `cells` are all of the package's, and `chosen` those that the user named. */
static gboolean add_package(Builder *builder, const Variant *variant, const GPtrArray *cells,
                            const GPtrArray *chosen, gboolean is_parent, GError **error)
{
    g_autoptr(GPtrArray) built = built_places(builder, cells, NULL);
    if (built->len && !any_built(builder, chosen, NULL))
        return TRUE;
    Wanted *wanted = add_wanted(builder, variant, variant->name, is_parent ? NULL : built, error);
    if (!wanted || !built->len)
        return wanted != NULL;
    if (add_files(builder->options, wanted, error))
        return TRUE;
    if (!g_error_matches(*error, OHPCGEN_ERROR, ERROR_LOCATED))
        g_prefix_error(error, "cannot push '%s': ", variant->name);
    return FALSE;
}

static gboolean add_links(Builder *builder, const Variant *variant, const GPtrArray *chosen,
                          GError **error)
{
    Matrix whole = builder->options->workspace->matrix;
    whole.distros = builder->wide.distros;
    whole.arches = builder->wide.arches;
    g_autoptr(GPtrArray) cells = cells_of(&builder->wide, variant);
    g_autoptr(GPtrArray) family = cells_of(&whole, variant);
    g_ptr_array_extend_and_steal(family, cells_of(&builder->wide, variant));
    if (!add_package(builder, variant, family, chosen, TRUE, error))
        return FALSE;

    /* The cells of the first place have each pair of families once. */
    guint pairs = cells->len / (builder->wide.distros->len * builder->wide.arches->len);
    for (guint i = 0; i < pairs; i++) {
        const Cell *cell = cells->pdata[i];
        g_autoptr(GPtrArray) built = built_places(builder, cells, cell);
        if (built->len && !any_built(builder, chosen, cell))
            continue;
        g_autofree char *name = cell_obs_name(cell);
        Wanted *link = add_wanted(builder, variant, name, built, error);
        if (!link)
            return FALSE;
        if (!built->len)
            continue;
        g_autoptr(GPtrArray) defines = cell_defines(cell);
        g_autofree char *text =
            obs_link_text(builder->options->project.name, variant->name, defines);
        link->files = obs_files_new();
        obs_files_add_text(link->files, "_link", text);
        if (!push_add_checkout_constraints(builder->options->workspace, name, link->files, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean add_flavored(Builder *builder, const Variant *variant, const GPtrArray *chosen,
                             GError **error)
{
    const Workspace *workspace = builder->options->workspace;
    Matrix whole = workspace->matrix;
    whole.distros = builder->wide.distros;
    whole.arches = builder->wide.arches;
    g_autoptr(GPtrArray) cells = cells_of(&whole, variant);
    for (guint i = 0; i < chosen->len; i++) {
        const Cell *cell = chosen->pdata[i];
        if (cell_is_skipped(workspace, cell) || any_built(builder, cells, cell))
            continue;
        g_autofree char *flavor = target_flavor(&cell->target);
        return error_set(error,
                         "the flavors of '%s' come from the workspace's matrix, which lacks '%s'; "
                         "add it there, or use --layout link",
                         variant->name, flavor);
    }
    return add_package(builder, variant, cells, chosen, FALSE, error);
}

static GPtrArray *unite(const GPtrArray *usual, const GPtrArray *typed)
{
    GPtrArray *all = g_ptr_array_new();
    g_ptr_array_extend(all, (GPtrArray *)usual, NULL, NULL);
    for (guint i = 0; i < typed->len; i++)
        if (!g_ptr_array_find(all, typed->pdata[i], NULL))
            g_ptr_array_add(all, typed->pdata[i]);
    return all;
}

GPtrArray *push_wanted(const PushOptions *options, GError **error)
{
    g_auto(Matrix) narrow = {0};
    if (!matrix_narrow(options->workspace, options->filter, &narrow, error))
        return NULL;
    g_autoptr(GPtrArray) distros = unite(options->workspace->matrix.distros, narrow.distros);
    g_autoptr(GPtrArray) arches = unite(options->workspace->matrix.arches, narrow.arches);
    g_autoptr(GPtrArray) places = strings_new();
    for (guint i = 0; i < distros->len * arches->len; i++)
        g_ptr_array_add(places,
                        place_of(distros->pdata[i / arches->len], arches->pdata[i % arches->len]));
    g_autoptr(GPtrArray) wanted = g_ptr_array_new_with_free_func(wanted_free);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    Builder builder = {options, narrow, places, wanted, names};
    builder.wide.distros = distros;
    builder.wide.arches = arches;

    for (guint i = 0; i < options->variants->len; i++) {
        const Variant *variant = options->variants->pdata[i];
        if (variant_is_further_flavor(variant))
            variant = variant->package->variants->pdata[0];
        if (!g_hash_table_add(done, (gpointer)variant))
            continue;
        g_autoptr(GPtrArray) chosen = cells_of(&narrow, variant);
        gboolean linked = options->layout == LAYOUT_LINK && variant->level != LEVEL_STANDALONE;
        if (!(linked ? add_links : add_flavored)(&builder, variant, chosen, error))
            return NULL;
    }
    return g_steal_pointer(&wanted);
}

gboolean wanted_has_services(const Wanted *wanted)
{
    return wanted->files && obs_files_find(wanted->files, "_service");
}

ObsMetaEdit wanted_meta_edit(const Wanted *wanted)
{
    const char *summary = wanted->variant->description.summary.text;
    return (ObsMetaEdit){summary, wanted->variant->description.description.text, wanted->url,
                         wanted->disabled};
}
