#include "tools/cli/paths/paths_csv.h"

enum { SHORTEST_FUMEN = 20 };

typedef struct {
    const figure_list *list;
    const path_selection *selection;
    const pc_paths *paths;
    document *out;
    job *work;
    byte_buffer fumens; /* of the listed solutions, each with a ';' before it */
    size_t *fumen_starts;
    uint32_t *places;     /* of each solution in the list, plus 1; 0 if it is not listed */
    bit_matrix solutions; /* a row for each queue */
    byte_buffer row, cell;
} pattern_csv;

static void put_counts(byte_buffer *text, piece_counts counts)
{
    for (int i = 0; i < PC_PIECES; i++)
        for (int n = count_of_piece(counts, listing_order[i]); n > 0; n--)
            put_pieces(text, &listing_order[i], 1);
}

static pc_status encode_fumens(pattern_csv *csv, pc_error *error)
{
    size_t count = figures_listed(csv->list);
    csv->fumen_starts = job_alloc(csv->work, count + 1, sizeof *csv->fumen_starts, error);
    csv->places = job_alloc(csv->work, csv->paths->counts.unique, sizeof *csv->places, error);
    if (!csv->fumen_starts || !csv->places)
        return PC_ERR_MEMORY;
    for (size_t n = 0; n < count; n++) {
        figure drawn;
        TRY(csv->list->get(csv->selection, n, &drawn, error));
        put_text(&csv->fumens, ";");
        TRY(figure_fumen(&drawn, csv->list->split, &csv->fumens, error));
        TRY(document_check(csv->out, (double)csv->fumens.size, error));
        csv->fumen_starts[n + 1] = csv->fumens.size;
        csv->places[csv->selection->numbers[n]] = (uint32_t)n + 1;
    }
    return csv->fumens.failed ? FAIL_MEMORY(error) : PC_OK;
}

/* Writes the two cells that say which pieces are played and which is left. */
static void put_leftovers(byte_buffer *row, piece_counts dealt, unsigned unplayed)
{
    if (unplayed >> PC_NO_PIECE)
        put_counts(row, dealt);
    for (int cell = 0; cell < 2; cell++) {
        const char *between = "";
        for (int i = 0; i < PC_PIECES; i++) {
            piece_counts left = one_piece(listing_order[i]);
            if (unplayed >> listing_order[i] & 1) {
                put_text(row, between);
                put_counts(row, cell ? left : dealt - left);
                between = ";";
            }
        }
        put_text(row, ",");
    }
}

static void write_queue_row(pattern_csv *csv, size_t number)
{
    const pc_paths *paths = csv->paths;
    const pc_piece *queue = queue_set_queue(&paths->queues, number);
    piece_counts dealt = count_pieces(queue, paths->queues.length);
    unsigned unplayed = 0;
    size_t count = 0;
    csv->row.size = csv->cell.size = 0;
    FOR_EACH_BIT (solution, matrix_row(&csv->solutions, number), csv->solutions.words) {
        uint32_t place = csv->places[solution];
        if (!place)
            continue;
        size_t start = csv->fumen_starts[place - 1] + (count++ == 0);
        buffer_append(&csv->cell, csv->fumens.data + start, csv->fumen_starts[place] - start);
        unplayed |= 1u << unplayed_piece(dealt, paths_pieces(paths, solution));
    }
    put_pieces(&csv->row, queue, paths->queues.length);
    buffer_printf(&csv->row, ",%zu,", count);
    put_leftovers(&csv->row, dealt, unplayed);
    buffer_append(&csv->row, csv->cell.data, csv->cell.size);
    put_text(&csv->row, "\n");
}

static double least_bytes(const pattern_csv *csv)
{
    const queue_set *queues = &csv->paths->queues;
    double bytes = 0;
    for (size_t i = 0; i < queues->count; i++)
        bytes += (double)queues->weights[i] * queues->length;
    for (size_t n = 0; n < figures_listed(csv->list); n++)
        bytes += (double)csv->paths->entries[csv->selection->numbers[n]].served * SHORTEST_FUMEN;
    return bytes;
}

static pc_status index_solutions(pattern_csv *csv, pc_error *error)
{
    bit_matrix served = {0};
    pc_status status = paths_served_matrix(csv->paths, &served, error);
    if (status == PC_OK)
        status = matrix_transpose(&served, &csv->solutions, csv->work, error);
    matrix_free(&served);
    return status;
}

