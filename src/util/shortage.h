/* A machine that is out of processes, descriptors, memory or disk makes good specs and patches look
 * bad. That is no verdict on them, so it is an error, and never cached. */
#pragma once

#include <glib.h>

typedef enum {
    SHORTAGE_NONE,
    SHORTAGE_PROCESSES,
    SHORTAGE_DESCRIPTORS,
    SHORTAGE_DISK,
    SHORTAGE_MEMORY,
} Shortage;

Shortage shortage_from_errno(int number);
/* What a program complains of, in the C locale. */
Shortage shortage_from_text(const char *complaints);
/* Takes a little of each and gives it back, since a script may hide its complaints. `folder` is
 * where it writes, or NULL. */
Shortage shortage_probe(const char *folder);

/* TRUE for SHORTAGE_NONE. Otherwise the error says what has run out. */
gboolean shortage_check(Shortage shortage, GError **error);
