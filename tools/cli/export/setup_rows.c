/* Tables that list setups with their figures. */
#include "query/openers/book_table.h"
#include "query/openers/dpc_table.h"
#include "schema/records.h"
#include "tools/cli/export/table_rows.h"

static pc_status put_dpc_setup(table_export *export, pc_piece leftover, uint32_t number,
                               bool in_set, pc_error *error)
{
    dpc_setup setup;
    TRY(dpc_read_setup(export->file, session_reader(export->session), number, &setup, error));
    tiling tiles = dpc_tiling(&setup);
    picture image = tiling_picture(&tiles);
    row_stream *rows = export_row(export);
    row_pieces(rows, "held", &leftover, 1);
    row_picture(rows, "setup", &image);
    row_flag(rows, "in_set", in_set);
    row_number(rows, "build", setup.build);
    row_chance(rows, setup.solved, BAG_ORDERS);
    row_number(rows, "points", setup.points);
    return row_end(rows, error);
}

pc_status dpc_rows(table_export *export, pc_error *error)
{
    for (pc_piece held = 0; held < (pc_piece)PC_PIECES; held++) {
        if (!filter_passes(&export->filter, PC_FULL_BAG, held))
            continue;
        dpc_leftover leftover;
        TRY(dpc_read_leftover(export->file, session_reader(export->session), held, &leftover,
                              error));
        for (uint32_t number = leftover.first; number - leftover.first < leftover.count; number++) {
            bool in_set = false;
            for (uint32_t i = 0; i < leftover.set_count; i++)
                in_set |= leftover.set[i] == number;
            TRY(put_dpc_setup(export, held, number, in_set, error));
        }
    }
    return PC_OK;
}

pc_status book_rows(table_export *export, pc_error *error)
{
    record_store store;
    TRY(records_open(export->file, BOOK_SECTION, &store, error));
    for (uint32_t number = 0; number < store.count; number++) {
        pc_book_figures figures;
        TRY(book_read_figures(export->file, session_reader(export->session), number, &figures,
                              error));
        row_stream *rows = export_row(export);
        row_number(rows, "entry", number / 2 + 1);
        row_flag(rows, "mirrored", number % 2);
        row_number(rows, "build", figures.build.solved);
        row_number(rows, "build_mirror", figures.build_mirror.solved);
        row_number(rows, "orders", figures.build.total);
        row_chance(rows, figures.clear.solved, figures.clear.total);
        row_real(rows, "score", figures.mean_score);
        TRY(row_end(rows, error));
    }
    return PC_OK;
}
