/* How a stage speaks without printing. Besides this, it may call g_warning() for "warning: ...",
 * g_message() for "note: ..." and g_info() for what -v shows. */
#pragma once

#include <glib.h>

typedef void (*ProgressHandler)(const char *line);

void progress_set_handler(ProgressHandler handler);
/* Replaces the one-line account of the work in hand. */
void progress_show(const char *format, ...) G_GNUC_PRINTF(1, 2);
void progress_clear(void);

/* g_message(), for what a command may find out several times over: each text is said only once. */
void note_once(const char *format, ...) G_GNUC_PRINTF(1, 2);
