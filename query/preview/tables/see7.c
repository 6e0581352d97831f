#include "query/preview/tables/see7.h"

#include <stdio.h>

static pc_status find_table(pc_session *session, const char *kind, uint32_t revision,
                            bitboard board, int lines, const table **file, pc_error *error)
{
    table_identity identity = {.revision = revision,
                               .lines = lines,
                               .root = board,
                               .rules_hash = session_rules(session)->hash};
    (void)snprintf(identity.kind, sizeof identity.kind, "%s", kind);
    return base_table(session_base(session), &identity, file, error);
}

pc_status see7_table(pc_session *session, bitboard board, int lines, const table **file,
                     pc_error *error)
{
    return find_table(session, "see7", SEE7_REVISION, board, lines, file, error);
}

static int root_to_go(const table *file)
{
    const table_identity *identity = table_identity_of(file);
    return board_to_go(identity->root, identity->lines);
}

/* Completes a move whose piece is set. */
static bool find_move(byte_cursor listed, unsigned place, pc_move *move)
{
    uint8_t counts[PC_PIECES];
    cursor_read(&listed, counts, sizeof counts);
    for (int piece = 0; piece < move->piece; piece++)
        cursor_take(&listed, (size_t)counts[piece] * SEE7_MOVE_BYTES);
    cursor_take(&listed, (size_t)place * SEE7_MOVE_BYTES);
    uint8_t bytes[SEE7_MOVE_BYTES];
    cursor_read(&listed, bytes, sizeof bytes);
    move->facing = bytes[0];
    move->x = (int8_t)bytes[1];
    move->y = (int8_t)bytes[2];
    move->spin = bytes[3];
    return !listed.failed && place < counts[move->piece] && bytes[0] < FACINGS &&
           bytes[1] < PC_WIDTH && bytes[2] < PC_MAX_LINES && bytes[3] <= PC_SPIN_FULL;
}

pc_status see7_read(const table *file, table_reader *reader, uint32_t number, see7_answer *answer,
                    pc_error *error)
{
    const table_section *section;
    byte_cursor moves;
    TRY(table_note(file, "moves", &moves, error));
    TRY(table_section_named(file, "starts", &section, error));
    uint32_t block = number / SEE7_BLOCK_STARTS;
    byte_cursor bytes;
    TRY(section_read(section, reader, block, &bytes, error));
    if (cursor_left(&bytes) != (size_t)SEE7_BLOCK_STARTS * SEE7_START_BYTES)
        return section_malformed(section, block, error);

    /* A block is four planes of one byte for each start. */
    uint8_t stored[SEE7_START_BYTES];
    for (size_t plane = 0; plane < SEE7_START_BYTES; plane++)
        stored[plane] = bytes.at[plane * SEE7_BLOCK_STARTS + number % SEE7_BLOCK_STARTS];
    uint32_t failed = stored[0] | (uint32_t)stored[1] << 8;
    game_start start = start_numbered(number);
    uint32_t total = (uint32_t)bag_deal_count(start.bag, root_to_go(file) - START_QUEUE);
    pc_move move = {.piece = PC_NO_PIECE};
    if (failed < total)
        move = (pc_move){.piece = stored[2] ? start.held : start.queue[0], .hold = stored[2]};
    if (failed > total || (failed < total && !find_move(moves, stored[3], &move)))
        return section_malformed(section, block, error);
    *answer = (see7_answer){total - failed, total, move};
    return PC_OK;
}

pc_status see7_find(pc_session *session, bitboard board, int lines, const game_start *start,
                    bool *found, see7_answer *answer, pc_error *error)
{
    *found = false;
    int to_go = board_to_go(board, lines);
    uint32_t number = start_number(start);
    if (to_go < SEE7_LEAST_TO_GO || to_go > SEE7_MOST_TO_GO || number == NO_START)
        return PC_OK;
    const table *file;
    TRY(see7_table(session, board, lines, &file, error));
    *found = file != NULL;
    return file ? see7_read(file, session_reader(session), number, answer, error) : PC_OK;
}

pc_status leftovers_read(const table *file, leftover_chances *chances, pc_error *error)
{
    byte_cursor bytes;
    TRY(table_note(file, "solved", &bytes, error));
    bool sound = cursor_left(&bytes) == sizeof chances->solved;
    cursor_read(&bytes, chances->solved, sizeof chances->solved);
    for (int bag = 0; bag <= PC_FULL_BAG; bag++) {
        chances->total[bag] = (uint32_t)bag_deal_count(bag_or_fresh(bag), root_to_go(file));
        for (int held = 0; held < PC_PIECES; held++)
            sound = sound && chances->solved[held][bag] <= chances->total[bag];
    }
    if (!sound)
        return FAIL(error, PC_ERR_CORRUPT, "%s is damaged: its leftover counts make no sense",
                    table_path(file));
    return PC_OK;
}

pc_status leftovers_load(pc_session *session, bitboard board, int lines, leftover_chances *chances,
                         pc_error *error)
{
    const table *file;
    TRY(find_table(session, "leftovers", LEFTOVERS_REVISION, board, lines, &file, error));
    if (!file)
        return FAIL(error, PC_ERR_NO_TABLE,
                    "there is no leftovers table for these rules: run `pcbase build leftovers "
                    "--rules %s`",
                    session_rules(session)->name);
    return leftovers_read(file, chances, error);
}
