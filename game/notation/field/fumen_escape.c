/* A fumen's comments are UTF-16, passed through JavaScript's escape(). */
#include "game/notation/field/fumen_format.h"
#include "game/support/utf8.h"

int hex_number(const char *text, int digits)
{
    static const char hex[] = "0123456789abcdef0123456789ABCDEF";
    int value = 0;
    for (int i = 0; i < digits; i++) {
        const char *digit = text[i] ? strchr(hex, text[i]) : NULL;
        if (!digit)
            return -1;
        value = value * 16 + (int)(digit - hex) % 16;
    }
    return value;
}

void fumen_escape(const char *text, byte_buffer *out)
{
    while (*text) {
        uint32_t code = utf8_take(&text);
        if (code < 0x80 && strchr(FUMEN_DIGITS "@*_-.", (int)code))
            buffer_printf(out, "%c", (int)code);
        else if (code < 0x100)
            buffer_printf(out, "%%%02X", code);
        else if (code < 0x10000)
            buffer_printf(out, "%%u%04X", code);
        else
            buffer_printf(out, "%%u%04X%%u%04X", HIGH_SURROGATE + ((code - 0x10000) >> 10),
                          LOW_SURROGATE + (code & 0x3ff));
    }
}

static uint32_t take_unit(const char **text)
{
    const char *at = (*text)++;
    if (*at != '%')
        return (uint8_t)*at;
    bool wide = at[1] == 'u';
    int unit = wide ? hex_number(at + 2, 4) : hex_number(at + 1, 2);
    if (unit < 0)
        return '%';
    *text = at + (wide ? 6 : 3);
    return (uint32_t)unit;
}

void fumen_unescape(const char *escaped, byte_buffer *out)
{
    while (*escaped) {
        uint32_t code = take_unit(&escaped);
        if ((code & ~0x3ffu) == HIGH_SURROGATE && *escaped) {
            const char *after = escaped;
            uint32_t low = take_unit(&after);
            if ((low & ~0x3ffu) == LOW_SURROGATE) {
                code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
                escaped = after;
            }
        }
        utf8_put(out, code ? code : REPLACEMENT_CHARACTER);
    }
}
