/* Times lookups of random states in the full `values`, `see7` and `chance` tables. */
#include <stdio.h>
#include <stdlib.h>

#include "game/support/random.h"
#include "pcbase/best.h"
#include "query/preview/tables/see7.h"
#include "query/preview/tables/values.h"
#include "schema/board_index.h"

enum { LINES = 4, TOP = 10, SAMPLES = 20000 };

typedef struct {
    pc_session *session;
    uint64_t seed;
    bitboard *boards;
    size_t first[TOP + 2]; /* of the boards with each number to go */
    size_t from, count;    /* the boards to draw from */
} survey;

typedef pc_status lookup(survey *at, pc_error *error);

static pc_state random_state(survey *at)
{
    pc_state state = {
        .board = board_public(at->boards[at->from + random_below(&at->seed, at->count)], LINES)};
    state.bag = (pc_bag)(1 + random_below(&at->seed, PC_FULL_BAG));
    state.held = (pc_piece)random_below(&at->seed, PC_PIECES + 1);
    return state;
}

static pc_status look_up_value(survey *at, pc_error *error)
{
    pc_state state = random_state(at);
    int32_t combo = (int32_t)random_below(&at->seed, 3);
    pc_blind_value value;
    return pc_values(at->session, &state, combo, random_below(&at->seed, 2), &value, error);
}

static pc_status look_up_chance(survey *at, pc_error *error)
{
    pc_state state = random_state(at);
    pc_chance chance;
    return pc_potential(at->session, &state, &chance, error);
}

static pc_status look_up_start(survey *at, pc_error *error)
{
    game_start start = start_numbered((uint32_t)random_below(&at->seed, START_COUNT));
    pc_position position = start_position(&start, board_public(0, LINES));
    pc_choice best;
    return pc_best(at->session, &position, &best, error);
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static pc_status measure(survey *at, const char *name, lookup *look_up, pc_error *error)
{
    static double micros[SAMPLES];
    double sum = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        double started = job_clock();
        TRY(look_up(at, error));
        sum += micros[i] = (job_clock() - started) * 1e6;
    }
    qsort(micros, SAMPLES, sizeof *micros, ascending);
    printf("%s\t%.1f\t%.1f\t%.1f\n", name, sum / SAMPLES, micros[SAMPLES / 2],
           micros[SAMPLES * 99 / 100]);
    return PC_OK;
}

static pc_status load_boards(survey *at, pc_error *error)
{
    table_list tables;
    TRY(values_tables(at->session, &tables, error));
    if (tables.count == 0 || !identity_is_full(table_identity_of(tables.files[0])))
        return FAIL(error, PC_ERR_NO_TABLE, "run `pcbase build values` first");
    job *work = session_job(at->session);
    for (int to_go = 1; to_go <= TOP; to_go++) {
        board_index index;
        TRY(board_index_open(tables.files[0], to_go, &index, error));
        at->first[to_go + 1] = at->first[to_go] + index.count;
        bitboard *grown = job_resize(work, at->boards, at->first[to_go + 1], sizeof *grown, error);
        if (!grown)
            return PC_ERR_MEMORY;
        at->boards = grown;
        TRY(board_index_load(&index, work, at->boards + at->first[to_go], NULL, error));
    }
    return PC_OK;
}

static pc_status measure_all(survey *at, pc_error *error)
{
    TRY(load_boards(at, error));
    puts("lookup\tmean_us\tmedian_us\tp99_us");
    for (int to_go = 1; to_go <= TOP; to_go++) {
        at->from = at->first[to_go];
        at->count = at->first[to_go + 1] - at->from;
        char name[32];
        snprintf(name, sizeof name, "values, %d to go", to_go);
        TRY(measure(at, name, look_up_value, error));
    }
    at->from = 0;
    at->count = at->first[TOP + 1];
    TRY(measure(at, "values", look_up_value, error));

    const table *starts;
    TRY(see7_table(at->session, 0, LINES, &starts, error));
    if (starts)
        TRY(measure(at, "see7", look_up_start, error));
    bool has_chance;
    TRY(pc_potential_is_stored(at->session, board_public(0, LINES), &has_chance, error));
    return has_chance ? measure(at, "chance", look_up_chance, error) : PC_OK;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: bench-values RULES\n", stderr);
        return 2;
    }
    survey at = {.seed = 1};
    pc_base *base = NULL;
    pc_error error;
    bool failed = pc_base_open(argv[1], NULL, &base, &error) ||
                  pc_session_open(base, NULL, &at.session, &error) || measure_all(&at, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    job_free(at.boards);
    pc_session_close(at.session);
    pc_base_close(base);
    return failed;
}
