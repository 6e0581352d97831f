/* UTF-8, whatever the locale. */
#ifndef GAME_SUPPORT_UTF8_H
#define GAME_SUPPORT_UTF8_H

#include "game/support/bytes.h"

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, REPLACEMENT_CHARACTER = 0xfffd };

/* The next character of a text that has not ended. A byte that starts no valid character gives
 * REPLACEMENT_CHARACTER. */
uint32_t utf8_take(const char **text);

/* A surrogate is written as REPLACEMENT_CHARACTER. */
void utf8_put(byte_buffer *out, uint32_t code);

#endif
