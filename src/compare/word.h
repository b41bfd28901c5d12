/* One spelling for the words that mean the same to the shell. */
#pragma once

#include <glib.h>

/* Matches the name of a variable that a module sets to one folder, so that quotes do nothing. */
#define FOLDER_VARIABLE "(?!RPM_)\\w+_(?:DIR|LIB|INC|BIN)\\b|MKLROOT\\b"

/* With double quotes where it needs any, and $NAME for ${NAME}. The shell splits no assignment, so
 * there quotes around a variable do nothing. */
char *word_spell(const char *word, gboolean is_assignment);

/* "sed" for "/usr/bin/sed", and likewise for other tools that no module replaces. */
const char *word_plain_program(const char *word);
