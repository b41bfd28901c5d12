#include "util/error.h"

gboolean error_set(GError **error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_propagate_error(error, g_error_new_valist(OHPCGEN_ERROR, ERROR_FAILED, format, args));
    va_end(args);
    return FALSE;
}

gboolean error_set_code(GError **error, ErrorCode code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_propagate_error(error, g_error_new_valist(OHPCGEN_ERROR, (int)code, format, args));
    va_end(args);
    return FALSE;
}
