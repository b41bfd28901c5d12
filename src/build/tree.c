#include "build/tree.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/error.h"
#include "util/file.h"

/* A link in the cell's folder leads to its tree, and one in the tree leads back. */
#define LINK_TO_TREE ".tree"
#define LINK_TO_RESULTS ".results"
#define TEMPORARY_PREFIX "ohpcgen.tree."
#define CLEAN_NAME "obs-build"
#define HOST_NAME "rpmbuild"

static char *read_link(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_read_link(path, NULL);
}

static gboolean make_link(const char *folder, const char *name, const char *target, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    unlink(path);
    return symlink(target, path) == 0 ||
           error_set(error, "cannot write '%s': %s", path, g_strerror(errno));
}

char *tree_find(const char *folder)
{
    g_autofree char *tree = read_link(folder, LINK_TO_TREE);
    g_autofree char *back = tree ? read_link(tree, LINK_TO_RESULTS) : NULL;
    struct stat status = {0};
    gboolean is_ours = back && g_str_equal(back, folder) && lstat(tree, &status) == 0 &&
                       S_ISDIR(status.st_mode) && status.st_uid == geteuid();
    return is_ours ? g_steal_pointer(&tree) : NULL;
}

void tree_drop(const char *folder)
{
    g_autofree char *tree = tree_find(folder);
    if (!tree || !g_str_has_prefix(strrchr(tree, '/') ?: "", "/" TEMPORARY_PREFIX))
        return;
    file_remove_tree(tree);
    g_autofree char *link = g_build_filename(folder, LINK_TO_TREE, NULL);
    unlink(link);
}

gboolean tree_is_clean(const char *tree)
{
    return g_str_has_suffix(tree, CLEAN_NAME);
}

static char *choose_path(const BuiltCell *cell, const BuildOptions *options)
{
    const char *kind = options->clean ? CLEAN_NAME : HOST_NAME;
    const Target *target = &cell->step->cell->target;
    if (options->work)
        return g_build_filename(options->work, target->distro->name, target->arch, cell->name, kind,
                                NULL);
    /* /tmp is often small, and mounted so that a root's devices do not work. */
    const char *parent = options->clean && !g_getenv("TMPDIR") ? "/var/tmp" : g_get_tmp_dir();
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *name = g_strdup_printf(TEMPORARY_PREFIX "%.8s.%s", unique, kind);
    g_autofree char *path = g_build_filename(parent, name, NULL);
    return g_canonicalize_filename(path, NULL);
}

gboolean tree_make(BuiltCell *cell, const BuildOptions *options, GError **error)
{
    if (cell->tree)
        return TRUE;
    tree_drop(cell->folder);
    g_autofree char *path = choose_path(cell, options);
    /* rpm, obs-build and every spec put these paths into shell unquoted, rm -rf included. */
    if (!g_regex_match_simple("^[\\w/.+@\\x80-\\xff-]+\\z", path, G_REGEX_RAW, 0))
        return error_set(error,
                         "rpmbuild cannot work in '%s'; give --work a folder whose path has no "
                         "blank or special character",
                         path);
    g_autofree char *parent = g_path_get_dirname(path);
    if (options->work)
        file_remove_tree(path);
    if (!file_make_dir(parent, error))
        return FALSE;
    /* A root has programs that are setuid, so nobody else may enter one. */
    if (mkdir(path, options->work && !options->clean ? 0777 : 0700) != 0)
        return error_set(error, "cannot make '%s': %s", path, g_strerror(errno));
    cell->tree = g_steal_pointer(&path);
    return make_link(cell->tree, LINK_TO_RESULTS, cell->folder, error) &&
           make_link(cell->folder, LINK_TO_TREE, cell->tree, error);
}

gboolean tree_make_for_tests(BuiltCell *cell, const BuildOptions *options, GError **error)
{
    g_autofree char *left = tree_find(cell->folder);
    g_autofree char *path = choose_path(cell, options);
    if (!cell->tree && g_strcmp0(left, path) == 0)
        cell->tree = g_steal_pointer(&left);
    return tree_make(cell, options, error);
}
