#include "game/support/bytes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void *buffer_extend(byte_buffer *buffer, size_t size)
{
    if (buffer->failed || size > SIZE_MAX / 4 - buffer->size) {
        buffer->failed = true;
        return NULL;
    }
    if (!buffer->data || buffer->size + size > buffer->capacity) {
        size_t capacity = max_size(buffer->size + size, buffer->capacity * 3 / 2 + 256);
        uint8_t *data = realloc(buffer->data, capacity);
        if (!data) {
            buffer->failed = true;
            return NULL;
        }
        buffer->data = data;
        buffer->capacity = capacity;
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void buffer_append(byte_buffer *buffer, const void *bytes, size_t size)
{
    void *room = buffer_extend(buffer, size);
    if (room && size)
        memcpy(room, bytes, size);
}

void buffer_put_varint(byte_buffer *buffer, unsigned __int128 value)
{
    enum { LONGEST = 19 };
    uint8_t *room = buffer_extend(buffer, LONGEST);
    if (!room)
        return;
    for (; value >= 128; value >>= 7)
        *room++ = (uint8_t)value | 128;
    *room++ = (uint8_t)value;
    buffer->size = (size_t)(room - buffer->data);
}

void buffer_printf(byte_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = length < 0 ? NULL : buffer_extend(buffer, (size_t)length + 1);
    if (!room) {
        buffer->failed = true;
        return;
    }
    va_start(arguments, format);
    vsnprintf(room, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->size--;
}

const char *buffer_text(byte_buffer *buffer)
{
    char *end = buffer_extend(buffer, 1);
    if (!end)
        return "";
    *end = '\0';
    buffer->size--;
    return (const char *)buffer->data;
}

void buffer_free(byte_buffer *buffer)
{
    free(buffer->data);
    *buffer = (byte_buffer){0};
}
