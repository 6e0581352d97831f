/* Growing and reading byte strings. Numbers are little-endian, as is every supported machine. */
#ifndef GAME_SUPPORT_BYTES_H
#define GAME_SUPPORT_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && sizeof(void *) == 8,
               "pcbase needs a 64-bit little-endian machine");

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Starts as {0}. A failed allocation sets `failed` and drops later writes, so check once at the
 * end. */
typedef struct {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} byte_buffer;

/* Appends `size` unset bytes and returns them, or NULL. */
void *buffer_extend(byte_buffer *buffer, size_t size);
void buffer_append(byte_buffer *buffer, const void *bytes, size_t size);
void buffer_put_varint(byte_buffer *buffer, unsigned __int128 value); /* LEB128 */
__attribute__((format(printf, 2, 3))) void buffer_printf(byte_buffer *buffer, const char *format,
                                                         ...);
/* The contents with a NUL after them, still owned by the buffer; "" if it failed. */
const char *buffer_text(byte_buffer *buffer);
void buffer_free(byte_buffer *buffer);

/* A read past the end sets `failed` and gives zeros, so check once at the end. */
typedef struct {
    const uint8_t *at, *end;
    bool failed;
} byte_cursor;

static inline byte_cursor cursor_over(const void *bytes, size_t size)
{
    const uint8_t *start = bytes;
    return (byte_cursor){start, size ? start + size : start, false};
}

static inline size_t cursor_left(const byte_cursor *cursor)
{
    return (size_t)(cursor->end - cursor->at);
}

/* The next `size` bytes, or NULL. */
static inline const uint8_t *cursor_take(byte_cursor *cursor, size_t size)
{
    if (size > cursor_left(cursor)) {
        cursor->failed = true;
        return NULL;
    }
    const uint8_t *taken = cursor->at;
    if (size)
        cursor->at += size;
    return taken;
}

static inline void cursor_read(byte_cursor *cursor, void *out, size_t size)
{
    if (size > cursor_left(cursor)) {
        cursor->failed = true;
        memset(out, 0, size);
    } else if (size) {
        memcpy(out, cursor->at, size);
        cursor->at += size;
    }
}

static inline unsigned __int128 cursor_wide_varint(byte_cursor *cursor)
{
    unsigned __int128 value = 0;
    for (int shift = 0; shift < 128 && cursor->at < cursor->end; shift += 7) {
        uint8_t byte = *cursor->at++;
        value |= (unsigned __int128)(byte & 127) << shift;
        if (byte < 128)
            return value;
    }
    cursor->failed = true;
    return 0;
}

static inline uint64_t cursor_varint(byte_cursor *cursor)
{
    uint64_t value = 0;
    for (int shift = 0; shift < 64 && cursor->at < cursor->end; shift += 7) {
        uint8_t byte = *cursor->at++;
        value |= (uint64_t)(byte & 127) << shift;
        if (byte < 128)
            return value;
    }
    cursor->failed = true;
    return 0;
}

static inline uint32_t load_u32(const void *bytes)
{
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline uint64_t load_u64(const void *bytes)
{
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

/* Eight bytes at a time while they cannot end the last number to skip. */
static inline void cursor_skip_varints(byte_cursor *bytes, size_t count)
{
    while (count > 8 && cursor_left(bytes) >= 8) {
        count -= (size_t)__builtin_popcountll(~load_u64(bytes->at) & UINT64_C(0x8080808080808080));
        bytes->at += 8;
    }
    for (; count > 0; count--)
        cursor_varint(bytes);
}

/* For qsort, on items that start with a uint64_t. */
static inline int compare_u64(const void *a, const void *b)
{
    return (load_u64(a) > load_u64(b)) - (load_u64(a) < load_u64(b));
}

static inline size_t min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b)
{
    return a > b ? a : b;
}

#endif
