#include "game/notation/pattern/scanner.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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

pc_status scan_choice(scanner *text, unsigned *pieces)
{
    bool others = scan_take(text, "^");
    for (*pieces = 0; !scan_take(text, "]");) {
        pc_piece piece = scan_piece(text);
        if (piece == PC_NO_PIECE)
            return SCAN_EXPECTED(text, "a piece or ']'");
        *pieces |= 1u << piece;
    }
    *pieces ^= others ? PC_FULL_BAG : 0;
    return *pieces ? PC_OK : SCAN_FAIL(text, "the set is empty");
}
