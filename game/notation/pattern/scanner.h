/* Reading one line of a pattern or of save expressions, with errors that give the position. */
#ifndef GAME_NOTATION_PATTERN_SCANNER_H
#define GAME_NOTATION_PATTERN_SCANNER_H

#include "game/piece.h"
#include "game/support/error.h"

enum { MAX_NESTING = 24 };

typedef struct {
    const char *start, *at, *end;
    int depth; /* open brackets */
    pc_error *error;
} scanner;

/* 0 at the end. */
static inline char scan_peek(const scanner *text)
{
    return text->at < text->end ? *text->at : '\0';
}

void scan_spaces(scanner *text);

/* Steps over `word` if it comes next, after any spaces. */
bool scan_take(scanner *text, const char *word);

/* Steps over a piece letter if one comes next; else PC_NO_PIECE. */
pc_piece scan_piece(scanner *text);

/* A whole number after any spaces, or -1. Anything over 999 reads as 999. */
int scan_number(scanner *text);

/* Sets "position N: CAUSE". */
__attribute__((format(printf, 2, 3))) void scan_error(const scanner *text, const char *format, ...);
#define SCAN_FAIL(text, ...) (scan_error((text), __VA_ARGS__), PC_ERR_INPUT)

/* Sets "position N: expected WANTED, found ...". */
void scan_mismatch(const scanner *text, const char *wanted);
#define SCAN_EXPECTED(text, wanted) (scan_mismatch((text), (wanted)), PC_ERR_INPUT)

/* Opens a level of nesting; the caller lowers `depth` again. */
pc_status scan_descend(scanner *text);

/* Reads a set such as `[^TI]` from after its '[' to after its ']', as a bit for each piece. */
pc_status scan_choice(scanner *text, unsigned *pieces);

#endif
