/* Tables that have a value for each board, bag and held piece. */
#include "game/notation/field/picture.h"
#include "query/lookup/lookup.h"
#include "query/preview/tables/values.h"
#include "tools/cli/export/table_rows.h"

typedef struct state_walk state_walk;

struct state_walk {
    table_export *export;
    table_reader *reader;
    /* Reads what the board's states share. Optional. */
    pc_status (*load)(state_walk *walk, pc_error *error);
    pc_status (*put_value)(state_walk *walk, pc_bag bag, pc_piece held, pc_error *error);

    bitboard board;
    int to_go;
    uint32_t record;
    reach_table reach;
    reach_record potential;
    chance_table chance;
    deal_counts counts;
};

static pc_status put_board(state_walk *walk, pc_error *error)
{
    table_export *export = walk->export;
    char field[PICTURE_TEXT_BYTES];
    picture image = picture_of_board(walk->board);
    picture_text(&image, field);
    if (walk->load)
        TRY(walk->load(walk, error));
    for (int bag = 1; bag <= PC_FULL_BAG; bag++) {
        for (pc_piece held = 0; held <= (pc_piece)PC_NO_PIECE; held++) {
            if (!filter_passes(&export->filter, bag, held))
                continue;
            row_stream *rows = export_row(export);
            row_word(rows, "field", field);
            row_bag(rows, "bag", (pc_bag)bag);
            row_pieces(rows, "held", &held, 1);
            TRY(walk->put_value(walk, (pc_bag)bag, held, error));
            TRY(row_end(rows, error));
        }
    }
    return PC_OK;
}

static pc_status put_layer(state_walk *walk, pc_error *error)
{
    board_index index;
    TRY(board_index_open(walk->export->file, walk->to_go, &index, error));
    uint32_t blocks = section_block_count(index.section);
    for (uint32_t block = 0; block < blocks; block++) {
        job_report(walk->export->rows.work, "a layer of boards", block, blocks);
        bitboard boards[INDEX_BLOCK_BOARDS];
        uint32_t records[INDEX_BLOCK_BOARDS], count;
        TRY(board_index_block(&index, walk->reader, block, boards, records, &count, error));
        for (uint32_t i = 0; i < count; i++) {
            walk->board = boards[i];
            walk->record = records[i];
            TRY(put_board(walk, error));
        }
    }
    return PC_OK;
}

static pc_status put_layers(state_walk *walk, pc_error *error)
{
    const table_identity *identity = table_identity_of(walk->export->file);
    int wanted = walk->export->filter.to_go;
    walk->reader = session_reader(walk->export->session);
    for (walk->to_go = board_to_go(identity->root, identity->lines); walk->to_go > 0; walk->to_go--)
        if (wanted == ANY || wanted == walk->to_go)
            TRY(put_layer(walk, error));
    return PC_OK;
}

static pc_status load_potential(state_walk *walk, pc_error *error)
{
    return reach_table_record(&walk->reach, walk->reader, walk->to_go, walk->record,
                              &walk->potential, error);
}

static pc_status put_potential(state_walk *walk, pc_bag bag, pc_piece held, pc_error *error)
{
    (void)error;
    row_flag(&walk->export->rows, "reachable", reach_record_has(&walk->potential, bag, held));
    return PC_OK;
}

pc_status reach_rows(table_export *export, pc_error *error)
{
    state_walk walk = {.export = export, .load = load_potential, .put_value = put_potential};
    TRY(layered_table_open(export->file, &walk.reach.layers, error));
    return put_layers(&walk, error);
}

static pc_status load_counts(state_walk *walk, pc_error *error)
{
    return chance_table_counts(&walk->chance, walk->reader, walk->to_go, walk->record,
                               walk->export->rows.work, &walk->counts, error);
}

static pc_status put_count(state_walk *walk, pc_bag bag, pc_piece held, pc_error *error)
{
    uint64_t solved;
    if (walk->load)
        solved = deal_counts_solved(&walk->counts, bag, held);
    else
        TRY(chance_table_solved(&walk->chance, walk->reader, walk->to_go, walk->record, bag, held,
                                &solved, error));
    row_chance(&walk->export->rows, solved,
               bag_deal_count(bag, walk->to_go + (held == PC_NO_PIECE)));
    return PC_OK;
}

pc_status chance_rows(table_export *export, pc_error *error)
{
    /* A few states are counted sooner one by one. */
    state_walk walk = {.export = export,
                       .load = export->filter.bag == ANY ? load_counts : NULL,
                       .put_value = put_count};
    TRY(layered_table_open(export->file, &walk.chance.layers, error));
    return put_layers(&walk, error);
}

static pc_status put_values(state_walk *walk, pc_bag bag, pc_piece held, pc_error *error)
{
    table_export *export = walk->export;
    values_question question = {.board = walk->board,
                                .lines = table_identity_of(export->file)->lines,
                                .bag = bag,
                                .held = held};
    bool found;
    pc_blind_value value;
    TRY(values_read(export->session, export->file, &question, &found, &value, error));
    if (!found)
        return FAIL(error, PC_ERR_CORRUPT, "%s lists a board that it has no value for",
                    table_path(export->file));
    row_chance(&export->rows, value.solved, value.total);
    row_number(&export->rows, "points", value.points);
    return PC_OK;
}

pc_status values_rows(table_export *export, pc_error *error)
{
    return put_layers(&(state_walk){.export = export, .put_value = put_values}, error);
}
