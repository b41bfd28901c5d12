#include "util/progress.h"

static ProgressHandler current_handler;

void progress_set_handler(ProgressHandler handler)
{
    current_handler = handler;
}

void progress_show(const char *format, ...)
{
    if (!current_handler)
        return;
    va_list args;
    va_start(args, format);
    g_autofree char *line = g_strdup_vprintf(format, args);
    va_end(args);
    current_handler(line);
}

void progress_clear(void)
{
    if (current_handler)
        current_handler("");
}
