#include <criterion/criterion.h>

#include "game/notation/kick_file.h"
#include "game/play/landing.h"
#include "game/play/route.h"
#include "game/support/random.h"
#include "pcbase/notation.h"

static rule_set rules;
static route_finder finder;
static lander air;

static handling controls_for(const char *name, double gravity)
{
    cr_assert_eq(rules_load(name, &rules, NULL), PC_OK);
    handling controls = handling_untimed(&rules);
    controls.gravity = gravity;
    controls.single_steps = false;
    return controls;
}

static pc_field field_of(const char *rows)
{
    pc_field field;
    cr_assert_eq(pc_parse_field(rows, &field, NULL), PC_OK);
    return field;
}

static void search(const handling *controls, const pc_field *field, pc_piece piece)
{
    falling_piece start;
    cr_assert(falling_spawn(field, piece, false, &start));
    route_search(&finder, controls, field, start);
}

/* Columns of random heights, with a few cells taken out. */
static pc_field random_field(uint64_t *seed, int rows)
{
    pc_field field = {{0}};
    for (int x = 0; x < PC_WIDTH; x++)
        for (int y = (int)random_below(seed, (uint64_t)rows + 1) - 1; y >= 0; y--)
            field.rows[y] |= (uint16_t)((random_below(seed, 4) > 0) << x);
    return playfield_from_board(playfield_board(&field));
}

Test(falling, a_piece_falls_its_first_row_after_2_4_frames_at_level_1)
{
    handling controls = controls_for("tetrio", 1.0 / 600);
    const pc_field empty = {{0}};
    for (int ticks = 23; ticks <= 25; ticks += 2) {
        falling_piece piece;
        cr_assert(falling_spawn(&empty, PC_T, false, &piece));
        falling_wait(&controls, &empty, &piece, ticks);
        cr_assert(falling_press(&controls, &empty, &piece, KEY_HARD_DROP));
        cr_assert_eq(piece.hard, ticks == 23 ? 21 : 20);
    }
}

Test(falling, a_blocked_piece_is_pushed_up_only_after_a_clear)
{
    pc_field field = {.rows[SPAWN_Y] = 1 << SPAWN_X};
    falling_piece piece;
    cr_assert_not(falling_spawn(&field, PC_T, false, &piece));
    cr_assert(falling_spawn(&field, PC_T, true, &piece));
    cr_assert_eq(piece.pose.y, SPAWN_Y + 1);
}

Test(falling, moves_on_the_ground_run_out)
{
    handling controls = controls_for("tetrio", 0);
    controls.ground_moves = 15;
    const pc_field empty = {{0}};
    falling_piece piece = falling_at((pc_move){PC_O, PC_NORTH, .x = 4});
    for (int moves = 0; moves <= 15; moves++)
        cr_assert_eq(falling_press(&controls, &empty, &piece, moves % 2 ? KEY_LEFT : KEY_RIGHT),
                     moves < 15);
}

Test(route, spins_follow_the_corners_and_the_last_kick)
{
    static const struct {
        const char *rows;
        pc_move move;
        unsigned spins;
    } cases[] = {
        {"XX________/X___XXXXXX/XX_XXXXXXX", {PC_T, PC_SOUTH, .x = 2, .y = 1}, 1 << PC_SPIN_FULL},
        {"_XXXXXXXXX", {PC_T, PC_EAST, .x = 0, .y = 1}, 1 << PC_SPIN_NONE | 1 << PC_SPIN_MINI},
        {"XX________/X_________/X_XXXXXXXX/X__XXXXXXX/X_XXXXXXXX",
         {PC_T, PC_EAST, .x = 1, .y = 1},
         1 << PC_SPIN_FULL},
        {"-", {PC_T, PC_NORTH, .x = 1}, 1 << PC_SPIN_NONE}};
    handling controls = controls_for("tetrio", 0);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        pc_field field = field_of(cases[i].rows);
        search(&controls, &field, PC_T);
        cr_assert_eq(route_spins(&finder, cases[i].move), cases[i].spins, "case %zu", i);
    }
}

Test(route, full_gravity_keeps_a_piece_from_crossing_a_tower)
{
    pc_field field = field_of("__X_______/__X_______/__X_______/__X_______");
    pc_move beyond = {PC_O, PC_NORTH, .x = 0};
    for (int gravity = 0; gravity <= PC_FIELD_ROWS; gravity += PC_FIELD_ROWS) {
        handling controls = controls_for("tetrio", gravity);
        search(&controls, &field, PC_O);
        cr_assert_eq(route_find(&finder, beyond) != NULL, gravity == 0);
    }
}

