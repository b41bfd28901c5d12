#include "cells/messages.h"

#include "render/render.h"
#include "util/paths.h"

char *cell_message_file(const Cell *cell, const Finding *message)
{
    const Package *package = cell->variant->package;
    if (!message->position.file)
        return g_strdup(package->hand_written ? package->path : cell->spec->file_name);
    g_autofree char *own = package->files_dir
                               ? g_build_filename(package->files_dir, message->position.file, NULL)
                               : NULL;
    if (own && g_file_test(own, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&own);
    for (guint i = 0; package->shared_files && i < package->shared_files->len; i++) {
        g_autofree char *name = g_path_get_basename(package->shared_files->pdata[i]);
        if (g_str_equal(name, message->position.file))
            return g_strdup(package->shared_files->pdata[i]);
    }
    return g_strdup(message->position.file);
}

char *cell_describe_message(const Cell *cell, const Finding *message)
{
    g_autofree char *path = cell_message_file(cell, message);
    g_autoptr(GString) text = g_string_new(path_below(path, "."));
    if (message->position.line)
        g_string_append_printf(text, ":%d", message->position.line);
    if (!message->position.file && !cell->variant->package->hand_written)
        g_string_append(text, " (generated)");
    return g_strconcat(text->str, ": ", message->message, NULL);
}
