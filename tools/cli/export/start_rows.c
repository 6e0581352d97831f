/* Tables of how a perfect clear starts: by its first pieces, or by the last one's leftover.
 */
#include "query/openers/advice_table.h"
#include "query/preview/tables/see7.h"
#include "tools/cli/export/table_rows.h"

static row_stream *row_from_root(table_export *export, pc_bag bag, pc_piece held)
{
    row_stream *rows = export_row(export);
    row_board(rows, "field", table_identity_of(export->file)->root);
    row_bag(rows, "bag", bag);
    row_pieces(rows, "held", &held, 1);
    return rows;
}

typedef pc_status start_source(table_export *export, uint32_t number, pc_error *error);

static pc_status put_starts(table_export *export, start_source *put_value, pc_error *error)
{
    for (uint32_t number = 0; number < START_COUNT; number++) {
        game_start start = start_numbered(number);
        if (!filter_passes(&export->filter, start.bag, start.held))
            continue;
        row_pieces(row_from_root(export, start.bag, start.held), "queue", start.queue, START_QUEUE);
        TRY(put_value(export, number, error));
        TRY(row_end(&export->rows, error));
    }
    return PC_OK;
}

static pc_status put_best_move(table_export *export, uint32_t number, pc_error *error)
{
    see7_answer answer;
    TRY(see7_read(export->file, session_reader(export->session), number, &answer, error));
    row_chance(&export->rows, answer.solved, answer.total);
    row_move(&export->rows, "move", answer.move);
    return PC_OK;
}

pc_status see7_rows(table_export *export, pc_error *error)
{
    return put_starts(export, put_best_move, error);
}

static void put_setup(table_export *export, best_opening best, pc_bag bag, int queued)
{
    const table_identity *identity = table_identity_of(export->file);
    int hidden = board_to_go(identity->root, identity->lines) - queued;
    pc_piece kept = best.solved ? best.kept : PC_NO_PIECE;
    row_chance(&export->rows, best.solved, bag_deal_count(bag, hidden));
    row_board(&export->rows, "setup", best.board);
    row_pieces(&export->rows, "kept", &kept, 1);
}

static pc_status put_best_setup(table_export *export, uint32_t number, pc_error *error)
{
    best_opening best;
    TRY(openers_read_start(export->file, session_reader(export->session), number, &best, error));
    put_setup(export, best, start_numbered(number).bag, START_QUEUE);
    return PC_OK;
}

pc_status openers_rows(table_export *export, pc_error *error)
{
    return put_starts(export, put_best_setup, error);
}

pc_status advice_rows(table_export *export, pc_error *error)
{
    for (uint32_t number = 0; number < HAND_NUMBERS; number++) {
        pc_piece hand[HAND_PIECES];
        pc_bag bag = hand_numbered(number, hand), before = bag;
        for (int i = OPENING_PIECES; before && i > 0; i--)
            before = bag_before(before, hand[i]);
        if (!before || !filter_passes(&export->filter, bag, hand[0]))
            continue;
        hand_advice advice;
        TRY(advice_read_hand(export->file, session_reader(export->session), number, &advice,
                             error));
        row_pieces(row_from_root(export, bag, hand[0]), "queue", hand + 1, OPENING_PIECES);
        put_setup(export, advice.best, bag, OPENING_PIECES);
        row_real(&export->rows, "score", advice.mean_score);
        TRY(row_end(&export->rows, error));
    }
    return PC_OK;
}

pc_status leftovers_rows(table_export *export, pc_error *error)
{
    leftover_chances chances;
    TRY(leftovers_read(export->file, &chances, error));
    for (int bag = 1; bag <= PC_FULL_BAG; bag++) {
        for (int held = 0; held < PC_PIECES; held++) {
            if (!filter_passes(&export->filter, bag, held))
                continue;
            row_chance(row_from_root(export, (pc_bag)bag, (pc_piece)held),
                       chances.solved[held][bag], chances.total[bag]);
            TRY(row_end(&export->rows, error));
        }
    }
    return PC_OK;
}
