/* libarchive, in GLib's manner, and opened at its first use. */
#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <glib.h>

#include "util/late.h"

#define LIBARCHIVE "libarchive.so.13"
#define archive_entry_copy_hardlink LATE(LIBARCHIVE, archive_entry_copy_hardlink)
#define archive_entry_copy_pathname LATE(LIBARCHIVE, archive_entry_copy_pathname)
#define archive_entry_filetype LATE(LIBARCHIVE, archive_entry_filetype)
#define archive_entry_free LATE(LIBARCHIVE, archive_entry_free)
#define archive_entry_hardlink LATE(LIBARCHIVE, archive_entry_hardlink)
#define archive_entry_new LATE(LIBARCHIVE, archive_entry_new)
#define archive_entry_pathname LATE(LIBARCHIVE, archive_entry_pathname)
#define archive_entry_pathname_utf8 LATE(LIBARCHIVE, archive_entry_pathname_utf8)
#define archive_entry_perm LATE(LIBARCHIVE, archive_entry_perm)
#define archive_entry_set_filetype LATE(LIBARCHIVE, archive_entry_set_filetype)
#define archive_entry_set_perm LATE(LIBARCHIVE, archive_entry_set_perm)
#define archive_entry_size LATE(LIBARCHIVE, archive_entry_size)
#define archive_error_string LATE(LIBARCHIVE, archive_error_string)
#define archive_free LATE(LIBARCHIVE, archive_free)
#define archive_read_data LATE(LIBARCHIVE, archive_read_data)
#define archive_read_extract2 LATE(LIBARCHIVE, archive_read_extract2)
#define archive_read_new LATE(LIBARCHIVE, archive_read_new)
#define archive_read_next_header LATE(LIBARCHIVE, archive_read_next_header)
#define archive_read_open_filename LATE(LIBARCHIVE, archive_read_open_filename)
#define archive_read_support_filter_bzip2 LATE(LIBARCHIVE, archive_read_support_filter_bzip2)
#define archive_read_support_filter_compress LATE(LIBARCHIVE, archive_read_support_filter_compress)
#define archive_read_support_filter_gzip LATE(LIBARCHIVE, archive_read_support_filter_gzip)
#define archive_read_support_filter_lzip LATE(LIBARCHIVE, archive_read_support_filter_lzip)
#define archive_read_support_filter_lzma LATE(LIBARCHIVE, archive_read_support_filter_lzma)
#define archive_read_support_filter_xz LATE(LIBARCHIVE, archive_read_support_filter_xz)
#define archive_read_support_filter_zstd LATE(LIBARCHIVE, archive_read_support_filter_zstd)
#define archive_read_support_format_cpio LATE(LIBARCHIVE, archive_read_support_format_cpio)
#define archive_read_support_format_raw LATE(LIBARCHIVE, archive_read_support_format_raw)
#define archive_read_support_format_tar LATE(LIBARCHIVE, archive_read_support_format_tar)
#define archive_read_support_format_zip LATE(LIBARCHIVE, archive_read_support_format_zip)
#define archive_write_add_filter_xz LATE(LIBARCHIVE, archive_write_add_filter_xz)
#define archive_write_close LATE(LIBARCHIVE, archive_write_close)
#define archive_write_data LATE(LIBARCHIVE, archive_write_data)
#define archive_write_disk_new LATE(LIBARCHIVE, archive_write_disk_new)
#define archive_write_disk_set_options LATE(LIBARCHIVE, archive_write_disk_set_options)
#define archive_write_header LATE(LIBARCHIVE, archive_write_header)
#define archive_write_new LATE(LIBARCHIVE, archive_write_new)
#define archive_write_open_filename LATE(LIBARCHIVE, archive_write_open_filename)
#define archive_write_set_bytes_in_last_block                                                      \
    LATE(LIBARCHIVE, archive_write_set_bytes_in_last_block)
#define archive_write_set_format_raw LATE(LIBARCHIVE, archive_write_set_format_raw)
#define archive_write_set_options LATE(LIBARCHIVE, archive_write_set_options)

typedef struct archive Archive;
typedef struct archive_entry ArchiveEntry;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveEntry, archive_entry_free)

static inline const char *archive_get_reason(Archive *archive)
{
    const char *reason = archive_error_string(archive);
    return reason ? reason : "it is damaged";
}
