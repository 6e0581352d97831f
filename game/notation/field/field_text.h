/* A field as people give it: rows, a solution-finder field file, a fumen or a link. */
#ifndef GAME_NOTATION_FIELD_FIELD_TEXT_H
#define GAME_NOTATION_FIELD_FIELD_TEXT_H

#include "game/notation/field/fumen.h"

typedef struct {
    picture image;
    int lines; /* the height that the file or the fumen's comment gives, or 0 */
} parsed_field;

/* `text` is a fumen, a link, rows top first (parted by '/' or line breaks), or the contents of a
 * field file; NULL, "" and "-" are the empty field. `page` picks a fumen's page, from 1 (0 is the
 * first too); its piece joins the field if it locks. Never opens a file. */
pc_status field_parse(const char *text, int page, parsed_field *field, pc_error *error);

/* The same, but `argument` may also be the path of a field file. */
pc_status field_load(const char *argument, int page, parsed_field *field, pc_error *error);

/* The same, with every page if it is a fumen, and else with none. Free `pages` whatever the
 * outcome. */
pc_status field_load_pages(const char *argument, int page, parsed_field *field, fumen *pages,
                           pc_error *error);

/* Whether field_load takes `argument` for a path. */
bool field_is_path(const char *argument);

/* The field as a checked board, full rows where they were. With `lines` 0, the height is the
 * field's own; else 4, or 3 where the cell count needs it; else the lowest that fits. */
pc_status field_board(const parsed_field *field, int lines, pc_board *board, pc_error *error);

/* The letters of a bag in the order IJLOSTZ. */
void bag_text(pc_bag bag, char text[PC_PIECES + 1]);

#endif
