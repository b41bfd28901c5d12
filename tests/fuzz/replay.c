/* Runs a fuzz target over its saved inputs, with no fuzzer. Passing means that none crashes it. */
#include <stdint.h>
#include <string.h>

#include "util/file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void replay_folder(gconstpointer folder)
{
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    g_assert_cmpuint(names->len, >, 0);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        g_test_message("%s", path);
        g_autoptr(GBytes) input = file_read(path, MIB, NULL);
        g_assert_nonnull(input);
        LLVMFuzzerTestOneInput(g_bytes_get_data(input, NULL), g_bytes_get_size(input));
    }
}

int main(int argc, char **argv)
{
    g_autofree char *folder =
        g_build_filename("tests/fuzz/inputs", strstr(argv[0], "replay_") + strlen("replay_"), NULL);
    g_autofree char *name = g_strconcat("/", folder, NULL);
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func(name, folder, replay_folder);
    return g_test_run();
}
