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

char *paths_cache_dir(const char *kind)
{
    return g_build_filename(g_get_user_cache_dir(), "ohpcgen", kind, NULL);
}

char *paths_shorten(const char *path)
{
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);
    return g_strdup(g_str_has_prefix(path, prefix) ? path + strlen(prefix) : path);
}
