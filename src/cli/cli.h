/* What every command shares. Only this folder prints, or picks an exit status. */
#pragma once

#include "report/format.h"
#include "util/error.h"
#include "workspace/matrix.h"
#include "workspace/open.h"

/* Never 3, which OBS takes for "retry". */
typedef enum {
    EXIT_FINE = 0,
    EXIT_PROBLEMS = 1,
    EXIT_TROUBLE = 2,
} ExitStatus;

#define FORMAT_BIT(format) (1U << (format))

/* The groups of options that several commands take. */
typedef enum {
    OPTIONS_WORKSPACE = 1 << 0,   /* --release */
    OPTIONS_MATRIX = 1 << 1,      /* --distro --arch --compiler --mpi --variant */
    OPTIONS_ENVIRONMENT = 1 << 2, /* --env --repo --prjconf */
    OPTIONS_CACHE = 1 << 3,       /* --offline --no-cache -j */
    OPTIONS_DEFINE = 1 << 4,      /* --define --with --without */
    OPTIONS_OBS = 1 << 5,         /* --api --project */
    OPTIONS_GENERAL = 1 << 6,     /* -C -v -h, which every command takes */
} OptionGroups;

typedef struct {
    char **typed; /* the whole command line, for a hint to repeat */
    char **args;  /* what is left after the options; never NULL */
    Format format;
    gboolean wants_help;

    char *release;
    MatrixFilter filter;
    char *env;
    char **repos;
    char *prjconf;
    gboolean offline;
    gboolean no_cache;
    int jobs;            /* at least 1 */
    GPtrArray *defines;  /* "NAME BODY" */
    GPtrArray *switches; /* the names after --with and --without, which are in `defines` too */
    char *api;
    char *project;

    Workspace *workspace; /* through cli_get_workspace() */
} Cli;

typedef struct {
    const char *name;
    const char *arguments; /* "[PACKAGE...]"; NULL when it takes none */
    const char *summary;
    const char *details;  /* for --help, which wraps it: each line is a paragraph. May be NULL */
    const char *examples; /* lines for a shell, with comments. A test runs them */
    unsigned option_groups;
    unsigned formats; /* FORMAT_BITs besides text; any gives it --format, and JSON --json */
    /* Its own options. Text is taken as G_OPTION_ARG_FILENAME, which works in every locale. */
    const GOptionEntry *options;
    /* With `error` set, the status is EXIT_TROUBLE whatever is returned. */
    ExitStatus (*run)(Cli *cli, GError **error);
} Command;

typedef struct {
    const char *job;
    const Command *const *commands; /* ends with NULL */
} CommandGroup;

/* In the order of --help. The last has no job. */
extern const CommandGroup command_groups[];
/* NULL when there is none of that name. */
const Command *commands_find(const char *name);
GPtrArray *commands_names(void);

/* The options of `command` and of its groups, as one array of GOptionEntry that point into `cli`.
 */
GArray *cli_option_entries(const Command *command, Cli *cli);
/* Of those, its own with --json and --format; and those of one of the OptionGroups. */
GArray *cli_own_entries(const Command *command);
GArray *cli_group_entries(unsigned groups, Cli *cli);
/* What its --format takes. */
GPtrArray *cli_format_names(const Command *command);
/* `argv` starts with the program's name, and lacks the command's. */
gboolean cli_parse(const Command *command, Cli *cli, char *const *argv, GError **error);
void cli_clear(Cli *cli);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cli, cli_clear)

Workspace *cli_get_workspace(Cli *cli, GError **error);
/* The Variants that the arguments and --variant name. */
GPtrArray *cli_select_variants(Cli *cli, GError **error);
/* Their Cells, in the narrowed matrix. None at all is an error, since it would pass any check. */
GPtrArray *cli_select_cells(Cli *cli, GError **error);
