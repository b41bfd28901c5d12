#include "util/error.h"

#include "util/url.h"

/* What git, rpm or libcurl says about an address may repeat its password. */
G_GNUC_PRINTF(3, 0)
static void set(GError **error, ErrorCode code, const char *format, va_list args)
{
    GError *failure = g_error_new_valist(OHPCGEN_ERROR, (int)code, format, args);
    urls_hide_logins(failure->message);
    g_propagate_error(error, failure);
}

gboolean error_set(GError **error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    set(error, ERROR_FAILED, format, args);
    va_end(args);
    return FALSE;
}

gboolean error_set_code(GError **error, ErrorCode code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    set(error, code, format, args);
    va_end(args);
    return FALSE;
}
