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

/* What is left of the windows after their first piece. NULL sets the player's status. */
static const windows *rest_of(window_book *book, player *me, const windows *whole, pc_piece first)
{
    uint32_t next = engine_deal(book->game, whole->deal)->next[first];
    return windows_of(book, me, next, whole->length ? whole->length - 1 : 0);
}

static bool make_room(window_book *book, player *me, windows *made)
{
    made->deals = arena_take(&book->memory, me, (made->count + LANE_GROUP) * sizeof *made->deals);
    made->reveals = arena_take(&book->memory, me, made->count);
    return made->deals && made->reveals;
}

/* With nothing in view there is one window. False sets the player's status. */
static bool fill_only_lane(window_book *book, player *me, windows *made)
{
    const deal_node *node = engine_deal(book->game, made->deal);
    const windows *rest = NULL;
    if (node->left > book->known_down_to)
        rest = rest_of(book, me, made, book->known[node->left]);
    made->count = 1;
    if (me->status != PC_OK || !make_room(book, me, made))
        return false;
    *made->deals = rest ? *rest->deals : node->count;
    *made->reveals = (uint8_t)__builtin_popcount(made->pieces);
    return true;
}

static bool fill_lanes(window_book *book, player *me, windows *made)
{
    const windows *parts[DEALT_KINDS];
    size_t part_count = 0;
    for (unsigned rest = made->pieces; rest; rest &= rest - 1) {
        const windows *part = rest_of(book, me, made, (pc_piece)__builtin_ctz(rest));
        if (!part)
            return false;
        parts[part_count++] = part;
        made->count += part->count;
    }
    if (!make_room(book, me, made))
        return false;
    for (size_t i = 0, lane = 0; i < part_count; lane += parts[i++]->count) {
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
    if (length ? fill_lanes(book, me, made) : fill_only_lane(book, me, made))
        me->status = enter(book, name, made, &me->error);
    return me->status == PC_OK ? made : NULL;
}
