#include "report/fetch.h"
#include "cli/environment.h"

static char *output_dir;
static char **mirrors;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output_dir,
     "Also copy the files to DIR/NAME/, where 'spec -o DIR' puts the spec", "DIR"},
    {"mirror", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &mirrors,
     "Look there first for each source, under its file name. May be repeated", "URL|DIR"},
    {NULL},
};

static ExitStatus run(Cli *cli, GError **error)
{
    g_autoptr(GPtrArray) variants = cli_select_variants(cli, error);
    const CellOptions cell_options = cli_cell_options(cli, NULL);
    g_autoptr(Downloads) downloads =
        variants ? downloads_list(variants, &cli->filter, &cell_options, error) : NULL;
    if (!downloads)
        return EXIT_TROUBLE;
    downloads_fetch(downloads, &(FetchOptions){cli->offline, cli->no_cache, mirrors}, output_dir);
    fetch_report_print(downloads, cli->format);
    ExitStatus status = downloads->broken->len ? EXIT_PROBLEMS : EXIT_FINE;
    for (guint i = 0; i < downloads->results->len; i++) {
        const Fetched *fetched = downloads->results->pdata[i];
        if (fetched->error)
            status = MAX(status, fetched->mismatched ? EXIT_PROBLEMS : EXIT_TROUBLE);
    }
    return status;
}

const Command command_fetch = {
    .name = "fetch",
    .arguments = "[PACKAGE...]",
    .summary = "Download sources into the cache, and verify their checksums",
    .details = "With --offline it uses only the cache, folders and file: addresses. With "
               "--no-cache it gets every file again.",
    .examples = "# Put a spec and its sources in out/gsl/\n"
                "ohpcgen spec gsl -o out\n"
                "ohpcgen fetch gsl -o out\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_CACHE | OPTIONS_DEFINE,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .options = options,
    .run = run,
};
