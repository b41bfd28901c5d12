#include "util/paths.h"

#include <string.h>

static char *find_data_dir(void)
{
    const char *chosen = g_getenv("OHPCGEN_DATA_DIR");
    if (chosen && *chosen)
        return g_canonicalize_filename(chosen, NULL);
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "/usr/bin/ohpcgen");
    g_autofree char *defaults = g_build_filename(folder, "obs", "defaults.yaml", NULL);
    gboolean in_checkout = g_file_test(defaults, G_FILE_TEST_EXISTS);
    return g_canonicalize_filename(in_checkout ? "." : "../share/ohpcgen", folder);
}

const char *paths_get_data_dir(void)
{
    static char *data_dir;
    if (!data_dir)
        data_dir = find_data_dir();
    return data_dir;
}

const char *path_below(const char *path, const char *folder)
{
    g_autofree char *base = g_canonicalize_filename(folder, NULL);
    gboolean is_below = g_str_has_prefix(path, base) && path[strlen(base)] == '/';
    return is_below ? path + strlen(base) + 1 : path;
}

char *paths_shorten(const char *path)
{
    return g_strdup(path_below(path, "."));
}