Test(route, the_cheapest_keys_follow_their_costs)
{
    handling controls = controls_for("tetrio", 0);
    const pc_field empty = {{0}};
    for (int cost = 1; cost <= 3; cost += 2) {
        controls.ticks[KEY_HALF_TURN] = cost;
        search(&controls, &empty, PC_T);
        const route_lock *lock = route_find(&finder, (pc_move){PC_T, PC_SOUTH, .x = 4, .y = 1});
        cr_assert_eq(route_keys(&finder, lock).count, cost == 1 ? 2 : 3);
    }
}

Test(route, keys_lead_to_their_locks)
{
    uint64_t seed = 1;
    for (int round = 0; round < 140; round++) {
        handling controls = controls_for("tetrio", (double)random_below(&seed, 40) / 4);
        pc_field field = random_field(&seed, 8);
        search(&controls, &field, (pc_piece)(round % PC_PIECES));
        for (const route_lock *lock = finder.locks; lock < finder.locks + finder.lock_count;
             lock++) {
            route keys = route_keys(&finder, lock);
            falling_piece piece = finder.steps->piece;
            bool acted = true;
            for (int i = 0; i < keys.count; i++) {
                falling_wait(&controls, &field, &piece, controls.ticks[keys.keys[i]]);
                acted &= falling_press(&controls, &field, &piece, (game_key)keys.keys[i]);
            }
            cr_assert(acted && pose_same_cells(piece.pose, lock->move) &&
                      piece.pose.spin == lock->move.spin && piece.ticks == lock->ticks);
        }
    }
}

Test(route, a_search_for_one_move_gives_the_keys_of_the_whole_search)
{
    static route_finder single;
    uint64_t seed = 3;
    for (int round = 0; round < 28; round++) {
        handling controls = controls_for("tetrio", (double)random_below(&seed, 40) / 4);
        pc_field field = random_field(&seed, 8);
        search(&controls, &field, (pc_piece)(round % PC_PIECES));
        for (const route_lock *lock = finder.locks; lock < finder.locks + finder.lock_count;
             lock++) {
            const route_lock *found =
                route_search_for(&single, &controls, &field, finder.steps->piece, lock->move);
            cr_assert_not_null(found);
            route keys = route_keys(&single, found), expected = route_keys(&finder, lock);
            cr_assert_arr_eq(&keys, &expected, sizeof keys);
        }
    }
}

/* Locks under the ceiling, counting each set of cells once. */
static int distinct_locks(int rows)
{
    int count = 0;
    for (const route_lock *lock = finder.locks; lock < finder.locks + finder.lock_count; lock++) {
        pc_move move = lock->move;
        count += route_spins(&finder, move) >> move.spin == 1 &&
                 pose_bottom(move) + piece_shapes[move.piece][move.facing].height <= rows;
    }
    return count;
}

static void compare_with_routes(const char *name, double gravity, int rounds)
{
    handling controls = controls_for(name, gravity);
    lander_init(&air, &rules);
    uint64_t seed = 2;
    for (int round = 0; round < rounds; round++) {
        int rows = 2 + round % 5;
        pc_piece piece = (pc_piece)(round % PC_PIECES);
        pc_field field = random_field(&seed, rows);
        pc_move moves[MAX_LANDINGS];
        int count = lander_list(&air, (uint64_t)playfield_board(&field), rows, piece,
                                lander_air_inputs(&controls, rows), moves);
        search(&controls, &field, piece);
        bool exact = gravity >= PC_FIELD_ROWS || rules.hard_drop_only, found = true;
        for (int i = 0; i < count; i++) {
            unsigned spins = route_spins(&finder, moves[i]) >> moves[i].spin;
            found &= exact ? spins == 1 : spins & 1;
        }
        cr_assert(found, "%s, gravity %g, round %d", name, gravity, round);
        cr_assert(!exact || count == distinct_locks(rows), "%s, round %d", name, round);
    }
}

Test(lander, equals_the_route_finder_under_full_gravity)
{
    compare_with_routes("tetrio", PC_FIELD_ROWS, 3500);
    compare_with_routes("jstris", PC_FIELD_ROWS, 700);
    compare_with_routes("srs", PC_FIELD_ROWS, 700);
    compare_with_routes("hard", 0, 350);
}

Test(lander, lists_only_what_lighter_gravity_allows)
{
    static const double rows_a_tick[] = {0, 1.54, 3.2, 6.83, 14.99};
    for (size_t i = 0; i < sizeof rows_a_tick / sizeof *rows_a_tick; i++)
        compare_with_routes("tetrio", rows_a_tick[i], 350);
}
