#include "game/support/utf8.h"

static bool is_character(uint32_t code)
{
    return code <= 0x10ffff && (code & ~0x7ffu) != HIGH_SURROGATE;
}

static int continuation_bytes(uint32_t code)
{
    return (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

uint32_t utf8_take(const char **text)
{
    const uint8_t *at = (const uint8_t *)(*text)++;
    if (*at < 0x80)
        return *at;
    if (*at < 0xc0 || *at >= 0xf8)
        return REPLACEMENT_CHARACTER;
    int more = 1 + (*at >= 0xe0) + (*at >= 0xf0);
    uint32_t code = *at & 0x3fu >> more;
    for (int i = 1; i <= more; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return REPLACEMENT_CHARACTER;
        code = code << 6 | (at[i] & 0x3f);
    }
    if (!is_character(code) || continuation_bytes(code) != more)
        return REPLACEMENT_CHARACTER;
    *text += more;
    return code;
}

void utf8_put(byte_buffer *out, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    if (!is_character(code))
        code = REPLACEMENT_CHARACTER;
    int more = continuation_bytes(code);
    uint8_t bytes[4];
    for (int i = more; i > 0; i--, code >>= 6)
        bytes[i] = 0x80 | (code & 0x3f);
    bytes[0] = (uint8_t)(leads[more] | code);
    buffer_append(out, bytes, (size_t)more + 1);
}
