/* Following every deal through a line graph.
 *
 * After some pieces are dealt, a player who knows the queue may be in any of a set of situations.
 * Deals that lead to the same set, and go on alike, are merged and counted together, so three bags
 * cost little more than one.
 */
#include <xxhash.h>

#include "game/notation/pattern/pattern.h"
#include "query/openers/line_graph.h"

#define FINISHED UINT32_MAX

enum { MAX_COUNTED_COMBO = 255 };

typedef struct {
    uint32_t position; /* or FINISHED */
    uint8_t held, combo, back_to_back, padding;
    int32_t score; /* the best */
} situation;

typedef struct {
    uint32_t node; /* of the pattern */
    uint32_t count;
    size_t first; /* of its situations */
    uint64_t deals;
} deal_group;

typedef struct {
    key_set names; /* a 128-bit hash of each group's node and situations */
    deal_group *groups;
    situation *situations;
    size_t group_capacity, situation_capacity, situation_count;
} walk_level;

typedef struct {
    const line_graph *graph;
    const pc_pattern *deal;
    const scoring *points;
    job *work;
    key_set seen; /* the situations of the group being made, without their scores */
    walk_level levels[2];
} walker;

enum { SITUATION_KEY_BYTES = offsetof(situation, score), GROUP_NAME_BYTES = 3 * sizeof(uint64_t) };

/* Adds to the group being made, which lies after the level's finished ones. */
static pc_status add_situation(walker *walk, walk_level *level, situation added, pc_error *error)
{
    uint32_t before = walk->seen.count, number = 0;
    TRY(key_set_add(&walk->seen, &added, SITUATION_KEY_BYTES, &number, walk->work, error));
    size_t at = level->situation_count + number;
    TRY(ARRAY_REACH(level->situations, level->situation_capacity, at, walk->work, error));
    if (number == before || added.score > level->situations[at].score)
        level->situations[at] = added;
    return PC_OK;
}

static situation after_move(const walker *walk, situation from, const line_move *move,
                            pc_piece held)
{
    situation next = {move->target, held, .score = from.score};
    if (walk->points) {
        score_state chain = {.combo = from.combo, .back_to_back = from.back_to_back};
        next.score +=
            scoring_base(walk->points, &chain, move->rows, move->move.spin, move->empties);
        next.combo = (uint8_t)min_size((size_t)chain.combo, MAX_COUNTED_COMBO);
        next.back_to_back = chain.back_to_back > 0;
    }
    if (line_position_at(walk->graph, move->target)->step == walk->graph->steps)
        return (situation){FINISHED, .score = next.score};
    return next;
}

static pc_status play(walker *walk, walk_level *level, situation from, pc_piece piece,
                      pc_piece held, pc_error *error)
{
    const uint32_t *range = line_moves_of(walk->graph, from.position, piece);
    for (uint32_t i = range[0]; i < range[1]; i++)
        TRY(add_situation(walk, level, after_move(walk, from, &walk->graph->moves[i], held),
                          error));
    return PC_OK;
}

static pc_status deal_to(walker *walk, walk_level *level, situation from, pc_piece dealt,
                         pc_error *error)
{
    if (from.position == FINISHED)
        return add_situation(walk, level, from, error);
    if (from.held == PC_NO_PIECE) {
        from.held = dealt;
        return add_situation(walk, level, from, error);
    }
    TRY(play(walk, level, from, dealt, from.held, error));
    return dealt == from.held ? PC_OK : play(walk, level, from, from.held, dealt, error);
}

static pc_status close_group(walker *walk, walk_level *level, uint32_t node, uint64_t deals,
                             pc_error *error)
{
    uint32_t count = walk->seen.count;
    key_set_clear(&walk->seen, SITUATION_KEY_BYTES);
    if (!count)
        return PC_OK;
    uint64_t name[3] = {node}; /* sums, so that the order of the situations does not matter */
    for (uint32_t i = 0; i < count; i++) {
        XXH128_hash_t hash =
            XXH3_128bits(&level->situations[level->situation_count + i], sizeof(situation));
        name[1] += hash.low64;
        name[2] += hash.high64;
    }
    uint32_t before = level->names.count, number = 0;
    TRY(key_set_add(&level->names, name, sizeof name, &number, walk->work, error));
    if (number == before) {
        TRY(ARRAY_REACH(level->groups, level->group_capacity, number, walk->work, error));
        level->groups[number] = (deal_group){node, count, level->situation_count, 0};
        level->situation_count += count;
    }
    level->groups[number].deals += deals;
    return PC_OK;
}

