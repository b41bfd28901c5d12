/* Standard output and standard error. Control characters never get through, whoever wrote them. */
#pragma once

#include "util/json.h"

typedef enum {
    COLOUR_NONE,
    COLOUR_BOLD,
    COLOUR_DIM,
    COLOUR_RED,
    COLOUR_GREEN,
    COLOUR_YELLOW,
} Colour;

/* Routes GLib's log and the stages' progress to standard error. */
void output_init(gboolean verbose);

/* Sends results to `file` from now on, or for NULL to standard output again. */
void output_to_file(FILE *file);

/* Results, to standard output. Colour shows only on a terminal, and not under NO_COLOR. */
void output_print(const char *format, ...) G_GNUC_PRINTF(1, 2);
void output_print_coloured(Colour colour, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Prints {"format": 1, ...} with the members of `members`, which it takes. */
void output_json(json_t *members);

/* All else, to standard error. */
void output_aside(const char *format, ...) G_GNUC_PRINTF(1, 2);
void output_error(const GError *error);
