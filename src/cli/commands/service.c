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
    .summary = "Write the spec on the server, as an OBS source service",
    .details = "OBS and osc run this in a package's folder. It writes the spec and _multibuild "
               "from the description there. It reads the package's ohpcgen.lock in place of a "
               "workspace, and runs nothing from the description.",
    .examples = "# In a package's folder, do what the server would do\n"
                "ohpcgen service --outdir result\n",
    .options =
        (const GOptionEntry[]){
            {"outdir", 0, 0, G_OPTION_ARG_FILENAME, &options.outdir,
             "Write to DIR. This option is required", "DIR"},
            {"description", 0, 0, G_OPTION_ARG_FILENAME, &options.description,
             "Read this description, which may be inside a checkout or an archive in the current "
             "folder",
             "FILE"},
            {"variant", 0, 0, G_OPTION_ARG_FILENAME, &options.variant,
             "Write the spec of this variant", "NAME"},
            {NULL},
        },
    .run = run,
};
