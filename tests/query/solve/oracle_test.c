/* The solver against a plain search of each queue, and its solutions against the keys. */
#include "game/notation/pattern/pattern.h"
#include "game/notation/pattern/saves.h"
#include "game/play/falling.h"
#include "game/support/random.h"
#include "pcbase/solve.h"
#include "query/session.h"
#include "tests/support/tables.h"

static const char *const rule_names[] = {"srs", "jstris", "tetrio", "hard"};

typedef struct {
    const mover *moves;
    bitboard root;
    bool use_hold;
    const pc_pattern *pattern;
    const pc_saves *saves;
    uint64_t solved;
} plain_game;

static unplayed_set plain_search(const plain_game *game, bitboard board, const pc_piece *queue,
                                 int length)
{
    if (board == board_full(mover_lines(game->moves)))
        return (unplayed_set)(1u << (length ? queue[0] : PC_NO_PIECE));
    unplayed_set unplayed = 0;
    for (int which = 0; which <= game->use_hold && which < length; which++) {
        pc_piece rest[PC_MAX_TO_GO + 1];
        memcpy(rest, queue + 1, (size_t)length - 1);
        if (which)
            rest[0] = queue[0];
        placement places[MAX_PLACEMENTS];
        for (int i = mover_placements(game->moves, board, queue[which], false, places); i-- > 0;)
            unplayed |= plain_search(game, board_settle(board | places[i].cells), rest, length - 1);
    }
    return unplayed;
}

static void check_verdict(void *context, const pc_verdict *verdict)
{
    plain_game *game = context;
    unplayed_set unplayed = plain_search(game, game->root, verdict->pieces, verdict->length);
    uint32_t end = pattern_follow(game->pattern, verdict->pieces, verdict->length);
    uint32_t met =
        game->saves ? saves_met(game->saves, unplayed, game->pattern->nodes[end].undealt) : 0;
    if (end == NO_QUEUES || verdict->solved != (unplayed != 0) || verdict->saves != met)
        cr_assert_fail("a wrong verdict on board %016lx%016lx", (uint64_t)(game->root >> 64),
                       (uint64_t)game->root);
    game->solved += verdict->solved;
}

/* Sets of two or three pieces, repeats allowed, each drawn from once or twice. */
static pc_pattern *random_pattern(uint64_t *seed, int length)
{
    byte_buffer text = {0};
    while (length) {
        int drawn = length > 1 ? 1 + (int)random_below(seed, 2) : 1;
        buffer_printf(&text, "[");
        for (uint64_t size = 2 + random_below(seed, 2); size > 0; size--)
            buffer_printf(&text, "%c", piece_letter((pc_piece)random_below(seed, PC_PIECES)));
        buffer_printf(&text, "]p%d", drawn);
        length -= drawn;
    }
    pc_pattern *pattern;
    cr_assert_eq(pc_pattern_parse(buffer_text(&text), NULL, &pattern, NULL), PC_OK);
    buffer_free(&text);
    return pattern;
}

static pc_board board_for_round(uint64_t *seed, int most_to_go)
{
    int lines = 2 + (int)random_below(seed, PC_MAX_LINES - 1);
    int to_go = 1 + (int)random_below(seed, lines == 2 ? 4 : (uint64_t)most_to_go);
    return board_public(random_board(seed, lines, to_go), lines);
}

static plain_game game_on(pc_session *session, pc_board board, bool use_hold)
{
    plain_game game = {.root = board_settle(board_cells(board)), .use_hold = use_hold};
    cr_assert_eq(session_mover(session, board.lines, &game.moves, NULL), PC_OK);
    return game;
}

Test(oracle, percent_and_saves_agree_with_a_plain_search)
{
    static const char *const wishes[] = {NULL, "T,I,L,J,S,Z,O", "T", "^S&&!O,LJ||I"};
    uint64_t seed = 3, solved = 0, total = 0;
    for (size_t rules = 0; rules < COUNT_OF(rule_names); rules++) {
        pc_session *session = open_rules(rule_names[rules], "");
        for (size_t round = 0; round < 200; round++) {
            pc_board board = board_for_round(&seed, 5);
            plain_game game = game_on(session, board, random_below(&seed, 4));
            int spare = (int)random_below(&seed, 3);
            pc_pattern *pattern =
                random_pattern(&seed, board_to_go(game.root, board.lines) + spare);
            pc_saves *saves = NULL;
            if (wishes[round % COUNT_OF(wishes)])
                cr_assert_eq(pc_saves_parse(wishes[round % COUNT_OF(wishes)], &saves, NULL), PC_OK);
            game.pattern = pattern;
            game.saves = saves;
            pc_percent_question question = {
                board,           pattern, saves, !game.use_hold, .each_queue = check_verdict,
                .context = &game};
            pc_percent_answer answer;
            cr_assert_eq(pc_percent(session, &question, &answer, NULL), PC_OK);
            cr_assert_eq(answer.solved.queues, game.solved);
            cr_assert_eq(answer.total.weight, pc_pattern_count(pattern));
            solved += answer.solved.queues;
            total += answer.total.queues;
            pc_saves_free(saves);
            pc_pattern_free(pattern);
        }
        close_rules(session);
    }
    cr_expect(solved > 1000 && total - solved > 1000, "%lu of %lu", solved, total);
}

