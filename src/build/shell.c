#include "build/shell.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "build/obs_build.h"
#include "build/tree.h"
#include "util/error.h"
#include "util/file.h"
#include "util/text.h"

static char *find_only_tree(const GPtrArray *cells, const char *output, GError **error)
{
    g_autoptr(GPtrArray) trees = strings_new();
    g_autoptr(GString) choices = g_string_new(NULL);
    for (guint i = 0; i < cells->len; i++) {
        g_autofree char *folder = cell_results_folder(cells->pdata[i], output);
        g_autofree char *arguments = cell_arguments(cells->pdata[i]);
        char *tree = tree_find(folder);
        if (tree) {
            g_ptr_array_add(trees, tree);
            g_string_append_printf(choices, "\n  ohpcgen build --shell %s", arguments);
        }
    }
    if (trees->len == 1)
        return g_ptr_array_steal_index(trees, 0);
    if (trees->len)
        error_set(error, "several cells have left a tree; choose one:%s", choices->str);
    else
        error_set(error,
                  "none of these cells has a failed build of yours in '%s'; give the package and "
                  "the options of the build that failed, -o among them",
                  output);
    return NULL;
}

static GPtrArray *enter_root(const char *tree, GError **error)
{
    if (!obs_build_check_host(error))
        return NULL;
    gboolean is_test_root = FALSE;
    GPtrArray *argv = obs_build_shell(tree, &is_test_root);
    g_autofree char *top = obs_build_topdir(tree, NULL);
    if (is_test_root)
        g_message("this is the root of the tests; each ran in a folder ~/test-NUMBER");
    else if (top)
        g_message("the build is in %s/BUILD, and the script of a phase that failed is "
                  "/var/tmp/rpm-tmp.*",
                  top);
    return argv;
}

static GPtrArray *enter_folder(const char *tree, GError **error)
{
    g_autofree char *folder = g_build_filename(tree, "BUILD", NULL);
    if (chdir(folder) != 0 && chdir(tree) != 0) {
        error_set(error, "cannot enter '%s': %s", tree, g_strerror(errno));
        return NULL;
    }
    g_message("the script of a phase that failed is %s/rpm-tmp.*", tree);
    GPtrArray *argv = strings_new();
    argv_add(argv, ARGV(g_getenv("SHELL") ?: "bash"));
    g_ptr_array_add(argv, NULL);
    return argv;
}

void build_shell_open(const GPtrArray *cells, const char *output, GError **error)
{
    g_autofree char *tree = find_only_tree(cells, output, error);
    if (!tree)
        return;
    g_autoptr(GPtrArray) argv =
        tree_is_clean(tree) ? enter_root(tree, error) : enter_folder(tree, error);
    if (!argv)
        return;
    (void)signal(SIGPIPE, SIG_DFL);
    execvp(argv->pdata[0], (char **)argv->pdata);
    error_set(error, "cannot run '%s': %s", (char *)argv->pdata[0], g_strerror(errno));
}
