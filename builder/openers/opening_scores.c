/* A shape's graph is made once. Hands that leave its builder in the same situations score alike
 * whatever follows, so each such outset is walked once for each view of the rest. */
#include "builder/openers/opening_scores.h"

#include <stdlib.h>

typedef struct {
    uint64_t outset[2];
    uint32_t shape;
    pc_piece later[START_PIECES - HAND_PIECES];
    uint8_t count;
    pc_bag bag;
} walk_name;

_Static_assert(sizeof(walk_name) == 24, "a name has no unset bytes");

/* What the openings of one board share. */
typedef struct {
    const opening_scorer *scorer;
    key_set shapes, walks;
    line_graph *graphs;
    double *scores;
    size_t graph_count, graph_capacity, score_capacity;
    walk_name name; /* of the last opening */
} board_scores;

typedef struct {
    const opening_scorer *scorer;
    scored_opening *openings;
    size_t *firsts; /* of each board's openings, and then their count */
} scoring_run;

static int by_board_and_view(const void *first, const void *second)
{
    const scored_opening *a = first, *b = second;
    int by_board = compare_u64(a, b);
    return by_board ? by_board : memcmp(&a->view, &b->view, sizeof a->view);
}

void openings_sort(scored_opening *openings, size_t count)
{
    if (count)
        qsort(openings, count, sizeof *openings, by_board_and_view);
}

static pc_status name_hand(board_scores *shared, const scored_opening *opening, pc_error *error)
{
    const opening_scorer *scorer = shared->scorer;
    tiling shape;
    TRY(opening_shape(scorer, opening->view.pieces, opening->best, &shape, error));
    uint64_t cells[OPENING_PIECES];
    for (int i = 0; i < OPENING_PIECES; i++)
        cells[i] = (uint64_t)shape.tiles[i].cells;
    TRY(key_set_add(&shared->shapes, cells, sizeof cells, &shared->name.shape, scorer->work,
                    error));
    if (shared->name.shape == shared->graph_count) {
        TRY(ARRAY_REACH(shared->graphs, shared->graph_capacity, shared->graph_count, scorer->work,
                        error));
        TRY(opening_graph(scorer, &shape, &shared->graphs[shared->graph_count++], error));
    }
    return line_walk_outset(&shared->graphs[shared->name.shape], opening->view.pieces, HAND_PIECES,
                            &scorer->points, scorer->work, shared->name.outset, error);
}

static pc_status score_next(board_scores *shared, scored_opening *opening, pc_error *error)
{
    job *work = shared->scorer->work;
    walk_name *name = &shared->name;
    memcpy(name->later, opening->view.pieces + HAND_PIECES, sizeof name->later);
    name->count = opening->view.count;
    name->bag = opening->view.bag;
    uint32_t before = shared->walks.count, number = 0;
    TRY(key_set_add(&shared->walks, name, sizeof *name, &number, work, error));
    if (number == before) {
        TRY(ARRAY_REACH(shared->scores, shared->score_capacity, number, work, error));
        TRY(opening_mean_score(shared->scorer, &shared->graphs[name->shape], &opening->view,
                               &shared->scores[number], error));
    }
    opening->mean_score = shared->scores[number];
    return PC_OK;
}

static pc_status score_board(board_scores *shared, scored_opening *openings, size_t count,
                             pc_error *error)
{
    for (scored_opening *one = openings; one < openings + count; one++) {
        if (one == openings || one->best.kept != one[-1].best.kept ||
            memcmp(one->view.pieces, one[-1].view.pieces, HAND_PIECES) != 0)
            TRY(name_hand(shared, one, error));
        TRY(score_next(shared, one, error));
    }
    return PC_OK;
}

static pc_status score_boards(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker;
    const scoring_run *run = context;
    pc_status status = PC_OK;
    for (size_t i = first; status == PC_OK && i < end; i++) {
        board_scores shared = {.scorer = run->scorer};
        status = score_board(&shared, run->openings + run->firsts[i],
                             run->firsts[i + 1] - run->firsts[i], error);
        for (size_t graph = 0; graph < shared.graph_count; graph++)
            line_graph_free(&shared.graphs[graph]);
        key_set_free(&shared.shapes);
        key_set_free(&shared.walks);
        job_free(shared.graphs);
        job_free(shared.scores);
    }
    return status;
}

pc_status openings_score(const opening_scorer *scorer, scored_opening *openings, size_t count,
                         pc_error *error)
{
    scoring_run run = {scorer, openings, job_alloc(scorer->work, count + 1, sizeof(size_t), error)};
    if (!run.firsts)
        return PC_ERR_MEMORY;
    size_t boards = 0;
    for (size_t i = 0; i < count; i++)
        if (!i || openings[i].best.board != openings[i - 1].best.board)
            run.firsts[boards++] = i;
    run.firsts[boards] = count;
    pc_status status = job_for(scorer->work, NULL, boards, 1, score_boards, &run, error);
    job_free(run.firsts);
    return status;
}
