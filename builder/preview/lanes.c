#include "builder/preview/lanes.h"

#include <string.h>

static bool can_leave(const pc_piece pieces[SLICE_PIECES], pc_bag bag)
{
    for (int i = SLICE_PIECES - 1; i >= 0; i--) {
        if (bag == PC_FULL_BAG)
            bag = 0;
        if (bag_has(bag, pieces[i]))
            return false;
        bag |= 1u << pieces[i];
    }
    return true;
}

/* Every first child comes first, then every second one and so on. A window then seldom holds two
 * children of one parent, which keeps the folds short. */
static void grow_lanes(slice_lanes *slice, int depth)
{
    for (int rank = 0; rank < PC_PIECES; rank++) {
        for (int parent = 0; parent < slice->count[depth - 1]; parent++) {
            lane child = slice->lanes[depth - 1][parent];
            unsigned choices = child.bag;
            for (int skip = 0; skip < rank; skip++)
                choices &= choices - 1;
            if (!choices)
                continue;
            child.dealt[depth - 1] = (pc_piece)__builtin_ctz(choices);
            child.bag = bag_deal(child.bag, child.dealt[depth - 1]);
            child.parent = (uint8_t)parent;
            slice->lanes[depth][slice->count[depth]++] = child;
        }
    }
}

typedef struct {
    int from, to;
} lane_link;

static void add_link(lane_map *map, int vector, lane_link link)
{
    uint32_t window = (uint32_t)(link.from - link.from % WINDOW_LANES);
    int place = link.to % VECTOR_LANES;
    lane_term *term = &map->terms[map->first[vector]];
    const lane_term *end = &map->terms[map->first[vector + 1]];
    while (term < end && (term->window != window || term->picks[place] != NO_LANE))
        term++;
    if (term == end) {
        map->first[vector + 1]++;
        term->window = window;
        memset(term->picks, NO_LANE, sizeof term->picks);
    }
    term->picks[place] = (uint8_t)(link.from % WINDOW_LANES);
}

static void make_map(lane_map *map, const lane_link *links, int count, int result_lanes)
{
    map->vectors = lane_vectors(result_lanes);
    for (int vector = 0; vector < map->vectors; vector++) {
        map->first[vector + 1] = map->first[vector];
        for (int i = 0; i < count; i++)
            if (links[i].to / VECTOR_LANES == vector)
                add_link(map, vector, links[i]);
    }
}

void slice_lanes_make(slice_lanes *slice, const pc_piece pieces[SLICE_PIECES])
{
    memset(slice, 0, sizeof *slice);
    for (int bag = 1; bag <= PC_FULL_BAG; bag++)
        if (can_leave(pieces, (pc_bag)bag))
            slice->lanes[0][slice->count[0]++].bag = (pc_bag)bag;

    lane_link links[MOST_LANES] = {{0}};
    for (int depth = 1; depth < LANE_DEPTHS; depth++) {
        grow_lanes(slice, depth);
        for (int i = 0; i < slice->count[depth]; i++)
            links[i] = (lane_link){i, slice->lanes[depth][i].parent};
        make_map(&slice->folds[depth - 1], links, slice->count[depth], slice->count[depth - 1]);
    }

    int count = slice->count[LANE_DEPTHS - 1];
    for (int i = 0; i < count; i++) {
        const lane *last = &slice->lanes[LANE_DEPTHS - 1][i];
        slice->last_bags[i] = last->bag;
        links[i] = (lane_link){last->dealt[0] * PC_PIECES + last->dealt[1], i};
    }
    make_map(&slice->spread, links, count, count);
}
