#pragma once

#include <glib.h>

/* The SONAME of an ELF shared object of either width and byte order; NULL when it has none. */
char *soname_read(const guint8 *data, gsize size);
