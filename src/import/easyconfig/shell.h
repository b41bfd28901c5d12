/* EasyBuild's options are pieces of one command line. These find the parts that have keys. */
#pragma once

#include <glib.h>

/* The pieces between its top-level &&s, without blanks around them. The last may be "". */
GPtrArray *command_split_chain(const char *text);
/* The length of its first command, up to any top-level operator. */
gsize command_first_length(const char *text);
/* Its words as typed; NULL unless items of `args` would mean the same. */
GPtrArray *command_to_arguments(const char *text);
/* Is it one command or pipeline, which leaves the shell as it found it? */
gboolean command_is_simple(const char *text);
/* As a part of a longer script. A subshell keeps its cd and export to itself, as EasyBuild does,
 * and fails where `set -e` would let the first half of an && pass. */
char *command_isolate(const char *text);
/* The words, on lines that each have `start` and `end`. */
char *command_wrap(const char *start, const GPtrArray *words, const char *end);
