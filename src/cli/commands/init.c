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
    .details = "Writes ohpcgen.yaml and makes specs/. It replaces no file. In a workspace that "
               "exists,\n--copy adds to it.",
    .options =
        (const GOptionEntry[]){
            {"copy", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &copied,
             "Copy this package of the installed catalogue", "PACKAGE"},
            {NULL},
        },
    .run = run,
};
