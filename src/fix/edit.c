#include "fix/edit.h"

#include "util/diff.h"
#include "util/file.h"
#include "util/paths.h"

static void edit_free(gpointer data)
{
    Edit *edit = data;
    g_free(edit->path);
    g_free(edit->before);
    g_free(edit->after);
    g_free(edit);
}

GPtrArray *edits_new(void)
{
    return g_ptr_array_new_with_free_func(edit_free);
}

void edits_add(GPtrArray *edits, const char *path, const char *before, char *after)
{
    const Edit edit = {paths_shorten(path), g_strdup(before), after};
    g_ptr_array_add(edits, g_memdup2(&edit, sizeof edit));
}

gboolean edits_save(const GPtrArray *edits, GError **error)
{
    for (guint i = 0; i < edits->len; i++) {
        const Edit *edit = edits->pdata[i];
        if (!(edit->before ? file_replace(edit->path, edit->before, edit->after, error)
                           : file_write(edit->path, edit->after, -1, error)))
            return FALSE;
        g_message("mended '%s'", edit->path);
    }
    return TRUE;
}

char *edits_diff(const GPtrArray *edits, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < edits->len; i++) {
        const Edit *edit = edits->pdata[i];
        g_autofree char *diff =
            diff_texts(edit->path, edit->before, edit->path, edit->after, error);
        if (!diff)
            return NULL;
        g_string_append(text, diff);
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}
