/* A layer's rows are kept while the next is solved if they fit in memory. Otherwise each is solved
 * again, from the layer below it, whenever it is needed. */
#include "builder/preview/value_pass.h"

enum { LONGEST_ROW = MOST_BAGS_OF_A_SIZE * (PC_PIECES + 1), GRAIN_CLASSES = 512 };
enum { ROUND_GRAINS = 32, CACHE_LINE_VALUES = 16 };

/* The residues of one size, and for each piece in each the rank of what dealing it leaves. */
typedef struct {
    int count, size;
    struct {
        pc_piece piece;
        uint8_t rank;
    } deals[MOST_BAGS_OF_A_SIZE][PC_PIECES];
} bag_list;

typedef struct {
    bag_list held, unheld; /* the residues with and without a piece in hold */
    int held_length, length;
    uint32_t held_deals, unheld_deals; /* the total of a state */
    uint32_t *rows;                    /* NULL if not kept */
} phase_layer;

typedef struct {
    const value_plan *plan;
    value_kind kind;
    phase_layer layers[PC_MAX_TO_GO + 1];
    int to_go; /* being solved */
    size_t round_first;
    byte_buffer grains[ROUND_GRAINS];
} phase_pass;

static void list_bags(bag_list *list, int size)
{
    *list = (bag_list){.size = size};
    for (int bag = 1; bag <= PC_FULL_BAG; bag++) {
        if (bag_size(bag) != size)
            continue;
        for (int piece = 0, i = 0; piece < PC_PIECES; piece++) {
            if (!bag_has(bag, piece))
                continue;
            list->deals[list->count][i].piece = (pc_piece)piece;
            list->deals[list->count][i++].rank = (uint8_t)bag_rank(bag_deal(bag, piece));
        }
        list->count++;
    }
}

static void shape_layer(phase_layer *layer, int phase, int to_go)
{
    int size = phase_bag_size(phase, to_go);
    list_bags(&layer->held, size);
    list_bags(&layer->unheld, size_before_dealing(size));
    layer->held_length = layer->held.count * PC_PIECES;
    layer->length = row_length(size);
    layer->held_deals = (uint32_t)bag_deal_count((1u << size) - 1, to_go);
    layer->unheld_deals = (uint32_t)bag_deal_count((1u << layer->unheld.size) - 1, to_go + 1);
}

static uint32_t row_streaks(const phase_pass *pass, const planned_class *planned)
{
    return pass->kind == VALUE_SCORE ? planned->streaks : planned->streaks != 0;
}

static uint32_t *kept_row(const phase_pass *pass, int to_go, uint32_t number, uint32_t streak)
{
    const planned_class *planned = &pass->plan->layers[to_go].classes[number];
    size_t row = planned->first_row[pass->kind] + streak_row(planned->streaks, streak);
    return pass->layers[to_go].rows + row * (size_t)pass->layers[to_go].length;
}

static void raise_values(uint32_t *restrict best, const uint32_t *restrict values, int count,
                         uint32_t added)
{
    for (int i = 0; i < count; i++)
        best[i] = best[i] > values[i] + added ? best[i] : values[i] + added;
}

/* best[p] is the row of the layer below, raised by the lock's points, after the best placement of
 * piece p. This adds the choice of holding and the sum over the piece that is dealt. */
static void deal_and_choose(const phase_layer *layer, uint32_t best[PC_PIECES][LONGEST_ROW],
                            uint32_t *restrict row)
{
    /* After holding into an empty hold, whatever comes next must be placed. */
    uint32_t forced[MOST_BAGS_OF_A_SIZE][PC_PIECES];
    for (int bag = 0; bag < layer->held.count; bag++) {
        uint32_t chosen[PC_PIECES] = {0};
        uint32_t placed[PC_PIECES] = {0};
        for (int i = 0; i < layer->held.size; i++) {
            int current = layer->held.deals[bag][i].piece;
            int after = layer->held.deals[bag][i].rank * PC_PIECES;
            for (int held = 0; held < PC_PIECES; held++) {
                uint32_t place = best[current][after + held];
                uint32_t swap = best[held][after + current];
                chosen[held] += place > swap ? place : swap;
                placed[held] += place;
            }
        }
        memcpy(row + (size_t)bag * PC_PIECES, chosen, sizeof chosen);
        memcpy(forced[bag], placed, sizeof placed);
    }
    for (int bag = 0; bag < layer->unheld.count; bag++) {
        uint32_t sum = 0;
        for (int i = 0; i < layer->unheld.size; i++) {
            int current = layer->unheld.deals[bag][i].piece;
            int after = layer->unheld.deals[bag][i].rank;
            uint32_t place = best[current][layer[-1].held_length + after];
            sum += place > forced[after][current] ? place : forced[after][current];
        }
        row[layer->held_length + bag] = sum;
    }
}

