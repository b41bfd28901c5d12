/* The files that a build takes for granted in its sources. */
#pragma once

#include "lint/shell_text.h"

/* A glob for what the command starts from, such as its Makefile; NULL if that is not known. */
char *command_start_file(const ShellCommand *command);
/* Might one of these ShellScripts make this file of %doc or %license? */
gboolean document_may_be_made(const char *document, const GPtrArray *scripts);
