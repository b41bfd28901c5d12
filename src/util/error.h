/* Failures travel as GError, up to the command that prints them. */
#pragma once

#include <glib.h>

#define OHPCGEN_ERROR (g_quark_from_static_string("ohpcgen"))

typedef enum {
    ERROR_FAILED,
    ERROR_USAGE,       /* the command line is wrong */
    ERROR_NETWORK,     /* an address could not be reached */
    ERROR_UNSUPPORTED, /* the input is beyond us, and will be on any other day */
    ERROR_LOCATED,     /* the message is whole lines of "FILE:LINE:COLUMN: error: ..." */
} ErrorCode;

/* Both return FALSE, so that a failing function can end in one statement. */
gboolean error_set(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean error_set_code(GError **error, ErrorCode code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
