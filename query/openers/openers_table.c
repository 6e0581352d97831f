#include "query/openers/openers_table.h"

#include "query/openers/opener_tables.h"
#include "query/openers/setup_search.h"
#include "schema/records.h"

enum { LINES = 4 };

piece_counts opening_pieces(const pc_piece hand[HAND_PIECES], pc_piece kept)
{
    piece_counts pieces = 0;
    for (int i = 0; i < HAND_PIECES; i++)
        pieces += one_piece(hand[i]);
    return count_of_piece(pieces, kept) ? pieces - one_piece(kept) : 0;
}

static bool board_is_sound(const table *file, uint64_t board)
{
    const table_identity *identity = table_identity_of(file);
    return board <= board_full(identity->lines) && board_settle(board) == board &&
           board_count(board) == board_count(identity->root) + 4 * OPENING_PIECES;
}

bool opening_is_sound(const table *file, const pc_piece hand[HAND_PIECES], best_opening best)
{
    return !best.solved || (best.kept < PC_PIECES && opening_pieces(hand, best.kept) &&
                            board_is_sound(file, best.board));
}

pc_status openers_read_start(const table *file, table_reader *reader, uint32_t number,
                             best_opening *best, pc_error *error)
{
    const table_section *section = NULL;
    game_start start = start_numbered(number);
    pc_piece hand[HAND_PIECES] = {start.held};
    memcpy(hand + 1, start.queue, OPENING_PIECES);
    TRY(table_section_named(file, OPENERS_STARTS_SECTION, &section, error));
    TRY(read_fixed_record(section, reader, number, OPENERS_BLOCK_STARTS, best, sizeof *best,
                          error));
    return opening_is_sound(file, hand, *best)
               ? PC_OK
               : section_malformed(section, number / OPENERS_BLOCK_STARTS, error);
}

pc_status openers_read_set(const table *file, table_reader *reader, uint32_t number,
                           memorised_set *set, pc_error *error)
{
    record_store store;
    byte_cursor bytes;
    TRY(records_open(file, OPENERS_SETS_SECTION, &store, error));
    TRY(records_read(&store, reader, number, &bytes, error));
    cursor_read(&bytes, set, sizeof *set);
    bool sound = !bytes.failed && set->count <= MAX_MEMORISED;
    for (size_t i = 0; sound && i < set->count; i++)
        sound = board_is_sound(file, set->setups[i].board) &&
                counts_total(set->setups[i].pieces) == OPENING_PIECES;
    return sound ? PC_OK : section_malformed(store.section, number / store.per_block, error);
}

static pc_status number_leftover(const pc_piece *pieces, size_t count, uint32_t *number,
                                 pc_error *error)
{
    if (count < 1 || count > PC_PIECES)
        return FAIL(error, PC_ERR_INPUT, "a leftover has 1 to %d pieces, not %zu", PC_PIECES,
                    count);
    pc_bag bag = 0;
    pc_piece twice = PC_NO_PIECE;
    for (size_t i = 0; i < count; i++) {
        if (pieces[i] >= PC_PIECES)
            return FAIL(error, PC_ERR_INPUT, "%d is not a piece", pieces[i]);
        if (bag_has(bag, pieces[i]) && twice != PC_NO_PIECE)
            return FAIL(error, PC_ERR_INPUT, "a leftover repeats at most one piece, the held one");
        twice = bag_has(bag, pieces[i]) ? pieces[i] : twice;
        bag |= (pc_bag)(1u << pieces[i]);
    }
    *number = leftover_number(bag, twice);
    return PC_OK;
}

pc_status pc_opener_set(pc_session *session, const pc_piece *leftover, size_t count,
                        pc_opening_set *set, pc_error *error)
{
    job_begin(session_job(session));
    uint32_t number = 0;
    const table *file = NULL;
    const mover *moves = NULL;
    memorised_set stored;
    TRY(number_leftover(leftover, count, &number, error));
    TRY(opener_table_need(session, OPENERS_KIND, OPENERS_REVISION, 0, &file, error));
    TRY(openers_read_set(file, session_reader(session), number, &stored, error));
    TRY(session_mover(session, LINES, &moves, error));
    for (size_t i = 0; i < stored.count; i++) {
        const memorised_setup *setup = &stored.setups[i];
        set->setups[i] = (pc_opening){OPENING_PIECES, .build = {setup->build, stored.queues},
                                      .clear = {setup->solved, setup->build * stored.deals}};
        TRY(setup_moves(moves, 0, setup->board, setup->pieces, NULL, set->setups[i].moves, error));
    }
    set->count = stored.count;
    set->build = (pc_chance){stored.build, stored.queues};
    set->overall = (pc_chance){stored.solved, stored.queues * stored.deals};
    return PC_OK;
}
