#include "target.h"
#include "template/template.h"

static char *read_template(const char *name, gconstpointer text, G_GNUC_UNUSED GError **error)
{
    return g_strdup(g_str_equal(name, "main") ? text : "{{word}}");
}

static void try_text(const char *text)
{
    g_autoptr(json_t) values = json_pack("{ss sb s[s{ss}] s{si}}", "word", "other", "yes", TRUE,
                                         "list", "x", "verbatim", "%else", "map", "number", 7);
    g_autoptr(GError) error = NULL;
    g_autofree char *result =
        template_expand("main", values, read_template, text, NULL, NULL, &error);
    g_assert_true(!result != !error);
}
