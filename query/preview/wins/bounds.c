#include "query/preview/wins/bounds.h"

#include "query/preview/wins/wins.h"

static gain gain_of_leftovers(const engine *game, uint32_t deal, const uint8_t *leftovers)
{
    const deal_node *node = engine_deal(game, deal);
    if (!node->pieces)
        return engine_best_reward(game, deal, *leftovers);
    gain sum = 0;
    for (unsigned rest = node->pieces; rest; rest &= rest - 1) {
        int piece = __builtin_ctz(rest);
        sum += gain_of_leftovers(game, node->next[piece], leftovers + node->first[piece]);
    }
    return sum;
}

static gain gain_of_run(const engine *game, uint32_t deal, const uint64_t *words, size_t first)
{
    uint32_t bits = count_bits(words, first * game->deal_bits,
                               engine_deal(game, deal)->count * game->deal_bits);
    return bits && game->deal_bits > 1
               ? gain_of_leftovers(game, deal, (const uint8_t *)words + first)
               : bits;
}

static void sum_gains(const engine *game, uint32_t deal, const uint64_t *words, size_t first,
                      win_bounds *bounds)
{
    const deal_node *far = engine_deal(game, deal);
    bounds->in_all = bounds->by_piece[PC_NO_PIECE] =
        far->pieces ? 0 : gain_of_run(game, deal, words, first);
    for (unsigned rest = far->pieces; rest; rest &= rest - 1) {
        int piece = __builtin_ctz(rest);
        bounds->by_piece[piece] =
            gain_of_run(game, far->next[piece], words, first + far->first[piece]);
        bounds->in_all += bounds->by_piece[piece];
    }
}

/* Only what is remembered is worth finding for more deals than those asked about. */
static int slice_depth_for(const engine *game, const situation *at, const successor *boards)
{
    if (wins_are_stored(at->to_go, boards))
        return engine_deal(game, at->far)->left;
    const alias_map *map = unpacked_map(game->unpacked, UNPACKED_ORDERS_TO_GO);
    return map && map->orders ? game->depth_with_orders : game->slice_depth;
}

void win_bounds_find(player *me, const situation *at, const successor *boards, size_t count,
                     win_bounds *bounds)
{
    const engine *game = me->game;
    situation rest = *at;
    /* For a player who knows the deal, an empty hold is as good as one with the next piece. */
    bool fills_hold = boards->held == PC_NO_PIECE && !game->avoid_hold;
    pc_piece filling = fills_hold ? situation_take(game, &rest) : PC_NO_PIECE;
    successor asked[PC_MAX_CHOICES];
    for (size_t i = 0; i < count; i++)
        asked[i] = (successor){boards[i].board, boards[i].alias, (uint16_t)i,
                               fills_hold ? filling : boards[i].held};
    const deal_node *far = engine_deal(game, at->far);
    int depth = slice_depth_for(game, at, boards);
    slice of = {.to_go = at->to_go};
    for (int shift = 0; engine_deal(game, rest.near)->left > depth; shift += KNOWN_BITS)
        of.known |= (uint32_t)situation_take(game, &rest) << shift;
    of.deal = rest.near;
    uint32_t deals_a_word = (uint32_t)(64 / game->deal_bits), first = rest.first % deals_a_word;
    word_run wanted = {rest.first / deals_a_word, engine_words(game, first + far->count)};
    const uint64_t *words = wins_find(me, of, asked, count, wanted);
    for (size_t i = 0; words && i < count; i++)
        sum_gains(game, at->far, words + i * wanted.count, first, &bounds[i]);
}
