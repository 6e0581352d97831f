#include "game/support/text.h"

static bool is_whitespace(char symbol)
{
    return memchr(WHITESPACE, symbol, sizeof WHITESPACE - 1) != NULL;
}

size_t span_count(text_span text, const char *symbols)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += strchr(symbols, text.start[i]) != NULL;
    return count;
}

text_span span_trim(text_span text)
{
    for (; text.length && is_whitespace(*text.start); text.length--)
        text.start++;
    while (text.length && is_whitespace(text.start[text.length - 1]))
        text.length--;
    return text;
}

char *text_trim(char *text)
{
    text_span kept = span_trim(span_of(text));
    text += kept.start - text;
    text[kept.length] = '\0';
    return text;
}

text_span text_take_line(const char **text)
{
    text_span line = {*text, strcspn(*text, "\n")};
    *text += line.length + (line.start[line.length] == '\n');
    return line;
}

pc_status text_parse_lines(const char *text, line_parser *parse, void *context, pc_error *error)
{
    byte_buffer copy = {0};
    pc_status status = PC_OK;
    for (int number = 1; *text && status == PC_OK; number++) {
        text_span line = span_trim(text_take_line(&text));
        if (!line.length)
            continue;
        copy.size = 0;
        buffer_append(&copy, line.start, line.length);
        buffer_text(&copy);
        status =
            copy.failed ? FAIL_MEMORY(error) : parse(context, (char *)copy.data, number, error);
        if (status != PC_OK)
            error_prefix(error, "line %d", number);
    }
    buffer_free(&copy);
    return status;
}
