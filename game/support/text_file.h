/* The one way that a user's text file comes in. */
#ifndef GAME_SUPPORT_TEXT_FILE_H
#define GAME_SUPPORT_TEXT_FILE_H

#include "game/support/text.h"

/* Reads a UTF-8 file into `text`, with a NUL after it, no byte-order mark, and "\n" for
 * every line ending. A missing file, one over `max_bytes` and one that is not text are
 * PC_ERR_INPUT, with the path in the message. */
pc_status text_file_read(const char *path, size_t max_bytes, byte_buffer *text, pc_error *error);

/* `text` is free to be changed, and lasts until the return. */
typedef pc_status text_parser(void *context, char *text, pc_error *error);

/* Reads a file as above and parses it. The message of a failure starts with the path. */
pc_status text_file_parse(const char *path, size_t max_bytes, text_parser *parse, void *context,
                          pc_error *error);

#endif
