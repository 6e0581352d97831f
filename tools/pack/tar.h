/* libarchive, loaded when a pack is made or read. Linked in the usual way, it would bring a dozen
 * libraries to every run of the command, most of which only look a board up. */
#ifndef TOOLS_PACK_TAR_H
#define TOOLS_PACK_TAR_H

#include <archive.h>
#include <archive_entry.h>

#include "game/support/error.h"

/* clang-format off */
#define LIBARCHIVE_CALLS(CALL)                                                                     \
    CALL(error_string) CALL(entry_new) CALL(entry_free) CALL(entry_pathname) CALL(entry_filetype)  \
    CALL(entry_hardlink) CALL(entry_size) CALL(entry_set_pathname) CALL(entry_set_mode)            \
    CALL(entry_set_size) CALL(read_new) CALL(read_free) CALL(read_support_format_tar)              \
    CALL(read_open_FILE) CALL(read_next_header) CALL(read_data) CALL(write_new) CALL(write_free)   \
    CALL(write_set_format_pax_restricted) CALL(write_open_FILE) CALL(write_header)                 \
    CALL(write_data) CALL(write_close)
/* clang-format on */

/* An archive being read or written. The member NAME is libarchive's archive_NAME. */
typedef struct {
    struct archive *archive;
#define DECLARE_CALL(name) __typeof__(archive_##name) *(name);
    LIBARCHIVE_CALLS(DECLARE_CALL)
#undef DECLARE_CALL
} tar_stream;

/* Fills in the calls. The library stays loaded. */
pc_status tar_load(tar_stream *tar, pc_error *error);

#endif
