#include "obs/multibuild.h"

#include "obs/xml.h"
#include "util/text.h"

typedef struct {
    char *name;       /* "" for the first families */
    GPtrArray *cells; /* borrowed */
    GPtrArray *skipped;
} Flavor;

static void flavor_free(gpointer data)
{
    Flavor *flavor = data;
    g_free(flavor->name);
    g_ptr_array_unref(flavor->cells);
    g_ptr_array_unref(flavor->skipped);
    g_free(flavor);
}

static gboolean is_first(const Family *family, const GPtrArray *own, const GPtrArray *usual)
{
    const GPtrArray *families = own ? own : usual;
    return !family || (families->len && families->pdata[0] == family);
}

static char *flavor_name(const Workspace *workspace, const Cell *cell)
{
    const Matrix *matrix = &workspace->matrix;
    if (is_first(cell->target.compiler, cell->variant->compilers, matrix->compilers) &&
        is_first(cell->target.mpi, cell->variant->mpis, matrix->mpis))
        return g_strdup("");
    return target_flavor(&cell->target);
}

static GPtrArray *all_cells(const Workspace *workspace, const Variant *variant)
{
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    g_ptr_array_add(variants, (gpointer)variant);
    return matrix_all_cells(&workspace->matrix, variants);
}

static GPtrArray *group_by_flavor(const Workspace *workspace, const GPtrArray *cells)
{
    GPtrArray *flavors = g_ptr_array_new_with_free_func(flavor_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < cells->len; i++) {
        Cell *cell = cells->pdata[i];
        g_autofree char *name = flavor_name(workspace, cell);
        Flavor *flavor = g_hash_table_lookup(by_name, name);
        if (!flavor) {
            flavor = g_new(Flavor, 1);
            *flavor = (Flavor){g_steal_pointer(&name), g_ptr_array_new(), g_ptr_array_new()};
            g_ptr_array_add(flavors, flavor);
            g_hash_table_insert(by_name, flavor->name, flavor);
        }
        g_ptr_array_add(flavor->cells, cell);
        if (cell_is_skipped(workspace, cell))
            g_ptr_array_add(flavor->skipped, cell);
    }
    return flavors;
}

/* OBS builds the empty flavor whatever the file says. */
static gboolean is_on_server(const Flavor *flavor)
{
    return !*flavor->name || flavor->skipped->len < flavor->cells->len;
}

char *obs_multibuild_text(const Workspace *workspace, const Variant *variant)
{
    g_autoptr(GPtrArray) cells = all_cells(workspace, variant);
    g_autoptr(GPtrArray) flavors = group_by_flavor(workspace, cells);
    g_autoptr(xmlDoc) document = xml_new("multibuild");
    for (guint i = 0; i < flavors->len; i++) {
        const Flavor *flavor = flavors->pdata[i];
        if (*flavor->name && is_on_server(flavor))
            xml_add(xml_root(document), "flavor", flavor->name);
    }
    return xml_child(xml_root(document), "flavor") ? xml_to_text(document) : NULL;
}

static guint count_on(const GPtrArray *cells, const Distro *distro, const char *arch)
{
    guint count = 0;
    for (guint i = 0; i < cells->len; i++) {
        const Target *target = &((Cell *)cells->pdata[i])->target;
        count += (!distro || target->distro == distro) && g_str_equal(target->arch, arch);
    }
    return count;
}

/* Where every flavor is skipped, a build flag says so, and the spec need not change. */
static gboolean any_is_built(const GPtrArray *flavors, const Target *target)
{
    for (guint i = 0; i < flavors->len; i++) {
        const Flavor *flavor = flavors->pdata[i];
        if (count_on(flavor->skipped, target->distro, target->arch) <
            count_on(flavor->cells, target->distro, target->arch))
            return TRUE;
    }
    return FALSE;
}

static void add_exclusions(GPtrArray *lines, const GPtrArray *flavors, const Flavor *flavor)
{
    for (guint i = 0; i < flavor->skipped->len; i++) {
        const Target *target = &((Cell *)flavor->skipped->pdata[i])->target;
        if (!any_is_built(flavors, target))
            continue;
        gboolean everywhere = count_on(flavor->skipped, NULL, target->arch) ==
                              count_on(flavor->cells, NULL, target->arch);
        g_autofree char *line =
            everywhere ? g_strdup_printf("ExcludeArch: %s", target->arch)
                       : g_strdup_printf("%%if \"%%{?_repository}\" == \"%s\"\nExcludeArch: %s\n"
                                         "%%endif",
                                         target->distro->obs_repository, target->arch);
        strings_add_once(lines, line);
    }
}

static void add_defines(GPtrArray *lines, const Cell *cell)
{
    g_autoptr(GPtrArray) defines = cell_defines(cell);
    for (guint i = 0; i < defines->len; i++)
        g_ptr_array_add(lines, g_strconcat("%define ", defines->pdata[i], NULL));
}

char *obs_multibuild_spec(const Workspace *workspace, const Variant *variant, const char *spec_text)
{
    g_autoptr(GPtrArray) cells = all_cells(workspace, variant);
    g_autoptr(GPtrArray) flavors = group_by_flavor(workspace, cells);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < flavors->len; i++) {
        const Flavor *flavor = flavors->pdata[i];
        g_autoptr(GPtrArray) lines = strings_new();
        if (variant->package->hand_written)
            add_defines(lines, flavor->cells->pdata[0]);
        add_exclusions(lines, flavors, flavor);
        if (!lines->len || !is_on_server(flavor))
            continue;
        g_autofree char *body = strings_join(lines, "\n");
        if (!text->len)
            g_string_append(text,
                            "# Added by ohpcgen, from the workspace's matrix and skip rules.\n");
        /* An empty and an unreplaced flavor both sort below "A". */
        if (flavors->len == 1)
            g_string_append_printf(text, "%s\n", body);
        else
            g_string_append_printf(text, "%%if \"@BUILD_FLAVOR@\" %s \"%s\"\n%s\n%%endif\n",
                                   *flavor->name ? "==" : "<", *flavor->name ? flavor->name : "A",
                                   body);
    }
    g_string_append(text, text->len ? "\n" : "");
    return g_string_free(g_string_append(text, spec_text), FALSE);
}

char *obs_multibuild_name(const Workspace *workspace, const Cell *cell)
{
    g_autofree char *flavor = flavor_name(workspace, cell);
    return g_strconcat(cell->variant->name, *flavor ? ":" : "", flavor, NULL);
}
