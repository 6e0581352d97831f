/* Setups with their figures, as text, JSON, HTML, CSV or fumens. */
#ifndef TOOLS_CLI_OPENERS_CARDS_H
#define TOOLS_CLI_OPENERS_CARDS_H

#include "game/notation/field/picture.h"
#include "pcbase/opener.h"
#include "tools/cli/openers/sequel_text.h"
#include "tools/cli/paths/export.h"

/* Figures that are 0/0 or 0 are left out. */
typedef struct {
    const char *name, *source, *note; /* or NULL */
    int picture_count;
    picture pictures[PC_MAX_BOOK_STEPS];
    int move_count; /* 0 for a book entry */
    pc_move moves[PC_MAX_TO_GO];
    pc_chance build, build_mirror, clear, overall;
    double saved, seen; /* negative if not measured */
    double mean_score;
} card;

card card_of_opening(const pc_opening *setup);

/* Where cards go. Start it as {0} with `request`; `split` is for fumens. */
typedef struct {
    cli_request *request;
    document out;
    bool split;
    FILE *text;         /* NULL unless the cards are printed */
    json_t *list;       /* NULL unless they are wanted as JSON */
    char group[64];     /* the CSV's first column */
    size_t number;      /* of the last card in the group */
    leftover_deal deal; /* of the cards that follow */
    bool in_gallery;
    byte_buffer line, fumen, sequels;
} deck;

/* Reads --format and --output. Call deck_free whether or not this succeeds. */
pc_status deck_start(deck *cards, export_format implied, const char *title, const job *work,
                     pc_error *error);

/* The cards that follow are listed under `key` of the result. */
void deck_list_under(deck *cards, const char *key);

/* Starts a group of cards; `summary` is a sentence about them. */
void deck_group(deck *cards, const char *name, const char *summary);

/* Without deck_list_under, the card's keys go into the result itself. */
pc_status deck_add(deck *cards, const card *added, pc_error *error);
pc_status deck_finish(deck *cards, pc_error *error);
void deck_free(deck *cards);

/* Appends "LABEL 12.34% (solved/total)". */
void put_chance(byte_buffer *line, const char *label, pc_chance chance);

#endif
