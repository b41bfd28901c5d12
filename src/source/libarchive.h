/* libarchive, in GLib's manner. */
#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <glib.h>

typedef struct archive Archive;
typedef struct archive_entry ArchiveEntry;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveEntry, archive_entry_free)

static inline const char *archive_get_reason(Archive *archive)
{
    const char *reason = archive_error_string(archive);
    return reason ? reason : "it is damaged";
}
