/* Cutting a user's text into lines and trimming them, whatever the locale. */
#ifndef GAME_SUPPORT_TEXT_H
#define GAME_SUPPORT_TEXT_H

#include "game/support/bytes.h"
#include "game/support/error.h"

#define WHITESPACE " \t\n\v\f\r"

/* Part of a text, with no NUL after it. */
typedef struct {
    const char *start;
    size_t length;
} text_span;

static inline text_span span_of(const char *text)
{
    return (text_span){text, strlen(text)};
}

/* NULL, "" and "-" all stand for nothing. */
static inline bool text_is_absent(const char *text)
{
    return !text || !*text || strcmp(text, "-") == 0;
}

/* Past the byte-order mark, if the text starts with one. */
static inline const char *text_after_mark(const char *text)
{
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

static inline bool text_is_blank(const char *text)
{
    return !text[strspn(text, WHITESPACE)];
}

/* How many of its bytes are among `symbols`. */
size_t span_count(text_span text, const char *symbols);

/* Without the whitespace at either end. */
text_span span_trim(text_span text);

/* The same in place: returns the new start. */
char *text_trim(char *text);

/* The next line without its "\n", which `*text` steps past. */
text_span text_take_line(const char **text);

/* `line` is trimmed and not empty. It is a copy, free to be changed, and lasts until the return. */
typedef pc_status line_parser(void *context, char *line, int number, pc_error *error);

/* Parses each line that is not blank, up to the first failure, whose message gets "line N: ". */
pc_status text_parse_lines(const char *text, line_parser *parse, void *context, pc_error *error);

#endif
