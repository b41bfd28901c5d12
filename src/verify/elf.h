/* What an ELF file of either width and byte order tells the loader. Each is NULL when it has none.
 */
#pragma once

#include <glib.h>

char *elf_read_soname(const guint8 *data, gsize size);
/* Its RUNPATH, or else its RPATH. */
char *elf_read_run_path(const guint8 *data, gsize size);
