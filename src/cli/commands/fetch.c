#include "cli/cli.h"
#include "report/output.h"
#include "fetch/cell_sources.h"
#include "util/text.h"

static char *output_dir;
static char **mirrors;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output_dir, "Also copy the files to DIR/NAME/",
     "DIR"},
    {"mirror", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &mirrors, "Look for each file here first",
     "URL|DIR"},
    {NULL},
};

typedef struct {
    GPtrArray *sources;  /* of Source */
    GPtrArray *variants; /* the Variant that has each */
    GHashTable *seen;
    GPtrArray *broken; /* the names of specs that rpm refuses */
} Wanted;

static void wanted_clear(Wanted *wanted)
{
    g_ptr_array_unref(wanted->sources);
    g_ptr_array_unref(wanted->variants);
    g_hash_table_unref(wanted->seen);
    g_ptr_array_unref(wanted->broken);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wanted, wanted_clear)

/* Empties `sources`. */
static void want(Wanted *wanted, const Variant *variant, GPtrArray *sources)
{
    while (sources->len) {
        g_autoptr(Source) source = g_ptr_array_steal_index(sources, 0);
        g_autofree char *identity = source_identity(source);
        char *key = g_strjoin("\n", variant->name, source->file, identity, source->sha256, NULL);
        if (!g_hash_table_add(wanted->seen, key) || source_is_local(source))
            continue;
        g_ptr_array_add(wanted->sources, g_steal_pointer(&source));
        g_ptr_array_add(wanted->variants, (gpointer)variant);
    }
}

/* Only rpm can tell a hand-written spec's addresses, and they may differ from cell to cell. */
static gboolean want_hand_written(Wanted *wanted, Cli *cli, const GPtrArray *variants,
                                  GError **error)
{
    const DriverOptions driver = {cli->workspace, NULL, cli->defines, cli->jobs, cli->no_cache};
    g_autoptr(GPtrArray) cells = matrix_cells(cli->workspace, variants, &cli->filter, error);
    g_autoptr(EvaluatedCells) evaluated = cells ? cells_evaluate(cells, &driver, error) : NULL;
    for (guint i = 0; evaluated && i < evaluated->cells->len; i++) {
        const EvaluatedCell *cell = evaluated->cells->pdata[i];
        const char *name = cell->cell.variant->name;
        if (cell->evaluation->status == EVALUATION_BROKEN &&
            !strings_contain(wanted->broken, name)) {
            strings_add_once(wanted->broken, name);
            g_warning(
                "the spec of '%s' does not parse for %s, so its sources there are not known: %s",
                name, cell->cell.target.distro->name, evaluation_get_error(cell->evaluation)->text);
        }
        g_autoptr(GPtrArray) sources = cell_remote_sources(cli->workspace, cell);
        want(wanted, cell->cell.variant, sources);
    }
    return evaluated != NULL;
}

static gboolean gather(Wanted *wanted, Cli *cli, GError **error)
{
    g_autoptr(GPtrArray) variants = cli_select_variants(cli, error);
    if (!variants)
        return FALSE;
    g_autoptr(GPtrArray) hand_written = g_ptr_array_new();
    for (guint i = 0; i < variants->len; i++) {
        Variant *variant = variants->pdata[i];
        if (variant->package->hand_written) {
            g_ptr_array_add(hand_written, variant);
            continue;
        }
        g_autoptr(GPtrArray) sources = description_sources(cli->workspace, variant);
        want(wanted, variant, sources);
    }
    return !hand_written->len || want_hand_written(wanted, cli, hand_written, error);
}

static void copy_out(Fetched *fetched, const Variant *variant)
{
    char *path = g_build_filename(output_dir, variant->name, fetched->source->file, NULL);
    source_copy(fetched->path, path, &fetched->error);
    g_free(fetched->path);
    fetched->path = path;
}

static const char *status_of(const Fetched *fetched)
{
    if (fetched->error)
        return fetched->mismatched ? "mismatch" : "failed";
    return fetched->origin ? "fetched" : "cached";
}

static json_t *to_json(const Fetched *fetched, const Variant *variant)
{
    const gboolean fine = !fetched->error;
    return json_pack(
        "{so so so ss so sb so so so so}", "package", json_from_text(variant->package->name),
        "variant", json_from_text(variant_get_label(variant)), "file",
        json_from_text(fetched->source->file), "status", status_of(fetched), "sha256",
        json_from_text(fetched->sha256), "verified", fine && fetched->source->sha256, "size",
        fine ? json_integer((json_int_t)fetched->size) : json_null(), "path",
        json_from_text(fine ? fetched->path : NULL), "origin", json_from_text(fetched->origin),
        "message", json_from_text(fine ? NULL : fetched->error->message));
}

static void print(const Fetched *fetched, const Variant *variant)
{
    const Source *source = fetched->source;
    output_print_coloured(fetched->error ? COLOUR_RED : COLOUR_GREEN, "%-8s", status_of(fetched));
    output_print(" %s: %s", variant->name, source->file);
    if (!fetched->error && !source->sha256)
        output_print(" (not verified; its sha256 is %s)", fetched->sha256);
    output_print("\n");
    if (fetched->error) {
        g_autofree char *indented = text_replace(fetched->error->message, "\n", "\n  ");
        g_autoptr(GError) failure = NULL;
        error_set(&failure, "cannot fetch '%s':\n  %s", source->file, indented);
        output_error(failure);
    }
}

static ExitStatus run(Cli *cli, GError **error)
{
    g_auto(Wanted)
        wanted = {g_ptr_array_new_with_free_func((GDestroyNotify)source_free), g_ptr_array_new(),
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), strings_new()};
    if (!gather(&wanted, cli, error))
        return EXIT_TROUBLE;
    if (!wanted.sources->len && !wanted.broken->len)
        g_message("there is nothing to fetch: no source has an address");
    const FetchOptions settings = {cli->offline, cli->no_cache, mirrors};
    g_autoptr(GPtrArray) results = sources_fetch(wanted.sources, &settings);
    g_autoptr(json_t) list = json_array();
    ExitStatus status = wanted.broken->len ? EXIT_PROBLEMS : EXIT_FINE;
    for (guint i = 0; i < results->len; i++) {
        Fetched *fetched = results->pdata[i];
        if (output_dir && !fetched->error)
            copy_out(fetched, wanted.variants->pdata[i]);
        if (fetched->error)
            status = MAX(status, fetched->mismatched ? EXIT_PROBLEMS : EXIT_TROUBLE);
        if (cli->format == FORMAT_JSON)
            json_array_append_new(list, to_json(fetched, wanted.variants->pdata[i]));
        else
            print(fetched, wanted.variants->pdata[i]);
    }
    if (cli->format == FORMAT_JSON)
        output_json(json_pack("{sO}", "sources", list));
    return status;
}

const Command command_fetch = {
    .name = "fetch",
    .arguments = "[PACKAGE...]",
    .summary = "Download sources into the cache, and check their checksums",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_CACHE | OPTIONS_DEFINE,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .options = options,
    .run = run,
};
