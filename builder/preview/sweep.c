/* The rows below lie all over gigabytes, so the reads are first listed and then done in one loop
 * that can fetch ahead. */
#include "builder/preview/sweep.h"

#include "builder/preview/lane_vector.h"
#include "game/support/bytes.h"

enum { LIST_READS = 2048, FETCH_AHEAD = 24, CACHE_LINE = 64, BATCH_BYTES = 24 << 10 };
enum { MOST_READS_OF_AN_EDGE = PC_PIECES * PC_PIECES * PC_PIECES };

typedef enum { JOIN_SETS, JOIN_NIBBLES, JOIN_BYTES } row_join;

/* Joins rows of the layer below into the rows of a batch of classes. */
typedef struct {
    row_join join;
    const layer_rows *below;
    uint8_t *batch;
    size_t row_bytes; /* in the batch */
    size_t count;
    struct {
        uint32_t from, to;
    } reads[LIST_READS + MOST_READS_OF_AN_EDGE + FETCH_AHEAD];
} read_list;

static inline void join_row(row_join join, size_t vectors, const lane_vector *from, lane_vector *to)
{
    for (size_t i = 0; i < vectors; i++) {
        if (join == JOIN_SETS) {
            to[i] |= from[i];
        } else if (join == JOIN_BYTES) {
            lanes_raise(&to[i], &from[i]);
        } else {
            lane_vector low = from[i] & 15;
            lane_vector high = from[i] >> 4;
            lanes_raise(&to[2 * i], &low);
            lanes_raise(&to[2 * i + 1], &high);
        }
    }
}

/* Inlined, so that each caller gets a loop for its own constants. */
static inline __attribute__((always_inline)) void read_rows(read_list *list, row_join join,
                                                            size_t vectors)
{
    const size_t bytes = vectors * VECTOR_LANES;
    const size_t count = list->count;
    const size_t row_bytes = list->row_bytes;
    const uint8_t *rows = list->below->rows;
    uint8_t *batch = list->batch;
    for (size_t i = 0; i < FETCH_AHEAD; i++)
        list->reads[count + i].from = 0;
    for (size_t i = 0; i < count + FETCH_AHEAD; i++) {
        const uint8_t *ahead = rows + list->reads[i].from * bytes;
        __builtin_prefetch(ahead);
        if (bytes > CACHE_LINE)
            __builtin_prefetch(ahead + CACHE_LINE);
        if (i >= FETCH_AHEAD)
            join_row(join, vectors,
                     (const lane_vector *)(rows + list->reads[i - FETCH_AHEAD].from * bytes),
                     (lane_vector *)(batch + list->reads[i - FETCH_AHEAD].to * row_bytes));
    }
}

static void do_reads(read_list *list)
{
    size_t vectors = list->below->row_bytes / VECTOR_LANES;
    if (list->join == JOIN_SETS)
        read_rows(list, JOIN_SETS, WINS_ROW_BYTES / VECTOR_LANES);
    else if (list->join == JOIN_BYTES)
        read_rows(list, JOIN_BYTES, vectors);
    else if (vectors == 3)
        read_rows(list, JOIN_NIBBLES, 3);
    else
        read_rows(list, JOIN_NIBBLES, vectors);
    list->count = 0;
}

/* Without a branch: whether a row is useful cannot be predicted. */
static inline size_t list_read(read_list *list, size_t count, uint32_t from, uint32_t to,
                               bool useful)
{
    list->reads[count].from = from;
    list->reads[count].to = to;
    return count + useful;
}

static void list_seen_reads(const sweep *step, size_t number, uint32_t first_row, read_list *list)
{
    const class_layer *classes = step->classes;
    for (uint32_t i = classes->first[number]; i < classes->first[number + 1]; i++) {
        pc_piece piece = edge_piece(classes->edges[i]);
        uint32_t child = edge_child(classes->edges[i]);
        unsigned useful = step->below->useful[child];
        size_t count = list->count;
        if (piece == step->current) {
            for (uint32_t held = 0; held < PC_PIECES; held++)
                count = list_read(list, count, child * PC_PIECES + held, first_row + held,
                                  useful >> held & 1);
        } else {
            count = list_read(list, count, child * PC_PIECES + step->current, first_row + piece,
                              useful >> step->current & 1);
        }
        list->count = count;
        if (count >= LIST_READS)
            do_reads(list);
    }
}

static bool has_wins(const uint8_t *row)
{
    uint64_t any = 0;
    for (int i = 0; i < WINS_ROW_BYTES; i += 8)
        any |= load_u64(row + i);
    return any != 0;
}

