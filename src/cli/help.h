/* --help. The man pages and docs/reference/commands.md are made from it, by tools/read-help. */
#pragma once

#include "cli/cli.h"

typedef void (*Print)(const char *format, ...);

/* The commands, by job. */
void help_print_overview(Print print);
void help_print(const Command *command);
/* After a mistake on the command line, to standard error. */
void help_print_reminder(const Command *command);
