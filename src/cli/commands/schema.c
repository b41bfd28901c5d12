#include "cli/cli.h"
#include "report/output.h"
#include "workspace/keys.h"

static gboolean for_workspace;

static ExitStatus run(G_GNUC_UNUSED Cli *cli, G_GNUC_UNUSED GError **error)
{
    g_autoptr(json_t) schema = for_workspace
                                   ? schema_to_json(workspace_fields, "An ohpcgen workspace")
                                   : schema_to_json(description_fields, "An ohpcgen description");
    g_autofree char *text = json_dumps(schema, JSON_INDENT(1));
    output_print("%s\n", text);
    return EXIT_FINE;
}

const Command command_schema = {
    .name = "schema",
    .summary = "Print the JSON Schema of descriptions, for an editor",
    .examples = "# Save it for an editor that checks YAML as you type\n"
                "ohpcgen schema > description.schema.json\n",
    .options =
        (const GOptionEntry[]){
            {"workspace", 0, 0, G_OPTION_ARG_NONE, &for_workspace,
             "Print the schema of ohpcgen.yaml", NULL},
            {NULL},
        },
    .run = run,
};
