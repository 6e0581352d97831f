#include "query/openers/figures.h"

#include "game/notation/scoring/scoring_file.h"
#include "query/openers/deals.h"

typedef struct {
    const opener *entry;
    bool mirrored;
    line_movers movers;
    scoring points;
    job *work;
} figuring;

pc_status figures_of_line(const line_request *request, const line_movers *movers,
                          const pc_pattern *deal, const scoring *points, score_state chain,
                          job *work, line_outcome *outcome, pc_error *error)
{
    line_graph graph;
    pc_status status = line_graph_make(&graph, request, movers, work, error);
    if (status == PC_OK)
        status = line_walk(&graph, deal, points, chain, work, outcome, error);
    line_graph_free(&graph);
    return status;
}

static pc_status entry_deal(const figuring *task, int length, pc_pattern **deal, pc_error *error)
{
    if (!task->entry->pattern)
        return pc_pattern_from_bag(opener_leftover(task->entry, task->mirrored), PC_FULL_BAG,
                                   length, deal, error);
    return deal_of_length(task->entry->pattern, length, deal, error);
}

/* The first step is counted over whole first bags, as published build rates are. */
static int deal_length(const opener *entry, int steps, int pieces)
{
    int first_bag =
        entry->pattern ? entry->pattern->length : PC_PIECES + (entry->leftover != PC_NO_PIECE);
    if (steps == 1 && entry->steps[0].kind != STEP_CLEAR && pieces <= first_bag)
        return first_bag;
    return pieces + !entry->steps[steps - 1].exact;
}

static pc_status follow_steps(const figuring *task, int steps, unsigned sides,
                              line_outcome *outcome, pc_error *error)
{
    line_request request = {task->entry, steps, .sides = sides};
    line_graph graph;
    pc_pattern *deal = NULL;
    pc_status status = line_graph_make(&graph, &request, &task->movers, task->work, error);
    int pieces = graph.most_pieces ? graph.most_pieces : 1;
    if (status == PC_OK)
        status = entry_deal(task, deal_length(task->entry, steps, pieces), &deal, error);
    if (status == PC_OK)
        status = line_walk(&graph, deal, steps == task->entry->step_count ? &task->points : NULL,
                           (score_state){0}, task->work, outcome, error);
    pc_pattern_free(deal);
    line_graph_free(&graph);
    return status;
}

/* The hold and the bag after a chain of shapes. False if a free goal or a pattern leaves them open,
 * or no deal builds the shapes. */
static bool pieces_after_shapes(const figuring *task, pc_piece *held, pc_bag *bag)
{
    const opener *entry = task->entry;
    int owed[PC_PIECES + 1] = {0}, bags = 0; /* pieces placed that the bags must deal */
    owed[opener_leftover(entry, task->mirrored)]--;
    for (int step = 0; step < entry->step_count - 1; step++) {
        if (entry->steps[step].kind != STEP_SHAPE)
            return false;
        const tiling *way = entry->steps[step].ways.items;
        for (int i = 0; i < way->count; i++) {
            pc_piece piece = way->tiles[i].piece;
            int count = ++owed[task->mirrored ? mirrored_piece(piece) : piece];
            bags = count > bags ? count : bags;
        }
    }
    *held = PC_NO_PIECE;
    *bag = 0;
    for (int piece = 0; piece < PC_PIECES; piece++) {
        int left = bags - owed[piece];
        if (left > 2 || (left == 2 && *held != PC_NO_PIECE))
            return false;
        *held = left == 2 ? piece : *held;
        *bag |= (pc_bag)((left > 0) << piece);
    }
    *bag = *bag ? *bag : PC_FULL_BAG;
    return !entry->pattern && entry->step_count > 1;
}

/* The clear alone, on the queues that `percent` would be asked about. */
static pc_status count_clear(const figuring *task, pc_piece held, pc_bag bag, pc_chance *chance,
                             pc_error *error)
{
    const book_step *last = &task->entry->steps[task->entry->step_count - 1];
    opener clear = {.step_count = 1, .steps = {*last}};
    line_request request = {&clear, 1, task->mirrored ? MIRRORED : AS_DRAWN,
                            .start = stack_of(tiling_cells(last[-1].ways.items))};
    pc_pattern *deal = NULL;
    TRY(pc_pattern_from_bag(held, bag, board_to_go(request.start, last->lines) + !last->exact,
                            &deal, error));
    line_outcome outcome = {0};
    pc_status status = figures_of_line(&request, &task->movers, deal, NULL, (score_state){0},
                                       task->work, &outcome, error);
    *chance = outcome.finished;
    pc_pattern_free(deal);
    return status;
}

/* The deals that clear, out of those that reach the clear. */
static pc_chance clear_given_steps(const pc_book_figures *figures, int steps)
{
    pc_chance all = figures->through[steps - 1];
    if (steps == 1 || !figures->through[steps - 2].total)
        return all;
    pc_chance before = figures->through[steps - 2];
    unsigned __int128 reached = (unsigned __int128)before.solved * all.total / before.total;
    return (pc_chance){all.solved, reached > all.solved ? (uint64_t)reached : all.solved};
}

pc_status figures_compute(pc_session *session, const opener *entry, bool mirrored,
                          pc_book_figures *figures, pc_error *error)
{
    figuring task = {entry, mirrored, .work = session_job(session)};
    TRY(line_movers_for(session, entry, &task.movers, error));
    TRY(scoring_load(NULL, &task.points, error));
    pc_book_figures found = {0};
    line_outcome outcome = {0};
    for (int steps = 1; steps <= entry->step_count; steps++) {
        TRY(follow_steps(&task, steps, mirrored ? MIRRORED : AS_DRAWN, &outcome, error));
        found.through[steps - 1] = outcome.finished;
    }
    found.mean_score = outcome.mean_score;
    found.build = found.through[0];
    if (mirrored_piece(entry->leftover) == entry->leftover) {
        TRY(follow_steps(&task, 1, AS_DRAWN | MIRRORED, &outcome, error));
        found.build_mirror = outcome.finished;
    }
    pc_piece held = PC_NO_PIECE;
    pc_bag bag = 0;
    if (opener_ends_in_clear(entry) && pieces_after_shapes(&task, &held, &bag))
        TRY(count_clear(&task, held, bag, &found.clear, error));
    else if (opener_ends_in_clear(entry))
        found.clear = clear_given_steps(&found, entry->step_count);
    *figures = found;
    return PC_OK;
}