static pc_status write_queue_rows(pattern_csv *csv, pc_error *error)
{
    const queue_set *queues = &csv->paths->queues;
    TRY(document_check(csv->out, least_bytes(csv), error));
    TRY(encode_fumens(csv, error));
    TRY(index_solutions(csv, error));
    put_text(&csv->out->text, "ツモ,対応地形数,使用ミノ,未使用ミノ,テト譜\n");
    for (size_t i = 0; i < queues->count; i++) {
        write_queue_row(csv, i);
        TRY(document_check(csv->out, (double)queues->weights[i] * (double)csv->row.size, error));
        for (uint64_t repeats = queues->weights[i]; repeats > 0; repeats--)
            buffer_append(&csv->out->text, csv->row.data, csv->row.size);
    }
    return csv->row.failed || csv->cell.failed ? FAIL_MEMORY(error) : PC_OK;
}

pc_status paths_pattern_csv(const figure_list *list, document *out, pc_error *error)
{
    const path_selection *selection = list->source;
    pattern_csv csv = {.list = list,
                       .selection = selection,
                       .paths = selection->paths,
                       .out = out,
                       .work = session_job(selection->paths->session)};
    pc_status status = write_queue_rows(&csv, error);
    buffer_free(&csv.fumens);
    buffer_free(&csv.row);
    buffer_free(&csv.cell);
    job_free(csv.fumen_starts);
    job_free(csv.places);
    matrix_free(&csv.solutions);
    return status;
}

typedef struct {
    byte_buffer text;
    size_t count;
} queue_cell;

enum { ALLOWED_ORDERS, ALL_ORDERS, SERVED_QUEUES, QUEUE_CELLS };

typedef struct {
    const pc_paths *paths;
    document *out;
    uint64_t *served; /* by the solution in hand */
    queue_cell cells[QUEUE_CELLS];
} solution_csv;

static void cell_add(queue_cell *cell, const pc_piece *pieces, int count)
{
    if (cell->count++)
        put_text(&cell->text, ";");
    put_pieces(&cell->text, pieces, count);
}

static pc_status add_order(void *context, const pc_piece *order, int count, pc_error *error)
{
    solution_csv *csv = context;
    cell_add(&csv->cells[ALL_ORDERS], order, count);
    if (queue_set_can_play(&csv->paths->queues, csv->served, order, count))
        cell_add(&csv->cells[ALLOWED_ORDERS], order, count);
    return document_check(csv->out, (double)csv->cells[ALL_ORDERS].text.size, error);
}

static pc_status write_solution_row(solution_csv *csv, const figure_list *list, size_t n,
                                    pc_error *error)
{
    const pc_paths *paths = csv->paths;
    const path_selection *selection = list->source;
    byte_buffer *text = &csv->out->text;
    figure drawn;
    assembler *maker;
    TRY(list->get(selection, n, &drawn, error));
    memset(csv->served, 0, paths->queues.words * sizeof *csv->served);
    paths_served(paths, selection->numbers[n], csv->served);
    for (int i = 0; i < QUEUE_CELLS; i++)
        csv->cells[i].count = csv->cells[i].text.size = 0;
    TRY(assembler_reload(paths->session, &drawn.setup, NULL, &maker, error));
    TRY(assembler_orders(maker, add_order, csv, error));
    FOR_EACH_BIT (i, csv->served, paths->queues.words)
        cell_add(&csv->cells[SERVED_QUEUES], queue_set_queue(&paths->queues, i),
                 paths->queues.length);
    put_text(text, CSV_VIEWER);
    TRY(figure_fumen(&drawn, list->split, text, error));
    put_text(text, ",");
    put_counts(text, paths_pieces(paths, selection->numbers[n]));
    for (int i = 0; i < QUEUE_CELLS; i++)
        buffer_printf(text, ",%zu", csv->cells[i].count);
    for (int i = 0; i < QUEUE_CELLS; i++) {
        put_text(text, ",");
        buffer_append(text, csv->cells[i].text.data, csv->cells[i].text.size);
        text->failed |= csv->cells[i].text.failed;
    }
    put_text(text, "\n");
    return PC_OK;
}

pc_status paths_solution_csv(const figure_list *list, document *out, pc_error *error)
{
    const path_selection *selection = list->source;
    solution_csv csv = {.paths = selection->paths, .out = out};
    csv.served = job_alloc(session_job(csv.paths->session), csv.paths->queues.words,
                           sizeof *csv.served, error);
    if (!csv.served)
        return PC_ERR_MEMORY;
    put_text(&out->text, "テト譜,使用ミノ,対応ツモ数 (対地形&パターン),対応ツモ数 (対地形),"
                         "対応ツモ数 (対パターン),ツモ (対地形&パターン),ツモ (対地形),"
                         "ツモ (対パターン)\n");
    pc_status status = PC_OK;
    for (size_t n = 0; n < figures_listed(list) && status == PC_OK; n++)
        status = write_solution_row(&csv, list, n, error);
    for (int i = 0; i < QUEUE_CELLS; i++)
        buffer_free(&csv.cells[i].text);
    job_free(csv.served);
    return status;
}
