/* Fumen, the community's text form for pages of boards. Reads v115 and v110; writes v115. */
#ifndef GAME_NOTATION_FIELD_FUMEN_H
#define GAME_NOTATION_FIELD_FUMEN_H

#include "game/notation/field/picture.h"
#include "game/support/text.h"

enum { FUMEN_ROWS = 23, FUMEN_MAX_PAGES = 20000 };

#define FUMEN_VIEWER "https://fumen.zui.jp/?" /* put a fumen after it to make a link */

typedef struct {
    picture field;             /* before the piece locks */
    uint8_t garbage[PC_WIDTH]; /* the row under the floor */
    bool has_piece;
    pc_move move;
    bool floats;          /* the piece does not lock, and no rows clear, after this page */
    bool rise, mirror;    /* what happens to the field after this page */
    bool classic_colours; /* not the guideline's */
    bool own_comment;     /* decoding: written on this page, not inherited */
    const char *comment;  /* UTF-8; NULL means "" when encoding */
} fumen_page;

typedef struct {
    fumen_page *pages;
    size_t count; /* at least 1, once decoded */
} fumen;

/* Whether the text holds the mark of a fumen of any version, such as "v115@". */
bool fumen_is_in(const char *text);
bool fumen_is_in_span(text_span text);

/* Decodes the first fumen in `text`, which may be a link. It ends at '&', '#', a last
 * closing quote or bracket, or the end of the text. On PC_OK, release it with fumen_free. */
pc_status fumen_decode(const char *text, fumen *decoded, pc_error *error);
void fumen_free(fumen *decoded);

/* The page's field with its piece drawn in. */
picture fumen_page_picture(const fumen_page *page);

/* The field that the next page starts from. */
picture fumen_page_after(const fumen_page *page);

/* Each of these appends "v115@..." to `out`. A cell above FUMEN_ROWS is PC_ERR_LIMIT. */
pc_status fumen_encode(const fumen_page *pages, size_t count, byte_buffer *out, pc_error *error);

/* One page. `comment` may be NULL. */
pc_status fumen_encode_picture(const picture *image, const char *comment, byte_buffer *out,
                               pc_error *error);

/* One piece a page, starting from `start` without its full rows. */
pc_status fumen_encode_moves(const picture *start, const pc_move *moves, size_t count,
                             const char *comment, byte_buffer *out, pc_error *error);

#endif
