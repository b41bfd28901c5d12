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

void note_once(const char *format, ...)
{
    static GMutex lock;
    static GHashTable *said;
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_mutex_lock(&lock);
    said = said ? said : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gboolean is_new = g_hash_table_add(said, g_strdup(text));
    g_mutex_unlock(&lock);
    if (is_new)
        g_message("%s", text);
}
