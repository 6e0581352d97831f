#include "game/support/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(pc_error *error, pc_status status, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    /* A message is one line, whatever the text that it quotes. */
    for (char *at = error->message; *at; at++)
        if ((unsigned char)*at < ' ')
            *at = ' ';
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
