#include "cli/cli.h"
#include "export/export.h"
#include "render/render.h"
#include "render/scram.h"
#include "report/output.h"

static struct {
    char *folder;
    char *style;
    char *module_format;
    gboolean lock;
    gboolean scram;
} options;

static gboolean is_one_of(const char *option, const char *value, const char *first,
                          const char *second, GError **error)
{
    return !value || g_str_equal(value, first) || g_str_equal(value, second) ||
           error_set_code(error, ERROR_USAGE, "%s takes %s or %s, not '%s'", option, first, second,
                          value);
}

static gboolean print_one(Cli *cli, const GPtrArray *variants, SpecStyle style, GError **error)
{
    const Variant *variant = variants->pdata[0];
    if (g_strv_length(cli->args) != 1 && variants->len > 1)
        return error_set_code(error, ERROR_USAGE,
                              "standard output takes one spec; name one package, or give -o DIR");
    if (variants->len > 1 && !variant->package->hand_written)
        g_message("this is '%s'; each variant has a spec of its own, as in 'ohpcgen spec %s'",
                  variant->name, ((Variant *)variants->pdata[1])->name);
    if (options.scram && variant->package->hand_written)
        return error_set(error, "'%s' has no description to make a tool file from", variant->name);
    g_autoptr(Spec) spec =
        options.scram ? NULL : spec_render(cli->workspace, variant, style, error);
    g_autofree char *tool = options.scram ? render_scram(cli->workspace, variant, error) : NULL;
    if (spec || tool)
        output_print("%s", spec ? spec->text : tool);
    return spec || tool;
}

static ExitStatus run(Cli *cli, GError **error)
{
    if (!is_one_of("--style", options.style, "plain", "ohpc", error) ||
        !is_one_of("--module-format", options.module_format, "tcl", "lua", error))
        return EXIT_TROUBLE;
    if (!g_strcmp0(options.folder, "-"))
        g_clear_pointer(&options.folder, g_free);
    ExportOptions export = {
        .style = g_strcmp0(options.style, "ohpc") ? SPEC_STYLE_PLAIN : SPEC_STYLE_OHPC,
        .lock = options.lock,
        .scram = options.scram,
    };
    if (options.lock && (!options.folder || export.style == SPEC_STYLE_OHPC)) {
        error_set_code(error, ERROR_USAGE, "--lock goes with -o DIR and the plain style");
        return EXIT_TROUBLE;
    }
    g_autoptr(GPtrArray) variants = cli_select_variants(cli, error);
    g_auto(Matrix) matrix = {0};
    if (!variants || !matrix_narrow(cli->workspace, &cli->filter, &matrix, error))
        return EXIT_TROUBLE;
    if (matrix.compilers_are_typed || matrix.mpis_are_typed || cli->filter.distros ||
        cli->filter.arches)
        g_message("one spec serves every target, so only --variant changes it");
    if (options.module_format)
        node_set(cli->workspace->settings, "module_format",
                 node_new_text(options.module_format, &(Position){"--module-format"}));
    if (!options.folder)
        return print_one(cli, variants, export.style, error) ? EXIT_FINE : EXIT_TROUBLE;
    g_autoptr(GPtrArray) written =
        export_specs(cli->workspace, variants, options.folder, &export, error);
    for (guint i = 0; written && i < written->len; i++)
        output_print("%s\n", (char *)written->pdata[i]);
    return EXIT_FINE;
}

const Command command_spec = {
    .name = "spec",
    .arguments = "[PACKAGE...]",
    .summary = "Turn descriptions into RPM specs",
    .details = "Without -o, one spec goes to standard output. That spec serves every distro, "
               "architecture, compiler and MPI. Choose among them when you build it, as with "
               "rpmbuild --define 'compiler_family intel'.",
    .examples = "# Print one spec\n"
                "ohpcgen spec gsl\n"
                "# Write every spec, with its patches, to out/NAME/\n"
                "ohpcgen spec -o out\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX,
    .options =
        (const GOptionEntry[]){
            {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options.folder,
             "Write each package's spec and local files to DIR/NAME/, or nothing if one package "
             "fails; - is standard output",
             "DIR"},
            {"style", 0, 0, G_OPTION_ARG_FILENAME, &options.style,
             "plain (the default) is a spec that stands alone. ohpc includes OHPC_macros, for "
             "sending to OpenHPC, and with -o writes SPECS/ and SOURCES/",
             "STYLE"},
            {"lock", 0, 0, G_OPTION_ARG_NONE, &options.lock,
             "With -o, also write ohpcgen.lock, which the OBS source service reads", NULL},
            {"module-format", 0, 0, G_OPTION_ARG_FILENAME, &options.module_format,
             "Write modulefiles as tcl or lua, where a description does not choose", "FORMAT"},
            {"scram", 0, 0, G_OPTION_ARG_NONE, &options.scram,
             "Print the tool file for SCRAM in place of the spec; with -o, write it too, as "
             "NAME.xml",
             NULL},
            {NULL},
        },
    .run = run,
};
