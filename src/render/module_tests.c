#include "render/module_tests.h"

#include "description/placeholder.h"
#include "render/render.h"
#include "workspace/uses.h"

static void module_test_free(gpointer data)
{
    ModuleTest *test = data;
    g_free(test->name);
    g_free(test->script);
    g_free(test);
}

static char *module_to_load(const Cell *cell)
{
    g_autoptr(GPtrArray) names = stack_names(cell->variant, NAME_MODULE);
    g_autofree char *version = stack_module_version(cell->variant);
    for (guint i = 0; i < names->len && stack_has_module(cell->variant); i++) {
        const Name *name = names->pdata[i];
        if (condition_holds(name->condition, &cell->target))
            return g_strconcat(name->text, "/", version, NULL);
    }
    return NULL;
}

GPtrArray *module_tests_list_macros(const Cell *cell)
{
    const Variant *variant = cell->variant;
    GPtrArray *macros = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) nodes = variant_select(variant, variant->description.tests, &cell->target);
    for (guint i = 0; i < nodes->len; i++)
        g_ptr_array_extend_and_steal(macros,
                                     placeholders_list_macros(test_item(nodes->pdata[i]).run.text,
                                                              variant, PLACEHOLDERS_INSTALLED));
    return macros;
}

GPtrArray *render_tests(Workspace *workspace, const Cell *cell, GHashTable *expansions,
                        GError **error)
{
    const Variant *variant = cell->variant;
    const Target *target = &cell->target;
    g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func(module_test_free);
    g_autoptr(GPtrArray) nodes = variant_select(variant, variant->description.tests, target);
    for (guint i = 0; i < nodes->len; i++) {
        const TestItem item = test_item(nodes->pdata[i]);
        char *run =
            placeholders_fill_expanded(item.run.text, variant, PLACEHOLDERS_INSTALLED, expansions);
        g_autoptr(json_t) values =
            json_pack("{ss?ss?soso}", "compiler", target->compiler ? target->compiler->name : NULL,
                      "mpi", target->mpi ? target->mpi->name : NULL, "module",
                      json_take_text(module_to_load(cell)), "run", json_take_text(g_strchomp(run)));
        char *script = render_template(workspace, "module/test.sh", values, error);
        if (!script)
            return NULL;
        const char *name = item.name.text;
        ModuleTest test = {name ? g_strdup(name) : g_strdup_printf("test %u", i + 1), script};
        g_ptr_array_add(tests, g_memdup2(&test, sizeof test));
    }
    return g_steal_pointer(&tests);
}
