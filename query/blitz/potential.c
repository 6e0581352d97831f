#include "query/blitz/potential.h"

#include "game/play/playfield.h"
#include "pcbase/potential.h"

pc_status potential_open(pc_session *session, potential_source *source, pc_error *error)
{
    source->reader = session_reader(session);
    TRY(reach_table_holding(session, 0, TABLE_ROWS, &source->reach, error));
    if (!source->reach)
        return FAIL(error, PC_ERR_NO_TABLE,
                    "this strategy needs the reach table of the %s rules: run `pcbase build reach` "
                    "with the same --rules, or set the weight of pc_potential to 0",
                    session_rules(session)->name);
    return PC_OK;
}

pc_status potential_add_book(pc_session *session, potential_source *source, pc_error *error)
{
    pc_book *shipped = NULL;
    TRY(pc_book_open(NULL, &shipped, error));
    pc_status status = pc_book_lines_open(session, shipped, &source->book, error);
    pc_book_close(shipped);
    return status;
}

void potential_close(potential_source *source)
{
    pc_book_lines_close(source->book);
}

pc_status potential_prepare(pc_session *session, const pc_blitz_options *options, double pieces,
                            pc_error *error)
{
    enum { STATES_THAT_REPAY = 250000, BYTES_NEEDED = 1 << 30 };
    /* With the queue known, `best` asks about a state once, among many that share its blocks. */
    bool reads_cheaply = options->strategy == PC_STRATEGY_BEST && !options->see;
    double states = options->beam * pieces / (reads_cheaply ? 2 : 1);
    if (options->weights.pc_potential == 0 || states < STATES_THAT_REPAY ||
        job_memory_left(session_job(session)) < BYTES_NEEDED)
        return PC_OK;
    return pc_preload(session, error);
}

/* The greater of the heights, up to the table's, that the number of cells allows. */
static int tallest_rows(uint64_t cells)
{
    return TABLE_ROWS - __builtin_popcountll(cells) / 2 % 2;
}

pc_status potential_lists(const potential_source *source, uint64_t cells, bool *listed,
                          pc_error *error)
{
    low_stack stack = {cells, tallest_rows(cells)};
    *listed = false;
    if (!source->reach)
        return PC_OK;
    for (; stack.rows > 0 && stack.rows >= low_height(cells) && !*listed; stack.rows -= 2)
        TRY(reach_table_find(source->reach, source->reader, table_board(stack), listed, NULL,
                             error));
    return PC_OK;
}

pc_status potential_of_stack(const potential_source *source, low_stack stack, pc_bag bag,
                             pc_piece held, bool *possible, pc_error *error)
{
    *possible = false;
    if (stack.rows > TABLE_ROWS)
        return PC_OK;
    reach_record record;
    TRY(reach_table_find(source->reach, source->reader, table_board(stack), possible, &record,
                         error));
    *possible = *possible && reach_record_has(&record, bag, held);
    return PC_OK;
}

pc_status potential_of(const potential_source *source, const pc_field *field, pc_bag bag,
                       pc_piece held, bool *possible, pc_error *error)
{
    *possible = source->book && pc_book_locate(source->book, field, NULL, 0) > 0;
    int height = playfield_height(field);
    if (!source->reach || height > TABLE_ROWS)
        return PC_OK;
    low_stack stack = {.cells = (uint64_t)playfield_board(field)};
    stack.rows = tallest_rows(stack.cells);
    for (; stack.rows > 0 && stack.rows >= height && !*possible; stack.rows -= 2)
        TRY(potential_of_stack(source, stack, bag, held, possible, error));
    return PC_OK;
}
