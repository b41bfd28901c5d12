#include "cli/cli.h"
#include "new/workspace.h"
#include "report/output.h"

static char **copied;

static ExitStatus run(Cli *cli, GError **error)
{
    if (g_strv_length(cli->args) > 1) {
        error_set_code(error, ERROR_USAGE, "init takes one folder; name packages with --copy");
        return EXIT_TROUBLE;
    }
    g_autoptr(GPtrArray) written = workspace_init(cli->args[0] ? cli->args[0] : ".", copied, error);
    for (guint i = 0; written && i < written->len; i++)
        output_print("%s\n", (char *)written->pdata[i]);
    if (written && !copied)
        g_message("next, 'ohpcgen new NAME URL' starts a description in specs/");
    return EXIT_FINE;
}

const Command command_init = {
    .name = "init",
    .arguments = "[DIR]",
    .summary = "Start a workspace of your own",
    .details = "It writes ohpcgen.yaml and makes specs/ in DIR, or in the current folder. It "
               "replaces no file. In a workspace that exists, --copy adds to it.",
    .examples = "# Start a workspace with two of the descriptions that come with ohpcgen\n"
                "ohpcgen init stack --copy hwloc --copy metis\n",
    .options =
        (const GOptionEntry[]){
            {"copy", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &copied,
             "Copy this description from the catalogue that comes with ohpcgen. May be repeated",
             "PACKAGE"},
            {NULL},
        },
    .run = run,
};
