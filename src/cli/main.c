#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "cli/help.h"
#include "report/output.h"
#include "util/pasted.h"
#include "util/pattern.h"
#include "util/text.h"

static const Command *find_command(const char *name, GError **error)
{
    const Command *command = commands_find(name);
    if (command)
        return command;
    g_autoptr(GPtrArray) names = commands_names();
    g_ptr_array_add(names, "--version");
    g_ptr_array_add(names, "--help");
    const char *nearest = g_strv_contains((const char *[]){"version", "-V", NULL}, name)
                              ? "--version"
                              : text_nearest(name, names);
    if (nearest)
        error_set(error, "unknown command '%s'; did you mean '%s'?", name, nearest);
    else if (*name == '-')
        error_set(error,
                  "'%s' is no command; name the command first, and its options after it. 'ohpcgen "
                  "--help' lists the commands",
                  name);
    else
        error_set(error, "unknown command '%s'; 'ohpcgen --help' lists them", name);
    return NULL;
}

/* The options that every command takes may come before its name. */
static int find_command_word(int argc, char **argv)
{
    int at = 1;
    while (at < argc) {
        const char *word = argv[at];
        if (pattern_matches("^(-v*C|--directory)$", word))
            at += 2;
        else if (pattern_matches("^(-v*C|--directory=|-v+$|--verbose$)", word))
            at++;
        else
            break;
    }
    return at;
}

static ExitStatus run_command(const Command *command, char **argv, int word, GError **error)
{
    g_auto(Cli) cli = {.typed = g_strdupv(argv)};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (int i = 0; argv[i]; i++)
        if (i != word)
            g_strv_builder_add(builder, argv[i]);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    if (!cli_parse(command, &cli, words, error))
        return EXIT_TROUBLE;
    if (!cli.wants_help)
        return command->run(&cli, error);
    help_print(command);
    return EXIT_FINE;
}

static ExitStatus run(int argc, char **argv, const Command **command, GError **error)
{
    int word = find_command_word(argc, argv);
    if (word >= argc) {
        help_print_overview(output_aside);
        return EXIT_TROUBLE;
    }
    if (g_str_equal(argv[word], "--version")) {
        output_print("ohpcgen %s\n", OHPCGEN_VERSION);
        return EXIT_FINE;
    }
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[word])) {
        if (word + 1 == argc) {
            help_print_overview(output_print);
            return EXIT_FINE;
        }
        argv[word++] = "--help";
    }
    *command = find_command(argv[word], error);
    return *command ? run_command(*command, argv, word, error) : EXIT_TROUBLE;
}

/* An option that starts with a typographic dash is refused as an unknown package. */
static void point_out_pasted(char *const *words, const GError *error)
{
    for (; *words; words++) {
        const char *at = pasted_find(*words);
        if (at && strstr(error->message, *words) && !g_file_test(*words, G_FILE_TEST_EXISTS)) {
            g_autofree char *what = pasted_describe(at);
            output_aside("note: '%s' has %s\n", *words, what);
        }
    }
}

int main(int argc, char **argv)
{
    const Command *command = NULL;
    g_autoptr(GError) error = NULL;
    ExitStatus status = run(argc, argv, &command, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && !error)
        error_set(&error, "cannot write to standard output: %s", g_strerror(errno));
    if (!error)
        return (int)status;
    output_error(error);
    point_out_pasted(argv + 1, error);
    if (command && g_error_matches(error, OHPCGEN_ERROR, ERROR_USAGE))
        help_print_reminder(command);
    return EXIT_TROUBLE;
}
