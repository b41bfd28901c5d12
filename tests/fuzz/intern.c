/* GLib abandons its table of interned strings, on purpose, each time that it outgrows it. */
#include <glib.h>
#include <sanitizer/lsan_interface.h>

const char *__real_g_intern_string(const char *text);
const char *__wrap_g_intern_string(const char *text);

const char *__wrap_g_intern_string(const char *text)
{
    __lsan_disable();
    const char *interned = __real_g_intern_string(text);
    __lsan_enable();
    return interned;
}