static pc_move press_keys(const handling *controls, const pc_field *field, pc_piece piece,
                          const pc_keys *keys)
{
    falling_piece falling;
    cr_assert(falling_spawn(field, piece, false, &falling));
    for (int i = 0; i < keys->count; i++)
        for (game_key pressed = 0; pressed < KEY_HOLD; pressed++)
            if (strcmp(keys->names[i], key_name(pressed)) == 0)
                cr_assert(falling_press(controls, field, &falling, pressed));
    return falling.pose;
}

/* Plays the solution's keys as a game would, hold included. */
static void expect_playable(pc_session *session, const pc_solve_question *question,
                            const pc_solution *solution)
{
    pc_keys keys[PC_MAX_TO_GO];
    cr_assert_eq(pc_solution_keys(session, question->board, solution, keys, NULL), PC_OK);
    handling controls = handling_untimed(session_rules(session));
    pc_field field = playfield_from_board(board_cells(question->board));
    pc_piece held = question->held;
    for (size_t i = 0, dealt = 0; i < (size_t)solution->move_count; i++) {
        pc_move move = solution->moves[i];
        pc_piece current = dealt < question->queue_length ? question->queue[dealt++] : PC_NO_PIECE;
        cr_assert_eq(move.hold, strcmp(keys[i].names[0], "hold") == 0);
        if (move.hold) {
            cr_assert_not(question->avoid_hold);
            pc_piece taken = held == PC_NO_PIECE ? question->queue[dealt++] : held;
            held = current;
            current = taken;
        }
        cr_assert_eq(move.piece, current);
        cr_assert(pose_same_cells(move, press_keys(&controls, &field, current, &keys[i])));
        playfield_lock(&field, move);
    }
    cr_assert_eq(playfield_height(&field), 0);
}

Test(oracle, solve_finds_a_playable_solution_exactly_when_there_is_one)
{
    uint64_t seed = 5;
    int solved = 0;
    for (size_t rules = 0; rules < COUNT_OF(rule_names); rules++) {
        pc_session *session = open_rules(rule_names[rules], "");
        for (int round = 0; round < 300; round++) {
            pc_board board = board_for_round(&seed, 6);
            plain_game game = game_on(session, board, random_below(&seed, 4));
            pc_piece pieces[PC_MAX_TO_GO + 1] = {0};
            int length = board_to_go(game.root, board.lines) + (random_below(&seed, 4) > 0);
            for (int i = 0; i < length; i++)
                pieces[i] = (pc_piece)random_below(&seed, PC_PIECES);
            bool holds = game.use_hold && random_below(&seed, 2);
            pc_solve_question question = {board, holds ? pieces[0] : PC_NO_PIECE, pieces + holds,
                                          (size_t)(length - holds), !game.use_hold};
            pc_solution solution;
            cr_assert_eq(pc_solve(session, &question, &solution, NULL), PC_OK);
            cr_assert_eq(solution.solved, plain_search(&game, game.root, pieces, length) != 0);
            if (solution.solved)
                expect_playable(session, &question, &solution);
            solved += solution.solved;
        }
        close_rules(session);
    }
    cr_expect_gt(solved, 100);
}

Test(oracle, solve_clears_empty_boards_of_every_height)
{
    pc_session *session = open_rules("tetrio", "");
    pc_piece queue[PC_MAX_TO_GO + 1];
    for (size_t i = 0; i < COUNT_OF(queue); i++)
        queue[i] = (pc_piece)((3 * i + i / PC_PIECES) % PC_PIECES);
    for (int lines = 4; lines <= PC_MAX_LINES; lines += 2) {
        pc_solve_question question = {{.lines = lines}, PC_NO_PIECE, queue, COUNT_OF(queue), false};
        pc_solution solution;
        cr_assert_eq(pc_solve(session, &question, &solution, NULL), PC_OK);
        cr_assert_eq(solution.move_count, lines * PC_WIDTH / 4);
        expect_playable(session, &question, &solution);
    }
    close_rules(session);
}
