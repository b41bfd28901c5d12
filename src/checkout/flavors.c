#include "checkout/flavors.h"

#include <string.h>

#include "util/error.h"
#include "util/file.h"
#include "util/text.h"

typedef struct {
    GPtrArray *flavors;
    gboolean skips_empty;
} Multibuild;

static void read_start(G_GNUC_UNUSED GMarkupParseContext *context,
                       G_GNUC_UNUSED const char *element, const char **names, const char **values,
                       gpointer data, G_GNUC_UNUSED GError **error)
{
    for (; *names; names++, values++)
        ((Multibuild *)data)->skips_empty |=
            g_str_equal(*names, "buildemptyflavor") && g_str_equal(*values, "false");
}

static void read_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data,
                      G_GNUC_UNUSED GError **error)
{
    const char *element = g_markup_parse_context_get_element(context);
    g_autofree char *flavor = g_strstrip(g_strndup(text, length));
    /* OBS takes `package` for `flavor`. */
    if (*flavor && (g_str_equal(element, "flavor") || g_str_equal(element, "package")))
        strings_add_once(((Multibuild *)data)->flavors, flavor);
}

gboolean package_add_flavors(Package *package, GError **error)
{
    g_autofree char *path = g_build_filename(package->files_dir, "_multibuild", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autofree char *text = file_read_text(path, MIB, error);
    if (!text)
        return FALSE;
    g_autoptr(GPtrArray) flavors = strings_new();
    Multibuild multibuild = {flavors};
    static const GMarkupParser parser = {.start_element = read_start, .text = read_text};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &multibuild, NULL);
    g_autoptr(GError) failure = NULL;
    if (!g_markup_parse_context_parse(context, text, -1, &failure) ||
        !g_markup_parse_context_end_parse(context, &failure))
        return error_set(error, "cannot read '%s': %s", path, failure->message);
    Variant *first = package->variants->pdata[0];
    for (guint i = 0; i < flavors->len; i++) {
        const char *flavor = flavors->pdata[i];
        if (!file_name_is_plain(flavor))
            return error_set(error, "'%s' has the flavor '%s', which OBS does not take", path,
                             flavor);
        g_autofree char *name = g_strconcat(package->name, ":", flavor, NULL);
        Variant *variant =
            !i && multibuild.skips_empty ? first : package_add_variant(package, name, first->level);
        variant->flavor = g_strdup(flavor);
    }
    return TRUE;
}
