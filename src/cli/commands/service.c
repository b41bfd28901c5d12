#include <string.h>

#include "cli/cli.h"
#include "report/output.h"
#include "service/service.h"

static struct {
    char *outdir;
    char *description;
    char *variant;
} options;

/* osc passes a parameter with no value as "". */
static const char *given(const char *value)
{
    return value && *value ? value : NULL;
}

static ExitStatus run(G_GNUC_UNUSED Cli *cli, GError **error)
{
    ServiceRequest request = {given(options.outdir), given(options.description),
                              given(options.variant), given(g_getenv("OBS_SERVICE_PACKAGE"))};
    if (!request.outdir) {
        error_set_code(error, ERROR_USAGE, "--outdir is required");
        return EXIT_TROUBLE;
    }
    g_autoptr(GError) failure = NULL;
    if (service_run(&request, &failure))
        return EXIT_FINE;
    /* OBS shows only the last line, so after a list of mistakes the first comes again. */
    output_error(failure);
    const char *end = strchr(failure->message, '\n');
    if (end)
        output_aside("%.*s (and more, which the service's log lists)\n",
                     (int)(end - failure->message), failure->message);
    return EXIT_TROUBLE;
}

const Command command_service = {
    .name = "service",
    .summary = "Run as an OBS source service on the description in the current folder",
    .details =
        "Writes the spec and _multibuild to --outdir. It reads the package's ohpcgen.lock in\n"
        "place of a workspace, and runs nothing from the description.",
    .options =
        (const GOptionEntry[]){
            {"outdir", 0, 0, G_OPTION_ARG_FILENAME, &options.outdir, "Write to DIR", "DIR"},
            {"description", 0, 0, G_OPTION_ARG_FILENAME, &options.description,
             "The description, here or in a checkout or archive here", "FILE"},
            {"variant", 0, 0, G_OPTION_ARG_FILENAME, &options.variant, "The variant to render",
             "NAME"},
            {NULL},
        },
    .run = run,
};
