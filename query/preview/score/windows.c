#include "query/preview/score/windows.h"

void window_book_turn_to(window_book *book, const engine *game, const situation *at)
{
    book->game = game;
    book->known_down_to = engine_deal(game, at->far)->left;
    for (situation rest = *at; rest.near != rest.far;) {
        int left = engine_deal(game, rest.near)->left;
        book->known[left] = situation_take(game, &rest);
    }
    arena_empty(&book->memory);
    if (book->names.count)
        key_set_clear(&book->names, sizeof(uint64_t));
}

void window_book_free(window_book *book)
{
    arena_free(&book->memory);
    key_set_free(&book->names);
    job_free((void *)book->made);
}

/* Sets `*parts` to the windows that are left after each first piece. False sets the status. */
static bool find_parts(window_book *book, player *me, const windows *whole, windows **parts)
{
    const deal_node *node = engine_deal(book->game, whole->deal);
    int length = whole->length ? whole->length - 1 : 0;
    for (unsigned rest = whole->pieces; rest; rest &= rest - 1)
        if (!(*parts++ = windows_of(book, me, node->next[__builtin_ctz(rest)], length)))
            return false;
    return true;
}

static bool fill_lanes(window_book *book, player *me, windows *made)
{
    const deal_node *node = engine_deal(book->game, made->deal);
    bool has_all_deals = !made->length && node->left <= book->known_down_to;
    windows *parts[DEALT_KINDS];
    int part_count = has_all_deals ? 0 : __builtin_popcount(made->pieces);
    if (part_count && !find_parts(book, me, made, parts))
        return false;
    made->count = !made->length;
    for (int i = 0; made->length && i < part_count; i++)
        made->count += parts[i]->count;
    made->deals = arena_take(&book->memory, me, (made->count + LANE_GROUP) * sizeof *made->deals);
    made->reveals = arena_take(&book->memory, me, made->count);
    if (!made->deals || !made->reveals)
        return false;
    if (!made->length) {
        *made->deals = has_all_deals ? node->count : parts[0]->deals[0];
        *made->reveals = (uint8_t)max_size(__builtin_popcount(made->pieces), 1);
        return true;
    }
    for (size_t lane = 0, i = 0; lane < made->count; lane += parts[i++]->count) {
        memcpy(made->deals + lane, parts[i]->deals, parts[i]->count * sizeof *made->deals);
        memcpy(made->reveals + lane, parts[i]->reveals, parts[i]->count);
    }
    return true;
}

static pc_status enter(window_book *book, uint64_t name, windows *made, pc_error *error)
{
    job *work = book->game->work;
    TRY(ARRAY_REACH(book->made, book->made_capacity, book->names.count, work, error));
    TRY(key_set_add(&book->names, &name, sizeof name, &made->number, work, error));
    book->made[made->number] = made;
    return PC_OK;
}

windows *windows_of(window_book *book, player *me, uint32_t deal, int length)
{
    const deal_node *node = engine_deal(book->game, deal);
    length = length < node->left ? length : node->left;
    uint64_t name = (uint64_t)length << 32 | deal;
    uint32_t number = key_set_find(&book->names, &name, sizeof name);
    if (number != NO_KEY)
        return book->made[number];
    windows *made = arena_take(&book->memory, me, sizeof *made);
    if (!made)
        return NULL;
    bool is_known = node->left > book->known_down_to;
    *made = (windows){.deal = deal,
                      .length = length,
                      .hidden = node->left - length,
                      .pieces = is_known ? 1u << book->known[node->left] : node->pieces};
    if (fill_lanes(book, me, made))
        me->status = enter(book, name, made, &me->error);
    return me->status == PC_OK ? made : NULL;
}
