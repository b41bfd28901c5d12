/* Writing so that a full disk is an error, and a power cut loses nothing that was finished. */
#pragma once

#include <glib.h>

/* `to` must not exist. */
gboolean disk_copy(const char *from, const char *to, GError **error);
gboolean disk_link(const char *target, const char *link, GError **error);
gboolean disk_move(const char *from, const char *to, GError **error);
/* Waits until a file, or the names in a folder, are on the disk. */
gboolean disk_sync(const char *path, GError **error);
/* The same for a folder and all below it. It follows no link. */
gboolean disk_sync_tree(const char *path, GError **error);
