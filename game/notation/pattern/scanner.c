#include "game/notation/pattern/scanner.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_REGEX_BYTES = 200, MAX_REGEX_SIZE = 400 };

void scan_spaces(scanner *text)
{
    while (scan_peek(text) == ' ')
        text->at++;
}

bool scan_take(scanner *text, const char *word)
{
    scan_spaces(text);
    size_t length = strlen(word);
    if ((size_t)(text->end - text->at) < length || memcmp(text->at, word, length) != 0)
        return false;
    text->at += length;
    return true;
}

pc_piece scan_piece(scanner *text)
{
    pc_piece piece = piece_from_letter(scan_peek(text));
    text->at += piece != PC_NO_PIECE;
    return piece;
}

int scan_number(scanner *text)
{
    scan_spaces(text);
    int number = -1;
    for (; scan_peek(text) >= '0' && scan_peek(text) <= '9'; text->at++)
        number = number >= 100 ? 999 : (number < 0 ? 0 : 10 * number) + (*text->at - '0');
    return number;
}

void scan_error(const scanner *text, const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_set(text->error, PC_ERR_INPUT, "position %td: %s", text->at - text->start + 1, cause);
}

void scan_mismatch(const scanner *text, const char *wanted)
{
    unsigned char found = (unsigned char)scan_peek(text);
    if (found >= ' ' && found <= '~')
        scan_error(text, "expected %s, found '%c'", wanted, found);
    else if (!found || found == '\t')
        scan_error(text, "expected %s, found %s", wanted, found ? "a tab" : "the end");
    else
        scan_error(text, "expected %s, found a character that is not plain ASCII", wanted);
}

pc_status scan_descend(scanner *text)
{
    if (++text->depth > MAX_NESTING)
        return SCAN_FAIL(text, "nested more than %d deep", MAX_NESTING);
    return PC_OK;
}

/* The copies that the repeat at `text->at` makes of its operand; 0 if no repeat comes next. */
static int scan_repeat(scanner *text)
{
    if (scan_take(text, "*") || scan_take(text, "?"))
        return 1;
    if (scan_take(text, "+"))
        return 2;
    if (!scan_take(text, "{"))
        return 0;
    int least = scan_number(text), most = scan_take(text, ",") ? scan_number(text) : least;
    scan_take(text, "}");
    return most > 0 ? most : least + 2;
}

/* regcomp writes out every repeat, and takes exponential time over stacked repeats, repeated
 * anchors and back-references, so these are refused before it sees them. */
static pc_status check_regex(scanner text)
{
    int sizes[MAX_NESTING + 1] = {0}, last = 0;
    bool loose[MAX_NESTING + 1] = {false}; /* the group holds a repeat or an anchor */
    bool repeatable = false;
    int anchors = 0;
    for (text.depth = 0; scan_peek(&text);) {
        int copies = scan_repeat(&text);
        char letter = scan_peek(&text);
        if (copies) {
            if (!repeatable)
                return SCAN_FAIL(&text, "a regular expression may repeat only a letter, a set, or "
                                        "a group without repeats; it has no look-around");
            sizes[text.depth] += last * (copies - 1);
            loose[text.depth] = true;
            repeatable = false;
        } else if (letter == '\\' || (unsigned char)letter > '~') {
            return SCAN_FAIL(&text, "a regular expression takes plain ASCII without backslashes");
        } else if (scan_take(&text, "(")) {
            TRY(scan_descend(&text));
            sizes[text.depth] = 1;
            loose[text.depth] = strchr("|)", scan_peek(&text)) != NULL;
            repeatable = false;
        } else if (text.depth && scan_take(&text, ")")) {
            last = sizes[text.depth];
            repeatable = !loose[text.depth--];
            sizes[text.depth] += last;
            loose[text.depth] |= !repeatable;
        } else if (letter) {
            const char *close = memchr(text.at, ']', (size_t)(text.end - text.at));
            text.at = letter == '[' && close ? close + 1 : text.at + 1;
            bool anchor = letter == '^' || letter == '$';
            anchors += anchor;
            sizes[text.depth] += last = 1;
            loose[text.depth] |= anchor || (letter == '|' && strchr("|)", scan_peek(&text)));
            repeatable = !anchor && letter != '|';
        }
        if (sizes[text.depth] > MAX_REGEX_SIZE || anchors > 8)
            return SCAN_FAIL(&text, "the regular expression has too many repeats or anchors");
    }
    return PC_OK;
}

pc_status scan_regex(scanner *text, regex_t *regex)
{
    scanner inside = *text;
    inside.end = memchr(text->at, '/', (size_t)(text->end - text->at));
    if (!inside.end)
        return SCAN_FAIL(text, "the regular expression has no closing '/'");
    if (inside.end - inside.at > MAX_REGEX_BYTES)
        return SCAN_FAIL(text, "a regular expression has at most %d characters", MAX_REGEX_BYTES);
    TRY(check_regex(inside));
    char source[MAX_REGEX_BYTES + 1];
    snprintf(source, sizeof source, "%.*s", (int)(inside.end - inside.at), inside.at);
    int failure = regcomp(regex, source, REG_EXTENDED | REG_NOSUB | REG_ICASE);
    if (failure) {
        regerror(failure, regex, source, sizeof source);
        return SCAN_FAIL(text, "bad regular expression: %s", source);
    }
    text->at = inside.end + 1;
    return PC_OK;
}
