#include "util/file_batch.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/file.h"
#include "util/text.h"

#define MOST_COPIED_BYTES (1024 * MIB)

typedef struct {
    char *path;
    GBytes *data;
    gboolean is_program;
} Output;

static void output_free(gpointer data)
{
    Output *output = data;
    g_free(output->path);
    g_bytes_unref(output->data);
    g_free(output);
}

GPtrArray *outputs_new(void)
{
    return g_ptr_array_new_with_free_func(output_free);
}

void outputs_add_bytes(GPtrArray *outputs, const char *folder, const char *name, GBytes *data,
                       gboolean is_program)
{
    Output *output = g_new(Output, 1);
    *output = (Output){g_build_filename(folder, name, NULL), data, is_program};
    g_ptr_array_add(outputs, output);
}

void outputs_add_text(GPtrArray *outputs, const char *folder, const char *name, const char *text)
{
    outputs_add_bytes(outputs, folder, name, g_bytes_new(text, strlen(text)), FALSE);
}

gboolean outputs_add_copy(GPtrArray *outputs, const char *folder, const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    GBytes *data = file_read(path, MOST_COPIED_BYTES, error);
    if (data)
        outputs_add_bytes(outputs, folder, name, data,
                          g_file_test(path, G_FILE_TEST_IS_EXECUTABLE));
    return data != NULL;
}

gboolean outputs_add_copies(GPtrArray *outputs, const char *folder, const GPtrArray *paths,
                            GError **error)
{
    for (guint i = 0; i < paths->len; i++)
        if (!outputs_add_copy(outputs, folder, paths->pdata[i], error))
            return FALSE;
    return TRUE;
}

const char *outputs_find_existing(const GPtrArray *outputs)
{
    for (guint i = 0; i < outputs->len; i++) {
        const Output *output = outputs->pdata[i];
        if (g_file_test(output->path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            return output->path;
    }
    return NULL;
}

GPtrArray *outputs_write(const GPtrArray *outputs, GError **error)
{
    g_autoptr(GPtrArray) written = strings_new();
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    for (guint i = 0; i < outputs->len; i++) {
        const Output *output = outputs->pdata[i];
        if (strings_contain(written, output->path))
            continue;
        gsize size = 0;
        const char *data = g_bytes_get_data(output->data, &size);
        if (!g_file_test(output->path, G_FILE_TEST_EXISTS))
            g_ptr_array_add(fresh, output->path);
        if (!file_write(output->path, size ? data : "", (gssize)size, error)) {
            for (guint j = 0; j < fresh->len; j++)
                unlink(fresh->pdata[j]);
            return NULL;
        }
        if (output->is_program)
            chmod(output->path, 0755);
        g_ptr_array_add(written, g_strdup(output->path));
    }
    return g_steal_pointer(&written);
}
