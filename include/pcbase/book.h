/* pcbase: opener books, their figures, and whether a position is on one of their lines. */
#ifndef PCBASE_BOOK_H
#define PCBASE_BOOK_H

#include "pcbase/potential.h"

enum { PC_BOOK_ROWS = 8, PC_MAX_BOOK_STEPS = 8, PC_OPENER_NAME_BYTES = 96 };

/* Named chains of shapes and goals, for any rule set. Any number of threads may share one. */
typedef struct pc_book pc_book;

/* `path` NULL is the shipped book. A fault is PC_ERR_INPUT, with the file and the line. */
PC_API pc_status pc_book_open(const char *path, pc_book **book, pc_error *error);

/* NULL is allowed. */
PC_API void pc_book_close(pc_book *book);

PC_API size_t pc_book_count(const pc_book *book);

/* The texts live as long as the book. */
typedef struct {
    const char *name, *source, *note;
    pc_piece leftover; /* in hold before a fresh bag, or PC_NO_PIECE */
    int32_t steps;
} pc_book_entry;

PC_API pc_book_entry pc_book_entry_at(const pc_book *book, size_t entry);

/* The entry of this name, in either case, that starts with `leftover` in hold, as drawn or
 * mirrored. With PC_NO_PIECE it is the first of that name. PC_ERR_INPUT if there is none. */
PC_API pc_status pc_book_find(const pc_book *book, const char *name, pc_piece leftover,
                              size_t *entry, bool *mirrored, pc_error *error);

/* Every deal is followed through the chain, with hold and the whole queue known. */
typedef struct {
    pc_chance build;        /* orders of the first bag that finish the first step */
    pc_chance build_mirror; /* the same, with the mirror image allowed; 0/0 if it needs another
                               leftover */
    pc_chance clear;        /* the closing perfect clear, once it is reached; 0/0 without one */
    pc_chance through[PC_MAX_BOOK_STEPS]; /* deals that finish every step up to this one */
    double mean_score; /* Blitz points at level 1 without drops, over the deals that finish */
} pc_book_figures;

/* From a `book` table if there is one for this book, and otherwise by a search. */
PC_API pc_status pc_book_figures_of(pc_session *session, const pc_book *book, size_t entry,
                                    bool mirrored, pc_book_figures *figures, pc_error *error);

/* Every position on the way through a book's entries and their mirror images, under one rule set,
 * up to where a closing perfect clear starts. Any number of threads may share one. */
typedef struct pc_book_lines pc_book_lines;

/* The result needs the session's base, but neither the session nor the book. */
PC_API pc_status pc_book_lines_open(pc_session *session, const pc_book *book, pc_book_lines **lines,
                                    pc_error *error);

/* NULL is allowed. */
PC_API void pc_book_lines_close(pc_book_lines *lines);

typedef struct {
    uint32_t entry;
    bool mirrored;
    uint8_t step;        /* the one under way; the entry's step count once all are done */
    uint8_t placed;      /* pieces since the empty board */
    uint8_t clear_lines; /* if the closing perfect clear starts here, its height; else 0 */
    uint32_t node;       /* for the two calls below */
} pc_book_place;

/* The places whose board is `field`, which has no full rows: 0 if it is on no line. At most
 * `capacity` are written, and all are counted. One hash lookup. */
PC_API size_t pc_book_locate(const pc_book_lines *lines, const pc_field *field,
                             pc_book_place *places, size_t capacity);

/* The moves of `piece` that stay on the line, counted and written like places. */
PC_API size_t pc_book_next(const pc_book_lines *lines, pc_book_place place, pc_piece piece,
                           pc_move *moves, size_t capacity);

/* Moves that finish the step under way with `held` (or PC_NO_PIECE) and `queue`, current piece
 * first. Returns their number, or 0 if these pieces cannot. */
PC_API size_t pc_book_follow(const pc_book_lines *lines, pc_book_place place, pc_piece held,
                             const pc_piece *queue, size_t length, pc_move moves[PC_MAX_TO_GO]);

#endif
