#include "fetch/downloads.h"

#include "util/text.h"

/* Empties `sources`. */
static void want(Downloads *downloads, const Variant *variant, GPtrArray *sources)
{
    while (sources->len) {
        g_autoptr(Source) source = g_ptr_array_steal_index(sources, 0);
        g_autofree char *identity = source_identity(source);
        char *key = g_strjoin("\n", variant->name, source->file, identity, source->sha256, NULL);
        if (!g_hash_table_add(downloads->seen, key) || source_is_local(source))
            continue;
        g_ptr_array_add(downloads->sources, g_steal_pointer(&source));
        g_ptr_array_add(downloads->variants, (gpointer)variant);
    }
}

/* Only rpm can tell a hand-written spec's addresses, and they may differ from cell to cell. */
static gboolean want_hand_written(Downloads *downloads, const MatrixFilter *filter,
                                  const CellOptions *options, const GPtrArray *variants,
                                  GError **error)
{
    g_autoptr(GPtrArray) cells = matrix_cells(options->workspace, variants, filter, error);
    g_autoptr(CellSet) evaluated = cells ? cells_evaluate(cells, options, error) : NULL;
    for (guint i = 0; evaluated && i < evaluated->asked->len; i++) {
        const Cell *cell = evaluated->asked->pdata[i];
        const char *name = cell->variant->name;
        if (cell->evaluation->status == EVALUATION_BROKEN &&
            !strings_contain(downloads->broken, name)) {
            strings_add_once(downloads->broken, name);
            g_warning(
                "the spec of '%s' does not parse for %s, so its sources there are not known: %s",
                name, cell->target.distro->name, evaluation_get_error(cell->evaluation)->message);
        }
        g_autoptr(GPtrArray) sources = cell_remote_sources(cell);
        want(downloads, cell->variant, sources);
    }
    return evaluated != NULL;
}

Downloads *downloads_list(const GPtrArray *variants, const MatrixFilter *filter,
                          const CellOptions *options, GError **error)
{
    g_autoptr(Downloads) downloads = g_new(Downloads, 1);
    *downloads = (Downloads){g_ptr_array_new_with_free_func((GDestroyNotify)source_free),
                             g_ptr_array_new(), NULL, strings_new(),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autoptr(GPtrArray) hand_written = g_ptr_array_new();
    for (guint i = 0; i < variants->len; i++) {
        Variant *variant = variants->pdata[i];
        if (variant->package->hand_written) {
            g_ptr_array_add(hand_written, variant);
            continue;
        }
        g_autoptr(GPtrArray) sources = description_sources(variant);
        want(downloads, variant, sources);
    }
    if (hand_written->len && !want_hand_written(downloads, filter, options, hand_written, error))
        return NULL;
    return g_steal_pointer(&downloads);
}

void downloads_free(Downloads *downloads)
{
    g_clear_pointer(&downloads->results, g_ptr_array_unref);
    g_ptr_array_unref(downloads->sources);
    g_ptr_array_unref(downloads->variants);
    g_ptr_array_unref(downloads->broken);
    g_hash_table_unref(downloads->seen);
    g_free(downloads);
}

static void copy_out(Fetched *fetched, const Variant *variant, const char *folder)
{
    char *path = g_build_filename(folder, variant->name, fetched->source->file, NULL);
    source_copy(fetched->path, path, &fetched->error);
    g_free(fetched->path);
    fetched->path = path;
}

void downloads_fetch(Downloads *downloads, const FetchOptions *options, const char *folder)
{
    if (!downloads->sources->len && !downloads->broken->len)
        g_message("there is nothing to fetch: no source has an address");
    downloads->results = sources_fetch(downloads->sources, options);
    for (guint i = 0; folder && i < downloads->results->len; i++) {
        Fetched *fetched = downloads->results->pdata[i];
        if (!fetched->error)
            copy_out(fetched, downloads->variants->pdata[i], folder);
    }
}