static event_effect effect_of(const phase_pass *pass, int to_go, class_edge edge, uint32_t streak)
{
    if (pass->kind == VALUE_CHANCE)
        return (event_effect){0};
    event_effect effect = pass->plan->effects[streak][edge_event(edge)];
    effect.streak = streak_that_matters(
        effect.streak, pass->plan->layers[to_go - 1].classes[edge_child(edge)].traits);
    return effect;
}

static void solve_row(const phase_pass *pass, int to_go, uint32_t number, uint32_t streak,
                      uint32_t *row)
{
    const class_layer *graph = &pass->plan->graph->layers[to_go];
    const phase_layer *below = &pass->layers[to_go - 1];
    uint32_t best[PC_PIECES][LONGEST_ROW];
    for (int piece = 0; piece < PC_PIECES; piece++)
        memset(best[piece], 0, (size_t)below->length * sizeof(uint32_t));

    for (uint32_t i = graph->first[number]; i < graph->first[number + 1]; i++) {
        class_edge edge = graph->edges[i];
        event_effect effect = effect_of(pass, to_go, edge, streak);
        uint32_t solved[LONGEST_ROW];
        const uint32_t *values = solved;
        if (below->rows)
            values = kept_row(pass, to_go - 1, edge_child(edge), effect.streak);
        else
            solve_row(pass, to_go - 1, edge_child(edge), effect.streak, solved);
        uint32_t *raised = best[edge_piece(edge)];
        raise_values(raised, values, below->held_length, effect.points * below->held_deals);
        raise_values(raised + below->held_length, values + below->held_length,
                     below->length - below->held_length, effect.points * below->unheld_deals);
    }
    deal_and_choose(&pass->layers[to_go], best, row);
}

/* The children's rows are scattered: ask for all of them before the first is needed. */
static void fetch_children(const phase_pass *pass, size_t number)
{
    const class_layer *graph = &pass->plan->graph->layers[pass->to_go];
    const phase_layer *below = &pass->layers[pass->to_go - 1];
    for (uint32_t i = graph->first[number]; below->rows && i < graph->first[number + 1]; i++) {
        const uint32_t *row = kept_row(pass, pass->to_go - 1, edge_child(graph->edges[i]), 0);
        for (int at = 0; at < below->length; at += CACHE_LINE_VALUES)
            __builtin_prefetch(row + at);
    }
}

static pc_status solve_classes(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker;
    (void)error;
    const phase_pass *pass = context;
    const planned_class *classes = pass->plan->layers[pass->to_go].classes;
    for (size_t number = first; number < end; number++) {
        if (classes[number].streaks)
            fetch_children(pass, number);
        for (uint32_t left = row_streaks(pass, &classes[number]); left; left &= left - 1) {
            uint32_t streak = (uint32_t)__builtin_ctz(left);
            solve_row(pass, pass->to_go, (uint32_t)number, streak,
                      kept_row(pass, pass->to_go, (uint32_t)number, streak));
        }
    }
    return PC_OK;
}

static void encode_class(const phase_pass *pass, uint32_t number, byte_buffer *out)
{
    const phase_layer *layer = &pass->layers[pass->to_go];
    size_t start = out->size;
    buffer_extend(out, sizeof(uint32_t));
    uint32_t base[LONGEST_ROW] = {0};
    const planned_class *planned = &pass->plan->layers[pass->to_go].classes[number];
    for (uint32_t left = row_streaks(pass, planned); left; left &= left - 1) {
        uint32_t streak = (uint32_t)__builtin_ctz(left);
        uint32_t solved[LONGEST_ROW];
        const uint32_t *row = layer->rows ? kept_row(pass, pass->to_go, number, streak) : solved;
        if (!layer->rows)
            solve_row(pass, pass->to_go, number, streak, solved);
        uint8_t bytes[LONGEST_ROW * 5];
        size_t size = 0;
        for (int i = 0; i < layer->length; i++) {
            uint32_t value = row[i] - base[i];
            for (; value >= 128; value >>= 7)
                bytes[size++] = (uint8_t)(value | 128);
            bytes[size++] = (uint8_t)value;
        }
        buffer_append(out, bytes, size);
        if (streak == 0)
            memcpy(base, row, (size_t)layer->length * sizeof *row);
    }
    uint32_t size = (uint32_t)(out->size - start - sizeof size);
    if (!out->failed)
        memcpy(out->data + start, &size, sizeof size);
}

