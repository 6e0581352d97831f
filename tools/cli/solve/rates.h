/* What `percent` and `saves` share: the question, and rates as JSON and for a person. */
#ifndef TOOLS_CLI_SOLVE_RATES_H
#define TOOLS_CLI_SOLVE_RATES_H

#include "pcbase/solve.h"
#include "tools/cli/preview/wording.h"
#include "tools/cli/verb.h"

#define RATES_SHARED_OPTIONS                                                                       \
    (CLI_RULES | CLI_LIMITS | CLI_FIELD | CLI_PATTERN | CLI_HOLD | CLI_BATCH)
#define RATES_UNDEALT_OPTION                                                                       \
    {                                                                                              \
        "undealt", "count|ignore", "whether the rest of the bag counts as saved (default count)",  \
            0, false                                                                               \
    }

typedef struct {
    pc_session *session;
    pc_pattern *pattern;
    pc_saves *saves;
    pc_percent_question question;
    pc_percent_answer answer;
} rates;

/* Reads all but the saves into `*asked`, which starts as {0}. Call rates_free either way. */
pc_status rates_read(cli_request *request, rates *asked, pc_error *error);
void rates_free(rates *asked);

/* Such as "srs, 4 lines, with hold". */
void print_game(FILE *out, cli_request *request, bool use_hold);

/* "61.19% (514/840)", and the probability where it differs. */
phrase rate_phrase(const pc_percent_answer *answer, pc_tally part, pc_tally whole);

/* Sets "solved", "total" and "probability", and prints them. */
void rates_report(cli_request *request, const rates *asked);

/* Sets `key` to the tally's queues and `key`_weight, if weights differ, to its weight. */
void tally_to_json(json_t *object, const char *key, const pc_percent_answer *answer, pc_tally part);

#endif
