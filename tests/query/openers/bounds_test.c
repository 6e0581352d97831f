/* The bound that parents give, against each setup's exact count, below a root with eight to go. */
#include "query/openers/deals.h"
#include "query/openers/setup_bounds.h"
#include "query/openers/setup_measures.h"
#include "tests/query/openers/fixture.h"

#define ROOT "____XX____/____XX____/____XX____/____XX____"

enum { LINES = 4, PIECES = 2, TO_GO = 8 };

typedef struct {
    pc_session *session;
    pc_pattern *deal;
    queue_set starts;
    parent_losses *losses;
    size_t flawed, ruled_out; /* setups that fail some deal, and those that the bound knows to */
} bound_check;

static void check_board(bound_check *check, const family_bound *bound, build_counter *counter,
                        uint32_t board)
{
    pc_error error;
    uint32_t builds = 0;
    uint64_t solved = 0;
    MUST(build_counter_count(counter, family_orders(bound->family, board),
                             session_job(check->session), &builds, &error));
    built_setup setup = {check->deal, board_public(family_board(bound->family, board), LINES),
                         counter, build_counter_builds(counter, builds)};
    MUST(setup_solved_deals(check->session, &setup, &solved, &error));
    uint64_t lost = setup_built_deals(counter, setup.builds) - solved;
    bool exceeds = false;
    MUST(family_bound_exceeds(bound, board, setup.builds, lost, &exceeds, &error));
    cr_assert_not(exceeds);
    MUST(family_bound_exceeds(bound, board, setup.builds, lost / 2, &exceeds, &error));
    check->flawed += lost > 0;
    check->ruled_out += exceeds;
}

static pc_status check_family(void *context, int worker, const setup_family *family,
                              pc_error *error)
{
    (void)worker;
    bound_check *check = context;
    build_counter counter;
    family_bound bound;
    TRY(build_counter_start(&counter, family, PIECES, check->deal, &check->starts,
                            session_job(check->session), error));
    TRY(family_bound_start(&bound, check->losses, session_reader(check->session), family, &counter,
                           error));
    for (uint32_t board = 0; board < family->boards.count; board++)
        check_board(check, &bound, &counter, board);
    build_counter_free(&counter);
    return PC_OK;
}

static void check_pattern(pc_session *session, const char *pattern)
{
    pc_error error;
    bound_check check = {.session = session};
    job work = {0};
    job_set_limits(&work, &(pc_limits){.threads = 1});
    setup_search search = {.root = board_from(ROOT, LINES).low,
                           .queues = &check.starts,
                           .pieces = PIECES,
                           .traces = true,
                           .visit = check_family,
                           .context = &check};
    const chance_table *chance = NULL;
    MUST(session_mover(session, LINES, &search.moves, &error));
    MUST(chance_table_holding(session, search.root, LINES, &chance, &error));
    MUST(deal_of_length(pattern_of(pattern), TO_GO + 1, &check.deal, &error));
    MUST(queue_set_for_build(&check.starts, check.deal, PIECES, true, &work, &error));
    MUST(parent_losses_new(chance, PIECES, &work, &check.losses, &error));
    MUST(setup_search_run(&search, &work, &error));
    cr_expect_gt(check.ruled_out, check.flawed / 10, "%s", pattern);
    parent_losses_free(check.losses);
    queue_set_free(&check.starts);
    pc_pattern_free(check.deal);
}

Test(setup_bounds, never_exceed_the_true_losses_and_often_come_near)
{
    command_result built = PCBASE("build", rooted_spec("chance", ROOT, LINES), "--rules", "srs");
    cr_assert_eq(built.status, 0, "%s", built.err);
    pc_session *session = session_for("srs", scratch_folder());
    check_pattern(session, "[TILJS]!");
    check_pattern(session, "T,[TLO]!");
    check_pattern(session, "J,*p7");
}
