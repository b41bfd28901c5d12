#include "cells/sources.h"

#include <string.h>

#include "util/text.h"

/* As rpm names it: what follows the last slash, and then the last "=" if there is one. */
static char *file_name_of(const SpecFile *file)
{
    g_autofree char *name = source_url_file_name(file->location);
    const char *equals = strrchr(name, '=');
    return g_strdup(equals ? equals + 1 : name);
}

static void add_hand_written(GPtrArray *sources, const Package *package, const GPtrArray *files)
{
    for (guint i = 0; i < files->len; i++) {
        const SpecFile *file = files->pdata[i];
        g_autofree char *name = file_name_of(file);
        g_autofree char *beside = g_build_filename(package->files_dir, name, NULL);
        if (!spec_file_has_address(file) || g_file_test(beside, G_FILE_TEST_IS_REGULAR))
            continue;
        Source *source = g_new(Source, 1);
        *source = (Source){.file = g_steal_pointer(&name),
                           .url = g_strndup(file->location, strcspn(file->location, "#")),
                           .mirrors = strings_new()};
        g_ptr_array_add(sources, source);
    }
}

static gboolean is_declared(const Evaluation *evaluation, const Source *source)
{
    for (guint i = 0; i < evaluation->sources->len; i++) {
        g_autofree char *name = file_name_of(evaluation->sources->pdata[i]);
        if (g_str_equal(name, source->file))
            return TRUE;
    }
    return FALSE;
}

GPtrArray *cell_remote_sources(const Cell *cell)
{
    const Variant *variant = cell->variant;
    if (variant->package->hand_written) {
        GPtrArray *sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
        add_hand_written(sources, variant->package, cell->evaluation->sources);
        add_hand_written(sources, variant->package, cell->evaluation->patches);
        return sources;
    }
    GPtrArray *sources = description_sources(variant);
    for (guint i = sources->len; i--;)
        if (source_is_local(sources->pdata[i]) || !is_declared(cell->evaluation, sources->pdata[i]))
            g_ptr_array_remove_index(sources, i);
    return sources;
}