static pc_status encode_classes(void *context, int worker, size_t first, size_t end,
                                pc_error *error)
{
    (void)worker;
    phase_pass *pass = context;
    byte_buffer *out = &pass->grains[first / GRAIN_CLASSES];
    out->size = 0;
    for (size_t i = first; i < end; i++)
        encode_class(pass, pass->plan->layers[pass->to_go].stored[pass->round_first + i], out);
    return out->failed ? FAIL_MEMORY(error) : PC_OK;
}

static pc_status encode_layer(phase_pass *pass, job *work, byte_buffer *out, pc_error *error)
{
    const size_t round = (size_t)GRAIN_CLASSES * ROUND_GRAINS;
    size_t stored = pass->plan->layers[pass->to_go].stored_count;
    for (pass->round_first = 0; pass->round_first < stored; pass->round_first += round) {
        size_t count = min_size(round, stored - pass->round_first);
        TRY(job_for(work, NULL, count, GRAIN_CLASSES, encode_classes, pass, error));
        for (size_t i = 0; i * GRAIN_CLASSES < count; i++)
            buffer_append(out, pass->grains[i].data, pass->grains[i].size);
    }
    return out->failed ? FAIL_MEMORY(error) : PC_OK;
}

static size_t layer_bytes(const phase_pass *pass, int to_go)
{
    return ((size_t)pass->plan->layers[to_go].rows[pass->kind] + 1) *
           (size_t)pass->layers[to_go].length * sizeof(uint32_t);
}

/* Two layers in a row are never left out: the time would multiply. `spare` is for the output. */
static bool keeps_layer(const phase_pass *pass, int to_go, const job *work)
{
    const size_t spare = (size_t)pass->plan->records * LONGEST_ROW * sizeof(uint32_t);
    if (to_go == 0 || !pass->layers[to_go - 1].rows)
        return true;
    size_t above = to_go < pass->plan->graph->to_go ? layer_bytes(pass, to_go + 1) : 0;
    size_t freed = layer_bytes(pass, to_go - 1);
    size_t needed = layer_bytes(pass, to_go) + (above > freed ? above - freed : 0) + spare;
    return needed <= job_memory_left(work);
}

static void drop_layers_below(phase_pass *pass, int to_go)
{
    for (int below = 0; below < to_go; below++) {
        job_free(pass->layers[below].rows);
        pass->layers[below].rows = NULL;
    }
}

static pc_status solve_layer(phase_pass *pass, job *work, pc_error *error)
{
    phase_layer *layer = &pass->layers[pass->to_go];
    layer->rows = job_alloc(work, layer_bytes(pass, pass->to_go), 1, error);
    if (!layer->rows)
        return PC_ERR_MEMORY;
    if (pass->to_go == 0) {
        for (int i = 0; pass->kind == VALUE_CHANCE && i < layer->length; i++)
            layer->rows[i] = i < layer->held_length ? layer->held_deals : layer->unheld_deals;
        return PC_OK;
    }
    TRY(job_for(work, NULL, pass->plan->graph->layers[pass->to_go].count, GRAIN_CLASSES,
                solve_classes, pass, error));
    drop_layers_below(pass, pass->to_go);
    return PC_OK;
}

pc_status value_pass(const value_plan *plan, value_kind kind, int phase, job *work,
                     byte_buffer *out, pc_error *error)
{
    phase_pass pass = {.plan = plan, .kind = kind};
    int top = plan->graph->to_go;
    for (int to_go = 0; to_go <= top; to_go++)
        shape_layer(&pass.layers[to_go], phase, to_go);
    pc_status status = PC_OK;
    for (; status == PC_OK && pass.to_go <= top; pass.to_go++) {
        if (keeps_layer(&pass, pass.to_go, work))
            status = solve_layer(&pass, work, error);
        if (status == PC_OK)
            status = encode_layer(&pass, work, out, error);
    }
    drop_layers_below(&pass, top + 1);
    for (size_t i = 0; i < ROUND_GRAINS; i++)
        buffer_free(&pass.grains[i]);
    return status;
}
