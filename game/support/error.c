#include "game/support/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "game/support/utf8.h"

/* A message may quote any bytes, and may cut a character in two. */
static void make_one_line_of_utf8(char *message)
{
    for (const char *next = message; *next;) {
        char *at = message + (next - message);
        uint32_t code = utf8_take(&next);
        if (code < ' ')
            *at = ' ';
        else if (code == REPLACEMENT_CHARACTER && next == at + 1)
            *at = '?';
    }
}

void error_set(pc_error *error, pc_status status, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    make_one_line_of_utf8(error->message);
}

void error_prefix(pc_error *error, const char *format, ...)
{
    if (!error)
        return;
    pc_error inner = *error;
    char prefix[sizeof inner.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    error_set(error, inner.status, "%s: %s", prefix, inner.message);
}
