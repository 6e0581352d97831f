#include "game/support/text_file.h"

#include <errno.h>
#include <stdio.h>

static void normalise(byte_buffer *text)
{
    const char *from = text_after_mark(buffer_text(text));
    size_t kept = 0;
    for (; *from; from++)
        if (from[0] != '\r' || from[1] != '\n')
            text->data[kept++] = *from == '\r' ? '\n' : (uint8_t)*from;
    text->size = kept;
}

pc_status text_file_read(const char *path, size_t max_bytes, byte_buffer *text, pc_error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return FAIL(error, PC_ERR_INPUT, "cannot read %s: %s", path, strerror(errno));
    text->size = 0;
    char chunk[4096];
    size_t got;
    while (text->size <= max_bytes && !text->failed &&
           (got = fread(chunk, 1, sizeof chunk, file)) > 0)
        buffer_append(text, chunk, got);
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause)
        return FAIL(error, PC_ERR_INPUT, "cannot read %s: %s", path, strerror(cause));
    if (text->size > max_bytes)
        return FAIL(error, PC_ERR_INPUT, "%s is larger than the limit of %zu bytes", path,
                    max_bytes);
    if (text->size && memchr(text->data, 0, text->size))
        return FAIL(error, PC_ERR_INPUT, "%s is not UTF-8 text; if it is UTF-16, save it as UTF-8",
                    path);
    normalise(text);
    buffer_text(text);
    return text->failed ? FAIL_MEMORY(error) : PC_OK;
}

pc_status text_file_parse(const char *path, size_t max_bytes, text_parser *parse, void *context,
                          pc_error *error)
{
    byte_buffer text = {0};
    pc_status status = text_file_read(path, max_bytes, &text, error);
    if (status == PC_OK && (status = parse(context, (char *)text.data, error)) != PC_OK)
        error_prefix(error, "%s", path);
    buffer_free(&text);
    return status;
}
