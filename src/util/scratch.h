/* A temporary folder. It defers interrupts until it is freed, which removes it. */
#pragma once

#include <glib.h>

typedef struct {
    char *path;
    int lock;
} Scratch;

/* `parent` is made if need be; NULL means the system's temporary folder. */
Scratch *scratch_new(const char *parent, GError **error);
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)
