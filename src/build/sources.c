#include "build/sources.h"

#include "cells/sources.h"
#include "render/render.h"
#include "util/cache.h"
#include "util/file.h"
#include "util/text.h"

/* mock and COPR rebuild a source RPM without our command line, so what makes the spec this cell
 * has to be in its text. A link on OBS does the same. */
static char *spec_for_cell(const Cell *cell, const GPtrArray *given_defines)
{
    g_autoptr(GPtrArray) defines = cell_defines(cell);
    strings_add_all(defines, given_defines);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < defines->len; i++) {
        g_autofree char *line = text_replace(defines->pdata[i], "\n", "\\\n");
        g_string_append_printf(text, "%%define %s\n", line);
    }
    return g_string_free(g_string_append(text, cell->spec->text), FALSE);
}

static void gather_local(BuiltCell *cell, const BuildOptions *options)
{
    cell->spec = spec_for_cell(cell->step->cell, options->rpmbuild.defines);
    g_autoptr(GError) missing = NULL;
    g_autoptr(GPtrArray) local = spec_local_files(cell->step->cell->variant, &missing);
    if (!local)
        built_cell_fail(cell, BUILD_SOURCE_FAILED, missing->message, NULL);
    for (guint i = 0; local && i < local->len; i++)
        g_hash_table_insert(cell->files, g_path_get_basename(local->pdata[i]),
                            g_strdup(local->pdata[i]));
}

static void take_fetched(BuiltCell *cell, const Fetched *fetched, GPtrArray *mentioned)
{
    const Source *source = fetched->source;
    g_autofree char *heading = g_strdup_printf("cannot fetch '%s':", source->file);
    if (fetched->error)
        built_cell_fail(cell, BUILD_SOURCE_FAILED, heading, fetched->error->message);
    else
        g_hash_table_insert(cell->files, g_strdup(source->file), g_strdup(fetched->path));
    if (strings_contain(mentioned, source->file))
        return;
    strings_add_once(mentioned, source->file);
    if (fetched->error)
        g_warning("cannot fetch '%s'; the cells that need it are left out", source->file);
    else if (source->node && !source->sha256)
        g_warning("'%s' has no sha256, so nothing vouches for it", source->file);
}

void built_cells_gather_sources(const GPtrArray *cells, const BuildOptions *options)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
    g_autoptr(GPtrArray) wanted_by = g_ptr_array_new();
    for (guint i = 0; i < cells->len; i++) {
        BuiltCell *cell = cells->pdata[i];
        if (cell->status != BUILD_PENDING)
            continue;
        gather_local(cell, options);
        g_ptr_array_extend_and_steal(sources, cell_remote_sources(cell->step->cell));
        while (wanted_by->len < sources->len)
            g_ptr_array_add(wanted_by, cell);
    }
    g_autoptr(GPtrArray) fetched = sources_fetch(sources, &options->fetch);
    g_autoptr(GPtrArray) mentioned = strings_new();
    for (guint i = 0; i < fetched->len; i++)
        take_fetched(wanted_by->pdata[i], fetched->pdata[i], mentioned);
}

static GPtrArray *sorted_file_names(const BuiltCell *cell)
{
    GPtrArray *names = g_ptr_array_new();
    GHashTableIter each;
    gpointer name = NULL;
    for (g_hash_table_iter_init(&each, cell->files); g_hash_table_iter_next(&each, &name, NULL);)
        g_ptr_array_add(names, name);
    strings_sort(names);
    return names;
}

char *built_cell_digest(const BuiltCell *cell, const char *root_digest)
{
    g_autoptr(CacheKey) key = cache_key_new();
    cache_key_add(key, root_digest);
    cache_key_add(key, cell->spec);
    g_autoptr(GPtrArray) names = sorted_file_names(cell);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *checksum = file_sha512(g_hash_table_lookup(cell->files, names->pdata[i]));
        cache_key_add(key, names->pdata[i]);
        cache_key_add(key, checksum ?: "");
    }
    return g_strdup(cache_key_get(key));
}

gboolean built_cell_write_spec(const BuiltCell *cell, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, cell->step->cell->spec->file_name, NULL);
    return file_write(path, cell->spec, -1, error);
}

gboolean built_cell_copy_files(const BuiltCell *cell, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) names = sorted_file_names(cell);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *to = g_build_filename(folder, names->pdata[i], NULL);
        if (!source_copy(g_hash_table_lookup(cell->files, names->pdata[i]), to, error))
            return FALSE;
    }
    return TRUE;
}
