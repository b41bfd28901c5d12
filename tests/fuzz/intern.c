/* GLib abandons its table of interned strings, on purpose, each time that it outgrows it. A long
 * run would report that as a leak, so the fuzzers link this in its place. */
#include <glib.h>
#include <stdio.h>

const gchar *g_intern_string(const gchar *string)
{
    static GStringChunk *strings;
    if (!strings)
        strings = g_string_chunk_new(BUFSIZ);
    return string ? g_string_chunk_insert_const(strings, string) : NULL;
}
