/* The one way that a user's text file comes in. */
#ifndef GAME_SUPPORT_TEXT_FILE_H
#define GAME_SUPPORT_TEXT_FILE_H

#include "game/support/bytes.h"
#include "game/support/error.h"

/* Reads a UTF-8 file into `text` (use buffer_text), without its byte-order mark and with "\n" for
 * every line ending. A missing file, one over `max_bytes` and one that is not text are
 * PC_ERR_INPUT, with the path in the message. */
pc_status text_file_read(const char *path, size_t max_bytes, byte_buffer *text, pc_error *error);

#endif
