/* A verb that repeats what the framework gave it. */
#include <unistd.h>

#include "game/board.h"
#include "game/support/job.h"
#include "tools/cli/request.h"

static pc_status linger(cli_request *request, double seconds, pc_error *error)
{
    enum { STEPS = 100 };
    pc_limits limits;
    TRY(cli_limits(request, &limits, error));
    json_object_set_new(cli_result(request), "memory", json_integer((int64_t)limits.memory_bytes));
    job work = {0};
    job_set_limits(&work, &limits);
    if (seconds > 0)
        fputs("working\n", stderr);
    for (int step = 0; step < STEPS && seconds > 0; step++) {
        job_report(&work, "lingering", (uint64_t)step, STEPS);
        TRY(job_check(&work, error));
        usleep((useconds_t)(seconds * 1e6 / STEPS));
    }
    return PC_OK;
}

static pc_status run_probe(cli_request *request, pc_error *error)
{
    pc_session *session;
    pc_board board;
    pc_bag bag;
    pc_piece held;
    double seconds = 0;
    TRY(cli_session(request, &session, error));
    TRY(cli_board(request, &board, error));
    TRY(cli_bag(request, &bag, error));
    TRY(cli_held(request, &held, error));
    TRY(cli_number(request, "wait", 0, 100, &seconds, error));
    TRY(linger(request, seconds, error));
    json_t *words = json_array();
    for (size_t i = 0; cli_nth_value(request, "say", i); i++)
        json_array_append_new(words, json_text(cli_nth_value(request, "say", i)));
    int cells = board_count(board_cells(board));
    json_object_update_new(cli_result(request),
                           json_pack("{si si si sb so}", "cells", cells, "residue", bag, "in_hold",
                                     held, "was_loud", cli_flag(request, "loud"), "says", words));
    if (cli_text(request))
        fprintf(cli_text(request), "%d cells\n", cells);
    return PC_OK;
}

static const cli_verb probe_verb = {
    .name = "probe",
    .summary = "repeat the question",
    .example = "pcbase probe --bag IJL",
    .shared = CLI_RULES | CLI_LIMITS | CLI_FIELD | CLI_BAG | CLI_HELD | CLI_BATCH,
    .options = (const cli_option[]){{"say", "WORD", "a word to repeat", 's', true},
                                    {"loud", NULL, "a flag", 0, false},
                                    {"wait", "SECONDS", "take this long", 0, false},
                                    {0}},
    .columns = (const char *const[]){"cells", "residue", "was_loud", "says", NULL},
    .run = run_probe,
};

const cli_verb *const cli_verbs[] = {&probe_verb, NULL};