static pc_status deal_one_more(walker *walk, const walk_level *from, walk_level *to,
                               pc_error *error)
{
    key_set_clear(&to->names, GROUP_NAME_BYTES);
    to->situation_count = 0;
    for (uint32_t i = 0; i < from->names.count; i++) {
        const deal_group *group = &from->groups[i];
        for (int dealt = 0; dealt < PC_PIECES; dealt++) {
            uint32_t node = walk->deal->nodes[group->node].next[dealt];
            for (uint32_t k = 0; node != NO_QUEUES && k < group->count; k++)
                TRY(deal_to(walk, to, from->situations[group->first + k], dealt, error));
            TRY(close_group(walk, to, node, group->deals, error));
        }
        if (i % 64 == 0)
            TRY(job_check(walk->work, error));
    }
    return PC_OK;
}

/* The best score with which the situation ends, playing the held piece if need be; -1 for none. */
static int32_t final_score(const walker *walk, situation last)
{
    if (last.position == FINISHED)
        return last.score;
    int32_t best = -1;
    const uint32_t *range = line_moves_of(walk->graph, last.position, last.held);
    for (uint32_t i = range[0]; i < range[1]; i++) {
        situation end = after_move(walk, last, &walk->graph->moves[i], PC_NO_PIECE);
        if (end.position == FINISHED && end.score > best)
            best = end.score;
    }
    return best;
}

static line_outcome sum_up(const walker *walk, const walk_level *level)
{
    line_outcome outcome = {{0, pc_pattern_count(walk->deal)}, 0};
    unsigned __int128 points = 0;
    for (uint32_t i = 0; i < level->names.count; i++) {
        const deal_group *group = &level->groups[i];
        int32_t best = -1;
        for (uint32_t k = 0; k < group->count; k++) {
            int32_t score = final_score(walk, level->situations[group->first + k]);
            best = score > best ? score : best;
        }
        if (best >= 0) {
            outcome.finished.solved += group->deals;
            points += (unsigned __int128)group->deals * (uint32_t)best;
        }
    }
    if (outcome.finished.solved)
        outcome.mean_score = (double)points / (double)outcome.finished.solved;
    return outcome;
}

static void walker_free(walker *walk)
{
    key_set_free(&walk->seen);
    for (int i = 0; i < 2; i++) {
        key_set_free(&walk->levels[i].names);
        job_free(walk->levels[i].groups);
        job_free(walk->levels[i].situations);
    }
}

static pc_status walk_all(walker *walk, score_state chain, pc_error *error)
{
    for (uint32_t root = 0; root < walk->graph->roots; root++) {
        situation start = {root, PC_NO_PIECE, (uint8_t)chain.combo, chain.back_to_back > 0, 0, 0};
        TRY(add_situation(walk, &walk->levels[0], start, error));
    }
    TRY(close_group(walk, &walk->levels[0], walk->deal->root, 1, error));
    for (int dealt = 0; dealt < walk->deal->length; dealt++)
        TRY(deal_one_more(walk, &walk->levels[dealt % 2], &walk->levels[1 - dealt % 2], error));
    return PC_OK;
}

pc_status line_walk(const line_graph *graph, const pc_pattern *deal, const scoring *points,
                    score_state chain, job *work, line_outcome *outcome, pc_error *error)
{
    walker walk = {graph, deal, points, .work = work};
    pc_status status = walk_all(&walk, chain, error);
    if (status == PC_OK)
        *outcome = sum_up(&walk, &walk.levels[deal->length % 2]);
    walker_free(&walk);
    return status;
}

pc_status line_walk_outset(const line_graph *graph, const pc_piece *pieces, int count,
                           const scoring *points, job *work, uint64_t outset[2], pc_error *error)
{
    pattern_node nodes[PC_MAX_TO_GO + 2] = {0};
    for (int i = 0; i < count; i++)
        nodes[count + 1 - i].next[pieces[i]] = (uint32_t)(count - i);
    pc_pattern queue = {.length = count, .root = (uint32_t)count + 1, .nodes = nodes};
    walker walk = {graph, &queue, points, .work = work};
    pc_status status = walk_all(&walk, (score_state){0}, error);
    const key_set *names = &walk.levels[count % 2].names;
    outset[0] = outset[1] = 0;
    if (status == PC_OK && names->count)
        memcpy(outset, (const uint64_t *)key_set_key(names, 0, GROUP_NAME_BYTES) + 1,
               2 * sizeof *outset);
    walker_free(&walk);
    return status;
}
