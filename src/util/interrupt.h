/* Ctrl-C ends the program at once, except while there are files or children to clear away. */
#pragma once

#include <glib.h>

/* Between these two, SIGINT, SIGTERM and SIGHUP are only noted. They nest, and the outermost
 * resume ends the program by the signal that came. */
void interrupt_defer(void);
void interrupt_resume(void);

/* For loops that run while deferring: FALSE, with an error, once a signal has come. */
gboolean interrupt_check(GError **error);
