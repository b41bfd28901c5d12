#include "report/publish.h"
#include "cli/environment.h"
#include "util/pattern.h"

static PublishOptions options;
static char *keep;
static gboolean no_install_check;

static gboolean check_usage(const Cli *cli, GError **error)
{
    guint64 count = 0;
    const char *mistake = NULL;
    if (!cli->args[0])
        mistake = "name the RPMs to publish, or the folder that 'build' wrote";
    else if (!options.folder || !*options.folder)
        mistake = "say where the repositories go, with -o DIR";
    else if (keep && !g_ascii_string_to_unsigned(keep, 10, 1, G_MAXINT, &count, NULL))
        mistake = "--keep takes a number from 1";
    else if (options.key && !*options.key)
        mistake = "--sign takes a key's fingerprint, name or address";
    else if (options.name && !pattern_matches("^[A-Za-z0-9][A-Za-z0-9._-]*\\z", options.name))
        mistake = "--name takes letters, digits, '.', '_' and '-'";
    else if (options.url && !pattern_matches("^(?:(?:https?|ftp)://[^/]|file:///)", options.url))
        mistake = "--url takes an http, https, ftp or file address";
    else if (options.url && pattern_matches("[^!-~]|[,?#]", options.url))
        mistake = "--url cannot hold a blank, ',', '?', '#' or other than ASCII; write it as %XX";
    else if (options.url && pattern_matches("^\\w+://[^/]*@", options.url))
        mistake = "--url cannot hold a login, since the repository would show it";
    else if (no_install_check && (cli->env || cli->repos))
        mistake = "--env and --repo are for the check that --no-install-check leaves out";
    options.keep = (guint)count;
    return !mistake || error_set_code(error, ERROR_USAGE, "%s", mistake);
}

static void explain_network_error(GError **error)
{
    if (!g_error_matches(*error, OHPCGEN_ERROR, ERROR_NETWORK))
        return;
    g_autofree char *message = (*error)->message;
    (*error)->message =
        g_strconcat(message,
                    "\nthe distro's repositories tell whether the RPMs would install; name others "
                    "with --env or --repo, or do without by --no-install-check",
                    NULL);
}

static ExitStatus run(Cli *cli, GError **error)
{
    g_autoptr(Environment) environment = NULL;
    if (!check_usage(cli, error) || !(options.workspace = cli_get_workspace(cli, error)) ||
        (!no_install_check && !(environment = cli_environment_new(cli, NULL, error))))
        return EXIT_TROUBLE;
    options.environment = environment;
    g_autoptr(Publication) publication = publish_rpms(cli->args, &options, error);
    if (!publication) {
        explain_network_error(error);
        return EXIT_TROUBLE;
    }
    publication_print(publication, &options, cli->format);
    return publication->is_refused ? EXIT_PROBLEMS : EXIT_FINE;
}

const Command command_publish = {
    .name = "publish",
    .arguments = "RPM|DIR... -o DIR",
    .summary = "Add RPMs to repositories that dnf and zypper install from",
    .details = "Each distro gets the repository DIR/DISTRO, with a .repo file for its clients. "
               "Nothing changes if a build has failed, if an RPM of the same name is published "
               "with other content, or if an RPM would not install.",
    .examples = "# Publish what 'ohpcgen build' has made\n"
                "ohpcgen publish rpms -o www --url https://rpms.example.org\n"
                "# Sign it, and keep three releases of each package\n"
                "ohpcgen publish rpms -o www --sign rpms@example.org --keep 3\n",
    .option_groups = OPTIONS_WORKSPACE | OPTIONS_ENVIRONMENT | OPTIONS_CACHE | OPTIONS_OBS,
    .formats = FORMAT_BIT(FORMAT_JSON),
    .options =
        (const GOptionEntry[]){
            {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options.folder,
             "Keep the repositories in this folder. This option is required", "DIR"},
            {"sign", 0, 0, G_OPTION_ARG_FILENAME, &options.key,
             "Sign the RPMs and the metadata with this gpg key", "KEY"},
            {"keep", 0, 0, G_OPTION_ARG_FILENAME, &keep,
             "Keep the newest N releases of each package, and any earlier one that those need "
             "(default: all)",
             "N"},
            {"url", 0, 0, G_OPTION_ARG_FILENAME, &options.url,
             "Tell clients to find DIR at this address, which is remembered (default: its file:// "
             "address)",
             "URL"},
            {"name", 0, 0, G_OPTION_ARG_FILENAME, &options.name,
             "Give the repository and its .repo file this name, which is remembered (default: "
             "ohpcgen)",
             "NAME"},
            {"distro", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.distros,
             "Publish only for this distro. RPMs whose folders name no distro are taken to be for "
             "it. May be repeated",
             "DISTRO"},
            {"no-install-check", 0, 0, G_OPTION_ARG_NONE, &no_install_check,
             "Do not check whether the RPMs would install", NULL},
            {"dry-run", 'n', 0, G_OPTION_ARG_NONE, &options.dry_run,
             "Make every check and show the changes, but write nothing", NULL},
            {NULL},
        },
    .run = run,
};
