/* The player builds the first setup of the list that the hand allows, and the list is in the order
 * of the setups' chances. Setups join it greedily, and then each is tried against all others. */
#include "builder/openers/memorise.h"

#include <stdlib.h>

#define NO_OPTION UINT32_MAX

enum { LEAST_GAIN_ONE_IN = 1000 /* of all deals */, SWAP_ROUNDS = 3, MAX_HANDS_DEALT = 2520 };

/* A hand that can play a setup's pieces. */
typedef struct {
    uint16_t hand;
    pc_piece kept;
} use;

typedef struct {
    memorised_setup setup;
    uint32_t solved[PC_PIECES]; /* by the kept piece, which settles the bag too */
    size_t first_use;
} option;

typedef struct {
    pc_session *session;
    job *work;
    const nominee_list *nominees;
    hand_list hands;
    key_set outcomes; /* each hand's pieces, with its bag in the top byte */
    key_set setups;
    option *options; /* the best chance first */
    use *uses;
    size_t option_capacity, use_capacity, use_count;
    uint32_t chosen[MAX_MEMORISED];
    uint32_t owner[MAX_HANDS_DEALT], solved[MAX_HANDS_DEALT];
} chooser;

static uint64_t outcome_of(piece_counts counts, unsigned bag)
{
    return counts | (uint64_t)bag << 56;
}

static pc_status add_option(chooser *choice, const nominee *named, option *added, pc_error *error)
{
    *added =
        (option){{named->setup.board, .pieces = named->pieces}, .first_use = choice->use_count};
    unsigned counted = 0;
    for (size_t i = 0; i < choice->hands.count; i++) {
        const hand *dealt = &choice->hands.items[i];
        pc_piece kept = hand_keeps(dealt, named->pieces);
        if (kept == PC_NO_PIECE || !(dealt->orders[kept] & named->setup.orders))
            continue;
        if (!(counted >> kept & 1)) {
            pc_state state = {board_public(named->setup.board, choice->nominees->lines), dealt->bag,
                              kept};
            pc_chance chance;
            TRY(pc_potential(choice->session, &state, &chance, error));
            added->solved[kept] = (uint32_t)chance.solved;
            counted |= 1u << kept;
        }
        TRY(ARRAY_REACH(choice->uses, choice->use_capacity, choice->use_count, choice->work,
                        error));
        choice->uses[choice->use_count++] = (use){(uint16_t)i, kept};
        added->setup.build++;
        added->setup.solved += added->solved[kept];
    }
    return PC_OK;
}

static int by_chance(const void *first, const void *second)
{
    const memorised_setup *a = first, *b = second;
    uint64_t left = a->solved * max_size(b->build, 1), right = b->solved * max_size(a->build, 1);
    if (left != right)
        return left > right ? -1 : 1;
    if (a->build != b->build)
        return a->build > b->build ? -1 : 1;
    return memcmp(a, b, sizeof *a);
}

static pc_status list_options(chooser *choice, pc_error *error)
{
    uint32_t number = 0;
    for (size_t i = 0; i < choice->hands.count; i++) {
        uint64_t outcome = outcome_of(choice->hands.items[i].counts, choice->hands.items[i].bag);
        TRY(key_set_add(&choice->outcomes, &outcome, sizeof outcome, &number, choice->work, error));
    }
    for (size_t i = 0; i < choice->nominees->count; i++) {
        const nominee *named = &choice->nominees->items[i];
        uint64_t outcome = outcome_of(named->pieces + one_piece((pc_piece)named->kept), named->bag);
        if (key_set_find(&choice->outcomes, &outcome, sizeof outcome) == NO_KEY)
            continue;
        uint32_t before = choice->setups.count;
        uint64_t name[2] = {named->pieces, named->setup.board};
        TRY(key_set_add(&choice->setups, name, sizeof name, &number, choice->work, error));
        TRY(ARRAY_REACH(choice->options, choice->option_capacity, number, choice->work, error));
        if (number == before)
            TRY(add_option(choice, named, &choice->options[number], error));
    }
    if (choice->setups.count)
        qsort(choice->options, choice->setups.count, sizeof *choice->options, by_chance);
    return PC_OK;
}

/* Follows every hand through the chosen setups. */
static void play_hands(chooser *choice)
{
    memset(choice->owner, 0xff, sizeof choice->owner);
    memset(choice->solved, 0, sizeof choice->solved);
    for (int place = 0; place < MAX_MEMORISED; place++) {
        uint32_t number = choice->chosen[place];
        for (size_t i = 0; number != NO_OPTION && i < choice->options[number].setup.build; i++) {
            use one = choice->uses[choice->options[number].first_use + i];
            if (number < choice->owner[one.hand]) {
                choice->owner[one.hand] = number;
                choice->solved[one.hand] = choice->options[number].solved[one.kept];
            }
        }
    }
}

static uint32_t best_addition(const chooser *choice, int64_t least_gain)
{
    uint32_t best = NO_OPTION;
    for (uint32_t number = 0; number < choice->setups.count; number++) {
        const option *added = &choice->options[number];
        int64_t gain = 0;
        for (size_t i = 0; i < added->setup.build; i++) {
            use one = choice->uses[added->first_use + i];
            if (number < choice->owner[one.hand])
                gain += (int64_t)added->solved[one.kept] - choice->solved[one.hand];
        }
        if (gain > least_gain) {
            least_gain = gain;
            best = number;
        }
    }
    return best;
}

static pc_status choose(chooser *choice, memorised_set *set, pc_error *error)
{
    TRY(list_options(choice, error));
    *set =
        (memorised_set){.queues = choice->hands.count,
                        .deals = bag_deal_count(choice->hands.items->bag, choice->nominees->to_go)};
    memset(choice->chosen, 0xff, sizeof choice->chosen);
    for (int turn = 0; turn < (1 + SWAP_ROUNDS) * MAX_MEMORISED; turn++) {
        choice->chosen[turn % MAX_MEMORISED] = NO_OPTION;
        play_hands(choice);
        choice->chosen[turn % MAX_MEMORISED] =
            best_addition(choice, (int64_t)(set->queues * set->deals / LEAST_GAIN_ONE_IN));
    }
    play_hands(choice);
    for (uint32_t number = 0; number < choice->setups.count; number++)
        for (int place = 0; place < MAX_MEMORISED; place++)
            if (choice->chosen[place] == number)
                set->setups[set->count++] = choice->options[number].setup;
    for (size_t i = 0; i < choice->hands.count; i++) {
        set->build += choice->owner[i] != NO_OPTION;
        set->solved += choice->solved[i];
    }
    return PC_OK;
}

pc_status memorise(pc_session *session, const nominee_list *nominees, pc_bag bag, pc_piece twice,
                   memorised_set *set, pc_error *error)
{
    chooser choice = {session, session_job(session), .nominees = nominees};
    pc_status status = hands_deal(&choice.hands, twice, bag, choice.work, error);
    if (status == PC_OK)
        status = choose(&choice, set, error);
    job_free(choice.hands.items);
    key_set_free(&choice.outcomes);
    key_set_free(&choice.setups);
    job_free(choice.options);
    job_free(choice.uses);
    return status;
}
