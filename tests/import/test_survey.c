/* Imports a whole folder of easyconfigs, and renders each result. It prints the manual's figures.
 * With IMPORTED naming a folder, the descriptions are left there. */
#include <string.h>

#include "import/easyconfig/easyconfig.h"
#include "render/render.h"
#include "util/file.h"
#include "util/paths.h"
#include "workspace/load.h"
#include "workspace/open.h"

typedef struct {
    guint all, read, rendered, only_license, only_dependencies, lacks_steps;
} Counts;

static void count_fixmes(const Draft *draft, Counts *counts)
{
    guint license = 0, dependencies = 0, steps = 0;
    for (guint i = 0; i < draft->fixmes->len; i++) {
        const Fixme *fixme = draft->fixmes->pdata[i];
        license += !g_strcmp0(fixme->key, "license");
        dependencies += !g_strcmp0(fixme->key, "uses");
        steps += g_str_has_prefix(fixme->text, "the steps are in");
    }
    counts->only_license += license == draft->fixmes->len;
    counts->only_dependencies += dependencies && license + dependencies == draft->fixmes->len;
    counts->lacks_steps += steps;
}

static void try_file(Workspace *workspace, const char *path, Counts *counts)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Draft) draft = easyconfig_import(workspace, path, &error);
    counts->all++;
    if (!draft) {
        g_test_message("%s", error->message);
        return;
    }
    counts->read++;
    count_fixmes(draft, counts);
    g_autofree char *text = draft_print(draft);
    g_autofree char *name = draft_name(draft);
    g_autofree char *file = g_strconcat(name, ".yaml", NULL);
    g_autofree char *kept = g_strconcat(g_getenv("IMPORTED"), strrchr(path, '/'), ".yaml", NULL);
    g_assert_true(!g_getenv("IMPORTED") || file_write(kept, text, -1, NULL));
    g_autoptr(Package) package = workspace_parse_description(workspace, file, text, &error);
    g_autoptr(Spec) spec =
        package ? spec_render(workspace, package->variants->pdata[0], SPEC_STYLE_PLAIN, &error)
                : NULL;
    counts->rendered += spec != NULL;
    if (!spec)
        g_test_message("%s: %s", path, error->message);
    g_assert_true(spec || strstr(text, "# FIXME: this does not load yet"));
}

static void try_folder(Workspace *workspace, const char *folder, Counts *counts)
{
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (g_str_has_suffix(path, ".eb"))
            try_file(workspace, path, counts);
        else
            try_folder(workspace, path, counts);
    }
}

static void survey(const char *folder, double least_share)
{
    g_autoptr(Workspace) workspace = workspace_open_catalogue(NULL);
    Counts counts = {0};
    try_folder(workspace, folder, &counts);
    g_test_message("%u easyconfigs, %u read, %u rendered", counts.all, counts.read,
                   counts.rendered);
    g_test_message("%u lack at most the licence, %u also dependencies, %u an easyblock's steps",
                   counts.only_license, counts.only_dependencies, counts.lacks_steps);
    g_assert_cmpuint(counts.all, >, 0);
    g_assert_cmpfloat(counts.rendered, >=, counts.all * least_share);
}

static void test_samples(void)
{
    g_autofree char *folder =
        g_build_filename(paths_get_data_dir(), "tests/data/easyconfigs", NULL);
    survey(folder, 1);
}

static void test_upstream(void)
{
    if (g_getenv("EASYCONFIGS"))
        survey(g_getenv("EASYCONFIGS"), 0.97);
    else
        g_test_skip("EASYCONFIGS does not name a checkout");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/survey/samples", test_samples);
    g_test_add_func("/survey/upstream", test_upstream);
    return g_test_run();
}