/* Vectors 2i and 2i + 1 of the counts are the low and high nibbles of vector i. */
static void count_wins(const slice_lanes *lanes, const uint8_t *wins, lane_vector *out)
{
    lane_vector counts[MOST_LANES / VECTOR_LANES];
    lanes_map(&lanes->spread, wins, counts);
    for (int i = 0; i < lanes->spread.vectors; i++) {
        lane_vector bags;
        memcpy(&bags, lanes->last_bags + (size_t)i * VECTOR_LANES, sizeof bags);
        lane_vector count = counts[i] & bags;
        lanes_count_bits(&count);
        if (i % 2)
            out[i / 2] |= count << 4;
        else
            out[i / 2] = count;
    }
}

/* Rows that are not useful are never read, so they are not written either. */
static void store_seen(const sweep *step, size_t number, const uint8_t *rows)
{
    unsigned useful = 0;
    for (size_t held = 0; held < PC_PIECES; held++)
        useful |= (unsigned)has_wins(rows + held * WINS_ROW_BYTES) << held;
    step->out->useful[number] = (uint8_t)useful;
    for (; useful; useful &= useful - 1) {
        size_t held = (size_t)__builtin_ctz(useful);
        uint8_t *out = step->out->rows + (number * PC_PIECES + held) * step->out->row_bytes;
        if (step->to_go == SEEN_TO_GO)
            count_wins(step->lanes, rows + held * WINS_ROW_BYTES, (lane_vector *)out);
        else
            memcpy(out, rows + held * WINS_ROW_BYTES, WINS_ROW_BYTES);
    }
}

/* Placing a piece and keeping another is open to the row of that pair, whichever was held. */
static void list_hidden_reads(const sweep *step, size_t number, uint32_t first_row, read_list *list)
{
    const class_layer *classes = step->classes;
    const uint32_t rest = fillings(step->to_go - 1);
    const uint32_t child_rows = rows_of_a_class(step->to_go - 1);
    for (uint32_t i = classes->first[number]; i < classes->first[number + 1]; i++) {
        pc_piece piece = edge_piece(classes->edges[i]);
        uint32_t child = edge_child(classes->edges[i]);
        size_t count = list->count;
        if (step->to_go == SEEN_TO_GO + 1) {
            unsigned useful = step->below->useful[child];
            for (uint32_t kept = 0; kept < PC_PIECES; kept++)
                count = list_read(list, count, child * PC_PIECES + kept,
                                  first_row + pair_number(piece, kept), useful >> kept & 1);
        } else {
            for (uint32_t kept = 0; kept < PC_PIECES; kept++) {
                uint32_t to = first_row + pair_number(piece, kept) * PC_PIECES * rest;
                for (uint32_t next = 0; next < PC_PIECES; next++) {
                    uint32_t from = child * child_rows + pair_number(kept, next) * rest;
                    for (uint32_t k = 0; k < rest; k++)
                        count = list_read(list, count, from + k, to++, true);
                }
            }
        }
        list->count = count;
        if (count >= LIST_READS)
            do_reads(list);
    }
}

static void store_hidden(const sweep *step, size_t number, const uint8_t *rows, size_t row_bytes)
{
    size_t count = rows_of_a_class(step->to_go);
    for (size_t row = 0; row < count; row++) {
        uint8_t *out = step->out->rows + (number * count + row) * step->out->row_bytes;
        if (step->folds)
            lanes_map(&step->lanes->folds[SEEN_TO_GO + 2 - step->to_go], rows + row * row_bytes,
                      (lane_vector *)out);
        else
            memcpy(out, rows + row * row_bytes, step->out->row_bytes);
    }
}

static pc_status sweep_classes(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)error;
    const sweep *step = context;
    bool all_seen = step->to_go <= SEEN_TO_GO;
    bool nibbles = step->to_go == SEEN_TO_GO + 1;
    read_list list = {.join = JOIN_BYTES,
                      .below = step->below,
                      .batch = step->scratch + (size_t)worker * SWEEP_SCRATCH_BYTES,
                      .row_bytes = step->below->row_bytes * (nibbles ? 2 : 1)};
    if (all_seen || nibbles)
        list.join = all_seen ? JOIN_SETS : JOIN_NIBBLES;
    uint32_t rows = rows_of_a_class(step->to_go);
    size_t class_bytes = rows * list.row_bytes;
    size_t batch_classes = max_size(1, BATCH_BYTES / class_bytes);

    for (; first < end; first += batch_classes) {
        uint32_t count = (uint32_t)min_size(batch_classes, end - first);
        memset(list.batch, 0, count * class_bytes);
        for (uint32_t i = 0; i < count; i++)
            (all_seen ? list_seen_reads : list_hidden_reads)(step, first + i, i * rows, &list);
        do_reads(&list);
        for (uint32_t i = 0; i < count; i++) {
            if (all_seen)
                store_seen(step, first + i, list.batch + i * class_bytes);
            else
                store_hidden(step, first + i, list.batch + i * class_bytes, list.row_bytes);
        }
    }
    return PC_OK;
}

const sweep_kernel SIMD_NAME(sweep_kernel) = {sweep_classes};
