/* What each fuzz_NAME.c defines. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* `text` is what a file would give: valid UTF-8 with no NUL. */
static void try_text(const char *text);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *bytes = g_strndup(size ? (const char *)data : "", size);
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    try_text(text);
    return 0;
}
