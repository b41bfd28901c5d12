#include "import/spec/import.h"
#include "cli/environment.h"
#include "import/easyconfig/easyconfig.h"
#include "report/output.h"
#include "util/file.h"
#include "util/file_batch.h"
#include "util/pattern.h"
#include "util/text.h"

static char *output_dir;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output_dir,
     "Write DIR/NAME.yaml, and copy the local sources and patches to DIR/NAME/ (default: print the "
     "description)",
     "DIR"},
    {NULL},
};

static Draft *read_spec(Cli *cli, GError **error)
{
    g_autoptr(GPtrArray) cells = cli_select_cells(cli, error);
    if (!cells)
        return NULL;
    const Variant *chosen = ((const Cell *)cells->pdata[0])->variant;
    g_autoptr(GPtrArray) others = strings_new();
    for (guint i = cells->len; i--;) {
        const Variant *variant = ((const Cell *)cells->pdata[i])->variant;
        if (variant == chosen)
            continue;
        strings_add_once(others, variant->name);
        g_ptr_array_remove_index(cells, i);
    }
    for (guint i = 0; i < others->len; i++)
        g_message("the spec also builds '%s', which --variant imports", (char *)others->pdata[i]);
    return import_spec(
        &(SpecImport){{cli_cell_options(cli, NULL), cells}, &cli->filter, cli->release}, error);
}

static Draft *read_draft(Cli *cli, const char *path, GError **error)
{
    const Workspace *workspace = cli_get_workspace(cli, error);
    if (!workspace)
        return NULL;
    if (g_str_has_suffix(path, ".spec"))
        return read_spec(cli, error);
    if (g_str_has_suffix(path, ".eb"))
        return easyconfig_import(workspace, path, error);
    error_set_code(error, ERROR_USAGE,
                   "import cannot tell from its ending what '%s' is; give a .spec or an .eb file",
                   path);
    return NULL;
}

/* Returns the description's path. */
static char *write_draft(const Draft *draft, const char *text, GError **error)
{
    g_autofree char *name = draft_name(draft);
    g_autoptr(GPtrArray) outputs = outputs_new();
    if (!file_name_is_plain(name)) {
        error_set(error, "'%s' cannot name a file; leave -o out to see the description", name);
        return NULL;
    }
    if (!draft_add_outputs(draft, text, output_dir, outputs, error))
        return NULL;
    const char *existing = outputs_find_existing(outputs);
    if (existing) {
        error_set(error, "'%s' exists already, and import replaces no file", existing);
        return NULL;
    }
    g_autoptr(GPtrArray) written = outputs_write(outputs, error);
    for (guint i = 0; written && i < written->len; i++)
        output_print("wrote %s\n", (char *)written->pdata[i]);
    return written ? g_strdup(written->pdata[0]) : NULL;
}

static void note_namesake(const char *spec, const char *description)
{
    g_autofree char *twin = pattern_replace("\\.yaml$", description, ".spec");
    g_autofree char *ours = g_canonicalize_filename(twin, NULL);
    g_autofree char *theirs = g_canonicalize_filename(spec, NULL);
    if (g_str_equal(ours, theirs))
        g_message("%s now holds the same package; move it out of the workspace", spec);
}

static ExitStatus run(Cli *cli, GError **error)
{
    if (g_strv_length(cli->args) != 1) {
        error_set_code(error, ERROR_USAGE, "import takes one file");
        return EXIT_TROUBLE;
    }
    g_autoptr(Draft) draft = read_draft(cli, cli->args[0], error);
    if (!draft)
        return EXIT_TROUBLE;
    g_autofree char *text = draft_print(draft);
    gboolean to_stdout = !output_dir || g_str_equal(output_dir, "-");
    g_autofree char *path =
        to_stdout ? g_path_get_basename(cli->args[0]) : write_draft(draft, text, error);
    if (!path)
        return EXIT_TROUBLE;
    if (to_stdout)
        output_print("%s", text);
    else
        note_namesake(cli->args[0], path);
    if (to_stdout && draft->files->len)
        output_aside("note: it has %u local file%s, which -o DIR copies\n", draft->files->len,
                     plural(draft->files->len));
    for (guint i = 0; i < draft->fixmes->len; i++) {
        const Fixme *fixme = draft->fixmes->pdata[i];
        g_autofree char *indented = text_replace(fixme->text, "\n", "\n  ");
        output_aside("%s: FIXME: %s\n", path, indented);
    }
    return draft->fixmes->len ? EXIT_PROBLEMS : EXIT_FINE;
}

const Command command_import = {
    .name = "import",
    .arguments = "FILE",
    .summary = "Turn a spec or an easyconfig into a description",
    .details = "FILE is an RPM spec (.spec) or an easyconfig of EasyBuild (.eb). What could not be "
               "carried over is marked FIXME, and the exit status is then 1. No file is replaced. "
               "Reading a spec runs the shell commands and Lua in its macros.",
    .examples = "# See the description first\n"
                "ohpcgen import old/wave.spec\n"
                "# Write it and its patches to the workspace\n"
                "ohpcgen import old/wave.spec -o specs\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_MATRIX | OPTIONS_CACHE | OPTIONS_DEFINE,
    .options = options,
    .run = run,
};
