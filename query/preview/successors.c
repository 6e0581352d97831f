#include "query/preview/successors.h"

#include "query/preview/ties.h"

enum { SIFTED_AT_ONCE = 256 };

size_t successors_make(player *me, parent_list from, pc_piece piece, successor *out)
{
    if (piece == PC_NO_PIECE || !from.count || !player_continues(me, (uint32_t)from.count))
        return 0;
    if (!me->expanded)
        me->expanded = player_scratch(me, sizeof *me->expanded);
    offspring *next = me->expanded;
    if (!next)
        return 0;
    mover_offspring(me->game->moves, from.boards, (int)from.count, piece, next);
    for (size_t i = 0; i < next->count; i++)
        out[i] = (successor){.board = next->boards[i],
                             .parent = from.parents[next->parents[i]],
                             .held = from.helds[next->parents[i]]};
    return next->count;
}

/* Sets each board's alias. Memory is fetched ahead, since waiting for it is most of
 * the cost. */
static void find_aliases(alias_map map, successor *boards, size_t count)
{
    uint32_t buckets[SIFTED_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        buckets[i] = (uint32_t)alias_map_bucket(&map, (uint64_t)boards[i].board);
        alias_map_prefetch(&map, buckets[i]);
    }
    uint16_t spilt[SIFTED_AT_ONCE];
    size_t spilt_count = 0;
    for (size_t i = 0; i < count; i++) {
        spilt[spilt_count] = (uint16_t)i;
        boards[i].alias = alias_map_probe(&map, buckets[i], (uint64_t)boards[i].board);
        spilt_count += boards[i].alias == ALIAS_FURTHER_ON;
    }
    for (size_t i = 0; i < spilt_count; i++) {
        buckets[spilt[i]] = (uint32_t)alias_map_next(&map, buckets[spilt[i]]);
        alias_map_prefetch(&map, buckets[spilt[i]]);
    }
    for (size_t i = 0; i < spilt_count; i++) {
        successor *next = &boards[spilt[i]];
        next->alias = alias_map_find_from(&map, buckets[spilt[i]], (uint64_t)next->board);
    }
}

size_t successors_sift(const engine *game, const alias_map *map, successor *boards, size_t count)
{
    if (!map)
        return count;
    for (size_t done = 0; done < count; done += SIFTED_AT_ONCE)
        find_aliases(*map, boards + done, min_size(SIFTED_AT_ONCE, count - done));
    /* Winning orders say nothing of a two-line clear. */
    bitboard alone_up_to = game->two_line && game->lines == 4 ? board_full(2) : 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        successor next = boards[i];
        bool is_listed = next.alias != NO_ALIAS;
        if (!map->same_orders || next.board <= alone_up_to)
            next.alias = 0;
        boards[kept] = next;
        kept += is_listed;
    }
    return kept;
}

void successors_sort_smoothest_first(successor *boards, size_t count, int lines)
{
    uint32_t ranks[PC_MAX_CHOICES];
    successor unsorted[PC_MAX_CHOICES];
    for (size_t i = 0; i < count; i++) {
        uint32_t rank = (uint32_t)board_roughness(boards[i].board, lines) << 16 | i;
        size_t place = i;
        for (; place > 0 && ranks[place - 1] > rank; place--)
            ranks[place] = ranks[place - 1];
        ranks[place] = rank;
        unsorted[i] = boards[i];
    }
    for (size_t i = 0; i < count; i++)
        boards[i] = unsorted[ranks[i] & UINT16_MAX];
}

void successors_group(const successor *boards, size_t count, successor *grouped)
{
    uint16_t places[PC_MAX_CHOICES + 1];
    size_t parents = 0;
    for (size_t i = 0; i < count; i++)
        parents = max_size(parents, boards[i].parent + (size_t)1);
    memset(places, 0, (parents + 1) * sizeof *places);
    for (size_t i = 0; i < count; i++)
        places[boards[i].parent + 1]++;
    for (size_t i = 1; i < parents; i++)
        places[i] += places[i - 1];
    for (size_t i = 0; i < count; i++)
        grouped[places[boards[i].parent]++] = boards[i];
}
