/* Ctrl-C ends the program at once, except while there are files or children to clear away. */
#pragma once

#include <glib.h>

/* Between these two, SIGINT, SIGTERM and SIGHUP are only noted. They nest, and the outermost
 * resume ends the program by the signal that came. */
void interrupt_defer(void);
void interrupt_resume(void);

/* For loops that run while deferring: FALSE, with an error, once a signal has come. */
gboolean interrupt_check(GError **error);

/* A temporary folder. It defers interrupts until it is freed, which removes it. */
typedef struct {
    char *path;
} Scratch;

/* `parent` is made if need be; NULL means the system's temporary folder. */
Scratch *scratch_new(const char *parent, GError **error);
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)
