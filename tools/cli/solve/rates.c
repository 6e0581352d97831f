#include "tools/cli/solve/rates.h"

#include <string.h>

#include "tools/cli/solve/pattern_option.h"

pc_status rates_read(cli_request *request, rates *asked, pc_error *error)
{
    static const char *const undealt_choices[] = {"count", "ignore", NULL};
    bool use_hold;
    int ignores = 0;
    TRY(cli_session(request, &asked->session, error));
    TRY(cli_board(request, &asked->question.board, error));
    TRY(cli_hold(request, &use_hold, error));
    TRY(cli_choice(request, "undealt", undealt_choices, &ignores, error));
    TRY(cli_pattern(request, &asked->pattern, error));
    asked->question.pattern = asked->pattern;
    asked->question.avoid_hold = !use_hold;
    asked->question.ignore_undealt = ignores;
    return PC_OK;
}

void rates_free(rates *asked)
{
    pc_pattern_free(asked->pattern);
    pc_saves_free(asked->saves);
}

void print_game(FILE *out, cli_request *request, bool use_hold)
{
    const json_t *result = cli_result(request);
    json_int_t lines = json_integer_value(json_object_get(result, "lines"));
    fprintf(out, "%s, %" JSON_INTEGER_FORMAT " line%s, %s hold",
            json_string_value(json_object_get(result, "rules")), lines, lines == 1 ? "" : "s",
            use_hold ? "with" : "without");
}

static phrase fraction_phrase(uint64_t part, uint64_t whole)
{
    return value_phrase((pc_value){.solved = part, .total = whole}, PC_OBJECTIVE_CHANCE);
}

phrase rate_phrase(const pc_percent_answer *answer, pc_tally part, pc_tally whole)
{
    phrase said = fraction_phrase(part.queues, whole.queues);
    size_t length = strlen(said.text);
    if (!answer->evenly_weighted)
        snprintf(said.text + length, sizeof said.text - length, ", probability %.60s",
                 fraction_phrase(part.weight, whole.weight).text);
    return said;
}

void tally_to_json(json_t *object, const char *key, const pc_percent_answer *answer, pc_tally part)
{
    char weight_key[32];
    snprintf(weight_key, sizeof weight_key, "%s_weight", key);
    json_object_set_new(object, key, json_integer((json_int_t)part.queues));
    if (!answer->evenly_weighted)
        json_object_set_new(object, weight_key, json_integer((json_int_t)part.weight));
}

void rates_report(cli_request *request, const rates *asked)
{
    const pc_percent_answer *answer = &asked->answer;
    json_t *result = cli_result(request);
    tally_to_json(result, "solved", answer, answer->solved);
    tally_to_json(result, "total", answer, answer->total);
    json_object_set_new(result, "probability",
                        json_real((double)answer->solved.weight / (double)answer->total.weight));
    FILE *out = cli_text(request);
    if (!out)
        return;
    fprintf(out, "Perfect clear: %s\n", rate_phrase(answer, answer->solved, answer->total).text);
    print_game(out, request, !asked->question.avoid_hold);
    fprintf(out, ", whole queue known\n");
}
